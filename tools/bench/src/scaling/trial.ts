import type { Store } from '@actoviq/core';
import { cpuMs, type Sample } from '../sample/meter.ts';

export interface TrialSetup {
  readonly size: number;
  /** Empty, and not yet opened. */
  readonly store: Store;
  readonly baseURL: string;
}

export type Outcome = Pick<Sample, 'units' | 'liveMb'> & {
  /** Spent on measuring the heap, rather than on the work. */
  readonly overheadMs?: number;
};

/** Prepares, untimed, and resolves to the work that is timed. */
export type Trial = (setup: TrialSetup) => Promise<() => Promise<Outcome>>;

function collectedHeapMb(): number {
  if (!globalThis.gc) throw new Error('Measuring the live heap needs --expose-gc.');
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

/** Returns a function that tells how far the live heap has grown since this call. */
export function heapGauge(): () => Omit<Outcome, 'units'> {
  const before = collectedHeapMb();
  return () => {
    const start = cpuMs();
    const liveMb = collectedHeapMb() - before;
    return { liveMb, overheadMs: cpuMs() - start };
  };
}
