import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { type Baseline, findRegressions, type Score, updateBaseline } from './baseline.ts';
import { contractsGzipKb } from './bundle.ts';
import { compare, figuresTable, judge, targetsTable, type Verdict } from './comparison.ts';
import { formatNumber } from './markdown.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { BENCH, compiledAdapterOf, SCALING_WORKER, sourceOf, WORKER } from './paths.ts';
import { buildPackages, compile, installPeers } from './prepare.ts';
import { Sampler } from './sampler.ts';
import { growthTable, measureGrowth } from './scaling/growth.ts';
import { isOurs, subjectOf } from './subjects.ts';
import { MAX_CONTRACTS_KB } from './workloads.ts';

function prepare({ workloads, scenarios, subjects }: Options): void {
  const ours = subjects.some(isOurs) ? workloads : [];
  if (ours.length + scenarios.length > 0) {
    buildPackages({
      http: ours.some(({ load }) => !load || load.api) || scenarios.some(({ trial }) => trial === 'http'),
      sqlite: ours.some(({ load }) => load?.durable) || scenarios.some(({ sqlite }) => sqlite),
    });
  }
  if (scenarios.length > 0) compile(join(BENCH, 'src/scaling/worker.ts'), SCALING_WORKER);
  if (workloads.length === 0) return;
  if (subjects.some((name) => subjectOf(name).peer)) installPeers();
  compile(join(BENCH, 'src/sample/worker.ts'), WORKER);
  for (const name of subjects) compile(sourceOf(name, 'adapters'), compiledAdapterOf(name));
}

function measureEach<T extends { name: string }, R>(list: readonly T[], measure: (entry: T) => R): R[] {
  return list.map((entry) => {
    console.error(`Measuring ${entry.name}`);
    return measure(entry);
  });
}

function judgeContracts(): Verdict {
  const value = contractsGzipKb();
  const target = { subject: 'actoviq', is: '≤', bound: MAX_CONTRACTS_KB } as const;
  return { name: 'w2 gzip KB (core contracts)', value, higherIsBetter: false, target, met: value <= target.bound };
}

function describeMachine(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model ?? process.arch}`;
  return `Node ${process.versions.node} on ${process.platform}, ${processor}, load average ${loadavg()[0]?.toFixed(1)}.`;
}

function reviewBaseline(scores: readonly Score[], { check, save }: Options): void {
  const file = join(BENCH, 'baseline.json');
  const baselines = JSON.parse(readFileSync(file, 'utf8')) as Baseline;
  const regressions = findRegressions(scores, baselines);
  for (const { name, value, baseline, worseBy } of regressions) {
    console.error(
      `Regression: ${name} went from ${baseline} to ${formatNumber(value)}, ${Math.round(worseBy * 100)}% worse.`,
    );
  }
  if (check && regressions.length > 0) process.exitCode = 1;
  if (save) writeFileSync(file, `${JSON.stringify(updateBaseline(scores, baselines), undefined, 2)}\n`);
}

async function bench(options: Options): Promise<void> {
  prepare(options);
  const sampler = await Sampler.start(options.limitMs);
  try {
    const comparisons = measureEach(options.workloads, (workload) => compare(workload, options, sampler));
    const growths = measureEach(options.scenarios, (scenario) => measureGrowth(scenario, options, sampler));
    const verdicts = comparisons.flatMap(judge);
    if (comparisons.some(({ workload, cells }) => !workload.load && cells.has('actoviq')))
      verdicts.push(judgeContracts());

    console.log(describeMachine());
    if (verdicts.length > 0) console.log(`\n### Targets\n\n${targetsTable(verdicts)}`);
    if (comparisons.length > 0) console.log(`\n### Beside the peers\n\n${figuresTable(comparisons, options.subjects)}`);
    if (growths.length > 0) console.log(`\n### Scaling\n\n${growthTable(growths)}`);
    reviewBaseline(verdicts, options);
  } finally {
    sampler.close();
  }
}

function readOptions(): Options {
  try {
    return parseOptions(process.argv.slice(2));
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const options = readOptions();
if (options.help) console.log(USAGE);
else await bench(options);
