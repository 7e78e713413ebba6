// Cases that the property tests, and reading for them, have turned up.
import { defineAgent, defineProgram, defineTool, type ProgramContext, type Tool } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { scriptedModel, virtualClock } from '@actoviq/testing';
import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { play } from './invariants.ts';
import type { Plan, Scenario } from './scenario.ts';

const programOf = (id: string, run: (ctx: ProgramContext) => unknown) =>
  defineProgram({ id, run: (_input: null, ctx) => run(ctx) });

function callerOf(name: string, tool: Pick<Tool, 'execute'> & Partial<Tool>) {
  return defineAgent({
    id: name,
    model: scriptedModel(({ items }) => (items.at(-1)?.type === 'message' ? { calls: [{ name }] } : 'Done.')),
    tools: [defineTool({ name, description: name, input: z.object({}), ...tool })],
  });
}

const cutOff = () => vi.fn(() => Promise.reject(new Error('socket hang up')));

test("a composite is not retried over its child's unknown effect", async () => {
  const pay = cutOff();
  const child = programOf('child', (ctx) => ctx.operation('pay', pay));
  const retry = { maxAttempts: 2, initialDelayMs: 1 };
  const parent = programOf('parent', (ctx) =>
    ctx.operation('whole', (step) => step.ctx.child('child', child, null), { effect: 'composite', retry }),
  );
  await expect(createRuntime().run(parent, null)).rejects.toMatchObject({ code: 'effect_unknown' });
  expect(pay).toHaveBeenCalledOnce();
});

test("a sub-agent's unknown effect needs approval in the session's next run", async () => {
  const pay = cutOff();
  const payer = callerOf('pay', { execute: pay });
  const agent = callerOf('ask', {
    effect: 'composite',
    execute: (_input, { ctx }) => ctx.child('payer', payer, 'Pay.'),
  });
  const runtime = createRuntime();
  await runtime.run(agent, 'Pay.', { sessionId: 'chat' });
  const { interruptions } = await runtime.run(agent, 'Pay.', { sessionId: 'chat' });
  expect(interruptions).toMatchObject([{ kind: 'approval', name: 'pay' }]);
  expect(pay).toHaveBeenCalledOnce();
});

test('middleware state that is set before an approval outlasts it', async () => {
  const runtime = createRuntime({
    middleware: [
      {
        name: 'note',
        beforeToolCall: ({ approvals }, { state }) => (approvals.length > 0 ? undefined : state.set('noted')),
        finalizeOutput: (_output, { state }) => state.get(),
      },
    ],
  });
  const { runId, interruptions } = await runtime.run(callerOf('pay', { requiresApproval: true, execute() {} }), 'Pay.');
  const decisions = interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));
  expect((await runtime.resume(runId, decisions).result).output).toBe('noted');
});

test('the branch that loses a race gives its message back', async () => {
  const program = programOf('program', async (ctx) => {
    const { winner } = await ctx.race('race', {
      a: (inner) => inner.wait('wait', { message: 'a' }),
      b: (inner) => inner.wait('wait', { message: 'b' }),
    });
    return [winner, await ctx.wait('later', { message: 'b' })];
  });
  const runtime = createRuntime();
  const { runId } = await runtime.run(program, null);
  await runtime.runs.send(runId, 'a', 1);
  await runtime.runs.send(runId, 'b', 2);
  expect((await runtime.resume(runId).result).output).toEqual(['a', 2]);
});

test('an approval that has expired cannot be given', async () => {
  const clock = virtualClock();
  const runtime = createRuntime({ clock });
  const program = programOf('program', (ctx) => ctx.wait('ask', { decision: 'approval', timeoutMs: 200 }));
  const { result } = runtime.stream(program, null, { runId: 'run' });
  await clock.advance(1000);
  const decisions = (await result).interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));
  await expect(runtime.runs.decide('run', decisions)).rejects.toThrow('has expired');
});

const quiet: Omit<Scenario, 'plan'> = {
  faults: [],
  durable: false,
  submitted: false,
  middleware: false,
  limit: 'none',
  latencies: [-1],
  approvals: [true],
};
const idle: Plan = { kind: 'agent', turns: [] };

/** Shrunk scenarios name exact moments, which any change to the kernel shifts. So each is tried at all of them. */
test.for<[string, Partial<Scenario> & { plan: Plan }, Scenario['faults'][number]['kind'][]]>([
  ['a handle is cancelled as the disk fills', { plan: idle, latencies: [5] }, ['cancel-handle', 'disk-full']],
  [
    'a child that could not be stored is cancelled as it loses a race',
    { plan: { kind: 'race', plans: [idle, idle] }, middleware: true },
    ['disk-full', 'cancel-child'],
  ],
])('the invariants hold when %s', async ([, scenario, kinds]) => {
  for (let first = 0; first < 40; first++) {
    for (let gap = 0; gap < 6; gap++) {
      const faults = kinds.map((kind, at) => ({ kind, after: at === 0 ? first : gap }));
      expect(await play({ ...quiet, ...scenario, faults }), JSON.stringify(faults)).toEqual([]);
    }
  }
});

test('a detached child starts in the same order on replay', async () => {
  const scenario: Scenario = {
    plan: {
      kind: 'sequence',
      plans: [
        {
          kind: 'all',
          plans: [
            { kind: 'agent', turns: [] },
            {
              kind: 'detached',
              plan: { kind: 'tool', effect: 'side-effect', ms: 0, first: 'ok', reconciles: false, guarded: false },
            },
          ],
        },
        { kind: 'timer', ms: 700 },
      ],
    },
    faults: [],
    durable: false,
    submitted: true,
    middleware: false,
    limit: 'none',
    latencies: [5],
    approvals: [false],
  };
  expect(await play(scenario)).toEqual([]);
});
