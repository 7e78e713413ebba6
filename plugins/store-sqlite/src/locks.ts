import { setTimeout as sleep } from 'node:timers/promises';
import { isBusy } from './faults.ts';

export interface DatabaseFile {
  readonly path: string;
  readonly busyTimeoutMs: number;
}

/** Short, because a busy neighbour frees the lock only for moments, and uneven, so that rivals fall out of step. */
export const pauseAfter = (waitedMs: number): number => 1 + Math.random() * Math.min(1 + waitedMs / 50, 25);

/** Repeats `work` while another process holds the lock. SQLite's own busy handler would block the event loop. */
export async function whenUnlocked<T>({ busyTimeoutMs }: DatabaseFile, work: () => T): Promise<T> {
  const startedAt = performance.now();
  for (;;) {
    try {
      return work();
    } catch (error) {
      const waitedMs = performance.now() - startedAt;
      if (!isBusy(error) || waitedMs >= busyTimeoutMs) throw error;
      await sleep(pauseAfter(waitedMs));
    }
  }
}
