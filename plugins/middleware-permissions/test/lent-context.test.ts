import { credentials } from '@actoviq/middleware-permissions';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { call, caller, fateOf, testRuntime, tool } from './support.ts';

const SECRET = 'planted-bank-credential';

function run(execute: (input, context) => unknown, middleware = [], options = {}) {
  const vault = credentials({ broker: () => SECRET });
  const pay = vault.tool({ name: 'pay', description: 'pay', input: z.object({}), effect: 'read', execute });
  return testRuntime([vault, ...middleware], options).run(caller([pay]), call('pay'));
}

it('masks a secret in a diagnostic', async () => {
  const messages = [];
  const sink = {
    name: 'log',
    content: true,
    emit({ type, data }) {
      if (type === 'diagnostic') messages.push(data.message);
    },
  };
  await run(async (_input, { credential, diagnose }) => diagnose('slow', `Slow for ${await credential('bank')}`), [], {
    sinks: [sink],
  });
  expect(messages).toEqual(['Slow for [redacted]']);
});

it('gives a tool with credentials the runs that any tool has', async () => {
  const { items } = await run(async (_input, { runs, runId }) => (await runs.journal(runId)).length > 0);
  expect(items).toContainEqual(expect.objectContaining({ status: 'ok', output: true }));
});

it('leaves an error what a retry goes by, and no more', async () => {
  let seen;
  const retry = { name: 'retry', wrapToolCall: (_call, next) => next().catch((error) => void (seen = { ...error })) };
  await run(
    async (_input, { credential }) => {
      throw Object.assign(new Error('Busy'), { statusCode: 429, retryAfterMs: 900, headers: await credential('bank') });
    },
    [retry],
  );
  expect(seen).toEqual({ name: 'Error', statusCode: 429, retryAfterMs: 900 });
});

class APIConnectionTimeoutError extends Error {}
const failure = (fields) => Object.assign(new Error(`Failed for ${SECRET}`), fields);
const reset = () => failure({ code: 'ECONNRESET' });

it.each([
  ['its class', () => new APIConnectionTimeoutError('Failed'), 'unknown'],
  ['its type', () => failure({ type: 'StripeConnectionError' }), 'unknown'],
  ['its statusCode', () => failure({ statusCode: 504 }), 'unknown'],
  ['its detail', () => failure({ detail: reset() }), 'unknown'],
  ['its errors', () => new AggregateError([reset()], 'Failed'), 'unknown'],
  ['nothing', () => failure({ statusCode: 402 }), 'error'],
])('keeps the fate of a side effect whose error tells of a lost connection by %s', async (_sign, errorOf, fate) => {
  const vault = credentials({ broker: () => SECRET });
  const runtime = testRuntime([vault]);
  const pay = vault.tool({
    ...tool('pay', 'side-effect'),
    async execute(_input, { credential }) {
      await credential('bank');
      throw errorOf();
    },
  });
  const other = tool('other', 'side-effect', { execute: () => Promise.reject(errorOf()) });
  for (const name of ['pay', 'other']) {
    const result = await runtime.run(caller([pay, other]), call(name));
    expect(fateOf(result)).toBe(fate);
    expect(JSON.stringify(await runtime.runs.journal(result.runId))).not.toContain(SECRET);
  }
});
