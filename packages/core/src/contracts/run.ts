import type { Item } from './item.ts';
import type { Json, JsonObject } from './json.ts';
import type { Usage } from './model.ts';

export interface Limits {
  readonly maxTurns: number;
  /** Working time. Time spent parked does not count. */
  readonly runTimeoutMs: number;
  /** Silence on the wire. */
  readonly modelTimeoutMs: number;
  readonly toolTimeoutMs: number;
  /** A hook's own time, not that of what it wraps. */
  readonly hookTimeoutMs: number;
  readonly maxParallelTools: number;
  /** How deep, and how many at once, children that tools start may go. Extra fan-out queues. */
  readonly maxDepth: number;
  readonly maxFanout: number;
  /** Events held for a reader before the model's stream is slowed. */
  readonly streamBuffer: number;
  readonly maxModelRetries: number;
  /** How often in a row the model may be asked to mend invalid output, or to go on after being cut off. */
  readonly maxRepairs: number;
  /** Tool output past these sizes goes to the artifact store, and the model gets a preview. */
  readonly maxToolResultChars: number;
  readonly maxTurnResultChars: number;
}

/** Binds a run and all its descendants. A child can only tighten it. */
export interface Policy {
  readonly allowedTools?: readonly string[];
  /** As `'provider/id'`. */
  readonly allowedModels?: readonly string[];
  /** How many generations of children there may be. */
  readonly maxDepth?: number;
  /** Milliseconds since the epoch. */
  readonly deadlineAt?: number;
  /** The names of tools and operations that need approval. `true`, or the name `*`, stands for all that write. */
  readonly requireApproval?: true | readonly string[];
}

export interface Subject {
  readonly organisation?: string;
  readonly project?: string;
  readonly user?: string;
}

export interface RunInfo {
  readonly runId: string;
  readonly tenantId: string;
  readonly rootRunId: string;
  readonly parentRunId?: string;
  readonly sessionId?: string;
  /** From the root down to the parent. Absent for a root. */
  readonly ancestorRunIds?: readonly string[];
  /** The session of the root run. A child has none of its own. */
  readonly rootSessionId?: string;
  readonly traceId: string;
  /** The W3C context of the span that the run belongs under. */
  readonly traceparent?: string;
  readonly subject?: Subject;
  /** Names the place where the run's tools work. */
  readonly workspace?: string;
  readonly metadata?: JsonObject;
  readonly policy: Policy;
  readonly limits: Limits;
}

export interface CallUsage extends Usage {
  readonly runId: string;
  readonly key: string;
  readonly provider: string;
  readonly model: string;
}

/** The sum of `calls`, which include failed attempts and those of children. */
export interface RunUsage extends Required<Usage> {
  readonly totalTokens: number;
  readonly calls: readonly CallUsage[];
}

/** Something that a run needs from outside before it can go on. */
export interface Interruption {
  readonly id: string;
  readonly kind: 'approval' | 'question' | 'message' | 'unknown-effect';
  /** The run that waits, which may be a descendant, and its program. */
  readonly runId: string;
  readonly agentId: string;
  /** The tool, operation or awaited message. */
  readonly name?: string;
  /** The arguments that a decision is bound to, or the question. */
  readonly input?: Json;
  readonly reason?: string;
  readonly callId?: string;
  readonly operationId?: string;
}

/** A side effect that may have happened. Settle it with a `committed` or `not-started` decision. */
export interface UnknownEffect extends Interruption {
  readonly kind: 'unknown-effect';
  readonly name: string;
  readonly operationId: string;
  readonly fingerprint: string;
}

export type Decision = {
  /** The interruption's id. */
  readonly id: string;
  /** Who decided. */
  readonly by?: string;
  /** When it was recorded. The kernel sets it. */
  readonly at?: number;
  /** For middleware to read, such as a wish to be remembered. */
  readonly metadata?: JsonObject;
} & (
  | { readonly decision: 'approve'; readonly input?: unknown }
  | { readonly decision: 'reject'; readonly reason?: string }
  | { readonly decision: 'answer'; readonly value: unknown }
  | { readonly decision: 'committed'; readonly output?: unknown }
  | { readonly decision: 'not-started' }
);

interface ResultBase {
  readonly runId: string;
  readonly text: string;
  /** What this run added to the conversation, its input included. */
  readonly items: readonly Item[];
  readonly usage: RunUsage;
  readonly interruptions: readonly Interruption[];
  readonly unknownEffects: readonly UnknownEffect[];
}

/** The program has stopped. That is no proof that its task was done. */
export interface CompletedResult<TOutput = unknown> extends ResultBase {
  readonly status: 'completed';
  readonly output: TOutput;
}

export interface InterruptedResult extends ResultBase {
  readonly status: 'interrupted';
  readonly output?: undefined;
}

export type RunResult<TOutput = unknown> = CompletedResult<TOutput> | InterruptedResult;
