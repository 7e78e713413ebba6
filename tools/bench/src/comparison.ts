// Actoviq beside the peers and the bare loop.
import { pathToFileURL } from 'node:url';
import type { Score } from './baseline.ts';
import { agentGzipKb } from './bundle.ts';
import { type Cell, fillCells, medianOf, printProfile, type Probe } from './cells.ts';
import { formatNumber, table } from './markdown.ts';
import type { Options } from './options.ts';
import { compiledAdapterOf, WORKER } from './paths.ts';
import type { Sample } from './sample/meter.ts';
import type { WorkerTask } from './sample/worker.ts';
import type { Sampler } from './sampler.ts';
import { isOurs, type SubjectName, subjectOf } from './subjects.ts';
import type { Figure, Target, Workload } from './workloads.ts';

export interface Comparison {
  readonly workload: Workload;
  readonly cells: ReadonlyMap<SubjectName, Cell>;
}

export interface Verdict extends Score {
  readonly target: Target;
  readonly met: boolean;
}

function takesPart(name: SubjectName, { load }: Workload): boolean {
  if (!load) return name !== 'bare';
  const { durable, httpOnly } = subjectOf(name);
  return (durable || !load.durable) && (!httpOnly || !!load.api);
}

function probe(subject: SubjectName, { name, load }: Workload, sampler: Sampler): Probe & { subject: SubjectName } {
  const take = (profile?: string): Sample => {
    if (!load) return { cpuMs: 0, wallMs: 0, units: 1, gzipKb: agentGzipKb(subject, sampler) };
    const task: WorkerTask = { adapterUrl: pathToFileURL(compiledAdapterOf(subject)).href, load };
    const sample = sampler.sample([WORKER], task, profile);
    return load.warmUp ? sample : { ...sample, cpuMs: sample.cpuMs - sampler.emptyProcessCpuMs() };
  };
  return { subject, name: `${name}.${subject}`, take };
}

/** A cold start is short, and so noisy. A bundle's size does not vary. */
const sampleCount = ({ load }: Workload, usual: number): number => (load ? (load.warmUp ? usual : usual * 3) : 1);

export function compare(workload: Workload, options: Options, sampler: Sampler): Comparison {
  const probes = options.subjects
    .filter((name) => takesPart(name, workload))
    .map((name) => probe(name, workload, sampler));
  const cells = fillCells(probes, { ...options, samples: sampleCount(workload, options.samples) });
  const ours = cells.find(({ subject, failed }) => isOurs(subject) && !failed);
  if (options.profile && workload.load && ours) printProfile(ours);
  return { workload, cells: new Map(cells.map((cell) => [cell.subject, cell])) };
}

const isUnfinished = (cell: Cell): boolean => cell.samples.some(({ unfinished }) => unfinished);

function formatCell(cell: Cell | undefined, { read }: Figure): string {
  if (cell?.failed) return 'failed';
  const value = cell && medianOf(cell, read);
  return cell && value !== undefined ? `${formatNumber(value)}${isUnfinished(cell) ? '†' : ''}` : '';
}

export function figuresTable(comparisons: readonly Comparison[], chosen: readonly SubjectName[]): string {
  const subjects = chosen.filter((name) => comparisons.some(({ cells }) => cells.has(name)));
  const rows = comparisons.flatMap(({ workload, cells }) =>
    workload.figures.map((figure) => [
      `\`${workload.name}\` ${workload.title}, ${figure.label}`,
      ...subjects.map((name) => formatCell(cells.get(name), figure)),
    ]),
  );
  const wasCut = comparisons.some(({ cells }) => [...cells.values()].some(isUnfinished));
  const note = wasCut ? '\n\n† Stopped at the time limit: the figure is for the work done until then.' : '';
  return table(['Workload', ...subjects.map((name) => subjectOf(name).title)], rows) + note;
}

/** A target whose subject or peer was not measured gets no verdict. */
export function judge({ workload, cells }: Comparison): Verdict[] {
  return workload.figures.flatMap(({ label, read, targets = [] }) =>
    targets.flatMap((target) => {
      const { subject, peer, is, bound } = target;
      const ours = cells.get(subject);
      const theirs = peer && cells.get(peer);
      const figure = ours && medianOf(ours, read);
      const reference = peer ? theirs && medianOf(theirs, read) : 1;
      if (!ours || figure === undefined || reference === undefined) return [];
      const value = figure / reference;
      const holds = { '≤': value <= bound, '<': value < bound, '≥': value >= bound }[is];
      const name = `${workload.name} ${label} (${subject})`;
      return [{ name, value, higherIsBetter: is === '≥', target, met: holds && !isUnfinished(ours) }];
    }),
  );
}

export function targetsTable(verdicts: readonly Verdict[]): string {
  const rows = verdicts.map(({ name, value, met, target: { peer, is, bound } }) => {
    const unit = peer ? ` × ${subjectOf(peer).title}` : '';
    return [name, `${is} ${bound}${unit}`, `${formatNumber(value)}${unit}`, met ? 'met' : '**missed**'];
  });
  return table(['Figure', 'Target', 'Measured', 'Verdict'], rows, 4);
}
