// Teams and graphs beside LangGraph, and the growth of a graph's cost.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Cell, fillCells, medianOf, printProfile, type Probe } from '../cells.ts';
import { formatNumber, table } from '../markdown.ts';
import { BENCH, PEERS } from '../paths.ts';
import { buildPackages, compile, installPeers } from '../prepare.ts';
import { Sampler } from '../sampler.ts';
import type { Case } from './cases.ts';
import type { OrchestrationTask } from './worker.ts';

const WORKER = join(BENCH, 'dist/orchestration-worker.js');
const OURS = join(BENCH, 'dist/orchestration-actoviq.js');
const THEIRS = join(PEERS, 'dist/langgraph.js');
const LIMIT_MS = 120_000;

const CASES = [false, true].flatMap((sqlite): Case[] => [
  ...[1, 4, 8, 16].map((size) => ({ shape: 'team' as const, size, sqlite })),
  ...(['chain', 'fan', 'mesh'] as const).map((shape) => ({ shape, size: 1000, sqlite })),
  { shape: 'fan', size: 1000, sqlite, defaults: true },
]);

const nameOf = ({ shape, size, sqlite, defaults }: Case): string =>
  `${shape}-${size}${sqlite ? '-sqlite' : ''}${defaults ? '-defaults' : ''}`;

const ratio = (a?: number, b?: number): string => (a && b ? `${formatNumber(a / b)} ×` : '');

function rowOf(one: Case, cells: readonly Cell[]): string[] {
  const [ours, theirs, tenfold] = cells.map((cell) => medianOf(cell, ({ cpuMs }) => cpuMs));
  const [ourWall, theirWall] = cells.map((cell) => medianOf(cell, ({ wallMs }) => wallMs));
  const times = [ours, theirs].map((ms) => (ms ? formatNumber(ms) : 'failed'));
  return [`\`${nameOf(one)}\``, ...times, ratio(theirs, ours), ratio(theirWall, ourWall), ratio(tenfold, ours)];
}

const { values, positionals } = parseArgs({
  options: { samples: { type: 'string', short: 'n', default: '3' }, profile: { type: 'boolean' } },
  allowPositionals: true,
});
const samples = Number(values.samples);
const unknown = positionals.find((name) => !CASES.some((one) => nameOf(one) === name));
if (unknown !== undefined || !(samples >= 1)) {
  console.error(`Usage: orchestration [-n samples] [--profile] [case...]\nCases: ${CASES.map(nameOf).join(' ')}`);
  process.exit(2);
}

buildPackages({ sqlite: true, orchestration: true });
installPeers();
compile(join(import.meta.dirname, 'worker.ts'), WORKER);
compile(join(BENCH, 'src/adapters/actoviq-orchestration.ts'), OURS);
compile(join(PEERS, 'adapters/langgraph.ts'), THEIRS);

const sampler = await Sampler.start(LIMIT_MS);
const probe = (task: OrchestrationTask): Probe => ({
  name: `${nameOf(task)}.${task.module === OURS ? 'actoviq' : 'langgraph'}`,
  take: (profile) => sampler.sample([WORKER], task, profile),
});
try {
  const rows = CASES.filter((one) => positionals.length === 0 || positionals.includes(nameOf(one))).map((one) => {
    console.error(`Measuring ${nameOf(one)}`);
    const ours = probe({ ...one, module: OURS });
    const tenfold = one.shape === 'team' ? [] : [probe({ ...one, size: one.size * 10, module: OURS })];
    if (values.profile) printProfile(tenfold[0] ?? ours);
    return rowOf(one, fillCells([ours, probe({ ...one, module: THEIRS }), ...tenfold], { samples, budgetMs: 10_000 }));
  });
  const header = ['Case', 'Actoviq, CPU ms', 'LangGraph, CPU ms', 'Faster, CPU', 'Faster, wall', 'At 10 × the nodes'];
  console.log(table(header, rows));
} finally {
  sampler.close();
}
