import type {
  Agent,
  AgentInput,
  Awaitable,
  Decision,
  OperationContext,
  OperationOptions,
  Program,
  ProgramContext,
  RetryPolicy,
  Schema,
  Tool,
} from '@actoviq/core';
import type { FailurePolicy, RunChildOptions, Settled } from '../failure-policy.ts';
import type { ScheduledTask, TaskStatus } from '../scheduler.ts';

export interface GroupOptions<P extends FailurePolicy> {
  /** Defaults to `fail-fast`. */
  readonly onFailure?: P;
  /** How many branches may run at once. Defaults to all. */
  readonly concurrency?: number;
}

export interface WaitOptions {
  /** Past it, the wait rejects with `wait_timeout`. */
  readonly timeoutMs?: number;
}

export interface ApprovalRequest extends WaitOptions {
  /** What the person is shown, and what their decision is bound to. */
  readonly input?: unknown;
  readonly reason?: string;
  /** Defaults to the key. */
  readonly name?: string;
}

export type Approval = Extract<Decision, { decision: 'approve' }>;

type Outcome<P, T> = P extends 'collect' ? Settled<T> : T;
type Stage<TContext, I, O> = (value: I, flow: Flow<TContext>, index: number) => Awaitable<O>;
type Branch<TContext> = (flow: Flow<TContext>) => unknown;

/** What a workflow acts through. Each key must be unique in its flow, and the same on every replay. */
export interface Flow<TContext = unknown> {
  /** The kernel's context at this place: the user's `context`, `now`, `random`, `emit`, `race` and the rest. */
  readonly ctx: ProgramContext<TContext>;

  /** Does a thing once, and remembers its result. It is a side effect unless `effect` says otherwise. */
  step<T>(
    key: string,
    run: (context: OperationContext<TContext>) => Awaitable<T>,
    options?: OperationOptions<NoInfer<T>, TContext>,
  ): Promise<T>;

  /** Calls a tool, under the run's policy, approvals and middleware. */
  tool<I, T>(key: string, tool: Tool<TContext, I, T>, input: NoInfer<I>, options?: { retry?: RetryPolicy }): Promise<T>;

  /** Runs an agent, workflow, graph or job as a child, and resolves to its output. */
  run<T>(key: string, agent: Agent<TContext, T>, input: AgentInput, options?: RunChildOptions): Promise<T>;
  run<I, T>(key: string, program: Program<TContext, I, T>, input: NoInfer<I>, options?: RunChildOptions): Promise<T>;

  /** Holds no worker, and outlives the process. */
  sleep(key: string, time: number | Date): Promise<void>;

  /** Waits for what `runtime.runs.send(runId, name, value)` delivers. The name defaults to the key. */
  event<T = unknown>(key: string, options?: WaitOptions & { name?: string; schema?: Schema<T> }): Promise<T>;

  /** Rejects with `rejected` unless a person approves. */
  approve(key: string, request?: ApprovalRequest): Promise<Approval>;

  /** An answer that does not fit the schema is asked for again. */
  ask<T = unknown>(key: string, question: unknown, options?: WaitOptions & { schema?: Schema<T> }): Promise<T>;

  /** Names a step to take if the workflow fails. Such steps run one by one, the last named first. */
  compensate<T>(
    key: string,
    undo: (context: OperationContext<TContext>) => Awaitable<T>,
    options?: OperationOptions<NoInfer<T>, TContext>,
  ): void;

  parallel<B extends Record<string, Branch<TContext>>, P extends FailurePolicy = 'fail-fast'>(
    key: string,
    branches: B,
    options?: GroupOptions<P>,
  ): Promise<{ [K in keyof B]: Outcome<P, Awaited<ReturnType<B[K]>>> }>;

  /** Runs a branch for each item, and resolves to their results in the items' order. */
  map<I, O, P extends FailurePolicy = 'fail-fast'>(
    key: string,
    items: readonly I[],
    branch: Stage<TContext, I, O>,
    options?: GroupOptions<P>,
  ): Promise<Outcome<P, O>[]>;

  /** Passes each item through the stages. An item moves on without waiting for the others. */
  pipeline<I, A, B, P extends FailurePolicy = 'fail-fast'>(
    key: string,
    items: readonly I[],
    stages: readonly [Stage<TContext, I, A>, Stage<TContext, A, B>],
    options?: GroupOptions<P>,
  ): Promise<Outcome<P, B>[]>;
  pipeline<I, A, B, C, P extends FailurePolicy = 'fail-fast'>(
    key: string,
    items: readonly I[],
    stages: readonly [Stage<TContext, I, A>, Stage<TContext, A, B>, Stage<TContext, B, C>],
    options?: GroupOptions<P>,
  ): Promise<Outcome<P, C>[]>;
  pipeline<T, P extends FailurePolicy = 'fail-fast'>(
    key: string,
    items: readonly T[],
    stages: readonly Stage<TContext, T, T>[],
    options?: GroupOptions<P>,
  ): Promise<Outcome<P, T>[]>;

  /** A flow whose keys lie under `key`, for a helper that is called more than once. */
  scope(key: string): Flow<TContext>;

  /** Runs tasks as their dependencies allow. A task that throws stops the others, and `schedule` then rejects. */
  schedule(tasks: Iterable<FlowTask<TContext>>, options?: ScheduleOptions): Promise<Schedule<TContext>>;
}

export interface ScheduleOptions {
  readonly concurrency?: number;
  /** Promises that a rejection is not caught, and that no tool call is compensated. Tool calls then cost half. */
  readonly endsRun?: boolean;
}

export interface FlowTask<TContext = unknown> extends Omit<ScheduledTask, 'run'> {
  /** Its flow's keys lie under the task's id. Returning nothing means `completed`. */
  run(flow: Flow<TContext>, schedule: Schedule<TContext>): Awaitable<TaskStatus | void>;
}

export interface Schedule<TContext = unknown> {
  /** For a running task to call. */
  add(task: FlowTask<TContext>): void;
  /** Nothing, until the task has ended. */
  statusOf(id: string): TaskStatus | undefined;
}
