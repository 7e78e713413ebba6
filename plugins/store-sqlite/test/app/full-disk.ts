// Runs on a small disk of its own, which fills up between an effect and its receipt.
import { rmSync, writeFileSync } from 'node:fs';
import { defineProgram } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '../../src/index.ts';

const [disk] = process.argv.slice(2);
let effects = 0;

function fillDisk() {
  effects++;
  try {
    writeFileSync(`${disk}/ballast`, Buffer.alloc(2 ** 23));
  } catch {
    // It stops at the last free block.
  }
  return 'receipt'.repeat(10_000);
}

const reconcile = () => ({ status: 'committed', output: 'found' });
const program = defineProgram({ id: 'pay', run: (_input, ctx) => ctx.operation('pay', fillDisk, { reconcile }) });
const runtime = createRuntime({ store: sqlite({ path: `${disk}/agents.db` }), agents: [program], leaseMs: 1000 });

const { code } = await runtime.run(program, null, { runId: 'run' }).catch((error) => error);
const { code: newFileCode } = await sqlite({ path: `${disk}/new.db` })
  .open()
  .catch((error) => error);
const listed = (await runtime.runs.list()).length;
rmSync(`${disk}/ballast`);
const { output } = await runtime.resume('run').result;
await runtime.close();
console.log(JSON.stringify({ code, newFileCode, listed, output, effects }));
