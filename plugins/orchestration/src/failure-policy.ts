import {
  ActoviqError,
  type Awaitable,
  type ChildOptions,
  type Entry,
  isActoviqError,
  type Program,
  type ProgramContext,
  type RetryPolicy,
  type RunAccess,
  type SerializedError,
} from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { demand } from './checks.ts';

/**
 * `fail-fast` stops the siblings and fails. `collect` lets them finish, and reports the failure as a value.
 * `retry-safe` starts a failed child again, unless it wrote something, and then fails fast.
 */
export type FailurePolicy = 'fail-fast' | 'collect' | 'retry-safe';

export type Settled<T> =
  | { readonly status: 'completed'; readonly output: T }
  | { readonly status: 'failed'; readonly error: SerializedError };

/** Any agent, workflow, graph or job, whatever its types. */
export interface Target {
  readonly kind: string;
  readonly id: string;
  readonly version?: string;
  readonly description?: string;
}

export interface RunChildOptions extends ChildOptions {
  /** A child that has written anything, or may have, is never started again. */
  readonly retry?: RetryPolicy;
}

export const SAFE_RETRY: RetryPolicy = { maxAttempts: 3 };

/** Another attempt would only meet the same refusal, or overrule a person. */
const FINAL = /^(cancelled|rejected|policy_denied|guardrail_blocked|duplicate_key|invalid_(input|definition))$/;

export function demandPolicy(what: string, policy: string | undefined): void {
  demand(
    policy === undefined || /^(fail-fast|collect|retry-safe)$/.test(policy),
    `${what} must be fail-fast, collect or retry-safe.`,
  );
}

export function failureOf(error: unknown): SerializedError {
  return { code: isActoviqError(error) ? error.code : 'program_failed', message: messageOf(error) };
}

export async function settle<T>(work: () => Awaitable<T>): Promise<Settled<T>> {
  try {
    return { status: 'completed', output: await work() };
  } catch (error) {
    // A fault in the workflow's code, which no policy should hide.
    if (isActoviqError(error, 'duplicate_key')) throw error;
    return { status: 'failed', error: failureOf(error) };
  }
}

/** The keys of the writes that did not plainly fail. A failure that comes after the effect says that it took effect. */
function writesIn(entries: readonly Entry[]): Set<string> {
  const writes = new Set<string>();
  const sideEffects = new Set<string>();
  for (const { type, key, data } of entries) {
    if (type === 'effect.unknown') writes.add(key);
    else if (type === 'tool.started' || type === 'operation.started') {
      if (data.effect === 'side-effect') sideEffects.add(key);
      if (data.effect === 'side-effect' || data.effect === 'idempotent-write') writes.add(key);
    } else if ((type === 'tool.completed' || type === 'operation.failed') && sideEffects.has(key)) {
      if (data.error?.code === 'operation_failed' && !data.error.message.includes('took effect')) writes.delete(key);
    }
  }
  return writes;
}

async function hasWritten(runs: RunAccess, runId: string): Promise<boolean> {
  const entries = await runs.journal(runId);
  const [first, last] = [entries[0], entries.at(-1)];
  const isJob = first?.type === 'run.created' && first.data.manifest.kind === 'job';
  // Its runner has vouched that the job may be started again.
  if (isJob && last?.type === 'run.failed' && last.data.error.code === 'job_failed') return !last.data.error.retryable;
  if (writesIn(entries).size > 0) return true;
  for (const { type, data } of entries) {
    if (type === 'child.started' && (data.detached || (await hasWritten(runs, data.runId)))) return true;
  }
  return false;
}

/** `ctx.child`, with retries that never repeat a write. */
export function runChild(
  ctx: ProgramContext,
  key: string,
  target: Target,
  input: unknown,
  { retry, ...options }: RunChildOptions = {},
): Promise<unknown> {
  if (!retry) return ctx.child(key, target as Program, input, options);
  let isRepeatable = false;
  const attempt = async (inner: ProgramContext): Promise<unknown> => {
    isRepeatable = false;
    try {
      return await inner.child('attempt', target as Program, input, options);
    } catch (error) {
      if (!isActoviqError(error) || !error.runId || FINAL.test(error.code)) throw error;
      const { runId } = error;
      const wrote = await inner
        .operation('wrote', ({ runs }) => hasWritten(runs, runId), { effect: 'read' })
        .catch(() => true);
      isRepeatable = !wrote;
      if (isRepeatable) throw error;
      const message = `${error.message} "${target.id}" was not retried, because that could repeat a write.`;
      throw new ActoviqError(error.code, message, { cause: error });
    }
  };
  return ctx.operation(key, (step) => attempt(step.ctx), {
    effect: 'composite',
    name: target.id,
    retry: { ...retry, when: (error) => isRepeatable && retry.when?.(error) !== false },
  });
}
