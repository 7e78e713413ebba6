import type { Agent, Guardrail } from './agent.ts';
import type { Clock } from './clock.ts';
import type { Entry, RunSpec } from './event.ts';
import type { AgentInput, CallItem, Item, ResultItem } from './item.ts';
import type { Awaitable, Json, JsonObject } from './json.ts';
import type { Hooks, MiddlewareRef } from './middleware.ts';
import type { Model, ModelRef, ModelRequest, ModelResponse, PromptSection, ToolSpec } from './model.ts';
import type { Decision, Limits, Policy, RunInfo } from './run.ts';
import type { ArtifactStore, RecordStore, RunFilter, RunRecord } from './store.ts';
import type { Tool, ToolSource } from './tool.ts';

/**
 * What a run executes. A resumed program runs again from the top and is handed its recorded outcomes in journal
 * order, so it must keep I/O, time and chance inside `ctx`.
 */
export interface Program<TContext = unknown, TInput = unknown, TOutput = unknown> {
  readonly kind: string;
  readonly id: string;
  readonly version?: string;
  readonly middleware?: readonly MiddlewareRef<TContext>[];
  readonly limits?: Partial<Limits>;
  /** Vets the input, before `beforeRun` hooks see it. */
  prepare?(input: TInput, ctx: ProgramContext<TContext>): Awaitable<TInput>;
  run(input: TInput, ctx: ProgramContext<TContext>): Awaitable<TOutput>;
  /** Only in types: makes the caller supply the context. */
  readonly '~context'?: (context: TContext) => void;
}

/**
 * What happens to an attempt that has no recorded outcome. A `read` or an `idempotent-write` runs again. A
 * `side-effect` is reconciled, never repeated on a guess. A `composite` keeps its effects in nested steps and is
 * entered again from the top.
 */
export type Effect = 'read' | 'idempotent-write' | 'side-effect' | 'composite';

export type Reconciliation<T> =
  | { readonly status: 'committed'; readonly output: T }
  | { readonly status: 'not-started' | 'unknown' };

/** Opened on first use, once for the runtime, and closed with it in reverse order. A failed open is tried again. */
export interface Service<T> {
  open(): Awaitable<T>;
  close?(instance: T): Awaitable<void>;
}

/** The tenant's runs. Nothing here is journaled, so a program calls it inside an operation. */
export interface RunAccess {
  get(runId: string): Promise<RunRecord>;
  list(filter: RunFilter): Promise<readonly RunRecord[]>;
  journal(runId: string): Promise<readonly Entry[]>;
  /** A message is delivered once, however often it is sent with the same `id`. */
  send(
    runId: string,
    name: string,
    value: unknown,
    options: { readonly id: string; readonly by?: string },
  ): Promise<void>;
  cancel(runId: string, options?: { readonly reason?: string }): Promise<void>;
  /**
   * Stores a root run and drives it in the background, with this run's subject, workspace and context, and under its
   * policy and the middleware that binds its children. The same `runId` again changes nothing. A string names one of the runtime's `agents`.
   */
  start(
    target: { readonly kind: string; readonly id: string } | string,
    input: unknown,
    options: ChildOptions & {
      readonly runId: string;
      readonly sessionId?: string;
      readonly onPending?: RunSpec['onPending'];
    },
  ): Promise<void>;
}

export interface RunContext<TContext = unknown> extends RunInfo {
  /** The caller's value. It is never stored. */
  readonly context: TContext;
  readonly signal: AbortSignal;
  readonly artifacts: ArtifactStore;
  readonly records: RecordStore;
  readonly runs: RunAccess;
  /** It is not journaled, so a program must use `now`. */
  readonly clock: Clock;
  service<T>(service: Service<T>): Promise<T>;
  /** Reports that something is degraded, and that the run goes on. */
  diagnose(code: string, message: string): void;
}

export interface OperationContext<TContext = unknown> extends RunContext<TContext> {
  /** The same on every attempt and after every restart. Give it to the other side to deduplicate on. */
  readonly operationId: string;
  /** Counts from 1. */
  readonly attempt: number;
  /** For nested steps. Only a `composite` has it. */
  readonly ctx: ProgramContext<TContext>;
}

export interface RetryPolicy {
  /** Includes the first. */
  readonly maxAttempts: number;
  /** Doubles with each attempt. Defaults to 500. */
  readonly initialDelayMs?: number;
  /** Defaults to 30,000. */
  readonly maxDelayMs?: number;
  /** Defaults to every plain failure. A side effect that may have happened is never retried. */
  readonly when?: (error: unknown) => boolean;
}

export interface OperationOptions<T, TContext = unknown> {
  /** Defaults to `side-effect`. */
  readonly effect?: Effect;
  /** With `input`, tells a person what was attempted. Defaults to the key. A replay must give the same. */
  readonly name?: string;
  readonly input?: unknown;
  /** Defaults to `limits.toolTimeoutMs`. A composite counts only its own time. */
  readonly timeoutMs?: number;
  /** Each retry of a composite gets fresh nested steps, and so repeats their effects. */
  readonly retry?: RetryPolicy;
  readonly reconcile?: (context: OperationContext<TContext>) => Awaitable<Reconciliation<T>>;
}

export interface DecisionWait {
  readonly decision: 'approval' | 'question';
  readonly name?: string;
  readonly input?: unknown;
  readonly reason?: string;
}

/** Past `timeoutMs` the wait rejects with `wait_timeout`. */
type Expiring<T> = T & { readonly timeoutMs?: number };

export interface ChildOptions {
  /** Intersected with the parent's. */
  readonly policy?: Policy;
  readonly limits?: Partial<Limits>;
  readonly metadata?: JsonObject;
}

export interface ModelCallOptions {
  readonly model: ModelRef;
  readonly request: ModelRequest;
  readonly purpose?: string;
  /** The response belongs to the run's conversation: it is streamed, and joins its items and its session. */
  readonly append?: boolean;
}

/** The tools on offer at one moment. */
export interface Toolbox {
  /** Those that policy allows. */
  readonly specs: readonly ToolSpec[];
  readonly byName: ReadonlyMap<string, Tool<never>>;
}

/** The stages that a program runs itself. The kernel runs the rest. */
export type ProgramStage = 'prepareInput' | 'beforeHandoff' | 'afterTurn' | 'finalizeOutput';
export type StageValue<S extends keyof Hooks> = Parameters<NonNullable<Hooks[S]>>[0];
export type StageResult<S extends keyof Hooks> = Exclude<Awaited<ReturnType<NonNullable<Hooks[S]>>>, undefined | void>;

type Branch<TContext> = (ctx: ProgramContext<TContext>) => Awaitable<unknown>;
export type Winner<B extends Record<string, (ctx: never) => unknown>> = {
  [K in keyof B]: { readonly winner: K; readonly value: Awaited<ReturnType<B[K]>> };
}[keyof B];

/**
 * Each step has a key, unique within its scope and the same on every replay; those that begin with `~` are the
 * kernel's. Results must be JSON or bytes, and a
 * failure reaches the program as an `ActoviqError`, live and on replay alike.
 */
export interface ProgramContext<TContext = unknown> extends RunContext<TContext> {
  /** Does a thing once, and remembers its outcome. */
  operation<T>(
    key: string,
    run: (context: OperationContext<TContext>) => Awaitable<T>,
    options?: OperationOptions<NoInfer<T>, TContext>,
  ): Promise<T>;

  /** When every branch waits, the run parks and gives up its lease. The promise simply stays pending. */
  wait(key: string, what: { readonly ms: number } | { readonly until: number }): Promise<void>;
  wait(key: string, what: Expiring<DecisionWait>): Promise<Decision>;
  wait(key: string, what: Expiring<{ readonly message: string } | { readonly child: string }>): Promise<unknown>;

  /**
   * Starts a child that outlives this run's completion, and resolves to its id. Await it with `wait({ child })`;
   * the parent's handle then stays pending until the child has ended, even while the child waits for a person.
   */
  child(
    key: string,
    target: Agent<TContext, unknown> | Program<TContext>,
    input: unknown,
    options: ChildOptions & { readonly detached: true },
  ): Promise<string>;
  /** Starts or re-attaches a child that ends with this run, and resolves to its output. */
  child<T>(key: string, target: Agent<TContext, T>, input: AgentInput, options?: ChildOptions): Promise<T>;
  child<I, T>(key: string, target: Program<TContext, I, T>, input: I, options?: ChildOptions): Promise<T>;

  /** The result's `append` tells whether the response joined the conversation when it was recorded. */
  callModel(key: string, call: ModelCallOptions): Promise<ModelResponse & { readonly append?: boolean }>;

  /** Calls a tool under policy, approval and middleware. Rejects unless the call succeeds. */
  callTool<T>(
    key: string,
    tool: Tool<TContext, unknown, T>,
    input: unknown,
    options?: { readonly retry?: RetryPolicy },
  ): Promise<T>;

  /** Answers a model's call. Whatever becomes of the tool is a result, which joins the run's conversation. */
  answerCall(key: string, call: CallItem, toolbox: Toolbox): Promise<ResultItem>;

  /** Settles as the first branch does, and cancels the others. */
  race<B extends Record<string, Branch<TContext>>>(key: string, branches: B): Promise<Winner<B>>;
  now(key: string): Promise<number>;
  random(key: string): Promise<number>;

  /** Journals a `custom` event, once. */
  emit(key: string, name: string, value?: Json): void;

  /**
   * Adds items to the run's conversation, once, and streams `text` to its readers. Under the key `input` the items
   * replace the run's input. A result replaces an earlier one for the same call.
   */
  append(key: string, items: readonly Item[], text?: string): Promise<readonly Item[]>;

  /**
   * Takes the unread messages of that name, without waiting. A run that completes just as another arrives is
   * replayed, so that its last `receive` finds it.
   */
  receive(key: string, name: string): readonly unknown[];

  /** Whether a step's outcome is on record, so that work which only leads up to it can be skipped. */
  isSettled(key: string): boolean;

  /** A context whose keys lie under `key`. */
  scope(key: string): ProgramContext<TContext>;

  /** A context that also passes through this middleware. */
  use(middleware: readonly MiddlewareRef<TContext>[]): ProgramContext<TContext>;
  /** The prompt sections that middleware adds, in order. */
  sections(): Awaitable<readonly PromptSection[]>;
  /** Those that middleware adds to an agent's own. */
  readonly outputGuardrails: readonly Guardrail<unknown>[];
  hasHooks(stage: ProgramStage): boolean;

  /** Runs a stage's hooks in order, with `merge` folding each result into the value. Call it inside a step. */
  runHooks<S extends ProgramStage>(
    stage: S,
    value: StageValue<S>,
    merge: (value: StageValue<S>, result: StageResult<S>) => StageValue<S>,
  ): Promise<StageValue<S>>;

  /** The session's items from before this run. A message that a model refused as too long is cut short. */
  readonly history: readonly Item[];
  resolveModel(model: ModelRef): Model;
  /** Lists the sources' tools, and those that middleware adds. */
  toolbox(sources: readonly ToolSource<TContext>[]): Awaitable<Toolbox>;
}
