import type { Clock } from '../contracts/clock.ts';
import type { RunRecord, RunStore } from '../contracts/store.ts';
import { ignore } from '../util/promises.ts';

/** Resolves when one of the runs may differ from the record given, when `ms` have passed, or when `signal` aborts. */
export async function untilChanged(
  clock: Clock,
  runs: RunStore,
  seen: readonly Pick<RunRecord, 'runId' | 'status' | 'sequence'>[],
  ms: number,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return;
  let wake: () => void = ignore;
  const woken = new Promise<void>((resolve) => (wake = () => resolve()));
  const stops = seen.flatMap(({ runId }) => [runs.watch(runId, 'journal', wake), runs.watch(runId, 'inbox', wake)]);
  stops.push(clock.schedule(wake, Math.max(ms, 1)));
  signal.addEventListener('abort', wake);
  try {
    // A change may have come before the watch began.
    for (const { runId, status, sequence } of seen) {
      const now = await runs.get(runId);
      if (now?.status !== status || now.sequence !== sequence) return;
    }
    await woken;
  } finally {
    signal.removeEventListener('abort', wake);
    for (const stop of stops) stop();
  }
}
