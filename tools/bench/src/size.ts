// Measures the bundles, and needs no peers. It fails if one misses its target. With --no-growth, a bundle that is known
// to miss its target fails only if it has grown 10% past the baseline.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Baseline, findRegressions } from './baseline.ts';
import { agentGzipKb, contractsGzipKb } from './bundle.ts';
import { table } from './markdown.ts';
import { buildPackages } from './prepare.ts';
import { Sampler } from './sampler.ts';
import { MAX_CONTRACTS_KB, MAX_FETCH_AGENT_KB } from './workloads.ts';

const RUN_LIMIT_MS = 60_000;

const { values: flags } = parseArgs({ options: { 'no-growth': { type: 'boolean' } } });
const baseline = JSON.parse(readFileSync(new URL('../baseline.json', import.meta.url), 'utf8')) as Baseline;

function judge(name: string, kb: number, target: number): { row: string[]; fails: boolean } {
  const isKnownMiss = flags['no-growth'] && (baseline[name] ?? 0) > target;
  const hasGrown = findRegressions([{ name, value: kb, higherIsBetter: false }], baseline).length > 0;
  const verdict = kb <= target ? 'met' : `**missed**, and ${hasGrown ? 'past' : 'near'} the baseline`;
  return {
    row: [name, kb.toFixed(2), `${target}`, `${baseline[name]}`, verdict],
    fails: kb > target && (!isKnownMiss || hasGrown),
  };
}

buildPackages({ http: true });
const sampler = await Sampler.start(RUN_LIMIT_MS);
try {
  const bundles = [
    judge('w2 gzip KB (actoviq)', agentGzipKb('actoviq', sampler), MAX_FETCH_AGENT_KB),
    judge('w2 gzip KB (core contracts)', contractsGzipKb(), MAX_CONTRACTS_KB),
  ];
  console.log(
    table(
      ['Bundle', 'Measured', 'Target', 'Baseline', 'Verdict'],
      bundles.map(({ row }) => row),
    ),
  );
  if (bundles.some(({ fails }) => fails)) process.exitCode = 1;
} finally {
  sampler.close();
}
