// Whether Actoviq's cost grows faster than its job.
import { type Cell, fillCells, medianOf, printProfile } from '../cells.ts';
import { formatNumber, table } from '../markdown.ts';
import type { Options } from '../options.ts';
import { SCALING_WORKER } from '../paths.ts';
import type { Sample } from '../sample/meter.ts';
import type { Sampler } from '../sampler.ts';
import type { Scenario } from './scenarios.ts';
import type { ScalingTask } from './worker.ts';

export interface Growth {
  readonly scenario: Scenario;
  /** One for each size. */
  readonly cells: readonly Cell[];
}

/** Caches and the collector alone can double a unit's cost. A quadratic one grows tenfold. */
const SLACK = 2;

export function measureGrowth(scenario: Scenario, options: Options, sampler: Sampler): Growth {
  const probes = scenario.sizes.map((size) => ({
    name: `${scenario.name}.${size}`,
    take: (profile?: string) =>
      sampler.sample(['--expose-gc', SCALING_WORKER], { scenario, size } satisfies ScalingTask, profile),
  }));
  const cells = fillCells(probes, options);
  const large = cells.at(-1);
  if (options.profile && large && !large.failed) printProfile(large);
  return { scenario, cells };
}

function rowsOf({ scenario, cells }: Growth): string[][] {
  const { name, title, sizes, of, per, unitGrows, heap } = scenario;
  const row = (label: string, jobGrows: boolean, read: (sample: Sample) => number | undefined): string[] => {
    const head = [`\`${name}\` ${title}, ${label}`, `${sizes.map(formatNumber).join(' → ')} ${of}`];
    const [small, large] = cells.map((cell) => medianOf(cell, read));
    if (small === undefined || large === undefined) return [...head, 'failed'];
    const job = jobGrows ? sizes[1] / sizes[0] : 1;
    const growth = `${formatNumber(large / small)} ×`;
    const isTooFast = large / small > job * SLACK;
    return [...head, formatNumber(small), formatNumber(large), isTooFast ? `**${growth}**` : growth, `${job} ×`];
  };
  return [
    row(`µs per ${per}`, !!unitGrows, ({ cpuMs, units }) => (cpuMs * 1000) / units),
    ...(heap ? [row('live MB', heap === 'grows', ({ liveMb }) => liveMb)] : []),
  ];
}

export const growthTable = (growths: readonly Growth[]): string =>
  table(['Measurement', 'Sizes', 'Small', 'Large', 'Growth', 'Its job'], growths.flatMap(rowsOf), 2);
