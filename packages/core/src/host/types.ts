import type { Agent } from '../contracts/agent.ts';
import type { RunEvent } from '../contracts/event.ts';
import type { AgentInput } from '../contracts/item.ts';
import type { Awaitable, JsonObject } from '../contracts/json.ts';
import type { Stage } from '../contracts/middleware.ts';
import type { Program } from '../contracts/program.ts';
import type { Decision, Limits, Policy, RunResult, Subject } from '../contracts/run.ts';
import type { RecordStore, RunRecord } from '../contracts/store.ts';
import type { Runnable } from '../kernel/catalog.ts';
import type { Runs } from './runs.ts';
import type { Sessions } from './sessions.ts';

export interface TenantOptions {
  /** Everything stored belongs to one tenant. Defaults to `default`. */
  readonly tenantId?: string;
}

export interface SubmitOptions extends TenantOptions {
  /** Starting the same id again attaches to that run. */
  readonly runId?: string;
  readonly sessionId?: string;
  /**
   * What to do when the run ahead in the session waits for a person. `supersede` also ends one that waits
   * for a timer. Defaults to `reject`.
   */
  readonly onPending?: 'reject' | 'supersede' | 'queue';
  readonly subject?: Subject;
  readonly limits?: Partial<Limits>;
  readonly policy?: Policy;
  readonly workspace?: string;
  readonly metadata?: JsonObject;
}

export interface RunOptions<TContext = unknown> extends SubmitOptions {
  /** Reaches tools, hooks and instructions. It is never stored. */
  readonly context?: TContext;
  /** Aborting it cancels the run. */
  readonly signal?: AbortSignal;
}

export interface ResumeOptions<TOutput = unknown> extends TenantOptions {
  /** Needed if the run began in another process and its program is not among the runtime's `agents`. */
  readonly agent?: Agent<never, TOutput> | Program<never, never, TOutput>;
  readonly context?: unknown;
  readonly signal?: AbortSignal;
  /** Resume although the agent's version, its guards or something that pending work uses has changed. */
  readonly acceptChanges?: boolean;
  /** Accept a snapshot that is not signed. Whoever can alter it can then make the run do anything. */
  readonly trustState?: boolean;
}

/** A run tree as JSON. Its signature does not hide it, nor stop it from being resumed twice in different processes. */
export interface SerializedRunState {
  readonly format: 1;
  readonly runId: string;
  readonly expiresAt: number;
  readonly payload: string;
  readonly signature?: string;
}

export type DeepPartial<T> = T extends readonly (infer E)[]
  ? DeepPartial<E>[]
  : T extends object
    ? { [K in keyof T]?: DeepPartial<T[K]> }
    : T;

/** It has one reader: of its events, its `textStream` or its `partialOutput`. Leaving early cancels the run. */
export interface RunHandle<TOutput = unknown> extends AsyncIterable<RunEvent> {
  readonly runId: string;
  /** Never an unhandled rejection. */
  readonly result: Promise<RunResult<TOutput>>;
  /** This run's own text. If a retry retracts text that has been delivered, it ends with `stream_reset`. */
  readonly textStream: AsyncIterable<string>;
  /** Ever fuller, unvalidated views of the structured output. */
  readonly partialOutput: AsyncIterable<DeepPartial<TOutput>>;
  /** Ends the run and its tree, even after it was interrupted. Resolves when they have ended. */
  cancel(reason?: string): Promise<void>;
  /** Stops reading events, and ignores the `signal` from now on. The run goes on. */
  detach(): void;
  /** Gives the agent a message before its next turn. Once this resolves, the message is stored. */
  steer(input: AgentInput): Promise<void>;
  /** Resolves, once the run is interrupted, to a state that `resume` accepts in any process. */
  snapshot(): Promise<SerializedRunState>;
}

/** The options are required if the context is. */
type OptionsFor<TContext> = undefined extends TContext
  ? [options?: RunOptions<TContext>]
  : [options: RunOptions<TContext> & { readonly context: TContext }];

/** `skip` leaves the run until its lease expires. `park` makes it wait, as it is, for a command or a `resume`. */
export type Admission = 'drive' | 'skip' | 'park';

/** Sees each leased run, in the order of the handles, before any of its code runs. It must not reject. */
export type Admit = (run: RunRecord) => Awaitable<Admission>;

export interface Runtime extends AsyncDisposable {
  /** Starts a run, and returns at once. It never throws: every failure reaches `result` and the reader. */
  stream<C, O>(agent: Agent<C, O>, input: AgentInput, ...options: OptionsFor<NoInfer<C>>): RunHandle<O>;
  stream<C, I, O>(program: Program<C, I, O>, input: NoInfer<I>, ...options: OptionsFor<NoInfer<C>>): RunHandle<O>;

  run<C, O>(agent: Agent<C, O>, input: AgentInput, ...options: OptionsFor<NoInfer<C>>): Promise<RunResult<O>>;
  run<C, I, O>(program: Program<C, I, O>, input: NoInfer<I>, ...options: OptionsFor<NoInfer<C>>): Promise<RunResult<O>>;

  /** Resolves to just the output. Rejects with `interrupted`, leaving the run resumable, if it needs a person. */
  generate<C, O>(agent: Agent<C, O>, input: AgentInput, ...options: OptionsFor<NoInfer<C>>): Promise<O>;
  generate<C, I, O>(program: Program<C, I, O>, input: NoInfer<I>, ...options: OptionsFor<NoInfer<C>>): Promise<O>;

  /** Records the decisions, all or none, and drives the run on. It waits out the lease of an owner that has died. */
  resume<O = unknown>(
    run: string | SerializedRunState,
    decisions?: readonly Decision[],
    options?: ResumeOptions<O>,
  ): RunHandle<O>;

  /** Stores a run for a worker, and resolves to its id. */
  submit(agent: Agent<never, unknown>, input: AgentInput, options?: SubmitOptions): Promise<string>;
  submit<I>(program: Program<never, I>, input: NoInfer<I>, options?: SubmitOptions): Promise<string>;

  /** For workers: leases up to `limit` submitted runs of `agents` that can move, and drives each until it parks. */
  claim(limit: number, admit?: Admit): Promise<readonly RunHandle[]>;

  readonly runs: Runs;
  readonly sessions: Sessions;
  /** The records that hooks and tools see as `records`. */
  records(options?: TenantOptions): Promise<RecordStore>;

  /** The names of the middleware at each stage, in the order they run: the runtime's own, or an agent's. */
  describe(target?: Runnable): { readonly [S in Stage]?: readonly string[] };

  /** Refuses new runs, cancels foreground ones, releases submitted ones, and closes everything that was opened. */
  close(): Promise<void>;
}
