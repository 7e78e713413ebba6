// What operations and tools share: intent before effect, timeouts and retries.
import type { Intent } from '../contracts/event.ts';
import type { Awaitable, Json } from '../contracts/json.ts';
import type { Effect, Reconciliation, RetryPolicy } from '../contracts/program.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { abandonSteps } from '../kernel/abandon.ts';
import { operationIdOf, stepId } from '../kernel/ids.ts';
import { BY_RECONCILE } from '../kernel/run-state.ts';
import type { Semaphore } from '../kernel/semaphore.ts';
import type { Task } from '../kernel/task.ts';
import { asActoviqError, mayHaveLanded, messageOf, serializeError } from '../util/failure.ts';
import { fromJson } from '../util/json.ts';
import { andThen, isPending, whenDone } from '../util/promises.ts';
import { learnFate } from './fate.ts';
import type { Step } from './step.ts';

export interface Work {
  readonly type: 'operation.started' | 'tool.started';
  readonly name: string;
  readonly effect: Effect;
  readonly timeoutMs: number;
  readonly input: Json | undefined;
  readonly callId?: string;
  readonly append?: boolean;
  readonly retry?: RetryPolicy | undefined;
  /** One is held during each attempt. */
  readonly permits?: Semaphore | undefined;
  readonly perform: (task: Task, intent: Intent) => unknown;
  readonly reconcile: ((task: Task, intent: Intent) => Awaitable<Reconciliation<unknown>>) | undefined;
}

function timedOut({ name, timeoutMs }: Work): ActoviqError {
  return new ActoviqError('operation_timeout', `"${name}" did not finish within ${timeoutMs} ms.`);
}

function writeIntent(step: Step, work: Work, attempt: number): Intent {
  const { name, effect, input, callId, append } = work;
  const { info, clock } = step.execution;
  const deadlineAt = clock.now() + work.timeoutMs;
  const intent = {
    name,
    effect,
    operationId: operationIdOf(info, step.key),
    attempt,
    deadlineAt,
    input,
    callId,
    append,
  };
  step.settle(work.type, intent);
  return intent;
}

function performUntilDeadline(step: Step, work: Work, intent: Intent): Awaitable<unknown> {
  return step.task.run((own) => {
    const running = work.perform(own, intent);
    if (isPending(running)) own.limitTo(intent.deadlineAt, () => timedOut(work));
    return running;
  });
}

function performWrite(step: Step, work: Work, intent: Intent): Awaitable<unknown> {
  const { execution, task, key, history } = step;
  let begun = false;
  // A cancel often arrives with the very commit that stores the intent. We know then that nothing was done.
  task.defer(() => {
    if (begun || !task.reason || history.opened?.data !== intent || history.setback) return;
    execution.record('attempt.failed', key, {
      attempt: intent.attempt,
      error: serializeError(task.reason),
      retryAt: 0,
    });
  });
  return andThen(execution.journal.secure(), () => {
    // `reconcile` takes the recorded deadline as the last moment at which a request can have been sent.
    if (execution.clock.now() >= intent.deadlineAt) {
      throw new ActoviqError(
        'operation_failed',
        `"${work.name}" was not started: its time ran out while the store was busy.`,
      );
    }
    begun = true;
    return performUntilDeadline(step, work, intent);
  });
}

async function performComposite(step: Step, work: Work, intent: Intent): Promise<unknown> {
  const { execution, task, key } = step;
  let body: Task | undefined;
  try {
    return await task.spawn((own) => {
      body = own;
      own.limitOwnTime(work.timeoutMs, () => timedOut(work));
      return work.perform(own, intent);
    });
  } finally {
    if (body?.leftChildren && !task.ended) {
      await abandonSteps(execution, `${key}/`).catch((error: unknown) =>
        execution.halt(asActoviqError(error, 'store_unavailable')),
      );
    }
  }
}

/** When to try again, or nothing to give up. */
function nextRetryAt(
  { execution, key }: Step,
  { retry }: Work,
  { attempt }: Intent,
  error: unknown,
): number | undefined {
  if (!retry || !(attempt < retry.maxAttempts) || retry.when?.(error) === false) return undefined;
  if (isActoviqError(error, 'operation_failed') && error.retryable === false) return undefined;
  // A composite's retry would repeat, on a guess, a nested effect that may have happened.
  const nested = stepId(execution.info.runId, `${key}/`);
  for (const { id } of execution.state.unknownEffects.values()) if (id.startsWith(nested)) return undefined;
  const { initialDelayMs = 500, maxDelayMs = 30_000 } = retry;
  return execution.clock.now() + Math.min(initialDelayMs * 2 ** (attempt - 1), maxDelayMs);
}

const PERFORM = {
  read: performUntilDeadline,
  'idempotent-write': performWrite,
  'side-effect': performWrite,
  composite: performComposite,
};

function attempt(step: Step, work: Work, number: number): Awaitable<unknown> {
  if (step.execution.driver.closing) return step.refrain();
  const { permits } = work;
  return andThen(permits?.acquire(step.task, true), () =>
    whenDone(
      () => PERFORM[work.effect](step, work, writeIntent(step, work, number)),
      (value) => (permits?.release(), value),
      (error) => (permits?.release(), afterFailure(step, work, error)),
    ),
  );
}

async function attemptAgain(step: Step, work: Work, last: Intent): Promise<unknown> {
  const { setback } = step.history;
  const wakeAt = setback?.type === 'attempt.failed' ? setback.data.retryAt : 0;
  if (wakeAt > 0) await step.execution.rest(step.task, { wakeAt, selfWaking: true });
  return attempt(step, work, last.attempt + 1);
}

async function afterFailure(step: Step, work: Work, failure: unknown): Promise<unknown> {
  step.task.throwIfEnded();
  const intent = step.history.opened?.data as Intent;
  if (work.effect === 'side-effect' && mayHaveLanded(failure)) {
    const fate = await learnFate(step, work, intent, failure);
    if (fate.decision === 'committed') return fromJson(fate.output as Json);
    if (fate.by !== BY_RECONCILE) return attemptAgain(step, work, intent);
    failure = new ActoviqError('operation_failed', `"${work.name}" had no effect: ${messageOf(failure)}`, {
      cause: failure,
    });
  }
  const retryAt = nextRetryAt(step, work, intent, failure);
  if (retryAt === undefined) throw failure;
  const error = serializeError(asActoviqError(failure, 'operation_failed'));
  step.write('attempt.failed', { attempt: intent.attempt, error, retryAt });
  return attemptAgain(step, work, intent);
}

/** Takes up an attempt that an earlier execution began. If the effect has been redeclared since, the stricter holds. */
async function recover(step: Step, work: Work, intent: Intent): Promise<unknown> {
  if (step.history.setback) return attemptAgain(step, work, intent);
  if (intent.effect === 'composite' && work.effect === 'composite') {
    return performComposite(step, work, intent).catch((error: unknown) => afterFailure(step, work, error));
  }
  if (intent.effect === 'side-effect' || work.effect === 'side-effect') {
    const fate = await learnFate(step, work, intent);
    if (fate.decision === 'committed') return fromJson(fate.output as Json);
  }
  return attemptAgain(step, work, intent);
}

/** Brings work to its result, from wherever the journal says it had got to. */
export function carryOut(step: Step, work: Work): Awaitable<unknown> {
  const { opened } = step.history;
  return opened ? recover(step, work, opened.data as Intent) : attempt(step, work, 1);
}
