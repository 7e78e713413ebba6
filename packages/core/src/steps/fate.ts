// What becomes of a side effect whose attempt has no outcome.
import type { Intent } from '../contracts/event.ts';
import type { Json } from '../contracts/json.ts';
import type { Reconciliation } from '../contracts/program.ts';
import type { Decision } from '../contracts/run.ts';
import { ActoviqError } from '../errors.ts';
import { sleep } from '../kernel/clock.ts';
import { decide } from '../kernel/decisions.ts';
import { stepId } from '../kernel/ids.ts';
import { BY_RECONCILE } from '../kernel/run-state.ts';
import type { Task } from '../kernel/task.ts';
import { MAY_HAVE_HAPPENED, withReason } from '../kernel/transcript.ts';
import { declareUnknown, fateKey, fateOf } from '../kernel/unknown-effect.ts';
import { asActoviqError, messageOf } from '../util/failure.ts';
import { toJson } from '../util/json.ts';
import { ignore, isPending } from '../util/promises.ts';
import type { Work } from './attempts.ts';
import { spreadSuspect, warnSession } from './repeats.ts';
import type { Step } from './step.ts';

async function ask(
  { execution, task }: Step,
  { name, timeoutMs, reconcile }: Work,
  intent: Intent,
): Promise<Reconciliation<unknown>> {
  if (!reconcile) return { status: 'unknown' };
  try {
    const found = await task.spawn((own) => {
      own.limitOwnTime(
        timeoutMs,
        () => new ActoviqError('operation_timeout', `No answer came within ${timeoutMs} ms.`),
      );
      return reconcile(own, intent);
    });
    if (/^(committed|not-started|unknown)$/.test(found?.status)) return found;
    throw new Error('Its status must be committed, not-started or unknown.');
  } catch (error) {
    task.throwIfEnded();
    execution.diagnose('reconcile_failed', `Reconciling "${name}" failed: ${messageOf(error)}`);
    return { status: 'unknown' };
  }
}

/** That the effect happened matters more than what it returned. */
function storable({ execution }: Step, { name }: Intent, output: unknown): Json | undefined {
  try {
    return toJson(output, `The output of "${name}"`);
  } catch (error) {
    execution.diagnose('output_dropped', messageOf(error));
    return undefined;
  }
}

function stillUnknown(cause: unknown): ActoviqError {
  if (cause === undefined || messageOf(cause) === MAY_HAVE_HAPPENED)
    return new ActoviqError('effect_unknown', MAY_HAVE_HAPPENED);
  return new ActoviqError('effect_unknown', withReason(messageOf(cause)), { cause });
}

/** Resolves to `committed` or `not-started`, from `reconcile`, a person, or the attempt itself ending late. */
export async function learnFate(step: Step, work: Work, intent: Intent, cause?: unknown): Promise<Decision> {
  const { execution, task, key } = step;
  const { state, host, clock, driver } = execution;
  const topic = fateKey(key, intent);
  const safeAt = intent.deadlineAt + host.settleMs;
  task.throwIfEnded();
  declareUnknown(execution, key, intent, cause === undefined ? undefined : messageOf(cause));

  for (;;) {
    const fate = fateOf(state, key, intent);
    if (fate) return fate;
    const askedAt = clock.now();
    const found = await ask(step, work, intent);
    task.throwIfEnded();
    const effect = state.unknownEffects.get(topic);
    if (!effect) continue;
    if (found.status === 'unknown' && execution.info.parentRunId !== undefined) {
      spreadSuspect(execution, effect.fingerprint);
      await warnSession(execution, effect.fingerprint).catch((error: unknown) =>
        execution.halt(asActoviqError(error, 'store_unavailable')),
      );
      task.throwIfEnded();
      if (!state.unknownEffects.has(topic)) continue;
    }

    if (found.status === 'committed' || (found.status === 'not-started' && askedAt >= safeAt)) {
      const output = 'output' in found ? storable(step, intent, found.output) : undefined;
      execution.record('wait.resolved', topic, {
        value: { id: effect.id, decision: found.status, by: BY_RECONCILE, output },
      });
    } else if (driver.closing) await step.refrain();
    // The first request may still land, so ask again once it cannot.
    else if (found.status === 'not-started') await execution.rest(task, { topic, wakeAt: safeAt, selfWaking: true });
    else if (host.store.durable) await execution.rest(task, { topic, interruptions: [effect] });
    else throw stillUnknown(cause);
  }
}

async function correct(step: Step, intent: Intent, output: unknown): Promise<void> {
  const { host, info, clock, diagnose } = step.execution;
  // By the next macrotask the effect has been declared unknown, and can be decided like any other.
  await sleep(clock, 0);
  const id = stepId(info.runId, fateKey(step.key, intent));
  const kept = storable(step, intent, output) === undefined ? undefined : output;
  try {
    await decide(host, info.tenantId, info.runId, [{ id, decision: 'committed', by: BY_RECONCILE, output: kept }]);
  } catch (error) {
    diagnose(
      'late_outcome',
      `"${intent.name}" (${intent.operationId}) succeeded late, and was not recorded: ${messageOf(error)}`,
    );
  }
}

/** Keeps the success of a side effect that comes after the kernel has stopped waiting for it. */
export function keepIfLate(step: Step, task: Task, intent: Intent, running: unknown, keepOutput = true): void {
  if (intent.effect !== 'side-effect') return;
  const onSuccess = (output: unknown): void => {
    // Until its outcome is recorded, the step can still be aborted.
    (task.reason ? task : step.task).defer(() => {
      if (task.reason ?? !step.history.outcome) void correct(step, intent, keepOutput ? output : undefined);
    });
  };
  if (isPending(running)) running.then(onSuccess, ignore);
  else onSuccess(running);
}
