import { defineAgent, defineProgram, isResult } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { budget, budgetScope } from '@actoviq/middleware-budget';
import { crashTest, scriptedModel, virtualClock } from '@actoviq/testing';
import { describe, expect, it } from 'vitest';
import { fanOut, greedyAgent, tool, usage } from './greedy.ts';
import { statusOf, testRuntime } from './support.ts';

/** Each run of it costs 400 tokens, so a cap of 1,000 pays for two. */
const spender = defineAgent({
  id: 'spender',
  model: scriptedModel(() => ({ text: 'ok', usage: usage(20, 380) })),
  settings: { maxOutputTokens: 380 },
});
const CAP = { tokens: 1000 };
const NO = 'budget_exceeded';

async function outcomes(runtime, options, target = spender, input: unknown = 'go') {
  const found: unknown[] = [];
  for (const one of options) found.push(await runtime.generate(target, input, one).catch(({ code }) => code));
  return found;
}

describe('scopes', () => {
  it.each([
    ['tenant', (id) => ({ tenantId: id })],
    ['user', (id) => ({ subject: { user: id } })],
    ['session', (id) => ({ sessionId: id })],
  ])('keep one %s apart from another, children included', async (scope, as) => {
    const runtime = testRuntime(budget({ [scope]: CAP }));
    expect(await outcomes(runtime, ['a', 'a', 'a', 'b'].map(as), fanOut(spender), 1)).toEqual([
      ['ok'],
      ['ok'],
      [NO],
      ['ok'],
    ]);
  });

  it('make runs with no user share one cap, and give each run with no session its own', async () => {
    expect(await outcomes(testRuntime(budget({ user: CAP })), [{}, {}, {}])).toEqual(['ok', 'ok', NO]);
    const found = await outcomes(testRuntime(budget({ session: CAP })), [{}, {}], fanOut(spender), 3);
    expect(found).toEqual([
      ['ok', 'ok', NO],
      ['ok', 'ok', NO],
    ]);
  });

  it('may differ by payer, and the tightest holds', async () => {
    const user = ({ subject }) => ({ tokens: subject.user === 'pro' ? 100_000 : 500 });
    const runtime = testRuntime(budget({ user, tenant: { tokens: 1400 } }));
    const runs = ['free', 'free', 'pro', 'pro', 'pro'].map((name) => ({ subject: { user: name } }));
    expect(await outcomes(runtime, runs)).toEqual(['ok', NO, 'ok', 'ok', NO]);
  });

  it('start again with each day and month of UTC', async () => {
    const clock = virtualClock(Date.UTC(2030, 0, 30, 23));
    const limits = budget({ tenant: { daily: CAP, monthly: { tokens: 1400 } } });
    const runtime = testRuntime(limits, { clock, store: memoryStore({ now: clock.now }) });
    const days: unknown[] = [];
    for (const hours of [2, 24, 0]) {
      const running = outcomes(runtime, [{}, {}, {}]);
      await clock.advance(hours * 3_600_000);
      days.push(await running);
    }
    expect(days).toEqual([
      ['ok', 'ok', NO],
      ['ok', NO, NO],
      ['ok', 'ok', NO],
    ]);
  });

  it('bind each child together with its descendants', async () => {
    const { output } = await testRuntime(budget({ child: CAP })).run(nest(fanOut(spender), 2, 3), null);
    expect(output).toEqual([
      ['ok', 'ok', NO],
      ['ok', 'ok', NO],
    ]);
  });

  it('can be named for a child, which cannot loosen them', async () => {
    const loose = fanOut(spender, { metadata: budgetScope('job', { tokens: 1_000_000 }) });
    const program = nest(loose, 1, 3, { metadata: budgetScope('job', CAP) });
    expect((await testRuntime(budget({})).run(program, null)).output).toEqual([['ok', 'ok', NO]]);
    expect(() => budgetScope('job', { usd: -1 })).toThrow(/usd/);
  });

  it("bind the children of a program that has a budget of its own, inside the runtime's", async () => {
    const outer = budget({ tenant: { tokens: 100_000 } });
    const runtime = testRuntime(outer);
    const program = { ...fanOut(spender), middleware: [budget({ ...CAP, name: 'own', priority: 1001 })] };
    expect(await runtime.generate(program, 3)).toEqual(['ok', 'ok', NO]);
    expect(await statusOf(outer, runtime)).toMatchObject([{ spent: 800 }]);
  });

  it('leave nothing behind in the default store once their runs are evicted', async () => {
    const runtime = testRuntime(budget(CAP), { store: memoryStore({ maxFinishedRuns: 2, maxRecords: 4 }) });
    expect(await outcomes(runtime, Array(20).fill({}))).toEqual(Array(20).fill('ok'));
  });
});

function nest(target, count, input, options = {}) {
  const start = (ctx, at) => ctx.child(`n${at}`, target, input, options);
  return defineProgram({
    id: 'nest',
    run: (_input, ctx) => Promise.all(Array.from({ length: count }, (_, at) => start(ctx, at))),
  });
}

const callsOnce = (...names) =>
  scriptedModel(({ items }) => (items.length === 1 ? { calls: names.map((name) => ({ name })) } : 'Done.'));

describe('counts', () => {
  it('cap tool calls, and count one that is approved later only once', async () => {
    const tools = [tool('ask', () => 1, { requiresApproval: true }), tool('work', () => 1)];
    const runtime = testRuntime(budget({ toolCalls: 2 }));
    const first = await runtime.run(defineAgent({ id: 'a', model: callsOnce('ask', 'work', 'work'), tools }), 'go');
    const { items } = await runtime.resume(first.runId, [{ id: first.interruptions[0].id, decision: 'approve' }])
      .result;
    expect(items.filter(isResult)).toMatchObject([
      { status: 'ok' },
      { status: 'ok' },
      { status: 'denied', output: expect.stringContaining('2 of its 2 toolCalls') },
    ]);
  });

  it('cap sub-agents, in the tree and below each child', async () => {
    expect(await testRuntime(budget({ subagents: 2 })).generate(fanOut(spender), 3)).toEqual(['ok', 'ok', NO]);
    const runtime = testRuntime(budget({ child: { subagents: 1 } }));
    expect(await runtime.generate(nest(fanOut(spender), 2, 2), null)).toEqual([
      ['ok', NO],
      ['ok', NO],
    ]);
  });
});

describe('parking for a top-up', () => {
  it('survives restarts and a mistyped answer, and adds just what was given', async () => {
    const store = { ...memoryStore(), durable: true };
    let billed = 0;
    const program = fanOut(greedyAgent((more) => (billed += more)));
    const restart = () => testRuntime(budget({ tokens: 2000, onExceeded: 'park' }), { store, agents: [program] });
    const answer = ({ runId, interruptions: [{ id }] }, decision) =>
      restart().resume(runId, [{ id, ...decision }]).result;

    const first = await restart().run(program, 1);
    expect(first.interruptions).toMatchObject([
      { kind: 'question', name: 'budget', input: { scope: 'run', cap: 2000, used: billed } },
    ]);
    const second = await answer(first, { decision: 'answer', value: { token: 5 } });
    expect(second.interruptions[0].reason).toContain('"token"');
    const third = await answer(second, { decision: 'answer', value: { tokens: 3000 } });
    expect([third.interruptions[0].input.cap, billed > 4000, billed <= 5000]).toEqual([5000, true, true]);
    expect((await answer(third, { decision: 'reject' })).output).toEqual([NO]);
  });
});

describe('a crash at any point', () => {
  it('counts no call or top-up twice', async () => {
    const { outcome, effects } = await crashTest({
      world: () => new Set<string>(),
      agent: (sent) => {
        const send = tool('send', (_input, { operationId }) => void sent.add(operationId), {
          effect: 'idempotent-write',
        });
        const child = defineAgent({ id: 'child', model: scriptedModel(() => 'ok') });
        const delegate = tool('delegate', (_input, { ctx }) => ctx.child('c', child, 'go'), { effect: 'composite' });
        const script = [{ calls: [{ name: 'delegate' }] }, ...Array(3).fill({ calls: [{ name: 'send' }] }), 'Done.'];
        const model = scriptedModel(({ items }) => script[(items.length - 1) / 2]);
        return defineAgent({ id: 'a', model, tools: [send, delegate] });
      },
      input: 'go',
      runtime: () => ({ middleware: [budget({ tokens: 100_000, toolCalls: 2, subagents: 1, onExceeded: 'park' })] }),
      decide: ({ input }) =>
        input.cap === 2 ? { decision: 'answer', value: { toolCalls: 1 } } : { decision: 'reject' },
      effects: (sent) => sent,
    });
    expect(outcome.items.filter(isResult).map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'denied']);
    expect(effects).toHaveLength(2);
  });
});
