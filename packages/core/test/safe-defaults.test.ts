import { ActoviqError, defineAgent, defineProgram, textOf } from '@actoviq/core';
import { createRuntime, memoryStore } from '@actoviq/core/runtime';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import {
  agentWith,
  approveAll,
  callsThenDone,
  delay,
  durableStore,
  rejectionOf,
  resultsOf,
  testRuntime,
  tool,
} from './support.ts';

const session = { sessionId: 's' };
const guarded = (execute = () => 1, rest = {}) => tool('pay', execute, { requiresApproval: true, ...rest });
const asker = (rest = {}) => agentWith(callsThenDone('pay'), { tools: [guarded()], ...rest });

describe('large results', () => {
  const dump = tool('dump', (_input, { runId }) => runId.padEnd(60_000, 'x'), { effect: 'read' });
  const reader = (...between) =>
    agentWith(
      ({ items }) => {
        const results = resultsOf(items);
        const input = { artifactId: results[0]?.content[1].artifactId, offset: 59_999 };
        const call = [{ name: 'dump' }, ...between, { name: 'read_artifact', input }][results.length];
        return call ? { calls: [call] } : results.at(-1).output;
      },
      { tools: [dump, guarded()] },
    ).agent;

  it('go with their runs, and can be read under any allow-list', async () => {
    const runtime = testRuntime({ store: memoryStore({ maxFinishedRuns: 1, maxArtifactBytes: 130_000 }) });
    for (let run = 0; run < 5; run++)
      expect(await runtime.generate(reader(), 'go', { policy: { allowedTools: ['dump'] } })).toBe('x');
  });

  it('travel in a snapshot, which is good only once even after its run has been evicted', async () => {
    const agent = reader({ name: 'pay' });
    const handle = testRuntime().stream(agent, 'go');
    const state = await handle.snapshot();
    const other = testRuntime({ agents: [agent], store: memoryStore({ maxFinishedRuns: 0 }) });
    const resume = async () => other.resume(state, approveAll(await handle.result), { trustState: true }).result;
    expect((await resume()).output).toBe('x');
    expect((await rejectionOf(resume())).code).toBe('run_finished');
  });

  it("stay with a session's fork when the original is purged", async () => {
    const runtime = testRuntime();
    await runtime.run(agentWith(callsThenDone('dump'), { tools: [dump] }).agent, 'go', session);
    const sessionId = await runtime.sessions.fork('s');
    await runtime.sessions.purge('s');
    expect(await runtime.generate(reader(), 'more', { sessionId })).toBe('x');
  });
});

describe('a session', () => {
  it('tells the model of arguments that a person changed', async () => {
    const { agent, model } = asker();
    const runtime = testRuntime();
    const first = await runtime.run(agent, 'go', session);
    const handle = runtime.resume(first.runId, [{ ...approveAll(first)[0], input: { id: 71 } }]);
    await handle.result;
    expect(resultsOf(model.requests[1].items)[0].content).toMatchObject([
      { text: '[A person changed the arguments to {"id":71}.]' },
      { text: '1' },
    ]);
    expect(resultsOf(await runtime.sessions.read('s'))[0].editedInput).toEqual({ id: 71 });
  });

  it('recovers from a message that was too long', async () => {
    const overflow = { failure: new ActoviqError('context_overflow', 'Too long.') };
    const { agent } = agentWith(({ items }) => (textOf(items).length > 10_000 ? overflow : 'ok'));
    const runtime = testRuntime();
    expect((await rejectionOf(runtime.run(agent, 'x'.repeat(20_000), session))).code).toBe('context_overflow');
    for (const _again of [1, 2]) expect(await runtime.generate(agent, 'Hello?', session)).toBe('ok');
  });

  it('is not changed by a caller who changes a result', async () => {
    const runtime = testRuntime();
    const { items } = await runtime.run(agentWith(['ok']).agent, 'go', session);
    items[0].content[0].text = 'changed';
    expect(textOf(await runtime.sessions.read('s'))).toBe('gook');
  });

  it('can be taken from a run that sleeps', async () => {
    const runtime = testRuntime();
    const sleeper = runtime.run(
      defineProgram({ id: 'p', run: (_input, ctx) => ctx.wait('nap', { ms: 3_600_000 }) }),
      null,
      session,
    );
    expect(await runtime.generate(agentWith(['ok']).agent, 'go', { ...session, onPending: 'supersede' })).toBe('ok');
    expect((await rejectionOf(sleeper)).code).toBe('cancelled');
  });
});

it("an approval does not cover a toolset's tool that has changed since", async () => {
  const execute = vi.fn();
  const using = (input) => asker({ tools: [{ name: 'set', list: () => [guarded(execute, { input })] }] }).agent;
  const runtime = testRuntime({ store: durableStore() });
  const first = await runtime.run(using(z.object({})), 'go');
  const agent = using(z.object({ all: z.boolean().default(true) }));
  expect([
    (await rejectionOf(runtime.resume(first.runId, approveAll(first), { agent }).result)).code,
    execute.mock.calls,
  ]).toEqual(['agent_changed', []]);
  expect((await runtime.resume(first.runId, [], { agent, acceptChanges: true }).result).status).toBe('completed');
});

it('a race leaves alone a neighbour whose key begins like its own', async () => {
  const run = (_input, ctx) =>
    Promise.all([
      ctx.wait('a/b', { ms: 50 }),
      ctx.race('a', { fast: () => delay(), slow: (branch) => branch.wait('w', { ms: 60_000 }) }),
    ]).then(() => 'both');
  expect(await testRuntime().generate(defineProgram({ id: 'p', run }), null)).toBe('both');
});

describe('slips that would drop a safeguard', () => {
  const plain = agentWith(() => 'ok').agent;
  const structured = defineAgent({ ...plain, id: 'next', output: z.object({}) });

  it.each([
    [/"requireApproval"/, { tools: [tool('t', () => 1, { requireApproval: true })] }],
    [/"inputGuardrail"/, { inputGuardrail: [] }],
    [/guardrails of "agent" cannot check/, { handoffs: [structured], outputGuardrails: [{ name: 'g', check() {} }] }],
  ])('are refused in a definition: %s', (message, changes) => {
    expect(() => createRuntime({ agents: [defineAgent({ ...plain, ...changes })] })).toThrow(message);
  });

  it('are refused in options and decisions', async () => {
    expect(() => createRuntime({ stroe: memoryStore() } as never)).toThrow(/no runtime option "stroe"/);
    expect(() => createRuntime({ store: memoryStore } as never)).toThrow(/must be a store/);
    const runtime = testRuntime();
    const first = await runtime.run(asker().agent, 'go', { runId: 'r', subject: { user: 'a' } });
    const attempts = [
      runtime.resume('r', [{ ...approveAll(first)[0], arguments: {} }]).result,
      runtime.resume('r', approveAll(first), { policy: {} } as never).result,
      runtime.run(plain, 'go', { runId: 'r', subject: { user: 'b' } }),
      runtime.run(plain, 'go', { signal: new AbortController() } as never),
      runtime.runs.send('r', 'steer', 42),
    ];
    const errors = await Promise.all(attempts.map(rejectionOf));
    expect(errors.map(({ code }) => code)).toEqual(['invalid_decision', ...Array(4).fill('invalid_input')]);
    expect(errors[2].items).toBeUndefined();
  });
});

it('a caller who changes an interruption does not change what runs', async () => {
  const execute = vi.fn();
  const runtime = testRuntime();
  const first = await runtime.run(
    agentWith(callsThenDone({ name: 'pay', input: { id: 17 } }), { tools: [guarded(execute)] }).agent,
    'go',
  );
  first.interruptions[0].input.id = '***';
  first.items[0].content[0].text = '***';
  const { items } = await runtime.resume(first.runId, approveAll(first)).result;
  expect([execute.mock.calls[0][0], textOf(items)]).toEqual([{ id: 17 }, 'goDone.']);
});

it('an edit reaches the session even if the turn never ends', async () => {
  const runtime = testRuntime();
  const first = await runtime.run(agentWith(callsThenDone('pay', 'pay'), { tools: [guarded()] }).agent, 'go', session);
  await runtime.resume(first.runId, [{ ...approveAll(first)[0], input: { id: 71 } }]).result;
  await runtime.runs.cancel(first.runId);
  expect(resultsOf(await runtime.sessions.read('s'))[0].content[0].text).toContain('71');
});

it("a program's tool is checked for slips, and needs no JSON Schema", async () => {
  const calling = (rest) =>
    defineProgram({
      id: 'p',
      run: (_input, ctx) =>
        ctx.callTool(
          't',
          tool('t', () => 1, rest),
          {},
        ),
    });
  expect((await rejectionOf(testRuntime().run(calling({ needsApproval: true }), null))).code).toBe(
    'invalid_definition',
  );
  const dated = { requiresApproval: true, input: z.object({ on: z.date().optional() }) };
  expect((await testRuntime().run(calling(dated), null)).status).toBe('interrupted');
});
