import {
  ActoviqError,
  defineAgent,
  defineMiddleware,
  defineProgram,
  defineTool,
  type ProgramContext,
  textMessage,
  textOf,
  type Tool,
  toolContent,
} from '@actoviq/core';
import { createRuntime, type RunOptions } from '@actoviq/core/runtime';
import { record, replay, type Script, scriptedModel } from '@actoviq/testing';
import { beforeEach, describe, expect, test } from 'vitest';
import * as z from 'zod';

let reached: string[] = [];
beforeEach(() => void (reached = []));

/** Stands for anything outside the process. */
function outside<T>(name: string, value: T) {
  reached.push(name);
  return value;
}

const delay = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const tool = (name: string, changes: Partial<Tool> = {}) =>
  defineTool({
    name,
    description: name,
    input: z.looseObject({}),
    execute: () => outside(name, `${name} done`),
    ...changes,
  });
const calling = (...names: string[]) => ({ calls: names.map((name) => ({ name, input: { order: 17 } })) });
const agentOf = (script: Script, rest = {}) => defineAgent({ id: 'agent', model: scriptedModel(script), ...rest });
const programOf = (run: (ctx: ProgramContext) => unknown, id = 'program') =>
  defineProgram({ id, run: (_input: unknown, ctx) => run(ctx) });

/** Runs to the end, approving and answering whatever is asked, and records the run. */
async function recorded(agent, options: RunOptions = {}, runtime = createRuntime()) {
  const { tenantId, context } = options;
  try {
    for (let result = await runtime.run(agent, 'Go.', { runId: 'run', ...options }); result.status !== 'completed';) {
      const decisions = result.interruptions.map(({ id, kind }) =>
        kind === 'approval'
          ? ({ id, decision: 'approve' } as const)
          : ({ id, decision: 'answer', value: 'yes' } as const),
      );
      result = await runtime.resume('run', decisions, { tenantId, context }).result;
    }
  } catch {
    // A failed run is recorded like any other.
  }
  reached = [];
  return record(runtime, 'run', { agent, tenantId, context });
}

const endOf = ({ journals }) => journals[0].at(-1);
const divergenceOf = (replaying: Promise<void>) =>
  replaying.then(
    () => expect.unreachable('The replay did not diverge.'),
    ({ code, message, divergence }) => ({ ...divergence, code, message }),
  );

const support = (changes = {}) =>
  agentOf([calling('look', 'refund'), 'Refunded.'], {
    instructions: 'Be kind.\nBe brief.\nBe right.',
    tools: [tool('look', { effect: 'read' }), tool('refund', { requiresApproval: true })],
    ...changes,
  });

describe('the same code replays, and reaches nothing', () => {
  async function expectReplay(agent, options: RunOptions = {}, runtime = createRuntime()) {
    const recording = await recorded(agent, options, runtime);
    const requests = agent.model?.requests.length;
    await replay(JSON.parse(JSON.stringify(recording)), agent, { context: options.context });
    expect(reached).toEqual([]);
    expect(agent.model?.requests.length).toBe(requests);
    return endOf(recording).data;
  }

  test('tools and an approval, with a session, a tenant and a context', async () => {
    const runtime = createRuntime();
    const options = { sessionId: 'chat', tenantId: 'acme', context: 'Ann' };
    await runtime.run(agentOf(['Hello.']), 'Hi.', options);
    const agent = support({ instructions: (name) => `Help ${name}.` });
    expect(await expectReplay(agent, options, runtime)).toEqual({ value: 'Refunded.' });
  });

  test('tools that fail, may have happened, or return bytes, images or much', async () => {
    const throwing = (message: string) => () => Promise.reject(new Error(outside('failure', message)));
    const tools = [
      tool('refused', { execute: throwing('No.') }),
      tool('cut', { execute: throwing('socket hang up') }),
      tool('slow', { effect: 'read', timeoutMs: 1, execute: () => new Promise(() => {}) }),
      tool('bytes', { execute: () => ({ file: new Uint8Array([1, 255]), $bytes: 'text' }) }),
      tool('image', { execute: () => toolContent([{ type: 'image', mediaType: 'image/png', data: 'AA==' }]) }),
      tool('counted', { output: z.string().transform((text) => text.length) }),
      tool('much', { execute: () => 'x'.repeat(60_000) }),
    ];
    const agent = agentOf([calling(...tools.map(({ name }) => name), 'nonexistent'), 'Done.'], { tools });
    expect(await expectReplay(agent)).toEqual({ value: 'Done.' });
  });

  test('a handoff, guardrails, a toolset and middleware that changes responses and results', async () => {
    const mark = defineMiddleware({
      name: 'mark',
      wrapToolCall: async (_call, next) => `${String(await next())}!`,
      afterToolCall: (result) => ({ ...result, output: [result.output] }),
      afterModelResponse: (response) =>
        response.finishReason === 'stop'
          ? { ...response, items: [textMessage('assistant', `${textOf(response.items)}?`)] }
          : undefined,
    });
    const tools = [tool('refund')];
    const billing = agentOf([calling('refund'), 'Done'], {
      id: 'billing',
      tools: [{ name: 'set', list: () => tools }],
    });
    const check = (text, ctx) => ctx.operation('judge', () => outside('judge', { rewrite: `${text}.` }));
    const agent = agentOf([calling('transfer_to_billing')], {
      handoffs: [billing],
      middleware: [mark],
      outputGuardrails: [{ name: 'judge', check }],
    });
    expect(await expectReplay(agent)).toEqual({ value: 'Done?.' });
  });

  test('a steering message', async () => {
    const runtime = createRuntime();
    const execute = () => runtime.runs.steer('run', 'In euros.');
    const agent = agentOf(({ items }) => (items.length > 1 ? textOf(items) : calling('look')), {
      tools: [tool('look', { execute })],
    });
    expect(await expectReplay(agent, {}, runtime)).toEqual({ value: 'Go.In euros.' });
  });

  test('a model that is retried, and then fails', async () => {
    const failure = new ActoviqError('rate_limited', 'Slow down.', { retryable: true, retryAfterMs: 0 });
    expect(await expectReplay(agentOf(() => ({ failure })))).toMatchObject({ error: { code: 'rate_limited' } });
  });

  test('a run that was cancelled', async () => {
    const controller = new AbortController();
    const agent = agentOf([calling('look')], {
      tools: [tool('look', { execute: () => delay(1).then(() => controller.abort()) })],
    });
    expect(await expectReplay(agent, { signal: controller.signal })).toMatchObject({ error: { code: 'cancelled' } });
  });

  test('children, races, waits, retries, times and random numbers, in the recorded order', async () => {
    const sleeper = (ms: number) =>
      programOf((ctx) => ctx.operation('nap', () => outside('nap', delay(ms))), 'sleeper');
    const helper = support();
    const program = programOf(async (ctx) => {
      const order: string[] = [];
      const slow = ctx.operation('slow', () => outside('slow', delay(5))).then(() => order.push('slow'));
      await Promise.all([slow, ctx.operation('fast', () => outside('fast', null)).then(() => order.push('fast'))]);
      const { winner } = await ctx.race('race', {
        tortoise: (inner) => inner.child('child', sleeper(500), null),
        timer: (inner) => inner.wait('day', { ms: 86_400_000 }),
        hare: (inner) => inner.child('child', sleeper(0), null),
      });
      const flaky = ({ attempt }) => (attempt > 1 ? outside('flaky', attempt) : Promise.reject(new Error('Again.')));
      const attempts = await ctx.operation('flaky', flaky, { retry: { maxAttempts: 2, initialDelayMs: 1 } });
      await ctx.wait('awaited', { child: await ctx.child('detached', sleeper(1), null, { detached: true }) });
      ctx.emit('event', 'halfway', 1);
      const answer = await ctx.wait('paid', { message: 'paid' });
      const chance = [await ctx.now('now'), await ctx.random('dice')];
      return [order.length, winner, attempts, answer, await ctx.child('help', helper, 'Go.'), order, chance];
    });
    expect((await expectReplay(program)).value.slice(1, 5)).toEqual(['hare', 2, 'yes', 'Refunded.']);
  });

  test('a run that still waits for a person', async () => {
    const runtime = createRuntime();
    const { runId } = await runtime.run(support(), 'Go.');
    const recording = await record(runtime, runId);
    await replay(recording, support());
    const unguarded = support({ tools: [tool('look', { effect: 'read' }), tool('refund')] });
    expect(await divergenceOf(replay(recording, unguarded))).toMatchObject({
      kind: 'missing-step',
      key: '1/call-1/~approval-1',
    });
    expect(reached).toEqual(['look']);
  });
});

describe('changed code diverges', () => {
  test('in a prompt, at the line that changed', async () => {
    const recording = await recorded(support());
    const { code, message } = await divergenceOf(
      replay(recording, support({ instructions: 'Be kind.\nBe curt.\nBe right.' })),
    );
    expect(code).toBe('replay_diverged');
    expect(message).toContain('The replay diverges at step "1/model" of run "run": different-input');
    expect(message.split('\n').filter((line) => /^ +[-+] /.test(line))).toEqual([
      '    - Be brief.\\n',
      '    + Be curt.\\n',
    ]);
  });

  test.for([
    ['a model', { model: scriptedModel([], { id: 'other' }) }, 'different-step', '1/model', 'scripted/other'],
    ['a tool that is gone', { tools: [tool('look', { effect: 'read' })] }, 'different-input', '1/model', 'refund'],
    [
      'an approval that is gone',
      { tools: [tool('look', { effect: 'read' }), tool('refund')] },
      'missing-step',
      '1/call-1/~approval-1',
      'an approval of "refund"',
    ],
    [
      'arguments',
      { middleware: [{ name: 'm', beforeToolCall: () => ({ input: { order: 18 } }) }] },
      'different-input',
      '1/call-1/~approval-1',
      '"order": 18',
    ],
    [
      'a denial',
      { middleware: [{ name: 'm', beforeToolCall: () => ({ deny: 'No.' }) }] },
      'different-result',
      '1/call-0',
      'denied',
    ],
  ] as const)('in %s', async ([, changes, kind, key, text]) => {
    const divergence = await divergenceOf(replay(await recorded(support()), support(changes)));
    expect(divergence).toMatchObject({ kind, key, message: expect.stringContaining(text) });
    expect(reached).toEqual([]);
  });

  const steps = (names: string[], output = 'done') =>
    programOf(async (ctx) => {
      for (const name of names) await ctx.operation(name, () => outside(name, null));
      return output;
    });

  test.for([
    ['an added step', steps(['a', 'b', 'c']), 'new-step', 'c', 'operation "c"'],
    ['a renamed step', steps(['a', 'x']), 'new-step', 'x', 'The recording goes on with operation "b"'],
    ['a dropped step', steps(['a']), 'missing-step', 'b', 'operation "b"'],
    ['the order of steps', steps(['b', 'a']), 'missing-step', 'a', 'operation "a"'],
    ['the output', steps(['a', 'b'], 'other'), 'different-output', '', '+   "output": "other"'],
  ] as const)('in %s', async ([, program, kind, key, text]) => {
    const divergence = await divergenceOf(replay(await recorded(steps(['a', 'b'])), program, { patienceMs: 20 }));
    expect(divergence).toMatchObject({ kind, key, message: expect.stringContaining(text) });
    expect(reached).toEqual([]);
  });

  test('in a child, which is named', async () => {
    const parent = (child) => programOf((ctx) => ctx.child('help', child, 'Go.'));
    const divergence = await divergenceOf(
      replay(await recorded(parent(support())), parent(support({ instructions: 'No.' }))),
    );
    expect(divergence).toMatchObject({ kind: 'different-input', runId: 'run:help', key: '1/model' });
  });
});

test('a recording grows with the run, not with its square', async () => {
  const sizeOf = async (turns: number) => {
    const agent = agentOf([...Array.from({ length: turns }, () => calling('look')), 'Done.'], {
      tools: [tool('look')],
    });
    return JSON.stringify(await recorded(agent, { limits: { maxTurns: 200 } })).length;
  };
  expect(await sizeOf(100)).toBeLessThan(11 * (await sizeOf(10)));
});

test('record refuses a child, a fork, and code that did not make the run', async () => {
  const runtime = createRuntime();
  const program = programOf((ctx) =>
    ctx.child(
      'child',
      programOf(() => 1, 'child'),
      null,
    ),
  );
  await runtime.run(program, null, { runId: 'run' });
  await expect(record(runtime, 'run:child')).rejects.toThrow('Record "run".');
  await expect(record(runtime, await runtime.runs.fork('run', { at: 'child' }))).rejects.toThrow('is a fork');
  await expect(record(runtime, 'run', { agent: programOf(() => 2) })).rejects.toMatchObject({
    code: 'replay_diverged',
  });
  await expect(record(runtime, 'other')).rejects.toMatchObject({ code: 'run_not_found' });
});

test('replay refuses what is not a whole recording', async () => {
  const recording = await recorded(support());
  const gapped = { ...recording, journals: [recording.journals[0].toSpliced(3, 1)] };
  for (const broken of [undefined, JSON.stringify(recording), { ...recording, journals: [] }, gapped]) {
    await expect(replay(broken, support())).rejects.toThrow('not a whole recording');
  }
  await expect(replay({ ...recording, format: 2 }, support())).rejects.toMatchObject({ code: 'store_too_new' });
});
