// The app under test. Its effects are lines in a ledger file, which outlives any process.
import { defineAgent, defineTool, isResult, textOf } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { appendFileSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { postgres } from '../../src/index.ts';

export const linesOf = (ledger) => readFileSync(ledger, 'utf8').split('\n').slice(0, -1);

/** `use a` calls that tool. Any other message is answered with the number of items that the model was sent. */
function reply({ items }) {
  const last = items.at(-1);
  if (isResult(last)) return 'Done.';
  const [verb, name] = textOf([last]).split(' ');
  return verb === 'use' ? { calls: [{ name }] } : `${items.length}`;
}

/** With `dieAfter`, the process sends itself SIGKILL once that tool has had its effect. */
export function openShop({ database, ledger, dieAfter, ...options }) {
  const tool = (name, fields) =>
    defineTool({
      name,
      description: name,
      input: z.object({}),
      execute() {
        appendFileSync(ledger, `${name}\n`);
        if (dieAfter === name) process.kill(process.pid, 'SIGKILL');
        return `${name} is done`;
      },
      reconcile: () =>
        linesOf(ledger).includes(name) ? { status: 'committed', output: 'found' } : { status: 'not-started' },
      ...fields,
    });
  const tools = [tool('email'), tool('refund', { requiresApproval: true })];
  const clerk = defineAgent({ id: 'clerk', model: scriptedModel(reply), tools });
  const store = postgres(database);
  return { runtime: createRuntime({ store, agents: [clerk], ...options }), store, clerk };
}
