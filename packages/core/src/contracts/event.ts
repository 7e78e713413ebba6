import type { SerializedError } from '../errors.ts';
import type { Item, ResultItem } from './item.ts';
import type { Awaitable, Json, JsonObject } from './json.ts';
import type { FinishReason, Usage } from './model.ts';
import type { Effect } from './program.ts';
import type { CallUsage, Interruption, Policy, RunInfo, UnknownEffect } from './run.ts';
import type { RunHeader } from './store.ts';

/** What a run was started with, as far as a change could endanger its resumption. */
export interface Manifest {
  readonly kind: string;
  readonly id: string;
  readonly version?: string;
  /** Covers the prompts, models and everything below. */
  readonly digest: string;
  /** The names of guardrails and middleware. */
  readonly guards: readonly string[];
  /** A digest for each tool, by name, and for the output schemas. */
  readonly tools?: { readonly [name: string]: string };
  readonly output?: string;
}

export interface RunSpec {
  readonly info: RunInfo;
  readonly manifest: Manifest;
  readonly input?: Json;
  /** The input is items that open the conversation as they are, with no guard to pass first. */
  readonly append?: boolean;
  /** The caller gave a context, so whoever resumes the run must too. */
  readonly hasContext?: boolean;
  readonly detached?: boolean;
  /** For a detached child: the fingerprints of the unknown effects that its parent knew of. */
  readonly suspects?: readonly string[];
  /** How many of its ancestors, itself included, were started by a tool. */
  readonly delegationDepth?: number;
  readonly onPending?: 'reject' | 'supersede' | 'queue';
  /** `policy` is the original's, before the fork's writes were made to need approval. */
  readonly forkedFrom?: { readonly runId: string; readonly sequence: number; readonly policy: Policy };
}

/** The intent of an attempt. */
export interface Intent {
  readonly name: string;
  readonly effect: Effect;
  readonly operationId: string;
  readonly attempt: number;
  readonly deadlineAt: number;
  readonly input?: Json;
  readonly callId?: string;
  readonly append?: boolean;
}

/** How a run ended, as its parent learns it. */
export interface Settlement {
  readonly runId: string;
  readonly value?: Json;
  readonly error?: SerializedError;
  readonly calls: readonly CallUsage[];
  readonly unknownEffects: readonly UnknownEffect[];
  /** Its detached descendants that had not ended. */
  readonly outliving: readonly string[];
}

/** What a parked run waits for, its attached descendants included. */
export interface Park {
  readonly interruptions: readonly Interruption[];
  readonly wakeAt?: number;
  /** A timer or a detached child will move the run with no outside input. */
  readonly selfWaking?: boolean;
  /** The usage so far of attached children that have not ended. */
  readonly childCalls?: readonly CallUsage[];
}

interface Billed {
  /** The provider calls made since the step's last entry. */
  readonly calls: readonly CallUsage[];
}

/** The data of each journal entry. This is a stored format: add to it, and change nothing. */
export interface EntryData {
  'run.created': RunSpec;
  /** The conversation before the run: a range of its session or, for a fork, which has none, a copy. */
  'run.started': {
    readonly history?: { readonly sessionId: string; readonly from: number; readonly to: number };
    readonly items?: readonly Item[];
    /** The fingerprints of unknown effects in detached children of the session's earlier runs. */
    readonly suspects?: readonly string[];
  };
  /** Carries a manifest when the program has changed. */
  'run.resumed': { readonly manifest?: Manifest };
  'run.parked': Park & { readonly workedMs: number };
  'run.completed': { readonly value?: Json };
  'run.failed': { readonly error: SerializedError };
  'run.cancelled': { readonly error: SerializedError };

  'operation.started': Intent;
  'operation.completed': { readonly value?: Json };
  'operation.failed': { readonly error: SerializedError };
  /** An attempt at an operation or a tool ended without effect, and another may follow. */
  'attempt.failed': { readonly attempt: number; readonly error: SerializedError; readonly retryAt: number };
  /** Settled by a `wait.resolved` under the same key. */
  'effect.unknown': UnknownEffect;

  'model.started': { readonly attempt: number; readonly provider: string; readonly model: string };
  /** Retracts the deltas of an attempt. */
  'model.reset': Billed & { readonly attempt: number; readonly error?: SerializedError };
  'model.completed': Billed & {
    readonly items: readonly Item[];
    readonly finishReason: FinishReason;
    readonly usage: Usage;
    readonly append?: boolean;
  };
  'model.failed': Billed & { readonly error: SerializedError };

  'tool.started': Intent;
  'tool.completed': {
    readonly result: ResultItem;
    readonly error?: SerializedError;
    readonly append?: boolean;
    /** `afterToolCall` hooks are still to see the result. */
    readonly review?: boolean;
  };

  'wait.opened': {
    readonly interruption?: Interruption;
    readonly child?: string;
    readonly wakeAt?: number;
    /** For an approval: the digest of the tool as it was when the person was asked. */
    readonly tool?: string;
  };
  /** `took` counts the oldest unread messages of a name, which the wait used up. */
  'wait.resolved': { readonly value?: Json; readonly took?: { readonly name: string; readonly count: number } };
  'wait.failed': { readonly error: SerializedError };

  'child.started': { readonly runId: string; readonly agentId: string; readonly detached?: boolean };
  'child.settled': Settlement;

  'items.added': { readonly items: readonly Item[]; readonly text?: string };
  'message.received': { readonly name: string; readonly value?: Json; readonly by?: string };
  'comment.added': { readonly text: string; readonly by?: string };
  custom: { readonly name: string; readonly value?: Json };
}

export type EntryType = keyof EntryData;

export type Entry<T extends EntryType = EntryType> = {
  [K in T]: {
    /** Counts from 1, with no gaps. */
    readonly sequence: number;
    readonly time: number;
    readonly type: K;
    /** The step's path. Empty for the run itself. */
    readonly key: string;
    readonly data: EntryData[K];
    /** Middleware state that is committed with this entry. */
    readonly state?: JsonObject;
  };
}[T];

export interface Delta {
  readonly text: string;
  readonly attempt: number;
  /** Where `text` begins in the attempt's stream of this type. */
  readonly offset: number;
}

/** Events that are not journaled. They carry the sequence of the entry before them. */
export interface LiveData {
  'text.delta': Delta;
  'reasoning.delta': Delta;
  'tool-call.delta': Delta & { readonly callId: string; readonly name: string };
  'tool.progress': Delta & { readonly callId: string };
  /** Something is degraded, and the run goes on. */
  diagnostic: { readonly code: string; readonly message: string };
}

export type EventData = EntryData & LiveData;
export type EventType = keyof EventData;

export type RunEvent<T extends EventType = EventType> = {
  [K in T]: {
    readonly schemaVersion: 1;
    /** The same whenever a journaled event is read again. */
    readonly eventId: string;
    readonly sequence: number;
    readonly runId: string;
    readonly parentRunId?: string;
    readonly traceId: string;
    /** Names the step, or the run, and is unique within the trace. */
    readonly spanId: string;
    readonly time: number;
    readonly type: K;
    readonly data: EventData[K];
  };
}[T];

/**
 * An event whose data has been stripped of content, or passed through the redactor. A sink may first hear of a run when
 * it starts, resumes, fails or is cancelled, so those events also carry its `info` and `manifest`.
 */
export type SinkEvent = Omit<RunEvent, 'data'> & { readonly data: JsonObject };

export interface EventSink {
  readonly name: string;
  /** Asks for prompts, arguments, results and deltas. Without it, events hold only ids, names, codes and counts. */
  readonly content?: boolean;
  /** Is never waited for. A failure becomes a diagnostic, and cannot affect a run. */
  emit(event: SinkEvent): Awaitable<void>;
  /** Called as a run is created, in its creator's async context. The first answer is stored in its `RunInfo`. */
  traceparent?(run: RunHeader & { readonly traceId: string }): string | undefined;
  /** Delivers whatever is still buffered. Calling it twice is harmless. */
  close?(): Awaitable<void>;
}
