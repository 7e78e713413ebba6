import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineProgram } from '@actoviq/core';

/** Notes its effect in a file, and then holds its worker until `ms` have passed, unless that is in a hurry. */
export const job = defineProgram({
  id: 'job',
  async run({ log, ms = 0 }, ctx) {
    await ctx.operation('effect', () => appendFileSync(log, `${ctx.runId}\n`));
    const hold = async ({ signal }) => {
      appendFileSync(`${log}.held`, `${ctx.runId}\n`);
      await sleep(process.env.HURRY ? 0 : ms, undefined, { signal });
    };
    await ctx.operation('hold', hold, { effect: 'read' });
  },
});

export const poison = defineProgram({
  id: 'poison',
  async run({ log }) {
    appendFileSync(log, 'poison\n');
    process.kill(process.pid, 'SIGKILL');
  },
});
