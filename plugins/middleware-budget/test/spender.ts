// A process that spends a tenant's budget until none is left. Its provider writes each charge to a file.
import { appendFileSync } from 'node:fs';
import { createRuntime } from '@actoviq/core/runtime';
import { budget } from '@actoviq/middleware-budget';
import { sqlite } from '@actoviq/store-sqlite';
import { fanOut, greedyAgent } from './greedy.ts';

const [path, bills, runId, tokens, killAt, laterMs] = process.argv.slice(2);
let calls = 0;
const agent = greedyAgent((billed) => {
  appendFileSync(bills, `${billed}\n`);
  if (++calls === Number(killAt)) process.kill(process.pid, 'SIGKILL');
}, 10);

const runtime = createRuntime({
  store: sqlite({ path }),
  middleware: [budget({ tenant: { tokens: Number(tokens) } })],
  leaseMs: 2000,
  clock: {
    now: () => Date.now() + Number(laterMs),
    schedule(callback, delayMs) {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    },
  },
});
const { output } = await runtime.run(fanOut(agent), 8, { runId });
console.log(JSON.stringify(output));
await runtime.close();
