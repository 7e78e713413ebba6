import type { RunRecord } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import type { Execution } from './execution.ts';
import { untilChanged } from './watch.ts';

/** A foreground run lives by its caller. This one has had a full lease in which to move, and has not. */
function isAbandoned(run: RunRecord, leaseMs: number): boolean {
  if (run.mode !== 'foreground') return false;
  if (run.status === 'running') return (run.leaseExpiresAt ?? 0) <= run.readAt;
  if (run.status === 'queued') return run.interruptions.length === 0 && run.updatedAt + leaseMs <= run.readAt;
  return (run.wakeAt ?? Infinity) + leaseMs <= run.readAt;
}

function waitsForPerson({ status, mode, interruptions }: RunRecord): boolean {
  return interruptions.length > 0 && (status === 'waiting' || (status === 'queued' && mode === 'foreground'));
}

const isPending = (run: RunRecord): boolean => run.status === 'waiting' || waitsForPerson(run);

function sessionBusy({ sessionId, runId, status, interruptions: [first] }: RunRecord): ActoviqError {
  return new ActoviqError(
    'session_busy',
    `Session "${sessionId}" is held by run "${runId}", which waits ${status === 'queued' ? 'to be resumed' : `on the ${first?.kind} "${first?.name}"`}. ` +
      "Resume that run, or pass onPending: 'supersede' or 'queue'.",
  );
}

/** Resolves once every run stored before this one in its session has finished. */
export async function awaitSessionTurn(execution: Execution): Promise<void> {
  const { driver, host, root, info, state } = execution;
  const { runs } = driver.store;
  const { onPending = 'reject' } = state.spec;

  for (let ahead; (ahead = await runs.ahead(info.runId));) {
    root.throwIfEnded();
    const { first, previous } = ahead;
    if (isAbandoned(first, host.leaseMs)) {
      await driver.closeAbandoned(first);
    } else if (onPending === 'reject' ? waitsForPerson(first) : onPending === 'supersede' && isPending(first)) {
      if (onPending === 'reject') throw sessionBusy(first);
      await driver.relative(first.runId).stop(`Run "${info.runId}" superseded this one.`);
    } else {
      // Watching only the run just ahead keeps a long queue from waking all at once.
      const leaseLeftMs = first.leaseExpiresAt === undefined ? Infinity : first.leaseExpiresAt - first.readAt;
      const waitMs = Math.min(host.leaseMs / 3, first.mode === 'foreground' ? leaseLeftMs : Infinity);
      await untilChanged(host.clock, runs, [previous], waitMs, root.signal);
    }
  }
}
