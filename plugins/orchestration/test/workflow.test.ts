import { memoryStore } from '@actoviq/core/runtime';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import {
  agent,
  decideAll,
  fail,
  gate,
  lastText,
  never,
  quickly,
  read,
  rejectionOf,
  relay,
  testRuntime,
  tool,
  workflow,
} from './support.ts';

const run = (body, input = null, options = {}) => testRuntime().generate(workflow(body, options), input);

describe('a workflow', () => {
  it('runs steps, tools, agents and workflows, and repeats none after an interruption', async () => {
    const ran = vi.fn((value) => value);
    const echo = agent('echo', (request) => ran(`echo ${lastText(request)}`));
    const inner = workflow((n, flow) => flow.step('double', () => ran(n * 2)), { id: 'inner' });
    const outer = workflow(async (n, flow) =>
      [
        await flow.step('add', () => ran(n + 1)),
        await flow.tool(
          'tool',
          tool('negate', (input) => ran(-input.n)),
          { n },
        ),
        await flow.run('agent', echo, 'hi'),
        await flow.scope('nested').run('workflow', inner, n),
        await flow.sleep('nap', 5),
        await flow.sleep('until', new Date(0)),
        (await flow.approve('ship', { input: { n }, reason: 'Why not' })).by,
      ].filter(Boolean),
    );
    const store = memoryStore();
    const first = await testRuntime({ store }).run(outer, 2);
    expect(first.interruptions).toMatchObject([{ kind: 'approval', name: 'ship', input: { n: 2 }, reason: 'Why not' }]);
    const decisions = decideAll(first, { decision: 'approve', by: 'ops' });
    const { output } = await testRuntime({ store, agents: [outer] }).resume(first.runId, decisions).result;
    expect([output, ran.mock.calls.length]).toEqual([[3, -2, 'echo hi', 4, 'ops'], 4]);
  });

  it('checks its input and its output', async () => {
    const schemas = { input: z.object({ n: z.number().default(1) }), output: z.number().max(1) };
    expect(await run(({ n }) => n, {}, schemas)).toBe(1);
    expect((await rejectionOf(run(({ n }) => n, { n: 'x' }, schemas))).message).toMatch(/input of "workflow".*n:/);
    expect((await rejectionOf(run(({ n }) => n, { n: 2 }, schemas))).code).toBe('invalid_output');
    expect(() => workflow(undefined)).toThrow(/needs an id and a run function/);
  });

  it('waits for an event', async () => {
    const runtime = testRuntime();
    const waiting = workflow(async (_input, flow) => [
      await flow.event('paid', { schema: z.number() }),
      await flow.event('again', { name: 'paid' }),
    ]);
    const { runId } = await runtime.run(waiting, null);
    for (const value of [7, 'more']) await runtime.runs.send(runId, 'paid', value);
    expect((await runtime.resume(runId).result).output).toEqual([7, 'more']);
  });

  it('asks again after an answer that does not fit, and fails on a refusal', async () => {
    const runtime = testRuntime();
    const asking = workflow(async (_input, flow) => [
      await flow.ask('size', 'How many?', { schema: z.number() }),
      await flow.ask('name', 'Who?').catch(({ code, message }) => [code, message]),
    ]);
    let result = await runtime.run(asking, null);
    const next = async (decision) => (result = await runtime.resume(result.runId, decideAll(result, decision)).result);
    await next({ decision: 'answer', value: 'many' });
    expect(result.interruptions).toMatchObject([{ input: 'How many?', reason: expect.stringContaining('invalid') }]);
    await next({ decision: 'answer', value: 3 });
    await next({ decision: 'reject', reason: 'Private' });
    expect(result.output).toEqual([3, ['rejected', 'A person rejected "name": Private']]);
  });

  it.each([
    ['a step', (flow, again) => flow.step('key', () => 1).then(() => flow.step('key', again)), '"key"'],
    ['a compensation', (flow, again) => [1, 2].map(() => flow.compensate('key', () => {})).map(again), '"key/'],
    [
      'a step of a branch that collects',
      (flow, again) =>
        flow.map('all', [1], (_n, one) => one.step('key', () => 1).then(() => one.step('key', again)), {
          onFailure: 'collect',
        }),
      '"all/0/key"',
    ],
  ])('refuses a repeated key of %s before it runs, naming the place', async (_what, body, place) => {
    const again = vi.fn();
    const { code, message } = await rejectionOf(run((_input, flow) => body(flow, again)));
    expect([code, message, again.mock.calls]).toEqual(['duplicate_key', expect.stringContaining(place), []]);
  });

  it.each([
    ['kind of step', (flow) => flow.sleep('key', 1)],
    ['agent', (flow) => flow.run('key', agent('other', 'Hi'), 'Go')],
  ])('fails clearly when a replay meets another %s, and can still be resumed', async (_what, changed) => {
    const runtime = testRuntime();
    const before = workflow((_input, flow) => flow.run('key', agent('one', 'Hi'), 'Go').then(() => flow.approve('ok')));
    const first = await runtime.run(before, null);
    const after = workflow((_input, flow) => changed(flow));
    const error = await rejectionOf(runtime.resume(first.runId, decideAll(first), { agent: after }).result);
    expect([error.code, error.message]).toEqual(['replay_mismatch', expect.stringContaining('"key"')]);
    expect((await runtime.resume(first.runId, [], { agent: before }).result).status).toBe('completed');
  });
});

describe('groups', () => {
  it('give results by name or in order, and keep to their concurrency', async () => {
    let [running, peak] = [0, 0];
    const work = async (n) => {
      peak = Math.max(peak, ++running);
      await new Promise((resolve) => setTimeout(resolve, 6 - n));
      running--;
      return n * n;
    };
    const output = await run((_input, flow) =>
      flow.parallel('both', {
        squares: (branch) =>
          branch.map('each', [1, 2, 3, 4, 5], (n, one) => one.step('work', () => work(n)), { concurrency: 2 }),
        none: (branch) => branch.map('each', [], fail),
      }),
    );
    expect([output, peak]).toEqual([{ squares: [1, 4, 9, 16, 25], none: [] }, 2]);
  });

  it('let an item go down a pipeline while another is still in its first stage', async () => {
    const { open, opened } = gate();
    const stages = [
      (n, flow) => flow.step('work', () => (n === 1 ? opened.then(() => 10) : 20)),
      (n, flow, index) => flow.step('work', () => (open(), n + index)),
    ];
    expect(await run((_input, flow) => flow.pipeline('line', [1, 2], stages))).toEqual([10, 21]);
  });

  it('collect failures as values', async () => {
    const branches = { bad: (flow) => flow.step('work', () => fail()), thrown: () => fail('Bug'), good: () => 1 };
    expect(await run((_input, flow) => flow.parallel('all', branches, { onFailure: 'collect' }))).toEqual({
      bad: { status: 'failed', error: { code: 'operation_failed', message: 'Broken' } },
      thrown: { status: 'failed', error: { code: 'program_failed', message: 'Bug' } },
      good: { status: 'completed', output: 1 },
    });
  });

  it('fail fast: waits, reads and children end, and a write in flight finishes and is compensated', async () => {
    const [began, log] = [gate(), []];
    const write = async (name) => (
      began.open(),
      await vi.waitFor(() => expect(log).toContain('aborted')),
      log.push(name)
    );
    const failing = workflow((_input, flow) =>
      flow.parallel('all', {
        person: (branch) => branch.parallel('inner', { ask: (inner) => inner.approve('ok') }),
        unapproved: (branch) =>
          branch.tool(
            't',
            tool('risky', () => log.push('risky'), { requiresApproval: true }),
            {},
          ),
        child: (branch) => branch.run('child', agent('slow', never), 'Go'),
        reading: (branch) =>
          branch.step(
            'read',
            ({ signal }) => (signal.addEventListener('abort', () => log.push('aborted')), never()),
            read,
          ),
        calling: (branch) =>
          branch.tool(
            't',
            tool('send', () => write('sent')),
            {},
          ),
        async writing(branch) {
          await branch.step('charge', () => write('charged'));
          branch.compensate('charge', () => log.push('refunded'));
          await branch.step('ship', () => log.push('shipped'));
        },
        broken: (branch) => branch.step('break', () => began.opened.then(() => fail())),
      }),
    );
    const runtime = testRuntime();
    const { message, unknownEffects } = await rejectionOf(runtime.run(failing, null));
    expect([message, unknownEffects, log.toSorted((a, b) => a.localeCompare(b))]).toEqual([
      'Broken',
      [],
      ['aborted', 'charged', 'refunded', 'sent'],
    ]);
    expect(await runtime.runs.list({ programId: 'slow' })).toMatchObject([{ status: 'cancelled' }]);
  });

  it('fail fast after a restart: a write that still awaits approval is withdrawn', async () => {
    const send = vi.fn();
    const racing = workflow((_input, flow) =>
      flow.parallel('both', {
        send: (one) => one.tool('send', tool('send', send, { requiresApproval: true }), {}),
        stop: (one) => one.event('stop').then(() => fail()),
      }),
    );
    const store = memoryStore();
    const { runId } = await testRuntime({ store }).run(racing, null);
    const runtime = testRuntime({ store, agents: [racing] });
    await runtime.runs.send(runId, 'stop', null);
    await expect(runtime.resume(runId).result).rejects.toMatchObject({ message: 'Broken', unknownEffects: [] });
    expect(send).not.toHaveBeenCalled();
  });

  it.each([
    [{ onFailure: 'ignore' }, /fail-fast, collect or retry-safe/],
    [{ concurrency: 0 }, /concurrency must be a whole number/],
  ])('refuse %o', async (options, message) => {
    await expect(run((_input, flow) => flow.map('all', [1], () => 1, options))).rejects.toThrow(message);
  });
});

describe('retry-safe', () => {
  const flaky = (first) => {
    const attempts = vi.fn(async (_input, flow) =>
      attempts.mock.calls.length > 1 ? 'done' : first(flow).then(() => fail()),
    );
    return [attempts, workflow(attempts, { id: 'flaky' })];
  };
  const nested = (body) => (flow) =>
    flow.run(
      'inner',
      workflow((_input, inner) => body(inner), { id: 'inner' }),
      null,
    );

  it.each([
    ['has only read', (flow) => flow.step('look', () => 1, read)],
    [
      'had a side effect plainly fail',
      (flow) =>
        flow.tool(
          'send',
          tool('send', () => fail()),
          {},
        ),
    ],
    ['has a child that only read', nested((flow) => flow.step('look', () => 1, read))],
  ])('starts a child again that %s', async (_what, first) => {
    const [, child] = flaky(first);
    expect(await run((_input, flow) => flow.run('child', child, null, { retry: quickly }))).toBe('done');
  });

  it.each([
    ['made a side effect', (flow) => flow.step('send', () => 1)],
    ['made an idempotent write', (flow) => flow.step('put', () => 1, { effect: 'idempotent-write' })],
    ['may have made a side effect', (flow) => flow.step('send', () => fail('socket hang up'))],
    [
      'made one whose output was invalid',
      (flow) =>
        flow.tool(
          'send',
          tool('send', () => 1, { output: z.string() }),
          {},
        ),
    ],
    ['has a child that made one', nested((flow) => flow.step('send', () => 1))],
  ])('does not when it %s', async (_what, first) => {
    const [attempts, child] = flaky(first);
    const { message } = await rejectionOf(run((_input, flow) => flow.run('child', child, null, { retry: quickly })));
    expect([message, attempts.mock.calls.length]).toEqual([expect.stringContaining('could repeat a write'), 1]);
  });

  it('is the policy of every child in a group that asks for it', async () => {
    const shaky = agent('shaky', [{ failure: new Error('Down') }, 'Up']);
    const body = (_input, flow) =>
      flow.map('all', [shaky], (one, branch) => branch.run('child', one, 'Go'), { onFailure: 'retry-safe' });
    expect(await run(body)).toEqual(['Up']);
  });

  it('does not argue with a guardrail', async () => {
    const check = vi.fn(() => ({ block: 'No' }));
    const guarded = agent('guarded', relay('none'), { inputGuardrails: [{ name: 'guard', check }] });
    await rejectionOf(run((_input, flow) => flow.run('child', guarded, 'Go', { retry: quickly })));
    expect(check).toHaveBeenCalledOnce();
  });
});

describe('compensation', () => {
  it('runs in reverse order after a restart, goes on past a failure, and names it', async () => {
    const undone = [];
    const trip = workflow(async (_input, flow) => {
      await flow.parallel('early', { flight: (branch) => branch.compensate('flight', () => undone.push('flight')) });
      flow.compensate('hotel', () => fail('Closed'));
      flow.compensate('car', () => undone.push('car'));
      await flow.approve('pay');
    });
    const store = memoryStore();
    const first = await testRuntime({ store }).run(trip, null);
    const resumed = testRuntime({ store, agents: [trip] }).resume(
      first.runId,
      decideAll(first, { decision: 'reject' }),
    );
    const { code, message } = await rejectionOf(resumed.result);
    expect([code, undone]).toEqual(['compensation_failed', ['car', 'flight']]);
    expect(message).toMatch(/rejected "pay".*"hotel" \(Closed\)/);
  });

  it('does not run when the workflow completes', async () => {
    const undo = vi.fn();
    await run((_input, flow) => flow.compensate('key', undo));
    expect(undo).not.toHaveBeenCalled();
  });
});

describe('a schedule', () => {
  it('takes tasks as it goes, and blocks the dependants of one that failed', async () => {
    const task = (id, after, status) => ({ id, after, run: (flow) => flow.step('work', () => status) });
    const plan = (flow, schedule) => {
      for (const added of [task('next', ['first']), task('bad', [], 'failed'), task('stuck', ['bad'])])
        schedule.add(added);
      return flow.sleep('nap', 20).then(() => schedule.add(task('late', ['stuck'])));
    };
    const output = await run(async (_input, flow) => {
      const schedule = await flow.schedule([task('first'), { id: 'plan', after: ['first'], run: plan }]);
      return ['next', 'bad', 'stuck', 'late'].map((id) => schedule.statusOf(id));
    });
    expect(output).toEqual(['completed', 'failed', 'blocked', 'blocked']);
  });

  it.each([
    [[{ id: 'a' }, { id: 'a' }], /Two tasks have the id "a"/],
    [[{ id: 'a', after: ['b'] }], /"a" comes after "b"/],
  ])('refuses %j', async (tasks, message) => {
    await expect(run((_input, flow) => flow.schedule(tasks))).rejects.toThrow(message);
  });
});
