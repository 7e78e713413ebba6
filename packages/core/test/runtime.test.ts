import { defineProgram } from '@actoviq/core';
import { createRuntime, memoryStore } from '@actoviq/core/runtime';
import { describe, expect, it, vi } from 'vitest';
import {
  agentWith,
  approveAll,
  callsThenDone,
  delay,
  durableStore,
  never,
  rejectionOf,
  testRuntime,
  tool,
} from './support.ts';

const worker = (execute, rest = {}) => agentWith(callsThenDone('work'), { tools: [tool('work', execute, rest)] }).agent;

describe('a runtime', () => {
  it('opens nothing and schedules nothing until it runs', async () => {
    const [open, schedule] = [vi.fn(), vi.fn()];
    createRuntime({ agents: [worker(() => 1)], store: { durable: true, open }, clock: { now: Date.now, schedule } });
    await delay();
    expect([open.mock.calls, schedule.mock.calls]).toEqual([[], []]);
  });

  it('resolves "provider/id" through its providers', async () => {
    const model = vi.fn(() => agentWith(() => 'ok').model);
    const agent = { ...agentWith([]).agent, model: 'gateway/vendor/small' };
    expect(await testRuntime({ providers: [{ name: 'gateway', model }] }).generate(agent, 'go')).toBe('ok');
    expect(model).toHaveBeenCalledExactlyOnceWith('vendor/small');
  });

  it('opens a service once, again after a failure, and closes in reverse order', async () => {
    const closed: string[] = [];
    const service = (name) => ({ open: vi.fn(async () => name), close: (instance) => void closed.push(instance) });
    const [first, second] = [service('first'), service('second')];
    first.open.mockRejectedValueOnce(new Error('Not yet'));
    const using = defineProgram({
      id: 'p',
      run: async (_input, ctx) => [await ctx.service(first), await ctx.service(second)],
    });
    const runtime = testRuntime();
    await rejectionOf(runtime.run(using, null));
    await Promise.all([runtime.run(using, null), runtime.run(using, null)]);
    await runtime.close();
    expect([first.open.mock.calls.length, second.open.mock.calls.length, closed]).toEqual([2, 1, ['second', 'first']]);
  });

  it('gives the same result, and runs nothing, when an id is started again', async () => {
    const execute = vi.fn();
    const runtime = testRuntime();
    const agent = worker(execute);
    const results = await Promise.all([1, 2].map(() => runtime.run(agent, 'go', { runId: 'r' })));
    expect([...results, await runtime.run(agent, 'go', { runId: 'r' })]).toEqual(Array(3).fill(results[0]));
    expect(execute).toHaveBeenCalledOnce();
    expect((await rejectionOf(runtime.run({ ...agent, id: 'other' }, 'go', { runId: 'r' }))).message).toMatch(
      /belongs to/,
    );
  });

  it('cancels a run whose signal is aborted already, or that has been interrupted', async () => {
    const runtime = testRuntime();
    const { agent, model } = agentWith([]);
    expect([
      (await rejectionOf(runtime.run(agent, 'go', { signal: AbortSignal.abort() }))).code,
      model.requests,
    ]).toEqual(['cancelled', []]);
    const handle = runtime.stream(worker(never, { requiresApproval: true }), 'go');
    await handle.result;
    await handle.cancel();
    expect((await runtime.runs.get(handle.runId)).status).toBe('cancelled');
  });

  it('on close cancels foreground runs, releases submitted ones and refuses new ones', async () => {
    const store = durableStore();
    const execute = vi
      .fn(async () => 'second owner')
      .mockImplementationOnce(never)
      .mockImplementationOnce(never);
    const agent = worker(execute, { effect: 'read' });
    const runtime = testRuntime({ store, agents: [agent] });
    const submitted = await runtime.submit(agent, 'go');
    const handles = [runtime.stream(agent, 'go'), ...(await runtime.claim(5))];
    await vi.waitFor(() => expect(execute).toHaveBeenCalledTimes(2));
    await runtime.close();
    const errors = await Promise.all(
      [...handles.map(({ result }) => result), runtime.run(agent, 'go')].map(rejectionOf),
    );
    expect(errors.map(({ code }) => code)).toEqual(['cancelled', 'runtime_closed', 'runtime_closed']);

    const [claimed, ...others] = await testRuntime({ store, agents: [agent] }).claim(5);
    expect([claimed.runId, (await claimed.result).status, others]).toEqual([submitted, 'completed', []]);
  });
});

describe('sinks', () => {
  const recorder = (rest = {}) => {
    const events: unknown[] = [];
    return { events, sink: { name: 'recorder', emit: (event) => void events.push(event), ...rest } };
  };

  it('get content only on request, and through the redactor', async () => {
    const [plain, full] = [recorder(), recorder({ content: true })];
    const script = [
      { text: 'PRIVATE', calls: [{ name: 'work', input: { id: 'PRIVATE' } }, { name: 'fail' }] },
      'sk-abcdefghijklmnop1234',
    ];
    const tools = [tool('work', () => ({ name: 'PRIVATE' })), tool('fail', () => Promise.reject(new Error('PRIVATE')))];
    await testRuntime({ sinks: [plain.sink, full.sink] }).run(agentWith(script, { tools }).agent, 'PRIVATE', {
      metadata: { id: 'PRIVATE' },
    });
    expect(JSON.stringify(plain.events)).not.toContain('PRIVATE');
    expect(plain.events).toContainEqual(
      expect.objectContaining({ data: { result: { callId: 'call_1_0', name: 'work', status: 'ok' } } }),
    );
    expect(JSON.stringify(full.events)).toMatch(/PRIVATE.*\[redacted\]/);
    expect(JSON.stringify(full.events)).not.toContain('sk-abc');
  });

  it.each([
    ['throws', () => JSON.parse('{'), 1],
    ['rejects', () => Promise.reject(new Error('Down')), 1],
    ['hangs', never, 0],
    ['returns nonsense', () => 42, 0],
  ])('cannot affect a run or another sink when one %s', async (_name, emit, reports) => {
    const good = recorder();
    const runtime = testRuntime({ sinks: [{ name: 'bad', emit }, good.sink] });
    expect(
      await runtime.generate(
        worker(() => 1),
        'go',
      ),
    ).toBe('Done.');
    expect(good.events).toContainEqual(expect.objectContaining({ type: 'run.completed' }));
    expect(runtime.diagnostics).toHaveLength(reports);
  });

  it('that are stuck miss events rather than fill the memory, and cannot hold up close', async () => {
    const emit = vi.fn(never);
    const runtime = testRuntime({
      sinks: [{ name: 'stuck', content: true, emit, close: never }],
      limits: { hookTimeoutMs: 20 },
    });
    await runtime.run(agentWith([{ text: Array(11_000).fill('x') }]).agent, 'go');
    await runtime.close();
    expect([emit.mock.calls.length, ...runtime.diagnostics.map(({ code }) => code)]).toEqual([
      10_000,
      'sink_failed',
      'close_failed',
    ]);
  });
});

describe('a snapshot', () => {
  const stateKey = 'k'.repeat(32);

  async function interrupted(options = {}) {
    const execute = vi.fn();
    const child = { ...worker(execute, { requiresApproval: true }), id: 'child' };
    const { agent, model } = agentWith(callsThenDone('sub'), {
      tools: [tool('sub', (_input, { ctx }) => ctx.child('c', child, 'go'), { effect: 'composite' })],
    });
    const runtime = testRuntime({ stateKey, ...options });
    await runtime.run(agentWith(['Earlier.']).agent, 'Before', { sessionId: 's' });
    const handle = runtime.stream(agent, 'go', { sessionId: 's' });
    const state = JSON.parse(JSON.stringify(await handle.snapshot()));
    return { runtime, execute, agent, model, state, decisions: approveAll(await handle.result) };
  }

  it('carries the run tree and its history to a runtime that shares only the key', async () => {
    const { execute, agent, model, state, decisions } = await interrupted();
    const other = testRuntime({ stateKey, agents: [agent] });
    expect((await other.resume(state, decisions).result).output).toBe('Done.');
    expect(model.requests.at(-1)?.items).toHaveLength(5);
    expect((await rejectionOf(other.resume(state, decisions).result)).code).toBe('already_decided');
    expect(execute).toHaveBeenCalledOnce();
  });

  it('can come back, newer, to a runtime that has an older one', async () => {
    const twice = defineProgram({
      id: 'p',
      run: async (_input, ctx) => [await ctx.wait('a', { message: 'm' }), await ctx.wait('b', { message: 'm' })],
    });
    const [one, two] = [1, 2].map(() => testRuntime({ stateKey, agents: [twice] }));
    const older = await one.stream(twice, null, { runId: 'r' }).snapshot();
    const newer = await two.resume(older, [{ id: 'r:a', decision: 'answer', value: 1 }]).snapshot();
    expect((await one.resume(newer, [{ id: 'r:b', decision: 'answer', value: 2 }]).result).output).toEqual([1, 2]);
  });

  it.each([
    ['state_invalid', (state) => ({ ...state, payload: state.payload.replace('"go"', '"no"') })],
    ['state_invalid', (state) => ({ ...state, expiresAt: state.expiresAt + 1 })],
    ['state_invalid', (state) => ({ ...state, signature: '%%%' })],
    ['state_invalid', () => ({})],
    ['state_invalid', () => null],
    ['state_untrusted', (state) => ({ ...state, signature: undefined })],
    ['store_too_new', (state) => ({ ...state, format: 2 })],
  ])('is refused with %s when it has been tampered with', async (code, tamper) => {
    const { agent, state, decisions } = await interrupted();
    const other = testRuntime({ stateKey, agents: [agent] });
    expect([(await rejectionOf(other.resume(tamper(state), decisions).result)).code, await other.runs.list()]).toEqual([
      code,
      [],
    ]);
  });

  it('is refused once expired, or for another tenant', async () => {
    const { agent, state } = await interrupted({ stateTtlMs: 1 });
    await delay(5);
    expect((await rejectionOf(testRuntime({ stateKey, agents: [agent] }).resume(state).result)).code).toBe(
      'state_expired',
    );
    const fresh = await interrupted();
    expect((await rejectionOf(fresh.runtime.resume(fresh.state, [], { tenantId: 'other' }).result)).message).toMatch(
      /another tenant/,
    );
  });

  it('needs trustState when there is no key, and is still checked for damage', async () => {
    const { agent, state, decisions } = await interrupted({ stateKey: undefined });
    const other = testRuntime({ agents: [agent], store: memoryStore() });
    expect((await rejectionOf(other.resume(state, decisions).result)).code).toBe('state_untrusted');
    const damaged = { ...state, payload: state.payload.slice(0, -9) };
    expect((await rejectionOf(other.resume(damaged, decisions, { trustState: true }).result)).code).toBe(
      'state_invalid',
    );
    expect((await other.resume(state, decisions, { trustState: true }).result).status).toBe('completed');
    expect(() => createRuntime({ stateKey: 'short' })).toThrow(/32 characters/);
  });
});
