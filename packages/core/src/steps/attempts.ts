// What operations and tools share: intent before effect, timeouts and retries.
import type { Intent } from '../contracts/event.ts';
import type { Awaitable, Json } from '../contracts/json.ts';
import type { Effect, Reconciliation, RetryPolicy } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import { abandonSteps } from '../kernel/abandon.ts';
import { operationIdOf } from '../kernel/ids.ts';
import { BY_RECONCILE } from '../kernel/run-state.ts';
import type { Semaphore } from '../kernel/semaphore.ts';
import type { Task } from '../kernel/task.ts';
import { asActoviqError, mayHaveLanded, messageOf, serializeError } from '../util/failure.ts';
import { fromJson } from '../util/json.ts';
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
  step.write(work.type, intent);
  return intent;
}

/** A failure that leaves no doubt about the effect, however much it may read like a lost connection. */
export class KnownOutcome extends ActoviqError {}

async function attemptWrite(step: Step, work: Work, intent: Intent): Promise<unknown> {
  const { execution, task, key } = step;
  let begun = false;
  // A cancel often arrives with the very commit that stores the intent. We know then that nothing was done.
  task.defer(() => {
    if (begun || !task.reason || step.history.opened?.data !== intent || step.history.setback) return;
    execution.record('attempt.failed', key, {
      attempt: intent.attempt,
      error: serializeError(task.reason),
      retryAt: 0,
    });
  });
  await execution.journal.secure();
  // `reconcile` takes the recorded deadline as the last moment at which a request can have been sent.
  if (execution.clock.now() >= intent.deadlineAt) {
    throw new KnownOutcome(
      'operation_failed',
      `"${work.name}" was not started: its time ran out while the store was busy.`,
    );
  }
  return task.spawn((own) => {
    begun = true;
    own.limitTo(intent.deadlineAt, () => timedOut(work));
    return work.perform(own, intent);
  });
}

function attemptRead(step: Step, work: Work, intent: Intent): Promise<unknown> {
  return step.task.spawn((own) => {
    own.limitTo(intent.deadlineAt, () => timedOut(work));
    return work.perform(own, intent);
  });
}

async function attemptComposite(step: Step, work: Work, intent: Intent): Promise<unknown> {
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
  if (!retry || attempt >= retry.maxAttempts || retry.when?.(error) === false) return undefined;
  // A composite's retry would repeat, on a guess, a nested effect that may have happened.
  for (const at of execution.state.unknownEffects.keys()) if (at.startsWith(`${key}/`)) return undefined;
  const { initialDelayMs = 500, maxDelayMs = 30_000 } = retry;
  return execution.clock.now() + Math.min(initialDelayMs * 2 ** (attempt - 1), maxDelayMs);
}

/** Brings work to its result, from wherever the journal says it had got to. */
export async function carryOut(step: Step, work: Work): Promise<unknown> {
  const { execution, task, history } = step;
  const { effect, permits } = work;
  let intent = history.opened?.data as Intent | undefined;
  let reentering = intent?.effect === 'composite' && effect === 'composite' && !history.setback;

  if (intent && !history.setback && (intent.effect === 'side-effect' || effect === 'side-effect')) {
    const fate = await learnFate(step, work, intent);
    if (fate.decision === 'committed') return fromJson(fate.output as Json);
  }

  for (; ; reentering = false) {
    if (execution.driver.closing && !reentering) await step.refrain();
    const wakeAt = history.setback?.type === 'attempt.failed' ? history.setback.data.retryAt : 0;
    if (wakeAt > 0) await execution.rest(task, { wakeAt, selfWaking: true });
    const permit = permits?.acquire(task, true);
    if (permit) await permit;

    let failure: unknown;
    try {
      if (!intent || !reentering) intent = writeIntent(step, work, (intent?.attempt ?? 0) + 1);
      const attempt = effect === 'read' ? attemptRead : effect === 'composite' ? attemptComposite : attemptWrite;
      return await attempt(step, work, intent);
    } catch (error) {
      failure = error;
    } finally {
      permits?.release();
    }
    if (task.ended || !intent) throw failure;

    if (effect === 'side-effect' && !(failure instanceof KnownOutcome) && mayHaveLanded(failure)) {
      const fate = await learnFate(step, work, intent);
      if (fate.decision === 'committed') return fromJson(fate.output as Json);
      if (fate.by !== BY_RECONCILE) continue;
      failure = new ActoviqError('operation_failed', `"${work.name}" had no effect: ${messageOf(failure)}`, {
        cause: failure,
      });
    }
    const retryAt = nextRetryAt(step, work, intent, failure);
    if (retryAt === undefined) throw failure;
    const error = serializeError(asActoviqError(failure, 'operation_failed'));
    step.write('attempt.failed', { attempt: intent.attempt, error, retryAt });
  }
}
