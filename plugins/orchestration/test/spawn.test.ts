import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isFinished, textOf } from '@actoviq/core';
import { backgroundAgents, spawn, spawned } from '@actoviq/orchestration';
import { sqlite } from '@actoviq/store-sqlite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { agent, fail, gate, lastText, never, read, relay, resultsOf, testRuntime, tool, workflow } from './support.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });
const untilQuiet = (runtime) =>
  eventually(async () => expect((await runtime.runs.list()).filter(({ status }) => !isFinished(status))).toEqual([]));

describe('spawn', () => {
  const listener = workflow((_input, flow) => flow.event('go'), { id: 'listener' });

  it('gives a child that goes on when a wait is given up, and can be messaged, awaited and read', async () => {
    const parent = workflow(async (_input, { ctx }) => {
      const child = await spawn(ctx, 'spawn', listener, null);
      const early = await child.wait('early', { timeoutMs: 50 }).catch(({ code }) => code);
      await child.send('send', 'go', new Uint8Array([1]));
      return [early, await child.wait('wait'), await child.wait('again'), await child.read('read')];
    });
    const output = new Uint8Array([1]);
    expect(await testRuntime().generate(parent, null)).toEqual([
      'wait_timeout',
      output,
      output,
      { status: 'completed', output },
    ]);
  });

  it('lets a later run read, await and cancel it, and the host follow it', async () => {
    const runtime = testRuntime();
    const runId = await runtime.generate(
      workflow(async (_input, { ctx }) => (await spawn(ctx, 'spawn', listener, null)).runId),
      null,
    );
    await eventually(async () => expect((await runtime.runs.get(runId)).status).toBe('waiting'));
    const later = workflow(async (_input, { ctx }) => {
      const child = spawned(ctx, runId);
      const codeOf = (key, options?) => child.wait(key, options).catch(({ code }) => code);
      return [
        (await child.read('read')).status,
        await codeOf('early', { timeoutMs: 5 }),
        await child.cancel('cancel').then(() => codeOf('late')),
      ];
    });
    expect(await runtime.generate(later, null)).toEqual(['interrupted', 'wait_timeout', 'cancelled']);
    expect((await Array.fromAsync(runtime.runs.follow(runId))).at(-1).type).toBe('run.cancelled');
  });
});

describe('background agents', () => {
  const spawnCall = { name: 'spawn_agent', input: { agent: 'worker', task: 'Dig' } };
  const idOf = (request) => resultsOf(request).find(({ name }) => name === 'spawn_agent').output.id;
  const call =
    (name, input = {}) =>
    (request) => ({ calls: [{ name, input: { id: idOf(request), ...input } }] });
  const notices = (items) => items.filter((item) => item.role === 'user' && textOf([item]).startsWith('[Notice'));

  function team(script, work, { tools = [], workerTools, registered = true, store, ...options } = {}) {
    const background = backgroundAgents({ agents: [agent('worker', work, { tools: workerTools })], ...options });
    const lead = agent('lead', script, { tools: [...background.tools, ...tools] });
    const runtime = testRuntime({ store, agents: registered ? [lead] : [] });
    const chat = (text, more?) => runtime.run(lead, text, { sessionId: 'chat', ...more });
    const session = async () => (await untilQuiet(runtime), runtime.sessions.read('chat'));
    return { runtime, lead, chat, session };
  }

  it.each(['memory', 'SQLite'])('tell a busy parent once, at its next step (%s)', async (kind) => {
    const folder = mkdtempSync(join(tmpdir(), 'actoviq-spawn-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const store = kind === 'SQLite' ? sqlite({ path: join(folder, 'runs.db') }) : undefined;
    const { chat, session, runtime } = team(
      [{ calls: [spawnCall] }, call('await_agent', { seconds: 60 }), lastText],
      'Gold',
      { store },
    );
    const result = await chat('Go');
    expect(resultsOf(result).at(-1).output).toEqual({ status: 'completed', output: 'Gold' });
    expect(notices(await session())).toHaveLength(1);
    expect(result.output).toMatch(/"worker" .* has completed. It reported: "Gold"$/);
    expect(await runtime.runs.list({ sessionId: 'chat' })).toHaveLength(1);
  });

  it("start one run in an idle parent's session, in its scope, however many end together", async () => {
    const [work, answer] = [gate(), gate()];
    const script = (request) =>
      request.items.length === 1
        ? { calls: [spawnCall, spawnCall, spawnCall] }
        : notices(request.items).length
          ? answer.opened
          : 'Started';
    const { chat, session, runtime } = team(script, () => work.opened.then(() => ({ failure: new Error('Caved in') })));
    const scope = { subject: { user: 'u' }, policy: { allowedTools: ['spawn_agent'] } };
    expect((await chat('Go', scope)).output).toBe('Started');
    work.open();
    await eventually(async () =>
      expect(await runtime.runs.list({ programId: 'background:worker', status: 'failed' })).toHaveLength(3),
    );
    answer.open('Pity');
    expect(notices(await session()).map((item) => textOf([item]))).toEqual(
      Array(3).fill(expect.stringMatching(/has failed.*Caved in/)),
    );
    const [woken, ...earlier] = await runtime.runs.list({ sessionId: 'chat' });
    expect([(await runtime.runs.journal(woken.runId))[0].data.info, earlier.length]).toMatchObject([scope, 1]);
  });

  it('stop waking after the cap and leave a note, until the user speaks again', async () => {
    const script = (request) => (request.items.at(-1).type === 'message' ? { calls: [spawnCall] } : 'Started');
    const idle = () =>
      eventually(async () =>
        expect((await runtime.runs.list({ programId: 'lead' })).every(({ status }) => isFinished(status))).toBe(true),
      );
    const { chat, session, runtime } = team(script, () => idle().then(() => 'Gold'), { maxWakes: 2 });
    for (const round of [1, 2]) {
      await chat('Go');
      await eventually(async () =>
        expect(await runtime.runs.list({ programId: 'background-note' })).toHaveLength(round),
      );
      expect(textOf((await session()).slice(-1))).toMatch(/has completed. Its report can be had with read_agent.$/);
      expect(await runtime.runs.list({ programId: 'lead' })).toHaveLength(3 * round);
    }
  });

  it('leave a note for a parent that the runtime cannot start, whose next run reads the whole report', async () => {
    const { open, opened } = gate();
    const script = [{ calls: [spawnCall] }, 'Started', call('await_agent', { seconds: 1 }), 'Read'];
    const { chat, session } = team(script, () => opened, { registered: false });
    await chat('Go');
    open('x'.repeat(3000));
    expect(notices(await session())).toHaveLength(1);
    expect(resultsOf(await chat('Well?'))[0].output.output).toHaveLength(3000);
  });

  it('can be watched and messaged, and go on when a wait is given up', async () => {
    const [began, go] = [gate(), gate()];
    const work = [{ text: 'Digging', calls: [{ name: 'dig' }] }, (request) => `heard ${lastText(request)}`];
    const script = [
      { calls: [spawnCall] },
      (request) => began.opened.then(() => call('await_agent', { seconds: 0.05 })(request)),
      call('message_agent', { message: 'Deeper' }),
      (request) => (go.open(), call('await_agent', { seconds: 60 })(request)),
      () => 'Done',
    ];
    const { runtime, lead } = team(script, work, { workerTools: [tool('dig', () => (began.open(), go.opened), read)] });
    expect(
      resultsOf(await runtime.run(lead, 'Go'))
        .slice(1)
        .map(({ output }) => output),
    ).toEqual([{ status: 'running', lastSaid: 'Digging' }, 'Sent.', { status: 'completed', output: 'heard Deeper' }]);
  });

  it('can be cancelled, and then send no notice', async () => {
    const { chat, session } = team([{ calls: [spawnCall] }, call('cancel_agent'), 'Done'], never);
    expect(resultsOf(await chat('Go')).at(-1).output).toMatchObject({ status: 'cancelled' });
    expect(notices(await session())).toEqual([]);
  });

  it('keep their approvals to themselves, and are out of reach of other conversations', async () => {
    let id;
    const script = (request) =>
      lastText(request) === 'Go'
        ? { calls: [spawnCall] }
        : request.items.at(-1).role
          ? { calls: [{ name: lastText(request), input: { id, seconds: -1 } }] }
          : 'Ok';
    const { chat, runtime } = team(script, relay('blast'), {
      workerTools: [tool('blast', fail, { requiresApproval: true })],
    });
    id = idOf(await chat('Go'));
    await eventually(async () => expect((await runtime.runs.get(id)).interruptions).toMatchObject([{ name: 'blast' }]));
    const outputOf = async (name, options?) => resultsOf(await chat(name, options))[0].output;
    expect(await outputOf('cancel_agent', { sessionId: 'other' })).toMatch(/has no background agent/);
    expect(await outputOf('read_agent')).toEqual({ status: 'waiting for a person' });
    expect(await outputOf('await_agent')).toMatch(/seconds: must be a number from 0/);
    id = 'made-up';
    expect(await outputOf('read_agent')).toMatch(/has no background agent/);
  });

  it('queue past limits.maxFanout', async () => {
    let [running, peak, ended] = [0, 0, 0];
    const work = async () => {
      peak = Math.max(peak, ++running);
      await new Promise((resolve) => setTimeout(resolve, 30));
      running--;
      return `${++ended}`;
    };
    const { runtime, lead } = team(
      (request) => (request.items.length === 1 ? { calls: Array(3).fill(spawnCall) } : 'Ok'),
      work,
    );
    await runtime.run(lead, 'Go', { limits: { maxFanout: 1 } });
    await untilQuiet(runtime);
    expect([peak, ended]).toEqual([1, 3]);
  });

  it('refuse options that make no sense', () => {
    expect(() => backgroundAgents({ agents: [] })).toThrow('at least one agent');
    expect(() => backgroundAgents({ agents: [agent('a', '')], maxWakes: -1 })).toThrow('maxWakes');
  });
});
