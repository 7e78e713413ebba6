import { defineProgram, textOf } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { describe, expect, it, vi } from 'vitest';
import {
  agentWith,
  approveAll,
  callsThenDone,
  delay,
  durableStore,
  expectPaired,
  interceptCommits,
  mortalRuntime,
  never,
  rejectionOf,
  resultsOf,
  statusesOf,
  testRuntime,
  tool,
} from './support.ts';

const counter = () => agentWith(async ({ items }) => (await delay(), `saw ${items.length}`)).agent;
const texts = (items) => items.map((item) => textOf([item]));
const asker = () =>
  agentWith(callsThenDone('ask'), { tools: [tool('ask', () => 1, { requiresApproval: true })] }).agent;
const session = { sessionId: 's' };

describe('runs of one session', () => {
  it('go in the order they were stored, each seeing the one before', async () => {
    const store = durableStore();
    const runtimes = [testRuntime({ store }), testRuntime({ store })];
    const agent = counter();
    await Promise.all(
      Array.from({ length: 100 }, (_, n) => runtimes[n % 2].run(agent, `${n}`, { ...session, runId: `${n}` })),
    );
    const stored = (await runtimes[0].runs.list(session)).toReversed();
    const expected = stored.flatMap(({ runId }, place) => [runId, `saw ${2 * place + 1}`]);
    expect(stored).toHaveLength(100);
    expect(texts(await runtimes[0].sessions.read('s'))).toEqual(expected);
  });

  it('F01 leave every call with one result after an abort', async () => {
    const tools = [
      tool('done', () => 1),
      tool('hung', () => (setTimeout(() => void handle.cancel()), never())),
      tool('queued', () => 1),
    ];
    const runtime = testRuntime();
    const handle = runtime.stream(agentWith(callsThenDone('done', 'hung', 'queued'), { tools }).agent, 'go', session);
    await rejectionOf(handle.result);
    const next = agentWith(['ok']);
    await runtime.run(next.agent, 'And now?', session);
    const { items } = next.model.requests[0];
    expectPaired(items);
    expect(statusesOf(items)).toEqual(['ok', 'unknown', 'not-run']);
    expect(resultsOf(items)[1].output).toMatch(/interrupted/);
  });

  it.each([
    ['committed', 'ok'],
    ['not-started', 'unknown'],
  ])(
    'F01 reconcile (%s) and close an abandoned run, keeping its input and starting nothing',
    async (status, expected) => {
      const store = durableStore();
      const dying = mortalRuntime(store);
      const later = vi.fn();
      const tools = [tool('send', dying.die, { reconcile: () => ({ status, output: 'sent' }) }), tool('later', later)];
      const { agent, model } = agentWith([{ calls: [{ name: 'send' }, { name: 'later' }] }, 'ok'], { tools });
      await rejectionOf(dying.run(agent, 'first', { ...session, runId: 'r' }));
      const runtime = testRuntime({ store });
      await runtime.run(agent, 'second', session);
      expect(statusesOf(model.requests[1].items)).toEqual([expected, 'not-run']);
      expect(textOf(model.requests[1].items)).toBe('firstsecond');
      expect([(await runtime.runs.get('r')).status, later.mock.calls]).toEqual(['cancelled', []]);
    },
  );

  it('are refused while the run ahead waits for a person, unless they supersede it', async () => {
    const runtime = testRuntime();
    const first = await runtime.run(asker(), 'first', session);
    const refusal = await rejectionOf(runtime.run(counter(), 'refused', session));
    expect(refusal).toMatchObject({ code: 'session_busy', message: expect.stringContaining(first.runId) });
    await runtime.run(counter(), 'third', { ...session, onPending: 'supersede' });
    const items = await runtime.sessions.read('s');
    expect([textOf(items), statusesOf(items)]).toEqual(['firstthirdsaw 5', ['not-run']]);
    expect((await rejectionOf(runtime.resume(first.runId, approveAll(first)).result)).code).toBe('run_finished');
  });

  it('can queue behind a person, and add nothing if cancelled meanwhile', async () => {
    const runtime = testRuntime();
    const first = await runtime.run(asker(), 'first', session);
    const [cancelled, queued] = ['never', 'second'].map((text) =>
      runtime.stream(counter(), text, { ...session, onPending: 'queue' }),
    );
    await delay(10);
    await cancelled.cancel();
    await runtime.resume(first.runId, approveAll(first)).result;
    expect((await queued.result).output).toBe('saw 5');
  });

  it('are kept apart by tenant', async () => {
    const runtime = testRuntime();
    const { runId } = await runtime.run(counter(), 'a', { ...session, tenantId: 'a' });
    expect((await runtime.run(counter(), 'b', { ...session, tenantId: 'b' })).output).toBe('saw 1');
    expect((await rejectionOf(runtime.runs.get(runId, { tenantId: 'b' }))).code).toBe('run_not_found');
  });
});

describe('runtime.sessions', () => {
  it('F31 reads in insertion order under a frozen clock, with a limit giving the newest', async () => {
    const runtime = testRuntime({ store: memoryStore({ now: () => 0 }) });
    await runtime.run(agentWith(callsThenDone('t'), { tools: [tool('t', () => 1)] }).agent, 'go', session);
    const types = async (limit?) => (await runtime.sessions.read('s', { limit })).map(({ type }) => type);
    expect(await types()).toEqual(['message', 'tool-call', 'tool-result', 'message']);
    expect(await types(2)).toEqual(['tool-result', 'message']);
  });

  it('forks, checkpoints and restores', async () => {
    const runtime = testRuntime();
    const { sessions } = runtime;
    await runtime.run(counter(), 'one', session);
    await sessions.checkpoint('s', 'early');
    await runtime.run(counter(), 'two', session);
    await sessions.checkpoint('s', 'late');
    expect(await sessions.read(await sessions.fork('s', { checkpoint: 'early' }))).toHaveLength(2);

    await sessions.restore('s', 'early');
    await runtime.run(counter(), 'three', session);
    expect(texts(await sessions.read('s'))).toEqual(['one', 'saw 1', 'three', 'saw 3']);
    await sessions.restore('s', 'late');
    expect(texts(await sessions.read('s'))).toEqual(['one', 'saw 1', 'two', 'saw 3']);
    expect((await rejectionOf(sessions.restore('s', 'toString'))).message).toMatch(/no checkpoint/);
    await runtime.run(asker(), 'wait', session);
    expect((await rejectionOf(sessions.restore('s', 'early'))).code).toBe('session_busy');
  });

  it('renames, tags, archives and purges', async () => {
    const runtime = testRuntime();
    const { sessions } = runtime;
    await runtime.run(counter(), 'one', session);
    await sessions.rename('s', 'Title');
    await sessions.tag('s', ['vip']);
    expect(await sessions.list({ tag: 'vip' })).toMatchObject([{ title: 'Title', revision: 2 }]);
    await sessions.archive('s');
    expect([await sessions.list(), await sessions.list({ archived: true })]).toMatchObject([[], [session]]);
    await sessions.purge('s');
    expect([(await rejectionOf(sessions.read('s'))).code, await runtime.runs.list()]).toEqual([
      'session_not_found',
      [],
    ]);
  });

  it('are never dropped by the default store, which refuses more when it is full', async () => {
    const runtime = testRuntime({ store: memoryStore({ maxFinishedRuns: 1, maxSessionItems: 4 }) });
    for (const sessionId of ['a', 'b']) await runtime.run(counter(), 'hi', { sessionId });
    expect((await rejectionOf(runtime.run(counter(), 'hi', session))).code).toBe('store_full');
    expect([(await runtime.runs.list()).length, (await runtime.sessions.read('a')).length]).toEqual([1, 2]);
  });
});

it('an abandoned run stays cancelled even if whoever closes it dies part-way', async () => {
  const store = durableStore();
  const child = defineProgram({ id: 'child', run: (_input, ctx) => ctx.wait('ok', { decision: 'approval' }) });
  const parent = defineProgram({
    id: 'parent',
    run: (_input, ctx) => ctx.child('child', child, null).catch(() => 'went on'),
  });
  const dyingAt = (...types: string[]) => {
    let dead = false;
    const view = interceptCommits(store, ({ runId, entries }, apply) => {
      dead ||= runId === 'r' && entries.some(({ type }) => types.includes(type));
      return dead ? Promise.reject(new Error('dead')) : apply();
    });
    return testRuntime({ store: view, agents: [parent], leaseMs: 60 });
  };
  await rejectionOf(dyingAt('run.parked').run(parent, null, { ...session, runId: 'r' }));
  await rejectionOf(dyingAt('child.settled', 'run.cancelled').run(counter(), 'next', session));
  expect((await rejectionOf(dyingAt().resume('r').result)).code).toBe('cancelled');
});
