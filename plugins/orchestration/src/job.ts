import {
  ActoviqError,
  type Awaitable,
  type Entry,
  type Json,
  type Middleware,
  type OperationContext,
  type ProgramContext,
  type Reconciliation,
  type RunContext,
  type Schema,
} from '@actoviq/core';
import { fromJson, messageOf } from '@actoviq/core/util';
import { demand, demandCount, demandKnown, parse } from './checks.ts';
import { defineWorkflow, type Workflow } from './workflow/define.ts';

const ABILITIES = ['prepare', 'start', 'attach', 'observe', 'reconcile', 'cancel', 'compensate', 'finalize'] as const;
export type JobAbility = (typeof ABILITIES)[number];

export type JobEnd<TOutput> =
  | { readonly status: 'succeeded'; readonly output: TOutput }
  /** `retryable` vouches that starting the job again is safe. */
  | { readonly status: 'failed'; readonly reason: string; readonly retryable?: boolean };

export type JobState<TOutput> = JobEnd<TOutput> | { readonly status: 'running' };

/**
 * A runner supports the functions that it has, and needs `start` or `attach`. Each but `start` must be safe to call
 * again. A context's `runId` names the job, and is the same after a restart: give it to the other side.
 */
export interface JobRunner<TContext, TInput, THandle, TOutput> {
  readonly id: string;
  readonly version?: string;
  readonly description?: string;
  readonly input?: Schema<TInput>;
  readonly output?: Schema<TOutput>;
  /** The pause after the first look. Defaults to 1,000, and doubles up to a minute. */
  readonly pollMs?: number;
  /** Stages whatever the job needs. */
  readonly prepare?: (input: TInput, context: RunContext<TContext>) => Awaitable<void>;
  /** Returns a JSON handle on the job. */
  readonly start?: (input: TInput, context: RunContext<TContext>) => Awaitable<THandle>;
  /** Finds a job that exists. Finding none is no proof that it was never started. */
  readonly attach?: (input: TInput, context: RunContext<TContext>) => Awaitable<THandle | undefined>;
  /** Tells whether an interrupted `start` took effect. Its `not-started` is the proof that allows another. */
  readonly reconcile?: (input: TInput, context: RunContext<TContext>) => Awaitable<Reconciliation<NoInfer<THandle>>>;
  /** Without it, the job's run waits for a `job.ended` message that holds a `JobEnd`. */
  readonly observe?: (handle: THandle, context: RunContext<TContext>) => Awaitable<JobState<TOutput>>;
  /** Stops a job whose run has been cancelled, has run out of time or has failed. */
  readonly cancel?: (handle: THandle, context: RunContext<TContext>) => Awaitable<void>;
  /** Undoes a job that succeeded, when the workflow or graph around it fails. */
  readonly compensate?: (output: TOutput, context: RunContext<TContext>) => Awaitable<void>;
  /** Cleans up after a job, however it ended. */
  readonly finalize?: (handle: THandle, context: RunContext<TContext>) => Awaitable<void>;
}

export interface Job<TContext = unknown, TInput = unknown, TOutput = unknown> extends Workflow<
  TContext,
  TInput,
  TOutput
> {
  readonly supports: readonly JobAbility[];
  readonly compensate?: (output: unknown, context: RunContext<TContext>) => Awaitable<void>;
}

type Runner = JobRunner<unknown, unknown, unknown, unknown>;

const OPTIONS = ['id', 'version', 'description', 'input', 'output', 'pollMs', ...ABILITIES];
const MAX_POLL_MS = 60_000;
/** A service that is briefly out of reach must not cost a long job. */
const PATIENT = { maxAttempts: 8 };
const CHORE = { effect: 'idempotent-write', retry: PATIENT } as const;

/** A client library's response is seldom JSON, and nothing needs it. */
async function discard(work: unknown): Promise<void> {
  await work;
}

function begin({ id, start, attach, reconcile }: Runner, input: unknown, ctx: ProgramContext): Promise<unknown> {
  const find = async (context: OperationContext): Promise<Reconciliation<unknown>> => {
    const output = await attach?.(input, context);
    if (output !== undefined) return { status: 'committed', output };
    return reconcile ? reconcile(input, context) : { status: 'unknown' };
  };
  if (start) return ctx.operation('start', (context) => start(input, context), { name: id, input, reconcile: find });
  const existing = async (context: OperationContext): Promise<unknown> => {
    const found = await find(context);
    demand(found.status === 'committed', `Job "${id}" was not found, and its runner cannot start one.`, 'job_missing');
    return found.output;
  };
  return ctx.operation('start', existing, { name: id, effect: 'read' });
}

async function untilEnded({ observe, pollMs = 1000 }: Runner, handle: unknown, ctx: ProgramContext): Promise<unknown> {
  if (!observe) return ctx.wait('ended', { message: 'job.ended' });
  for (let look = 0; ; look++) {
    const state = await ctx.operation(`observe-${look}`, (context) => observe(handle, context), {
      effect: 'read',
      retry: PATIENT,
    });
    if (state?.status !== 'running') return state;
    await ctx.wait(`pause-${look}`, { ms: Math.max(pollMs, Math.min(pollMs * 2 ** look, MAX_POLL_MS)) });
  }
}

async function conduct(runner: Runner, input: unknown, ctx: ProgramContext): Promise<unknown> {
  const { id, prepare, finalize } = runner;
  if (prepare) await ctx.operation('prepare', (context) => discard(prepare(input, context)), CHORE);
  const handle = await begin(runner, input, ctx);
  const end = (await untilEnded(runner, handle, ctx)) as JobEnd<unknown> | undefined;
  demand(
    end?.status === 'succeeded' || end?.status === 'failed',
    `The status of job "${id}" must be running, succeeded or failed.`,
    'invalid_output',
  );
  ctx.emit('settled', 'job.settled', end as Json);
  if (finalize) {
    // The job's result matters more than its clean-up.
    await ctx
      .operation('finalize', (context) => discard(finalize(handle, context)), CHORE)
      .catch((error: unknown) => ctx.diagnose('finalize_failed', `Job "${id}" was not finalized: ${messageOf(error)}`));
  }
  if (end.status === 'succeeded') return end.output;
  throw new ActoviqError('job_failed', `Job "${id}" failed: ${end.reason}`, { retryable: end.retryable === true });
}

/** Nothing if the job was never started, or cannot be found. */
async function handleIn(
  entries: readonly Entry[],
  { attach, input }: Runner,
  context: RunContext,
): Promise<{ handle: unknown } | undefined> {
  const [first] = entries;
  const start = entries.findLast(({ key }) => key === 'start');
  if (start?.type === 'operation.completed') return { handle: fromJson(start.data.value) };
  if (!start || first?.type !== 'run.created') return undefined;
  const handle = await attach?.(await parse(input, fromJson(first.data.input), 'invalid_input', 'The input'), context);
  return handle === undefined ? undefined : { handle };
}

/** A cancelled run takes no more steps, so the job that it leaves behind is seen to from a hook. */
function reaper(runner: Runner): Middleware {
  return {
    name: `job:${runner.id}`,
    async onError({ code }, context) {
      if (code === 'job_failed') return;
      const entries = await context.runs.journal(context.runId);
      const started = await handleIn(entries, runner, context);
      if (!started) return;
      const settled = entries.find(({ key }) => key === 'settled');
      const end = settled?.type === 'custom' ? (fromJson(settled.data.value) as JobEnd<unknown>) : undefined;
      if (!end) await runner.cancel?.(started.handle, context);
      // Its parent never gets the output, and so cannot undo it.
      else if (end.status === 'succeeded' && code !== 'invalid_output') await runner.compensate?.(end.output, context);
      const isFinalized = entries.some(({ key, type }) => key === 'finalize' && type === 'operation.completed');
      if (!isFinalized) await runner.finalize?.(started.handle, context);
    },
  };
}

/** Work that runs in another system, such as a build or a training run. It holds no worker while it waits. */
export function defineJob<TInput, THandle, TOutput, TContext = unknown>(
  typed: JobRunner<TContext, TInput, THandle, TOutput>,
): Job<TContext, TInput, TOutput> {
  const runner = typed as unknown as Runner;
  const { id, version, description, input, output, compensate } = runner;
  demandKnown(`Job "${id}"`, runner, OPTIONS);
  demand(runner.start ?? runner.attach, `Job "${id}" needs start or attach.`);
  demandCount(`The pollMs of job "${id}"`, runner.pollMs);
  const workflow = defineWorkflow({
    id,
    version,
    description,
    input,
    output,
    middleware: [reaper(runner)],
    run: (given, { ctx }) => conduct(runner, given, ctx),
  });
  const supports = ABILITIES.filter((ability) => runner[ability]);
  return Object.freeze({ ...workflow, kind: 'job', supports, compensate }) as Job<TContext, TInput, TOutput>;
}
