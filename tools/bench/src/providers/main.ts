// The CPU that each provider spends on a stream, over that of bare `fetch` plus parsing.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { formatNumber, table } from '../markdown.ts';
import { WORKSPACE } from '../paths.ts';
import { buildPackages } from '../prepare.ts';
import type { Measured } from './worker.ts';

const MAX_RATIO = 1.5;

const SIZES = [
  { deltas: 500, requests: 60 },
  { deltas: 50_000, requests: 1 },
];

buildPackages({ http: true });
for (const name of ['anthropic', 'google', 'ai-sdk']) {
  const cwd = join(WORKSPACE, `plugins/provider-${name}`);
  execFileSync(process.execPath, [join(WORKSPACE, 'tools/build/src/build-package.ts')], {
    cwd,
    stdio: ['ignore', 2, 2],
  });
}

const server = fork(new URL('./server.ts', import.meta.url));
try {
  const [origin] = (await once(server, 'message')) as [string];
  const rows: string[][] = [];
  for (let pairs = 1; rows.length < pairs;) {
    const figures = SIZES.map(({ deltas, requests }) => {
      const args = [join(import.meta.dirname, 'worker.ts'), origin, ...[rows.length, deltas, requests].map(String)];
      return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', env: {} })) as Measured;
    });
    const { name, ours } = figures.at(-1) as Measured;
    ({ pairs } = figures[0] as Measured);
    const ratios = figures.map((figure) => figure.ours / figure.floor);
    const verdict = ratios.every((ratio) => ratio <= MAX_RATIO) ? 'met' : 'missed';
    rows.push([name, ...ratios.map((ratio) => ratio.toFixed(2)), formatNumber(ours), verdict]);
  }
  const sizes = SIZES.map(({ deltas }) => `${formatNumber(deltas)} deltas`);
  console.log(table(['Provider', ...sizes, 'µs a delta', `≤ ${MAX_RATIO}`], rows));
} finally {
  server.disconnect();
}
