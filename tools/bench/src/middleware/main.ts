// What middleware adds to a turn, beside the AI SDK's loop with none.
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { fillCells, medianOf, printProfile, type Probe } from '../cells.ts';
import { formatNumber, table } from '../markdown.ts';
import { BENCH, compiledAdapterOf, sourceOf, WORKER } from '../paths.ts';
import { buildPackages, compile, installPeers } from '../prepare.ts';
import type { Load } from '../sample/worker.ts';
import { Sampler } from '../sampler.ts';
import { STACKS } from './stacks.ts';

const ADAPTER = join(BENCH, 'dist/middleware-adapter.js');
const LIMIT_MS = 60_000;
/** Of the AI SDK's cost, for all six together. */
const TARGET = 0.5;

const loop = { deltas: 1, warmUp: { runs: 200, turns: 10 } };
const LOADS: readonly Load[] = [
  { ...loop, turns: 10, runs: 2000, enoughMs: 1500 },
  { ...loop, turns: 1000, runs: 20, enoughMs: 1500 },
];

const { values, positionals } = parseArgs({
  options: { samples: { type: 'string', short: 'n', default: '3' }, profile: { type: 'boolean' } },
  allowPositionals: true,
});
const samples = Number(values.samples);
const stacks = STACKS.filter((stack) => positionals.length === 0 || positionals.includes(stack));
if (stacks.length < positionals.length || !(samples >= 1)) {
  console.error(`Usage: middleware [-n samples] [--profile] [stack...]\nStacks: ${STACKS.join(' ')}`);
  process.exit(2);
}

buildPackages({ middleware: true });
installPeers();
compile(join(BENCH, 'src/sample/worker.ts'), WORKER);
compile(fileURLToPath(import.meta.resolve('./adapter.ts')), ADAPTER);
compile(sourceOf('ai-sdk', 'adapters'), compiledAdapterOf('ai-sdk'));

const subjects = [
  { name: 'AI SDK', adapterUrl: pathToFileURL(compiledAdapterOf('ai-sdk')).href },
  ...stacks.map((name) => ({ name, adapterUrl: `${pathToFileURL(ADAPTER).href}?${name}` })),
];
const sampler = await Sampler.start(LIMIT_MS);
try {
  const [short = [], long = []] = LOADS.map((load) => {
    console.error(`Measuring runs of ${load.turns} turns`);
    const probes = subjects.map(({ name, adapterUrl }): Probe => ({
      name: `middleware-${load.turns}.${name}`,
      take: (profile) => sampler.sample([WORKER], { adapterUrl, load }, profile),
    }));
    if (values.profile) probes.slice(1).forEach(printProfile);
    return fillCells(probes, { samples, budgetMs: 30_000 }).map(
      (cell) => medianOf(cell, ({ cpuMs, units }) => (cpuMs * 1000) / units) ?? Number.NaN,
    );
  });
  const rows = subjects.map(({ name }, at) => {
    const [atTen = Number.NaN, atThousand = Number.NaN] = [short[at], long[at]];
    const shares = [atTen / (short[0] ?? 0), atThousand / (long[0] ?? 0)];
    const verdict = name.startsWith('all') ? (shares.every((share) => share < TARGET) ? 'met' : 'missed') : '';
    return [name, ...[atTen, atThousand, atThousand / atTen, ...shares].map(formatNumber), verdict];
  });
  const header = ['Middleware', 'µs per turn, 10 turns', '1,000 turns', 'Growth', '× AI SDK, 10', '× AI SDK, 1,000'];
  console.log(table([...header, `< ${TARGET}`], rows));
} finally {
  sampler.close();
}
