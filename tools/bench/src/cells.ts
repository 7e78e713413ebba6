import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { BENCH } from './paths.ts';
import { summariseProfile } from './profile.ts';
import type { Sample } from './sample/meter.ts';

/** The samples of one thing. A cell that has failed has none. */
export interface Cell {
  readonly samples: Sample[];
  failed: boolean;
}

export interface Probe {
  readonly name: string;
  readonly take: (profile?: string) => Sample;
}

export interface Effort {
  readonly samples: number;
  /** A cell that has used this much time takes no further sample. */
  readonly budgetMs: number;
}

/** The probes take turns, so that a change in the machine's load falls on them all. */
export function fillCells<P extends Probe>(probes: readonly P[], { samples, budgetMs }: Effort): (P & Cell)[] {
  const cells = probes.map((probe) => ({ ...probe, samples: [] as Sample[], failed: false, spentMs: 0 }));
  for (let round = 0; round < samples; round++) {
    for (const cell of cells.filter(({ failed, spentMs }) => !failed && spentMs < budgetMs)) {
      const start = performance.now();
      try {
        cell.samples.push(cell.take());
      } catch (error) {
        console.error(`${cell.name} failed:`, error instanceof Error ? error.message : error);
        cell.failed = true;
        cell.samples.length = 0;
        process.exitCode = 1;
      }
      cell.spentMs += performance.now() - start;
    }
  }
  return cells;
}

/** Takes a sample of its own, since profiling slows it down. */
export function printProfile({ name, take }: Probe): void {
  const folder = join(BENCH, 'dist/profiles');
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `${name}.cpuprofile`);
  take(file);
  console.error(`\n${file}\n${summariseProfile(file)}\n`);
}

export function medianOf({ samples }: Cell, read: (sample: Sample) => number | undefined): number | undefined {
  const values = samples.flatMap((sample) => read(sample) ?? []).sort((a, b) => a - b);
  const lower = values[(values.length - 1) >> 1];
  const upper = values[values.length >> 1];
  return lower === undefined || upper === undefined ? undefined : (lower + upper) / 2;
}
