import { ActoviqError } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { describe, expect, it, vi } from 'vitest';
import {
  agentWith,
  callsThenDone,
  delay,
  durableStore,
  interceptCommits,
  mortalRuntime,
  never,
  rejectionOf,
  resultsOf,
  statusesOf,
  testRuntime,
  tool,
} from './support.ts';

const reset = () => Promise.reject(new TypeError('fetch failed', { cause: { code: 'ECONNRESET' } }));
const sender = (execute, rest = {}) => agentWith(callsThenDone('send'), { tools: [tool('send', execute, rest)] }).agent;

describe('intent before effect', () => {
  it('starts a write only once its intent is in the store', async () => {
    const store = interceptCommits(memoryStore(), (_commit, apply) => delay(10).then(apply));
    const runtime = testRuntime({ store });
    const agent = sender(async (_input, { runId }) => (await runtime.runs.journal(runId)).at(-1)?.type);
    expect(resultsOf((await runtime.run(agent, 'go')).items)[0].output).toBe('tool.started');
  });

  it("derives operationId from the run, the position and the tenant, never from the call's id", async () => {
    const agent = sender((_input, { operationId }) => operationId);
    const runtime = testRuntime();
    const ids = await Promise.all(
      [undefined, 'acme'].map((tenantId) => runtime.run(agent, 'go', { runId: 'r', tenantId })),
    );
    expect(ids.map(({ items }) => resultsOf(items)[0].output)).toEqual(['r:1/call-0', 'r:1/call-0@acme']);
  });

  it('knows that nothing was done when a cancel arrives with the intent', async () => {
    const execute = vi.fn();
    const store = interceptCommits(memoryStore(), (commit, apply) => {
      if (commit.entries.at(-1)?.type === 'tool.started') void handle.cancel();
      return apply();
    });
    const handle = testRuntime({ store }).stream(sender(execute), 'go');
    const error = await rejectionOf(handle.result);
    expect([statusesOf(error.items), error.unknownEffects, execute.mock.calls]).toEqual([['not-run'], [], []]);
  });
});

describe('an unknown outcome', () => {
  it.each([
    ['a lost connection', reset, 'unknown'],
    ['a timeout', never, 'unknown'],
    ['an abort', () => Promise.reject(AbortSignal.abort().reason), 'unknown'],
    [
      'a refused connection',
      () => Promise.reject(new TypeError('fetch failed', { cause: { code: 'ECONNREFUSED' } })),
      'error',
    ],
    ['any other throw', () => Promise.reject(new Error('Card declined')), 'error'],
  ])('after %s the model is told "%3$s"', async (_name, execute, status) => {
    const result = await testRuntime().run(sender(execute, { timeoutMs: 200 }), 'go');
    expect(statusesOf(result.items)).toEqual([status]);
    expect(result.unknownEffects).toHaveLength(status === 'unknown' ? 1 : 0);
  });

  it('makes the same call need approval, in the run and later in its session', async () => {
    const execute = vi.fn(reset);
    const tools = [tool('send', execute)];
    const call = (input) => ({ calls: [{ name: 'send', input }] });
    const runtime = testRuntime();
    const insistent = agentWith([call({ a: 1, b: 2 }), call({ b: 2, a: 1 })], { tools }).agent;
    const first = await runtime.run(insistent, 'go', { sessionId: 's' });
    expect(first.interruptions).toMatchObject([{ kind: 'approval', reason: expect.stringContaining('may already') }]);
    const later = await runtime.run(agentWith([call({ a: 1, b: 2 })], { tools }).agent, 'again', {
      sessionId: 's',
      onPending: 'supersede',
    });
    expect(later.status).toBe('interrupted');
    expect(execute).toHaveBeenCalledOnce();
  });

  it.each([
    [{ decision: 'committed', output: 'by hand' }, 'by hand', 1],
    [{ decision: 'not-started' }, 'second try', 2],
  ])('parks a durable run until a person says %o', async (decision, output, attempts) => {
    const execute = vi.fn(async () => 'second try').mockImplementationOnce(reset);
    const runtime = testRuntime({ store: durableStore() });
    const reconcile = () => Promise.reject(new Error('down'));
    const { runId, interruptions } = await runtime.run(sender(execute, { reconcile }), 'go');
    expect(interruptions).toMatchObject([{ kind: 'unknown-effect', name: 'send' }]);
    expect(runtime.diagnostics).toMatchObject([{ code: 'reconcile_failed' }]);
    const result = await runtime.resume(runId, [{ id: interruptions[0].id, ...decision } as never]).result;
    expect([resultsOf(result.items)[0].output, execute.mock.calls.length, result.unknownEffects]).toEqual([
      output,
      attempts,
      [],
    ]);
  });

  it('believes "not-started" only after the deadline and the margin', async () => {
    let landed = false;
    const execute = vi.fn(() => (void delay(30).then(() => (landed = true)), reset()));
    const reconcile = () => (landed ? { status: 'committed', output: 'landed' } : { status: 'not-started' });
    const { items } = await testRuntime({ settleMs: 50 }).run(sender(execute, { reconcile, timeoutMs: 200 }), 'go');
    expect(resultsOf(items)[0].output).toBe('landed');
    expect(execute).toHaveBeenCalledOnce();
  });

  it('is a plain failure once reconcile has ruled the effect out', async () => {
    const agent = sender(reset, { reconcile: () => ({ status: 'not-started' }), timeoutMs: 100 });
    const result = await testRuntime({ settleMs: 0 }).run(agent, 'go');
    expect(resultsOf(result.items)).toMatchObject([
      { status: 'error', output: expect.stringContaining('had no effect') },
    ]);
    expect(result.unknownEffects).toEqual([]);
  });

  it('S6 ends a run at once on an abort during a hung tool, and keeps the late outcome', async () => {
    const controller = new AbortController();
    const { promise, resolve } = Promise.withResolvers();
    let toolSignal;
    const agent = sender(
      (_input, { signal }) => ((toolSignal = signal), setTimeout(() => controller.abort()), promise),
    );
    const runtime = testRuntime();
    const error = await rejectionOf(runtime.run(agent, 'go', { signal: controller.signal, sessionId: 's' }));
    expect(error).toMatchObject({ code: 'cancelled', unknownEffects: [{ name: 'send' }] });
    expect(toolSignal.aborted).toBe(true);
    expect(statusesOf(await runtime.sessions.read('s'))).toEqual(['unknown']);
    expect(await runtime.runs.list({ unresolved: true })).toMatchObject([{ status: 'cancelled' }]);

    resolve('sent after all');
    await vi.waitFor(async () => expect(await runtime.runs.list({ unresolved: true })).toEqual([]));
    expect((await runtime.runs.journal(error.runId)).at(-1)?.data).toMatchObject({
      value: { output: 'sent after all' },
    });
  });

  it('stays listed and resolvable after the run has ended, and is never evicted', async () => {
    const runtime = testRuntime({ store: memoryStore({ maxFinishedRuns: 1 }) });
    const { runId, unknownEffects } = await runtime.run(sender(reset), 'go', { sessionId: 's' });
    for (let run = 0; run < 3; run++)
      await runtime.run(
        sender(() => 1),
        'go',
      );
    expect((await rejectionOf(runtime.sessions.purge('s'))).code).toBe('session_busy');
    const decisions = [{ id: unknownEffects[0].id, decision: 'not-started' as const }];
    await runtime.runs.decide(runId, decisions);
    expect((await runtime.runs.get(runId)).unknownEffects).toEqual([]);
    expect((await rejectionOf(runtime.runs.decide(runId, decisions))).code).toBe('already_decided');
  });
});

describe('after an owner dies', () => {
  it.each([
    ['read', 2],
    ['idempotent-write', 2],
    ['side-effect', 1],
  ])('a %s in flight runs %i time(s), under one operationId', async (effect, times) => {
    const store = durableStore();
    const dying = mortalRuntime(store);
    const ids: string[] = [];
    const execute = async (_input, { operationId }) => {
      if (ids.push(operationId) === 1) await delay(5).then(dying.die);
      return 'done';
    };
    const agent = sender(execute, { effect, reconcile: () => ({ status: 'committed', output: 'done' }) });
    await rejectionOf(dying.run(agent, 'go', { runId: 'r' }));
    const { items } = await testRuntime({ store, agents: [agent] }).resume('r').result;
    expect(ids).toEqual(Array(times).fill('r:1/call-0'));
    expect(resultsOf(items)).toMatchObject([{ status: 'ok', output: 'done' }]);
  });

  it('a side effect whose tool has gone is still accounted for', async () => {
    const store = durableStore();
    const dying = mortalRuntime(store);
    await rejectionOf(dying.run(sender(dying.die), 'go', { runId: 'r' }));
    const runtime = testRuntime({ store, agents: [agentWith(callsThenDone('send')).agent] });
    const { interruptions } = await runtime.resume('r', [], { acceptChanges: true }).result;
    expect(interruptions).toMatchObject([{ kind: 'unknown-effect', name: 'send' }]);
  });
});

describe('one owner', () => {
  it('is reported by resume while it lives, and followed by a start with the same id', async () => {
    const store = durableStore();
    const { promise, resolve } = Promise.withResolvers();
    const execute = vi.fn(() => promise);
    const agent = sender(execute);
    const owner = testRuntime({ store, leaseMs: 600 }).run(agent, 'go', { runId: 'r' });
    await vi.waitFor(() => expect(execute).toHaveBeenCalled());
    const other = testRuntime({ store, agents: [agent], leaseMs: 600 });
    expect((await rejectionOf(other.resume('r').result)).code).toBe('run_busy');

    const follower = other.stream(agent, 'go', { runId: 'r' });
    resolve('sent');
    expect((await Array.fromAsync(follower.textStream)).join('')).toBe('Done.');
    expect(await follower.result).toEqual(await owner);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('hears a cancel from another runtime', async () => {
    const store = durableStore();
    const execute = vi.fn(never);
    const owner = rejectionOf(testRuntime({ store }).run(sender(execute), 'go', { runId: 'r' }));
    await vi.waitFor(() => expect(execute).toHaveBeenCalled());
    await testRuntime({ store }).runs.cancel('r', { reason: 'Enough.' });
    expect(await owner).toMatchObject({ code: 'cancelled', message: 'Enough.' });
  });

  it('retries a passing fault, even one that hides a commit that was applied', async () => {
    let commits = 0;
    const store = interceptCommits(memoryStore(), async (_commit, apply) => {
      const fault = new ActoviqError('store_unavailable', 'Busy.', { retryable: true });
      if (++commits % 3 === 1) throw fault;
      const result = await apply();
      if (commits % 3 === 2) throw fault;
      return result;
    });
    const execute = vi.fn();
    const runtime = testRuntime({ store });
    await runtime.run(sender(execute), 'go', { sessionId: 's' });
    expect(await runtime.sessions.read('s')).toHaveLength(4);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('stops with the error when a write fails for good, and leaves the run resumable', async () => {
    const store = durableStore();
    const execute = vi.fn();
    const agent = sender(execute);
    const full = interceptCommits(store, () => Promise.reject(new ActoviqError('store_full', 'The disk is full.')));
    const error = await rejectionOf(testRuntime({ store: full, leaseMs: 30 }).run(agent, 'go'));
    expect([error.code, execute.mock.calls]).toEqual(['store_full', []]);
    expect((await testRuntime({ store, agents: [agent] }).resume(error.runId).result).status).toBe('completed');
    expect(execute).toHaveBeenCalledOnce();
  });
});
