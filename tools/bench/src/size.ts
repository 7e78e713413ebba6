// The bundle-size gate. It needs no peers, and fails if a limit is passed.
import { agentGzipKb, contractsGzipKb } from './bundle.ts';
import { table } from './markdown.ts';
import { buildPackages } from './prepare.ts';
import { Sampler } from './sampler.ts';
import { MAX_CONTRACTS_KB, MAX_FETCH_AGENT_KB } from './workloads.ts';

const RUN_LIMIT_MS = 60_000;

buildPackages({ http: true });
const sampler = await Sampler.start(RUN_LIMIT_MS);
try {
  const bundles = [
    { name: 'One-tool agent over `/fetch`', kb: agentGzipKb('actoviq', sampler), limit: MAX_FETCH_AGENT_KB },
    { name: 'Core contracts', kb: contractsGzipKb(), limit: MAX_CONTRACTS_KB },
  ];
  const rows = bundles.map(({ name, kb, limit }) => [name, kb.toFixed(2), `${limit}`, kb > limit ? 'too large' : 'ok']);
  console.log(table(['Bundle', 'gzip KB', 'Limit', 'Verdict'], rows));
  if (bundles.some(({ kb, limit }) => kb > limit)) process.exitCode = 1;
} finally {
  sampler.close();
}
