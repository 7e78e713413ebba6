// The app under test. Its effects are lines in a ledger file, which outlives any process.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { defineAgent, defineProgram, defineTool, isResult, textOf } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import * as z from 'zod';
import { sqlite } from '../../src/index.ts';

export const ledgerOf = (path) =>
  existsSync(`${path}.ledger`) ? readFileSync(`${path}.ledger`, 'utf8').split('\n').slice(0, -1) : [];

/** `use a b` calls those tools. Any other message is answered with the number of items that the model was sent. */
function reply({ items }) {
  const last = items.at(-1);
  if (isResult(last)) return 'Done.';
  const [verb, ...names] = textOf([last]).split(' ');
  return verb === 'use' ? { calls: names.map((name) => ({ name })) } : `${items.length}`;
}

/** `trap` has the process send itself a signal `before` or `after` an effect, once `runId` has `outcomes` on disk. */
export function openShop({ path, trap, ...options }) {
  async function spring(moment, name, { runId }) {
    if (trap?.[moment] !== name) return;
    const outcomes = async () => (await runtime.runs.journal(runId)).filter(({ type }) => type === 'tool.completed');
    while (trap.outcomes && (await outcomes()).length < trap.outcomes) await new Promise((done) => setTimeout(done, 5));
    process.kill(process.pid, trap.signal ?? 'SIGKILL');
  }

  const act = (name) => async (context) => {
    await spring('before', name, context);
    appendFileSync(`${path}.ledger`, `${name}\n`);
    await spring('after', name, context);
    return `${name} is done`;
  };
  const reconcile = (name) => () =>
    ledgerOf(path).includes(name) ? { status: 'committed', output: `${name} was found` } : { status: 'not-started' };
  const tool = (name, fields = {}) =>
    defineTool({
      name,
      description: name,
      input: z.object({}),
      concurrencyKey: name,
      timeoutMs: 3000,
      execute: (_input, context) => act(name)(context),
      reconcile: reconcile(name),
      ...fields,
    });

  const model = scriptedModel(reply);
  const clerk = defineAgent({
    id: 'clerk',
    model,
    tools: [
      tool('email'),
      tool('ship'),
      tool('look', { effect: 'read', reconcile: undefined }),
      tool('fax', { reconcile: undefined }),
      tool('refund', { requiresApproval: true }),
    ],
  });

  const step = (ctx, name) => ctx.operation(name, act(name), { reconcile: reconcile(name) });
  const packing = defineProgram({
    id: 'packing',
    run: async (_input, ctx) => [await step(ctx, 'pick'), await step(ctx, 'pack')],
  });
  const order = defineProgram({
    id: 'order',
    async run({ total }, ctx) {
      const ticket = await ctx.random('ticket');
      ctx.emit('opened', 'ticket', ticket);
      if (total > 100) {
        const { decision } = await ctx.wait('review', { decision: 'approval', name: 'large order' });
        if (decision !== 'approve') return { ticket, declined: await step(ctx, 'apologise') };
      }
      const [charged, packed] = await Promise.all([step(ctx, 'charge'), ctx.child('packing', packing, null)]);
      await ctx.wait('cool-off', { ms: 20 });
      return { ticket, charged, packed, address: await ctx.wait('address', { message: 'address' }) };
    },
  });

  const runtime = createRuntime({
    store: sqlite({ path }),
    agents: [clerk, order, packing],
    settleMs: 20,
    ...options,
  });
  return { runtime, model, clerk, order };
}
