import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { textMessage, textOf } from '@actoviq/core';
import {
  asTool,
  chainFilters,
  graph,
  lastTurns,
  spawn,
  userMessagesOnly,
  withoutReasoning,
  withoutTools,
} from '@actoviq/orchestration';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import {
  agent,
  decideAll,
  lastText,
  never,
  read,
  rejectionOf,
  relay,
  resultsOf,
  testRuntime,
  tool,
  workflow,
} from './support.ts';

function approveAcrossRestart(carrier, depth) {
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-team-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const live = (approve?) => {
    const args = [
      join(import.meta.dirname, 'fixtures/team-process.ts'),
      JSON.stringify({ folder, depth, carrier, approve }),
    ];
    const { stdout, stderr, signal } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect([signal, stderr]).toEqual(['SIGKILL', '']);
    return JSON.parse(stdout);
  };
  const first = live();
  const second = live(first.interruptions[0].id);
  const log = readFileSync(join(folder, 'log'), 'utf8').trim().split('\n');
  return { first, second, refunds: log.filter((line) => line === 'refunded').length, lines: log.length };
}

describe('asTool', () => {
  it.each([1, 4])('S9: an approval %i level(s) down works across a restart, on SQLite', (depth) => {
    const { first, second, refunds, lines } = approveAcrossRestart('sqlite', depth);
    expect(first).toMatchObject({ runId: 'run', interruptions: [{ agentId: 'inner', name: 'refund' }] });
    expect(second.output).toContain(`level-${depth - 1}(inner(paid))`);
    // Each agent asks its model twice, and no more.
    expect([refunds, lines]).toEqual([1, 2 * (depth + 1) + 1]);
  });

  it('F32: an approval two levels down survives serialised state and a new process', () => {
    const { first, second, refunds, lines } = approveAcrossRestart('snapshot', 2);
    expect(first).toMatchObject({ runId: 'run', interruptions: [{ agentId: 'inner', name: 'refund' }] });
    expect([second.output, refunds, lines]).toEqual(['level-0(level-1(inner(paid)))', 1, 7]);
  });

  it("F36: the run's limits bind a worker, and its parent's short tool list does not", async () => {
    const edit = vi.fn(() => 'edited');
    const worker = agent('worker', relay('edit'), { tools: [tool('edit', edit)] });
    const lead = agent('lead', relay('worker'), { tools: [asTool(worker, { policy: { allowedTools: ['edit'] } })] });
    expect(await testRuntime().generate(lead, 'Go', { policy: { allowedTools: ['worker', 'read'] } })).toMatch(
      /^ok: denied/,
    );
    expect(edit).not.toHaveBeenCalled();
    expect(await testRuntime().generate(lead, 'Go')).toBe('ok: ok: edited');
  });

  it("F36: the run's limits bind every descendant, of any kind", async () => {
    const edit = vi.fn(() => 'edited');
    const worker = agent('worker', relay('edit'), { tools: [tool('edit', edit)] });
    const lead = agent('lead', relay('worker'), { tools: [asTool(worker)] });
    const team = graph({ id: 'team' })
      .agent('lead', lead)
      .build(({ results }) => results.lead);
    const root = workflow(async (_input, { ctx }) => (await spawn(ctx, 'team', team, 'Go')).wait('wait'));
    expect(await testRuntime().generate(root, null, { policy: { allowedTools: ['worker'] } })).toMatch(/^ok: denied/);
    expect(edit).not.toHaveBeenCalled();
    expect(await testRuntime().generate(root, null)).toBe('ok: ok: edited');
  });

  it("streams the child's events through the parent", async () => {
    const handle = testRuntime().stream(
      agent('lead', relay('worker'), { tools: [asTool(agent('worker', 'Found'))] }),
      'Go',
    );
    const deltas = (await Array.fromAsync(handle)).filter(
      ({ type, parentRunId }) => type === 'text.delta' && parentRunId === handle.runId,
    );
    expect(deltas).toMatchObject([{ data: { text: 'Found' } }]);
  });

  it('ends a three-level tree when its root is cancelled', async () => {
    const hang = vi.fn(never);
    const inner = agent('inner', relay('hang'), { tools: [tool('hang', hang, read)] });
    const middle = agent('middle', relay('inner'), { tools: [asTool(inner)] });
    const runtime = testRuntime({ limits: { maxDepth: 2 } });
    const handle = runtime.stream(agent('root', relay('middle'), { tools: [asTool(middle)] }), 'Go');
    await vi.waitFor(() => expect(hang).toHaveBeenCalled());
    await handle.cancel();
    expect((await rejectionOf(handle.result)).code).toBe('cancelled');
    expect((await runtime.runs.list()).map(({ status }) => status)).toEqual(Array(3).fill('cancelled'));
    expect(hang.mock.calls[0][1].signal.aborted).toBe(true);
  });

  it('takes a schema, a prompt and an approval of its own', async () => {
    const echo = agent('1 echo', lastText);
    const input = z.object({ city: z.string() });
    const ask = (options, name = 'agent_1_echo') =>
      agent('lead', relay(name, { city: 'Oslo' }), { tools: [asTool(echo, options)] });
    const runtime = testRuntime();
    expect(await runtime.generate(ask({ input }), 'Go')).toBe('ok: {"city":"Oslo"}');
    expect(await runtime.generate(ask({}), 'Go')).toMatch(/^error: .*task: must be a string/);
    const first = await runtime.run(
      ask({ input, name: 'go', prompt: ({ city }) => `To ${city}`, requiresApproval: true }, 'go'),
      'Go',
    );
    expect((await runtime.resume(first.runId, decideAll(first)).result).output).toBe('ok: To Oslo');
  });

  it('offers a workflow under its own schema, which is applied once', async () => {
    const doubling = workflow(({ n }) => n, { input: z.object({ n: z.number().transform((n) => n * 2) }) });
    const call = (n) =>
      testRuntime().generate(agent('lead', relay('workflow', { n }), { tools: [asTool(doubling)] }), 'Go');
    expect([await call(2), await call('x')]).toEqual(['ok: 4', expect.stringMatching(/^error/)]);
    expect(() => asTool(workflow(() => {}))).toThrow('needs an input schema');
    expect(() => asTool(undefined)).toThrow('needs an agent or a workflow');
  });
});

describe('a handoff', () => {
  it('gives the conversation away, where a sub-agent leaves it with the manager', async () => {
    const expert = agent('expert', ({ items }) => `saw ${textOf(items)}`);
    const runtime = testRuntime();
    const managed = await runtime.run(agent('lead', relay('expert'), { tools: [asTool(expert)] }), 'Secret', {
      sessionId: 'a',
    });
    const handed = await runtime.run(agent('lead', relay('transfer_to_expert', {}), { handoffs: [expert] }), 'Secret', {
      sessionId: 'b',
    });
    expect([managed.output, handed.output]).toEqual(['ok: saw Go', 'saw Secret']);
    expect([textOf(managed.items), textOf(handed.items)]).toEqual(['Secretok: saw Go', 'Secretsaw Secret']);
    expect(
      [
        await runtime.runs.list({ parentRunId: managed.runId }),
        await runtime.runs.list({ parentRunId: handed.runId }),
      ].map(({ length }) => length),
    ).toEqual([1, 0]);
  });

  it('filters what the next agent sees, and the run keeps everything', async () => {
    const expert = agent('expert', ({ items }) => items.map(({ type }) => type).join());
    const script = [{ reasoning: 'Hm', calls: [{ name: 'look' }] }, { calls: [{ name: 'transfer_to_expert' }] }];
    const lead = agent('lead', script, {
      tools: [tool('look', () => 1)],
      handoffs: [{ agent: expert, filter: withoutTools }],
    });
    const result = await testRuntime().run(lead, 'Go');
    expect([result.output, resultsOf(result).length]).toEqual(['message', 2]);
  });

  const items = [
    textMessage('system', 's'),
    textMessage('user', '1'),
    { type: 'reasoning', text: 'r' },
    textMessage('assistant', 'a'),
    textMessage('user', '2'),
    { type: 'provider' },
  ];

  it.each([
    ['userMessagesOnly', userMessagesOnly, [1, 4]],
    ['lastTurns(1)', lastTurns(1), [0, 4, 5]],
    ['lastTurns(9)', lastTurns(9), [0, 1, 2, 3, 4, 5]],
    ['a chain', chainFilters(withoutReasoning, withoutTools), [0, 1, 3, 4]],
  ])('can use %s', (_name, filter, kept) => {
    expect(filter(items).map((item) => items.indexOf(item))).toEqual(kept);
  });
});
