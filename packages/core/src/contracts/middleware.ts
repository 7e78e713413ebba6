import type { ActoviqError } from '../errors.ts';
import type { Guardrail } from './agent.ts';
import type { EventSink } from './event.ts';
import type { Item, ResultItem } from './item.ts';
import type { Awaitable, Json } from './json.ts';
import type { Model, ModelRequest, ModelResponse } from './model.ts';
import type { ProgramContext, RunContext } from './program.ts';
import type { Decision } from './run.ts';
import type { Tool, ToolSource } from './tool.ts';

export interface HookContext<TContext = unknown> extends ProgramContext<TContext> {
  /**
   * This middleware's own JSON for the run. A change is committed with the step that the hook belongs to. Parallel steps
   * share the value: one that overtakes another commits that one's change too, whose hook may then run again.
   */
  readonly state: { get(): Json | undefined; set(value: Json): void };
}

export interface ModelCall {
  readonly model: Model;
  readonly request: ModelRequest;
  /** `turn` for an agent's own calls. Summaries, judges and the like name themselves. */
  readonly purpose: string;
}

export interface ToolCall {
  readonly tool: Tool<never>;
  readonly callId: string;
  readonly operationId: string;
  /** As the tool's schema has parsed it. */
  readonly input: unknown;
  /** As they were given, before the schema parsed them. Start a rewrite from these, since it is parsed again. */
  readonly arguments: unknown;
  /** The approvals given so far for this input, oldest first. */
  readonly approvals: readonly Decision[];
}

export interface ToolVerdict {
  /** Replaces the input, which is validated again. Ignored once a person has approved what they were shown. */
  readonly input?: unknown;
  /** Refuses the call, for this reason. */
  readonly deny?: string;
  /** Requires an approval, for this reason. */
  readonly ask?: string;
  /** Requires one more approval than has been given: a second approver, or one who is entitled. */
  readonly askAgain?: string;
  /** With `ask` or `askAgain`: the call is denied unless someone decides in this time. The shortest holds. */
  readonly timeoutMs?: number;
}

export interface Turn {
  readonly agentId: string;
  /** Counts from 1. */
  readonly number: number;
  readonly response: ModelResponse;
  readonly results: readonly ResultItem[];
  /** The model has answered, and the run ends unless a hook sends it back. */
  readonly final: boolean;
}

/** `stop` ends the run with `output`. `continue` sends the model back to work with that message. */
export type TurnVerdict = { readonly stop: true; readonly output?: unknown } | { readonly continue: string };

export interface HandoffCall {
  readonly from: string;
  readonly to: string;
  /** What the next agent will see. */
  readonly items: readonly Item[];
}

type Hook<TContext, TValue, TResult> = (
  value: TValue,
  ctx: HookContext<TContext>,
) => Awaitable<TResult | undefined | void>;

type ModelWrapper<TContext> = (
  call: ModelCall,
  next: (call: ModelCall) => Promise<ModelResponse>,
  ctx: HookContext<TContext>,
) => Awaitable<ModelResponse>;

/**
 * A hook that returns nothing changes nothing. One that throws or outlasts `hookTimeoutMs` fails the run, except
 * where noted. A hook runs again if the process dies before its step is recorded.
 */
export interface Hooks<TContext = unknown> {
  readonly prepareInput?: Hook<TContext, readonly Item[], readonly Item[]>;
  readonly beforeRun?: Hook<TContext, unknown, never>;
  /** Around the kernel's retries: the place for routing, fallback and compaction. */
  readonly wrapModelCall?: ModelWrapper<TContext>;
  /** Around each attempt: the place for budgets and rate limits. */
  readonly wrapModelAttempt?: ModelWrapper<TContext>;
  readonly afterModelResponse?: Hook<TContext, ModelResponse, ModelResponse>;
  readonly beforeToolCall?: Hook<TContext, ToolCall, ToolVerdict>;
  /**
   * Between intent and receipt, so only what it returns is journaled. A throw fails the call, not the run.
   * `next` refuses to repeat a side effect that may have happened.
   */
  readonly wrapToolCall?: (
    call: ToolCall,
    next: () => Promise<unknown>,
    ctx: HookContext<TContext>,
  ) => Awaitable<unknown>;
  /** After the receipt is journaled. It changes what the caller and the model see. */
  readonly afterToolCall?: Hook<TContext, ResultItem, ResultItem>;
  readonly beforeHandoff?: Hook<TContext, HandoffCall, { readonly items?: readonly Item[]; readonly deny?: string }>;
  readonly afterTurn?: Hook<TContext, Turn, TurnVerdict>;
  readonly finalizeOutput?: Hook<TContext, unknown, unknown>;
  /** Sees the output of a run that is about to complete. A failure here is a diagnostic. */
  readonly afterRun?: Hook<TContext, unknown, never>;
  /** Sees the error of a run that has failed or been cancelled. A failure here is a diagnostic. */
  readonly onError?: (error: ActoviqError, context: RunContext<TContext>) => Awaitable<void>;
}

export type Stage = keyof Hooks;

export interface Middleware<TContext = unknown> extends Hooks<TContext> {
  readonly name: string;
  /** Lower runs first, and wraps outermost. The default is 0; ties go by place in the host's list. */
  readonly priority?: number | { readonly [S in Stage]?: number };
  /** Also applies to every descendant of a run that has it, as the runtime's middleware always does. */
  readonly bindsChildren?: boolean;
  readonly tools?: readonly ToolSource<TContext>[];
  /** Joins the runtime's sinks. Only the runtime's own middleware may have one. */
  readonly sink?: EventSink;
  /** Follow those of each agent that it applies to. */
  readonly outputGuardrails?: readonly Guardrail<unknown, TContext>[];
  /** Named passages that follow the agent's instructions. Keep them stable: prompt caches depend on it. */
  readonly sections?: { readonly [name: string]: string | ((context: RunContext<TContext>) => Awaitable<string>) };
}

/** Middleware, or the name of some that is registered on the runtime. */
export type MiddlewareRef<TContext = unknown> = Middleware<TContext> | string;
