import type { Awaitable } from '../contracts/json.ts';
import type { Command, RunRecord } from '../contracts/store.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { runProgram } from '../steps/program.ts';
import { asActoviqError } from '../util/failure.ts';
import type { Execution } from './execution.ts';
import { finish } from './finish.ts';
import { Journal } from './journal.ts';
import { withoutOverflows } from './overflow.ts';
import { awaitSessionTurn } from './session-turn.ts';
import { sessionSuspectsKey } from './unknown-effect.ts';

export const ABANDONED = 'The run was abandoned, and a later message in its session closed it.';

/** Records that the run starts or resumes, and reads the session as it was when the run started. */
async function open(execution: Execution): Promise<void> {
  const { state, info, driver } = execution;
  const { sessions, records } = driver.store;
  const manifest = driver.binding?.manifest;
  const changed = manifest && manifest.digest !== state.manifest.digest ? { manifest } : undefined;
  if (!state.started) {
    const { sessionId } = info;
    const session = sessionId === undefined ? undefined : await sessions.get(sessionId);
    const suspects = session && ((await records.get(sessionSuspectsKey(session.sessionId))) as string[] | undefined);
    execution.root.throwIfEnded();
    const history = session && { sessionId: session.sessionId, from: session.start ?? 0, to: session.revision };
    execution.record('run.started', '', history ? { history, suspects } : {});
    if (changed) execution.record('run.resumed', '', changed);
  } else execution.record('run.resumed', '', changed ?? {});

  if (execution.begun) return;
  const { history, items = [] } = state.started ?? {};
  const stored = history ? await sessions.read(history.sessionId, history.from, history.to) : items;
  execution.history = withoutOverflows(stored);
  if (execution.history !== stored && execution.history.some((item, at) => item !== stored[at])) {
    execution.diagnose(
      'message_shortened',
      'An earlier message was refused as too long, so the model sees only its start.',
    );
  }
}

function timeOut(execution: Execution, message: string): void {
  execution.end({ type: 'run.failed', error: new ActoviqError('run_timeout', message) });
}

function tryPark(execution: Execution, workedMs: number): Awaitable<boolean> {
  return execution.journal.release(() => {
    if (!execution.idle || execution.ending || execution.alarms.isDue) return undefined;
    const park = execution.park();
    return {
      entry: execution.draft('run.parked', '', { ...park, workedMs }),
      summary: { ...execution.summary(), interruptions: park.interruptions },
      release: { status: 'waiting', wakeAt: park.wakeAt },
    };
  });
}

/** Hands the run back for another owner, with whatever has been recorded. */
async function letGo(execution: Execution): Promise<void> {
  await Promise.allSettled([...execution.childDrivers.values()].map((child) => child.advance()));
  const { journal } = execution;
  if (journal.open) await Promise.allSettled([journal.release(() => ({ release: { status: 'queued' } }))]);
}

/**
 * Runs an execution for one lease: until it parks or ends, or must be replayed to see a message. Rejects, leaving the
 * run resumable, if this owner cannot go on.
 */
export async function holdLease(execution: Execution, lease: RunRecord, inbox: readonly Command[]): Promise<void> {
  const { host, driver, state, info, alarms, root, clock } = execution;
  const journal = (execution.journal = new Journal(execution, driver.store.runs, lease, host.leaseMs));
  const { runTimeoutMs } = info.limits;
  const { deadlineAt = Infinity } = info.policy;
  const pastDeadline = (): void => timeOut(execution, 'The run reached policy.deadlineAt.');
  const limits = deadlineAt < Infinity ? [alarms.set(deadlineAt, pastDeadline)] : [];
  let hasSlot = false;
  let workingSince = 0;

  host.hold(execution);
  try {
    execution.receive(inbox);
    alarms.resume();
    if (deadlineAt <= clock.now()) pastDeadline();
    try {
      root.throwIfEnded();
      if (driver.closing && lease.mode !== 'attached') await driver.storeCancel(ABANDONED);
      if (info.sessionId !== undefined && !state.started) await awaitSessionTurn(execution);
      // An attached child runs in a slot that its parent provides.
      if (lease.mode !== 'attached') {
        const slot = host.slots.acquire(root, false);
        if (slot) await slot;
        hasSlot = true;
      }
      await open(execution);
      workingSince = clock.now();
      const message = `The run worked for longer than limits.runTimeoutMs (${runTimeoutMs} ms).`;
      limits.push(alarms.set(workingSince + runTimeoutMs - state.workedMs, () => timeOut(execution, message)));
      if (!execution.begun) runProgram(execution);
    } catch (error) {
      if (isActoviqError(error, 'session_busy')) execution.end({ type: 'run.failed', error });
      else if (!root.ended) execution.halt(asActoviqError(error, 'store_unavailable'));
    }

    for (;;) {
      execution.activate();
      await execution.standstill();
      if (execution.halted) throw execution.halted;
      if (execution.ending) return await finish(execution, execution.ending);
      if (driver.closing) driver.cancel(ABANDONED);
      else if (await tryPark(execution, state.workedMs + clock.now() - workingSince)) return;
    }
  } catch (error) {
    execution.halt(asActoviqError(error, 'store_unavailable'));
    await letGo(execution);
    throw execution.halted;
  } finally {
    journal.close();
    alarms.suspend();
    for (const alarm of limits) alarms.clear(alarm);
    if (hasSlot) host.slots.release();
    host.drop(execution);
  }
}
