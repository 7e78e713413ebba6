// The ways in which a call whose outcome is unknown could come to be made again.
import { ActoviqError, defineProgram } from '@actoviq/core';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { agentWith, callsThenDone, delay, durableStore, statusesOf, testRuntime, tool } from './support.ts';

const lost = () => vi.fn(() => Promise.reject(new Error('socket hang up')));
const payer = (execute, id = 'agent') => agentWith(callsThenDone('pay'), { id, tools: [tool('pay', execute)] }).agent;
const failing = (message, fields = {}) => Object.assign(new Error(message), fields);

describe('the errors of real clients', () => {
  class ClientConnectionError extends Error {}

  it.each([
    ['unknown', failing('Request aborted due to timeout being reached')],
    ['unknown', failing('Something went wrong', { type: 'StripeConnectionError' })],
    ['unknown', failing('Something went wrong', { detail: { code: 'ECONNRESET' } })],
    ['unknown', failing('Query read timeout')],
    ['unknown', failing('4 DEADLINE_EXCEEDED')],
    ['unknown', failing('Upstream', { statusCode: 504 })],
    ['unknown', new ClientConnectionError('Oops')],
    ['unknown', new AggregateError([failing('x', { code: 'EPIPE' })])],
    ['error', failing('Connection error.', { cause: { code: 'ECONNREFUSED' } })],
    ['error', new ActoviqError('operation_failed', 'The connection was never opened')],
    ['unknown', new AggregateError(['ECONNRESET', 'ECONNREFUSED'].map((code) => failing('x', { code })))],
    ['error', failing('The session timed out before checkout', { status: 422 })],
    ['error', failing('The refund deadline for this USB socket has passed')],
    ['error', failing('Order 504 was already cancelled', { status: 409 })],
  ])('are %s: %s', async (status, error) => {
    const { items } = await testRuntime().run(
      payer(() => Promise.reject(error)),
      'go',
    );
    expect(statusesOf(items)).toEqual([status]);
  });
});

describe('a repeat needs approval', () => {
  it.each([
    [
      'with a stray key',
      [{ calls: [{ name: 'pay', input: { id: 1, a: 1 } }] }, { calls: [{ name: 'pay', input: { id: 1, b: 2 } }] }],
    ],
    ['in the same response', [{ calls: [1, 2].map(() => ({ name: 'pay', input: { id: 1 } })) }]],
  ])('%s', async (_name, script) => {
    const execute = lost();
    const runtime = testRuntime();
    const { agent } = agentWith(script, { tools: [tool('pay', execute, { input: z.object({ id: z.number() }) })] });
    const { runId, interruptions } = await runtime.run(agent, 'go');
    expect(interruptions).toMatchObject([{ kind: 'approval' }]);
    expect((await runtime.resume(runId, [], {}).result).interruptions).toEqual(interruptions);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('in a detached child', async () => {
    const execute = lost();
    const run = async (_input, ctx) => [
      await ctx.child('a', payer(execute), 'go'),
      await ctx.child('b', payer(execute), 'go', { detached: true }),
    ];
    const runtime = testRuntime();
    const [, childId] = await runtime.generate(defineProgram({ id: 'p', run }), null);
    await vi.waitFor(async () =>
      expect((await runtime.runs.get(childId)).interruptions).toMatchObject([{ kind: 'approval' }]),
    );
    expect(execute).toHaveBeenCalledOnce();
  });

  it('in the sibling of a child that has parked on it', async () => {
    const execute = lost();
    const later = (ctx) => ctx.operation('nap', () => delay(100)).then(() => ctx.child('b', payer(execute), 'go'));
    const parent = defineProgram({
      id: 'p',
      run: (_input, ctx) => Promise.all([ctx.child('a', payer(execute), 'go'), later(ctx)]),
    });
    const { interruptions, usage } = await testRuntime({ store: durableStore() }).run(parent, null);
    expect([interruptions.map(({ kind }) => kind), usage.calls.length]).toEqual([['unknown-effect', 'approval'], 2]);
  });

  it('after the session has gone back to before it', async () => {
    const runtime = testRuntime();
    const session = { sessionId: 's' };
    await runtime.run(agentWith(['Hello.']).agent, 'hi', session);
    await runtime.sessions.checkpoint('s', 'before');
    await runtime.run(payer(lost()), 'go', session);
    await runtime.sessions.restore('s', 'before');
    expect((await runtime.run(payer(lost()), 'go', session)).interruptions).toMatchObject([{ kind: 'approval' }]);
  });
});

describe.each([[[]], [[{ name: 'wrap', wrapToolCall: (_call, next) => next() }]]])(
  'with middleware %j',
  (middleware) => {
    it('a failure that says it is final is not retried', async () => {
      const execute = vi.fn(() => Promise.reject(new ActoviqError('operation_failed', 'No.', { retryable: false })));
      const run = (_input, ctx) =>
        ctx
          .callTool('t', tool('t', execute), {}, { retry: { maxAttempts: 3, initialDelayMs: 1 } })
          .catch(() => 'failed');
      await testRuntime({ middleware }).run(defineProgram({ id: 'p', run }), null);
      expect(execute).toHaveBeenCalledOnce();
    });

    it('an unknown effect says what went wrong', async () => {
      const { items, unknownEffects } = await testRuntime({ middleware }).run(payer(lost()), 'go');
      expect([unknownEffects[0].reason, items[2].output]).toEqual([
        'socket hang up',
        expect.stringMatching(/may have happened.*socket hang up/),
      ]);
    });
  },
);

it.each([
  ['generates a default', z.object({ ref: z.string().default(() => crypto.randomUUID()) }), [{}, {}]],
  [
    'gives a date',
    z.object({ on: z.string().transform((text) => new Date(text)) }),
    [{ on: '2027-01-04' }, { on: '2027-01-04', note: 'again' }],
  ],
])('a repeat needs approval when the schema %s', async (_name, input, inputs) => {
  const { agent } = agentWith(
    inputs.map((given) => ({ calls: [{ name: 'pay', input: given }] })),
    { tools: [tool('pay', lost(), { input })] },
  );
  expect((await testRuntime().run(agent, 'go')).interruptions).toMatchObject([{ kind: 'approval' }]);
});

it('a repeat needs approval in the sibling of a child that is still going', async () => {
  const execute = lost();
  const { promise, resolve } = Promise.withResolvers();
  const slow = agentWith([{ calls: [{ name: 'pay' }] }, () => (resolve(), delay(100).then(() => 'ok'))], {
    tools: [tool('pay', execute)],
  }).agent;
  const later = (ctx) => ctx.operation('nap', () => promise).then(() => ctx.child('b', payer(execute), 'go'));
  await testRuntime().run(
    defineProgram({ id: 'p', run: (_input, ctx) => Promise.all([ctx.child('a', slow, 'go'), later(ctx)]) }),
    null,
  );
  expect(execute).toHaveBeenCalledOnce();
});

it("a repeat needs approval in the session of a detached child's parent", async () => {
  const runtime = testRuntime({ store: durableStore() });
  const spawner = defineProgram({
    id: 'p',
    run: (_input, ctx) => ctx.child('c', payer(lost()), 'go', { detached: true }),
  });
  const childId = await runtime.generate(spawner, null, { sessionId: 's' });
  await vi.waitFor(async () => expect((await runtime.runs.get(childId)).status).toBe('waiting'));
  expect((await runtime.run(payer(lost()), 'go', { sessionId: 's' })).interruptions).toMatchObject([
    { kind: 'approval' },
  ]);
});
