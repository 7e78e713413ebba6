import {
  ActoviqError,
  type Agent,
  type AgentInput,
  type ChildOptions,
  type Interruption,
  isFinished,
  type Program,
  type ProgramContext,
  type RunAccess,
  type SerializedError,
  textMessage,
} from '@actoviq/core';
import { digest, fromJson } from '@actoviq/core/util';
import type { Target } from '../failure-policy.ts';
import type { WaitOptions } from '../workflow/types.ts';

export type SpawnState<TOutput = unknown> =
  | { readonly status: 'running' }
  /** For a person or an event. */
  | { readonly status: 'interrupted'; readonly interruptions: readonly Interruption[] }
  | { readonly status: 'completed'; readonly output: TOutput }
  | { readonly status: 'failed' | 'cancelled'; readonly error: SerializedError };

/** A background run. Each method is a step of the context that the handle came from, and so takes a key. */
export interface Spawned<TOutput = unknown> {
  /** Give it to `runtime.runs.follow` for the run's events. */
  readonly runId: string;
  /** Resolves to the output, or rejects with the run's error. Giving up the wait does not cancel the run. */
  wait(key: string, options?: WaitOptions): Promise<TOutput>;
  read(key: string): Promise<SpawnState<TOutput>>;
  /** Delivers an event to a workflow. */
  send(key: string, name: string, value?: unknown): Promise<void>;
  /** Gives an agent a message before its next turn. */
  steer(key: string, text: string): Promise<void>;
  cancel(key: string, reason?: string): Promise<void>;
}

const FIRST_POLL_MS = 100;
const MAX_POLL_MS = 10_000;

export const pollDelay = (look: number): number => Math.min(FIRST_POLL_MS * 2 ** look, MAX_POLL_MS);

export async function stateOf(runs: RunAccess, runId: string): Promise<SpawnState> {
  const { status, interruptions } = await runs.get(runId);
  if (!isFinished(status))
    return interruptions.length > 0 ? { status: 'interrupted', interruptions } : { status: 'running' };
  // A correction may follow the run's end.
  const end = (await runs.journal(runId)).findLast(({ type }) => type === `run.${status}`);
  if (end?.type === 'run.failed' || end?.type === 'run.cancelled')
    return { status: status as 'failed', error: end.data.error };
  return { status: 'completed', output: end?.type === 'run.completed' ? fromJson(end.data.value) : undefined };
}

/** Sending under the same `token` again changes nothing. */
export function steer(runs: RunAccess, runId: string, text: string, token: string, by: string): Promise<void> {
  return runs.send(runId, 'steer', [textMessage('user', text)], { id: digest(token), by });
}

/** Only a parent is told that a run has ended. Any other run looks, and parks in between. */
async function poll(ctx: ProgramContext, runId: string, timeoutMs = Infinity): Promise<unknown> {
  for (let look = 0, leftMs = timeoutMs; ; look++) {
    const state = await ctx.operation(`look-${look}`, ({ runs }) => stateOf(runs, runId), { effect: 'read' });
    if (state.status === 'completed') return state.output;
    if ('error' in state) throw new ActoviqError(state.error.code, state.error.message);
    if (leftMs <= 0) throw new ActoviqError('wait_timeout', `The wait for "${runId}" ran out of time.`);
    const ms = Math.min(pollDelay(look), leftMs);
    leftMs -= ms;
    await ctx.wait(`pause-${look}`, { ms });
  }
}

/** A handle on a background run that this run, or an earlier one, has spawned. */
export function spawned<TOutput = unknown, TContext = unknown>(
  ctx: ProgramContext<TContext>,
  runId: string,
): Spawned<TOutput> {
  const write = { effect: 'idempotent-write', input: { runId } } as const;
  return {
    runId,
    async wait(key, { timeoutMs } = {}) {
      const scope = ctx.scope(key) as ProgramContext;
      const isOwn = await scope.operation(
        'whose',
        async ({ runs }) => (await runs.get(runId)).parentRunId === ctx.runId,
        { effect: 'read' },
      );
      return (await (isOwn
        ? scope.wait('end', { child: runId, timeoutMs })
        : poll(scope, runId, timeoutMs))) as TOutput;
    },
    read: (key) =>
      ctx.operation(key, ({ runs }) => stateOf(runs, runId) as Promise<SpawnState<TOutput>>, { effect: 'read' }),
    send: (key, name, value) =>
      ctx.operation(
        key,
        ({ runs, operationId }) => runs.send(runId, name, value, { id: digest(operationId), by: ctx.runId }),
        write,
      ),
    steer: (key, text) =>
      ctx.operation(key, ({ runs, operationId }) => steer(runs, runId, text, operationId, ctx.runId), write),
    cancel: (key, reason) => ctx.operation(key, ({ runs }) => runs.cancel(runId, { reason }), write),
  };
}

/** Starts a durable child that outlives this run's completion. Cancelling this run still cancels it. */
export function spawn<C, O>(
  ctx: ProgramContext<C>,
  key: string,
  agent: Agent<NoInfer<C>, O>,
  input: AgentInput,
  options?: ChildOptions,
): Promise<Spawned<O>>;
export function spawn<C, I, O>(
  ctx: ProgramContext<C>,
  key: string,
  program: Program<NoInfer<C>, I, O>,
  input: NoInfer<I>,
  options?: ChildOptions,
): Promise<Spawned<O>>;
export async function spawn(
  ctx: ProgramContext,
  key: string,
  target: Target,
  input: unknown,
  options?: ChildOptions,
): Promise<Spawned> {
  return spawned(ctx, await ctx.child(key, target as Program, input, { ...options, detached: true }));
}
