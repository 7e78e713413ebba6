import { ActoviqError, defineMiddleware, runRecordPrefix, textMessage, textOf } from '@actoviq/core';
import { createRuntime, memoryStore } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { describe, expect, it, vi } from 'vitest';
import {
  agentWith,
  approveAll,
  callsThenDone,
  collect,
  delay,
  never,
  rejectionOf,
  resultsOf,
  statusesOf,
  testRuntime,
  tool,
} from './support.ts';

const withHooks = (hooks, execute: (input) => unknown = () => 'raw', rest = {}) =>
  agentWith(callsThenDone({ name: 'work', input: { n: 1 } }), {
    tools: [tool('work', execute)],
    middleware: [{ name: 'm', ...hooks }],
    ...rest,
  });

describe('stages', () => {
  it('run in their fixed order', async () => {
    const log: string[] = [];
    const plain = [
      'prepareInput',
      'beforeRun',
      'afterModelResponse',
      'beforeToolCall',
      'afterToolCall',
      'afterTurn',
      'finalizeOutput',
      'afterRun',
      'onError',
    ];
    const hooks = Object.fromEntries([
      ...plain.map((stage) => [stage, () => void log.push(stage)]),
      ...['wrapModelCall', 'wrapModelAttempt', 'wrapToolCall'].map((stage) => [
        stage,
        (call, next) => (log.push(stage), next(call)),
      ]),
    ]);
    await testRuntime().run(withHooks(hooks).agent, 'go');
    const model = 'wrapModelCall wrapModelAttempt afterModelResponse';
    expect(log.join(' ')).toBe(
      `prepareInput beforeRun ${model} beforeToolCall wrapToolCall afterToolCall afterTurn ${model} afterTurn finalizeOutput afterRun`,
    );
  });

  it('are ordered by priority, then by place, and refuse a tie', () => {
    const one = (name, priority?) => defineMiddleware({ name, priority, beforeRun() {}, afterRun() {} });
    const runtime = createRuntime({ middleware: [one('a'), one('b', { afterRun: -1 }), one('c', 1)] });
    expect(runtime.describe(agentWith([], { middleware: [one('d')] }).agent)).toEqual({
      beforeRun: ['a', 'b', 'd', 'c'],
      afterRun: ['b', 'a', 'd', 'c'],
    });
    expect(() => createRuntime({ middleware: [one('a', 1), one('b', 1)] })).toThrow(
      /"a" and "b" both have priority 1 at beforeRun/,
    );
    expect(() => createRuntime({ middleware: [one('a'), one('a')] })).toThrow(/named "a"/);
  });

  it('can change the input, the arguments, the result and the output', async () => {
    const execute = vi.fn(() => 'raw');
    const { agent, model } = withHooks(
      {
        prepareInput: (items) => [textMessage('system', 'Rules'), ...items],
        beforeToolCall: () => ({ input: { n: 2 } }),
        afterToolCall: (result) => ({ ...result, output: 'redacted' }),
        finalizeOutput: (output) => `${output}!`,
        sections: { fixed: 'Fixed.', dynamic: async ({ tenantId }) => tenantId },
        tools: [tool('extra', () => 1)],
      },
      execute,
    );
    const handle = testRuntime().stream(agent, 'go');
    expect(JSON.stringify(await collect(handle))).not.toContain('raw');
    const { output, items } = await handle.result;
    expect([output, textOf(items), resultsOf(items).length]).toEqual(['Done.!', 'RulesgoDone.', 1]);
    expect(execute).toHaveBeenCalledWith({ n: 2 }, expect.anything());
    expect(model.requests[1]).toMatchObject({
      instructions: 'Fixed.\n\ndefault',
      tools: [{}, { name: 'extra' }],
      items: [{}, {}, {}, { output: 'redacted' }],
    });
  });

  it('can deny a call, or ask for approval', async () => {
    const execute = vi.fn();
    const denied = await testRuntime().run(withHooks({ beforeToolCall: () => ({ deny: 'No.' }) }, execute).agent, 'go');
    const asked = await testRuntime().run(withHooks({ beforeToolCall: () => ({ ask: 'Sure?' }) }, execute).agent, 'go');
    expect([statusesOf(denied.items), asked.interruptions[0].reason, execute.mock.calls]).toEqual([
      ['denied'],
      'Sure?',
      [],
    ]);
  });

  it('can stop the loop or send it back to work', async () => {
    const stop = withHooks({ afterTurn: () => ({ stop: true, output: 'Stopped.' }) });
    expect([await testRuntime().generate(stop.agent, 'go'), stop.model.requests.length]).toEqual(['Stopped.', 1]);
    const back = withHooks({
      afterTurn: ({ final, number }) => (final && number < 3 ? { continue: 'Check it.' } : undefined),
    });
    expect(textOf((await testRuntime().run(back.agent, 'go')).items)).toBe('goDone.Check it.Done.');
  });

  it('can fall back to another model, with both billed and the first retracted', async () => {
    const backup = scriptedModel(['Backup.']);
    const fallback = {
      name: 'fallback',
      wrapModelCall: (call, next) => next(call).catch(() => next({ ...call, model: backup })),
    };
    const failure = new ActoviqError('quota_exceeded', 'Out.');
    const { agent } = agentWith([{ text: 'Half', failure, usage: { inputTokens: 1, outputTokens: 1 } }], {
      middleware: [fallback],
    });
    const handle = testRuntime().stream(agent, 'go');
    const types = (await collect(handle)).map(({ type }) => type).filter((type) => type.startsWith('model'));
    expect(types).toEqual(['model.started', 'model.reset', 'model.started', 'model.completed']);
    expect(await handle.result).toMatchObject({ output: 'Backup.', usage: { totalTokens: 17 } });
  });

  it('can answer from a cache, or call a model of their own', async () => {
    const judge = scriptedModel(['Cached.']);
    const wrapModelCall = (call, next, ctx) =>
      call.purpose === 'turn' ? ctx.callModel('judge', { model: judge, request: call.request }) : next(call);
    const { agent, model } = agentWith([], { middleware: [{ name: 'cache', wrapModelCall }] });
    const handle = testRuntime().stream(agent, 'go');
    expect([await collect(handle.textStream), (await handle.result).usage.calls.length, model.requests]).toEqual([
      ['Cached.'],
      1,
      [],
    ]);
  });

  it("keep state that is committed with its step, and the runtime's apply to children", async () => {
    const counts: unknown[] = [];
    const counter = {
      name: 'counter',
      afterModelResponse: (_response, { state }) => state.set((state.get() ?? 0) + 1),
      afterRun: (_output, { state }) => void counts.push(state.get()),
    };
    const child = agentWith(['ok'], { id: 'child' }).agent;
    const sub = tool('sub', (_input, { ctx }) => ctx.child('c', child, 'go'), {
      effect: 'composite',
      requiresApproval: true,
    });
    const runtime = testRuntime({ middleware: [counter] });
    const first = await runtime.run(agentWith(callsThenDone('sub'), { tools: [sub] }).agent, 'go');
    await runtime.resume(first.runId, approveAll(first)).result;
    expect(counts).toEqual([1, 2]);
  });
});

describe('a hook that misbehaves', () => {
  const stages = [
    'prepareInput',
    'beforeRun',
    'wrapModelCall',
    'wrapModelAttempt',
    'afterModelResponse',
    'beforeToolCall',
    'afterToolCall',
    'afterTurn',
    'finalizeOutput',
  ];
  const limits = { hookTimeoutMs: 30 };

  it.each(stages)('fails the run, named, if %s throws or hangs', async (stage) => {
    const onError = vi.fn();
    const thrown = await rejectionOf(
      testRuntime().run(withHooks({ [stage]: () => Promise.reject(new Error('Oops')), onError }).agent, 'go'),
    );
    expect([thrown.code, thrown.message]).toEqual(['hook_failed', `The ${stage} hook of "m" failed: Oops`]);
    expect(onError.mock.calls).toMatchObject([[{ code: 'hook_failed' }, {}]]);
    expect(
      (await rejectionOf(testRuntime().run(withHooks({ [stage]: never }, undefined, { limits }).agent, 'go'))).code,
    ).toBe('hook_timeout');
  });

  it.each(stages.filter((stage) => stage !== 'beforeRun'))(
    'fails the run with a typed error if %s returns nonsense',
    async (stage) => {
      const error = await rejectionOf(testRuntime().run(withHooks({ [stage]: () => () => 42 }).agent, 'go'));
      expect(error.code).toMatch(/^(hook_failed|invalid_\w+)$/);
    },
  );

  it('is only a diagnostic in afterRun and onError', async () => {
    const runtime = testRuntime();
    expect(await runtime.generate(withHooks({ afterRun: never }, undefined, { limits }).agent, 'go')).toBe('Done.');
    const failing = agentWith([], { middleware: [{ name: 'm', onError: never }], limits }).agent;
    expect((await rejectionOf(runtime.run(failing, 'go'))).code).toBe('model_failed');
    expect(runtime.diagnostics).toMatchObject([{ code: 'hook_failed' }, { code: 'hook_failed' }]);
  });

  it('is not timed for what it wraps', async () => {
    const { agent } = withHooks({ wrapToolCall: (_call, next) => next() }, () => delay(300), {
      limits: { hookTimeoutMs: 200 },
    });
    expect(statusesOf((await testRuntime().run(agent, 'go')).items)).toEqual(['ok']);
  });

  it('cannot repeat a side effect, or hide that it may have happened', async () => {
    const execute = vi.fn(() => 'sent');
    const twice = await testRuntime().run(
      withHooks({ wrapToolCall: (_call, next) => next().then(next) }, execute).agent,
      'go',
    );
    expect([execute.mock.calls.length, resultsOf(twice.items)[0].output]).toEqual([
      1,
      expect.stringMatching(/took effect/),
    ]);

    const lost = () => Promise.reject(new Error('socket hang up'));
    const hidden = await testRuntime().run(
      withHooks({ wrapToolCall: (_call, next) => next().catch(() => 'fine') }, lost).agent,
      'go',
    );
    const dropped = await testRuntime().run(
      withHooks({ wrapToolCall: (_call, next) => void next() }, never).agent,
      'go',
    );
    expect(statusesOf([...hidden.items, ...dropped.items])).toEqual(['unknown', 'unknown']);
  });

  it('does not lose a receipt, nor release it unreviewed', async () => {
    const error = await rejectionOf(
      testRuntime().run(withHooks({ afterToolCall: () => Promise.reject(new Error('Oops')) }).agent, 'go'),
    );
    expect(resultsOf(error.items)).toMatchObject([{ status: 'ok', output: expect.stringContaining('not released') }]);
  });
});

describe('what middleware can ask of the kernel', () => {
  it('to bind the children of an agent, which know their ancestors and their root session', async () => {
    const seen: unknown[] = [];
    const beforeRun = (_input, { ancestorRunIds, rootSessionId }) => void seen.push([ancestorRunIds, rootSessionId]);
    const sub = tool('sub', (_input, { ctx }) => ctx.child('c', agentWith(['ok']).agent, 'go'), {
      effect: 'composite',
    });
    const middleware = [
      { name: 'binding', bindsChildren: true, beforeRun },
      { name: 'own', beforeRun },
    ];
    await testRuntime().run(agentWith(callsThenDone('sub'), { tools: [sub], middleware }).agent, 'go', {
      runId: 'r',
      sessionId: 's',
    });
    expect(seen).toEqual([
      [undefined, 's'],
      [undefined, 's'],
      [['r'], 's'],
    ]);
  });

  it('to hold output back for a guardrail', async () => {
    const { agent } = withHooks({ outputGuardrails: [{ name: 'mask', check: () => ({ rewrite: 'Masked.' }) }] });
    expect(await collect(testRuntime().stream(agent, 'go').textStream)).toEqual(['Masked.']);
  });

  it('to let a request for approval expire', async () => {
    const runtime = testRuntime();
    const first = await runtime.run(
      withHooks({ beforeToolCall: () => ({ ask: 'Sure?', timeoutMs: 300 }) }).agent,
      'go',
    );
    await delay(310);
    expect((await rejectionOf(runtime.runs.decide(first.runId, approveAll(first)))).message).toMatch(/expired/);
    expect(statusesOf((await runtime.resume(first.runId).result).items)).toEqual(['denied']);
  });

  it('to keep records for as long as their run', async () => {
    const beforeRun = (_input, { records, rootRunId }) =>
      records.update([`${runRecordPrefix(rootRunId)}spent`], () => [1]);
    const runtime = testRuntime({ store: memoryStore({ maxFinishedRuns: 1 }) });
    for (const runId of ['a/1', 'a/2']) await runtime.run(withHooks({ beforeRun }).agent, 'go', { runId });
    expect(await (await runtime.records()).list('')).toEqual([{ key: 'run/a%2F2/spent', value: 1 }]);
  });
});

it('middleware that binds children also binds a run that a tool starts', async () => {
  const beforeRun = vi.fn();
  const start = tool('start', (_input, { runs }) => runs.start(agentWith(['ok']).agent, 'go', { runId: 'other' }));
  const middleware = [{ name: 'binding', bindsChildren: true, beforeRun }];
  await testRuntime().run(agentWith(callsThenDone('start'), { tools: [start], middleware }).agent, 'go', {
    runId: 'r',
  });
  await vi.waitFor(() => expect(beforeRun.mock.calls.map(([, { runId }]) => runId)).toEqual(['r', 'other']));
});
