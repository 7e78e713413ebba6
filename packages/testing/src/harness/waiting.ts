import type { VirtualClock } from '../virtual-clock.ts';

export const DEFAULT_PATIENCE_MS = 5000;

export const forever = (): Promise<never> => new Promise(() => {});

/** Gives code that does real I/O up to `patienceMs` of real time, while virtual time stands still. */
export async function settleUntil(
  clock: VirtualClock,
  patienceMs: number,
  isDone: () => boolean | Promise<boolean>,
): Promise<boolean> {
  for (const giveUpAt = performance.now() + patienceMs; ;) {
    await clock.settle();
    if (await isDone()) return true;
    if (performance.now() >= giveUpAt) return false;
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}
