import {
  defineAgent,
  defineProgram,
  defineTool,
  type Effect,
  type Entry,
  isResult,
  type OperationContext,
  type ProgramContext,
  textOf,
} from '@actoviq/core';
import { createRuntime, type Runnable, type SubmitOptions } from '@actoviq/core/runtime';
import { scriptedModel, virtualClock } from '@actoviq/testing';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';

const SETTLED = /^(operation|model|tool|wait)\.(completed|failed|resolved)$|^(child\.settled|items\.added)$/;

function stage() {
  const done: { name: string; operationId: string; writes: boolean }[] = [];
  const act =
    (name: string, effect: Effect = 'side-effect') =>
    ({ operationId }: OperationContext) => {
      done.push({ name, operationId, writes: effect !== 'read' });
      return name;
    };
  const write = (ctx: ProgramContext, name: string, effect?: Effect) =>
    ctx.operation(name, act(name, effect), { effect, name });
  const tool = (name: string, effect?: Effect, requiresApproval = false) =>
    defineTool({
      name,
      description: name,
      input: z.object({}),
      effect,
      requiresApproval,
      execute: (_input, context) => act(name, effect)(context),
    });

  const helper = defineProgram({ id: 'helper', run: (name: string, ctx) => write(ctx, name) });
  const delegate = defineTool({
    name: 'delegate',
    description: 'Has a helper do it.',
    input: z.object({}),
    effect: 'composite',
    execute: async (_input, { ctx }) => [await write(ctx, 'brief'), await ctx.child('helper', helper, 'help')],
  });
  const turns = [['look', 'note'], ['refund', 'mail'], ['delegate']];
  const model = scriptedModel(({ items }) => {
    const seen = items.filter(isResult).map(({ name }) => name);
    const turn = turns.find(([first = '']) => !seen.includes(first));
    return turn ? { calls: turn.map((name) => ({ name })) } : 'Done.';
  });
  const agent = defineAgent({
    id: 'agent',
    model,
    tools: [
      tool('look', 'read'),
      tool('note', 'idempotent-write'),
      tool('refund', undefined, true),
      tool('mail'),
      delegate,
    ],
    outputGuardrails: [{ name: 'polite', check() {} }],
    middleware: [{ name: 'review', afterToolCall: (result) => result }],
  });
  const program = defineProgram({
    id: 'program',
    async run(_input: string, ctx) {
      const [reserved] = await Promise.all([write(ctx, 'reserve'), write(ctx, 'price', 'read')]);
      const { decision } = await ctx.wait('ask', { decision: 'approval', name: 'ask' });
      const packed = await ctx.child('pack', helper, 'pack');
      const { winner } = await ctx.race('race', {
        ship: (inner) => write(inner, 'ship'),
        late: (inner) => inner.wait('timer', { ms: 60_000 }),
      });
      const survey = await ctx.child('survey', helper, 'survey', { detached: true });
      return [
        reserved,
        decision,
        packed,
        winner,
        await ctx.wait('surveyed', { child: survey }),
        await write(ctx, 'bill'),
      ];
    },
  });

  const clock = virtualClock();
  const runtime = createRuntime({ clock, agents: [agent, program, helper] });

  /** Approves whatever a run and its detached children ask, until it completes. */
  async function finish(runId: string) {
    const asked: string[] = [];
    for (runtime.resume(runId); ;) {
      await clock.settle();
      const waiting = (await runtime.runs.list({ status: 'waiting' })).find(
        ({ rootRunId, mode, interruptions }) => rootRunId === runId && mode !== 'attached' && interruptions.length > 0,
      );
      if (!waiting) return { result: await runtime.resume(runId).result, asked };
      const names = waiting.interruptions.map(({ name = '' }) => name);
      expect(done.filter((one) => names.includes(one.name) && one.operationId.startsWith(`${runId}:`))).toEqual([]);
      asked.push(...names);
      runtime.resume(
        waiting.runId,
        waiting.interruptions.map(({ id }) => ({ id, decision: 'approve' })),
      );
    }
  }

  /** Runs until a person is needed. */
  async function start(target: Runnable, input: string, options: SubmitOptions) {
    const { result } = runtime.stream(target as typeof program, input, options);
    await clock.settle();
    return result;
  }

  async function source(target: Runnable) {
    await start(target, 'Go.', { runId: 'source', sessionId: 'chat' });
    const { result } = await finish('source');
    return { result, journal: await runtime.runs.journal('source'), original: done.splice(0) };
  }
  return { runtime, agent, program, model, done, start, finish, source };
}

/** Whether an operation, or the child that it belongs to, had settled within these entries. */
const isEarlier = (operationId: string, past: readonly Entry[]) =>
  past.some(
    ({ type, key }) =>
      (SETTLED.test(type) && operationId === `source:${key}`) ||
      (type === 'child.settled' && operationId.startsWith(`source:${key}:`)),
  );

describe.for(['agent', 'program'] as const)('a fork of the %s at every settled step', (subject) => {
  test.for([false, true])('runs only what came later (liveEffects: %s)', async (liveEffects) => {
    const { runtime, done, finish, source, ...targets } = stage();
    const { result: expected, journal, original } = await source(targets[subject]);
    const session = await runtime.sessions.read('chat');
    const steps = journal.filter(({ type }) => SETTLED.test(type));
    const hasOpenChild = ({ sequence }: Entry) => {
      const count = (type: string) => journal.slice(0, sequence).filter((entry) => entry.type === type).length;
      return count('child.started') > count('child.settled');
    };
    expect(steps.length).toBeGreaterThan(8);

    for (const { sequence } of journal.filter(hasOpenChild)) {
      await expect(runtime.runs.fork('source', { at: sequence })).rejects.toThrow('a fork would repeat it');
    }
    for (const { sequence, key } of steps.filter((step) => !hasOpenChild(step))) {
      const past = journal.slice(0, sequence);
      const runId = await runtime.runs.fork('source', { at: sequence, runId: `fork-${sequence}`, liveEffects });
      const { result, asked } = await finish(runId);
      const repeated = done.splice(0);
      const later = original.filter(({ operationId }) => !isEarlier(operationId, past));
      const names = (some: typeof done) => some.map(({ name }) => name).sort();

      expect(result.output, key).toEqual(expected.output);
      expect(result.items, key).toEqual(expected.items);
      expect(names(repeated), key).toEqual(names(later));
      for (const { operationId } of repeated) expect(operationId, key).toMatch(`${runId}:`);

      const idsOf = (entries: readonly Entry[]) =>
        entries.flatMap(({ data }) =>
          'deadlineAt' in data && isEarlier(data.operationId, past) ? data.operationId : [],
        );
      expect(idsOf(await runtime.runs.journal(runId)), key).toEqual(idsOf(past));

      const needsApproval = later.filter(({ name, writes }) => name === 'refund' || (writes && !liveEffects));
      expect(asked.filter((name) => name !== 'ask').sort(), key).toEqual(names(needsApproval));
    }
    expect(await runtime.runs.journal('source')).toEqual(journal);
    expect(await runtime.sessions.read('chat')).toEqual(session);
  });
});

test('a key names the same place as the sequence of its outcome', async () => {
  const { runtime, program, source } = stage();
  const { journal } = await source(program);
  const [created] = await runtime.runs.journal(await runtime.runs.fork('source', { at: 'pack' }));
  const { sequence } = journal.find(({ type }) => type === 'child.settled') ?? {};
  expect(created?.data).toMatchObject({ forkedFrom: { runId: 'source', sequence } });
});

test('a fork takes neither the decisions nor the messages that wait for the original', async () => {
  const { runtime, agent, model, start, finish } = stage();
  const { interruptions } = await start(agent, 'Go.', { runId: 'source' });
  const decisions = interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));
  await runtime.runs.decide('source', decisions);
  await runtime.runs.steer('source', 'Only for the original.');

  const runId = await runtime.runs.fork('source', { at: '2/model', liveEffects: true });
  await expect(runtime.runs.decide(runId, decisions)).rejects.toMatchObject({ code: 'invalid_decision' });
  expect((await finish(runId)).asked).toEqual(['refund']);
  expect(textOf(model.requests.at(-1)?.items ?? [])).not.toContain('Only for the original.');
  expect((await finish('source')).asked).toEqual([]);
  expect(textOf(model.requests.at(-1)?.items ?? [])).toContain('Only for the original.');
});

test('a fork keeps the history that the original saw, even once the session is purged', async () => {
  const runtime = createRuntime();
  const model = scriptedModel(({ items }) => textOf(items));
  const echo = defineAgent({ id: 'echo', model });
  await runtime.run(echo, 'a', { sessionId: 'chat' });
  const { output } = await runtime.run(echo, 'b', { sessionId: 'chat', runId: 'source' });
  const runId = await runtime.runs.fork('source', { at: 2 });
  await runtime.sessions.purge('chat');
  await runtime.run(echo, 'Something else.', { sessionId: 'chat' });
  expect((await runtime.resume(runId, [], { agent: echo }).result).output).toBe(output);
});

test('a fork of a fork runs nothing that either had settled', async () => {
  const { runtime, agent, done, finish, source } = stage();
  await source(agent);
  const first = await runtime.runs.fork('source', { at: '2/model', runId: 'first' });
  await finish(first);
  done.length = 0;
  await finish(await runtime.runs.fork(first, { at: '3/model' }));
  expect(done.map(({ name }) => name)).toEqual(['brief', 'help']);
});

test('a fork of a fork may have live effects', async () => {
  const { runtime, agent, finish, source } = stage();
  await source(agent);
  await finish(await runtime.runs.fork('source', { at: '2/model', runId: 'first' }));
  const { asked } = await finish(await runtime.runs.fork('first', { at: '3/model', liveEffects: true }));
  expect(asked).toEqual([]);
});

test.for(['nothing', 'survey', 0, 1000, 1.5])('there is no fork at %s', async (at) => {
  const { runtime, program, source } = stage();
  await source(program);
  await expect(runtime.runs.fork('source', { at })).rejects.toMatchObject({ code: 'invalid_input' });
});
