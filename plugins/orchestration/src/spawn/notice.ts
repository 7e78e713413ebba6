// How a background agent's end reaches the agent that spawned it.
import {
  type Entry,
  isActoviqError,
  isFinished,
  type Program,
  type RunAccess,
  type RunInfo,
  type RunRecord,
} from '@actoviq/core';
import { digest } from '@actoviq/core/util';
import { steer } from './spawned.ts';

/** The spawning run, and the scope that a run woken in its place is given. */
export type Parent = Pick<RunInfo, 'runId' | 'sessionId' | 'metadata' | 'policy' | 'limits'> & {
  readonly programId: string;
};

export interface Notice {
  /** The background run. */
  readonly from: string;
  readonly text: string;
  /** Holds nothing that the background agent wrote, since no guardrail sees it. */
  readonly note: string;
}

export interface Waking {
  readonly maxWakes: number;
  /** Adds a note to a session without calling a model. */
  readonly noteTaker: Program<unknown, string>;
}

export type Delivery = 'steered' | 'woke' | 'noted' | 'nobody';

const WAKE = 'wake_';

function hasHeard(entries: readonly Entry[], from: string): Delivery | undefined {
  const [first] = entries;
  if (first?.type === 'run.created' && first.data.info.metadata?.noticeFrom === from) {
    return first.data.manifest.kind === 'agent' ? 'woke' : 'noted';
  }
  const came = entries.findIndex(({ type, data }) => type === 'message.received' && data.by === from);
  const took = entries.findLastIndex(({ type, data }) => type === 'wait.resolved' && data.took?.name === 'steer');
  return came >= 0 && took > came ? 'steered' : undefined;
}

/** Its id comes from the session's newest run, so that of two notices at once only one starts a run. */
async function wake(
  runs: RunAccess,
  parent: Parent,
  notice: Notice,
  latest: readonly RunRecord[],
  waking: Waking,
): Promise<void> {
  const { runId: _parentId, programId, ...scope } = parent;
  const options = {
    ...scope,
    runId: WAKE + digest([parent.sessionId, latest[0]?.runId]),
    metadata: { ...scope.metadata, noticeFrom: notice.from },
    onPending: 'queue' as const,
  };
  const wakes = latest.findIndex(({ runId }) => !runId.startsWith(WAKE));
  try {
    if ((wakes < 0 ? latest.length : wakes) < waking.maxWakes) return await runs.start(programId, notice.text, options);
  } catch (error) {
    if (!isActoviqError(error, 'unknown_agent')) throw error;
  }
  await runs.start(waking.noteTaker, notice.note, options);
}

/**
 * Steers the parent, or its successor in the session, or else starts one. Each round first looks for the notice in the
 * runs that could have had it, so a round that is cut short or loses a race can simply be made again.
 */
export async function deliver(runs: RunAccess, parent: Parent, notice: Notice, waking: Waking): Promise<Delivery> {
  const { sessionId, programId } = parent;
  for (;;) {
    const latest = sessionId
      ? await runs.list({ sessionId, limit: waking.maxWakes + 100 })
      : [await runs.get(parent.runId)];
    const since = latest.slice(0, latest.findIndex(({ runId }) => runId === parent.runId) + 1 || undefined).reverse();
    for (const { runId } of since) {
      const delivery = hasHeard(await runs.journal(runId), notice.from);
      if (delivery) return delivery;
    }
    const busy = since.find((run) => run.programId === programId && !isFinished(run.status));
    if (busy) {
      try {
        await steer(runs, busy.runId, notice.text, notice.from, notice.from);
        return 'steered';
      } catch (error) {
        if (!isActoviqError(error, 'run_finished')) throw error;
      }
    } else if (sessionId && latest.length > 0) await wake(runs, parent, notice, latest, waking);
    else return 'nobody';
  }
}
