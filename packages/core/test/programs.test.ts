import { defineProgram, embed } from '@actoviq/core';
import { describe, expect, it, vi } from 'vitest';
import {
  agentWith,
  approveAll,
  callsThenDone,
  collect,
  delay,
  durableStore,
  never,
  rejectionOf,
  resultsOf,
  testRuntime,
  tool,
} from './support.ts';

const program = (run: (input, ctx) => unknown, id = 'program') => defineProgram({ id, run });
const answer = ({ interruptions }, value) =>
  interruptions.map(({ id }) => ({ id, decision: 'answer' as const, value }));
const ask = (ctx, key = 'ask') => ctx.wait(key, { decision: 'question' }).then(({ value }) => value);
const read = { effect: 'read' };

describe('replay', () => {
  it('hands over recorded outcomes in journal order, and runs nothing twice', async () => {
    const ran = vi.fn();
    const racing = program(async (_input, ctx) => {
      const order: string[] = [];
      const branch = async (name, ms) => {
        for (const step of [1, 2]) {
          await ctx.operation(`${name}${step}`, () => (ran(), delay(ms)));
          order.push(`${name}${step}`);
        }
      };
      await Promise.all([branch('slow', 60), branch('fast', 1)]);
      const facts = [await ctx.now('now'), await ctx.random('random'), order.join()];
      ctx.emit('facts', 'facts', facts);
      await ask(ctx);
      return facts;
    });
    const runtime = testRuntime();
    const first = await runtime.run(racing, null);
    const { output } = await runtime.resume(first.runId, answer(first, 1)).result;
    const emitted = (await runtime.runs.read(first.runId)).filter(({ type }) => type === 'custom');
    expect(emitted).toMatchObject([{ data: { value: output } }]);
    expect([output[2], ran.mock.calls.length]).toEqual(['fast1,fast2,slow1,slow2', 4]);
  });

  it('gives a failure, bytes and a changed copy the same way as the first time', async () => {
    const seen: unknown[] = [];
    const mutating = program(async (input, ctx) => {
      const value = await ctx.operation('get', () => ({ bytes: input, list: [1] }), read);
      const error = await ctx
        .operation('fail', () => Promise.reject(new RangeError('Too far')))
        .catch((thrown) => thrown);
      seen.push([structuredClone(value), error.code, error.message]);
      value.list.push(2);
      await ask(ctx);
    });
    const runtime = testRuntime();
    const first = await runtime.run(mutating, new Uint8Array([0, 255]));
    await runtime.resume(first.runId, answer(first, 1)).result;
    expect(seen).toEqual(
      Array(2).fill([{ bytes: new Uint8Array([0, 255]), list: [1] }, 'operation_failed', 'Too far']),
    );
  });

  it('refuses a key that is used twice', async () => {
    const twice = program((_input, ctx) => ctx.now('key').then(() => ctx.now('key')));
    expect((await rejectionOf(testRuntime().run(twice, null))).code).toBe('duplicate_key');
  });

  it('stops, without ending the run, when a key has become another kind of step', async () => {
    const before = program((_input, ctx) => ctx.now('key').then(() => ask(ctx)));
    const after = program((_input, ctx) => ctx.wait('key', { ms: 1 }));
    const runtime = testRuntime();
    const first = await runtime.run(before, null);
    expect((await rejectionOf(runtime.resume(first.runId, answer(first, 7), { agent: after }).result)).code).toBe(
      'replay_mismatch',
    );
    expect((await runtime.resume(first.runId, [], { agent: before }).result).output).toBe(7);
  });

  it('shows a poll only the messages that it saw the first time', async () => {
    const polling = program(async (_input, ctx) => [
      ctx.receive('a', 'note'),
      await ask(ctx),
      ctx.receive('b', 'note'),
    ]);
    const runtime = testRuntime();
    const first = await runtime.run(polling, null);
    await runtime.runs.send(first.runId, 'note', 'late');
    expect((await runtime.resume(first.runId, answer(first, 1)).result).output).toEqual([[], 1, ['late']]);
  });
});

describe('operations', () => {
  it('retry plain failures under one operationId, as far as the policy says', async () => {
    const attempts: unknown[] = [];
    const flaky = ({ attempt, operationId }) => (
      attempts.push([attempt, operationId]),
      Promise.reject(new Error(`No ${attempt}`))
    );
    const retry = { maxAttempts: 5, initialDelayMs: 1, when: ({ message }) => message !== 'No 3' };
    const error = await rejectionOf(
      testRuntime().run(
        program((_input, ctx) => ctx.operation('op', flaky, { retry })),
        null,
        { runId: 'r' },
      ),
    );
    expect([error.message, error.cause.message]).toEqual(['No 3', 'No 3']);
    expect(attempts).toEqual([1, 2, 3].map((attempt) => [attempt, 'r:op']));
  });

  it('never retry a side effect that may have happened, even from a composite around it', async () => {
    const send = vi.fn(never);
    const retry = { maxAttempts: 3, initialDelayMs: 1 };
    const nested = program((_input, ctx) =>
      ctx.operation('outer', (step) => step.ctx.operation('send', send, { retry, timeoutMs: 100 }), {
        effect: 'composite',
        retry,
      }),
    );
    expect((await rejectionOf(testRuntime().run(nested, null))).code).toBe('effect_unknown');
    expect(send).toHaveBeenCalledOnce();
  });

  it("do not count a composite's waiting toward its timeout", async () => {
    const patient = program((_input, ctx) =>
      ctx.operation('outer', (step) => step.ctx.wait('nap', { ms: 300 }).then(() => 'rested'), {
        effect: 'composite',
        timeoutMs: 200,
      }),
    );
    expect(await testRuntime().generate(patient, null)).toBe('rested');
  });

  it('call tools under approval, and reject unless they succeed', async () => {
    const double = tool('double', ({ n }) => n * 2, { requiresApproval: true });
    const calling = program((_input, ctx) =>
      Promise.all([1, 2].map((n) => ctx.callTool(`t${n}`, double, { n }).catch(({ code }) => code))),
    );
    const runtime = testRuntime();
    const first = await runtime.run(calling, null);
    const [yes, no] = approveAll(first);
    expect((await runtime.resume(first.runId, [yes, { ...no, decision: 'reject' }]).result).output).toEqual([
      2,
      'rejected',
    ]);
  });

  it.each([
    [{ limits: { runTimeoutMs: 20 } }, /runTimeoutMs/],
    [{ policy: { deadlineAt: 1 } }, /deadlineAt/],
  ])('end with the run at %o', async (options, message) => {
    const error = await rejectionOf(
      testRuntime().run(
        program((_input, ctx) => ctx.operation('op', never, read)),
        null,
        options,
      ),
    );
    expect([error.code, error.message]).toEqual(['run_timeout', expect.stringMatching(message)]);
  });

  it('let timers run, however tight the loop', async () => {
    const spinning = program(async (_input, ctx) => {
      for (let n = 0; ; n++) await ctx.now(`${n}`).catch(() => {});
    });
    expect((await rejectionOf(testRuntime().run(spinning, null, { signal: AbortSignal.timeout(10) }))).code).toBe(
      'cancelled',
    );
  });
});

describe('waits', () => {
  it('park without a lease or a slot, and do not count as working time', async () => {
    const runtime = testRuntime({ maxConcurrentRuns: 1 });
    const entered = vi.fn((_input, ctx) => ctx.wait('nap', { ms: 400 }));
    const sleeper = runtime.run(program(entered), null, { runId: 'r', limits: { runTimeoutMs: 300 } });
    await vi.waitFor(async () => expect((await runtime.runs.get('r')).status).toBe('waiting'), { interval: 2 });
    expect(
      await runtime.generate(
        program(() => 'meanwhile'),
        null,
      ),
    ).toBe('meanwhile');
    expect([(await sleeper).status, entered.mock.calls.length]).toEqual(['completed', 1]);
  });

  it('take messages in order and once, whenever they come', async () => {
    const listening = program(async (_input, ctx) => [
      await ctx.wait('a', { message: 'go' }),
      await ctx.wait('b', { message: 'go' }),
    ]);
    const runtime = testRuntime();
    const { runId, interruptions } = await runtime.run(listening, null);
    expect(interruptions).toMatchObject([{ kind: 'message', name: 'go' }]);
    for (const id of ['1', '1', '2', '3']) await runtime.runs.send(runId, 'go', id, { id });
    await runtime.runs.comment(runId, 'Seen', { by: 'ops' });
    expect((await runtime.resume(runId).result).output).toEqual(['1', '2']);
    expect(runtime.diagnostics).toMatchObject([{ code: 'message_unread' }]);
    expect(await runtime.runs.read(runId)).toContainEqual(
      expect.objectContaining({ data: { text: 'Seen', by: 'ops' } }),
    );
  });

  it('expire', async () => {
    const runtime = testRuntime();
    const { runId } = await runtime.run(
      program((_input, ctx) => ctx.wait('ask', { decision: 'approval', timeoutMs: 200 })),
      null,
    );
    await delay(210);
    expect((await rejectionOf(runtime.resume(runId).result)).code).toBe('wait_timeout');
  });

  it('race, and withdraw the branches that lose', async () => {
    const racing = program(async (_input, ctx) => {
      const first = await ctx.race('race', {
        person: ask,
        effect: (branch) => branch.operation('send', never),
        child: (branch) =>
          branch.child(
            'child',
            program((_none, inner) => ask(inner), 'child'),
            null,
          ),
        timer: (branch) => branch.wait('nap', { ms: 30 }).then(() => 'rang'),
      });
      return [first, await ask(ctx, 'after')];
    });
    const runtime = testRuntime();
    const first = await runtime.run(racing, null, { runId: 'r' });
    expect(first).toMatchObject({ interruptions: [{ id: 'r:after' }], unknownEffects: [{ name: 'race/effect/send' }] });
    expect((await runtime.runs.get('r:race/child/child')).status).toBe('cancelled');
    expect((await runtime.resume('r', answer(first, 1)).result).output).toEqual([
      { winner: 'timer', value: 'rang' },
      1,
    ]);
  });

  it('let a branch that was busy outside ctx go on under a new lease', async () => {
    const stray = program((_input, ctx) =>
      Promise.race([ctx.wait('long', { ms: 60_000 }), delay(30).then(() => ctx.operation('op', () => 'done'))]),
    );
    expect(await testRuntime().generate(stray, null)).toBe('done');
  });

  it.each([[{}], [{ ms: NaN }], [{ child: 'stranger' }], [{ decision: 'vote' }]])('refuse %o', async (what) => {
    expect(
      (
        await rejectionOf(
          testRuntime().run(
            program((_input, ctx) => ctx.wait('w', what)),
            null,
          ),
        )
      ).code,
    ).toBe('invalid_input');
  });
});

describe('children', () => {
  const delegate = (name, target) =>
    tool(name, (_input, { ctx }) => ctx.child('child', target, 'go'), { effect: 'composite' });

  it('surface an approval from two levels down, across a restart, and add up their usage', async () => {
    const execute = vi.fn();
    const inner = agentWith(callsThenDone('act'), {
      id: 'inner',
      tools: [tool('act', execute, { requiresApproval: true })],
    }).agent;
    const middle = agentWith(callsThenDone('inner'), { id: 'middle', tools: [delegate('inner', inner)] }).agent;
    const outer = agentWith(callsThenDone('middle'), { tools: [delegate('middle', middle)] }).agent;
    expect(JSON.stringify(await collect(testRuntime().stream(outer, 'go')))).toMatch(/deeper than limits.maxDepth/);

    const store = durableStore();
    const first = await testRuntime({ store }).run(outer, 'go', { limits: { maxDepth: 2 } });
    expect(first.interruptions).toMatchObject([{ agentId: 'inner', name: 'act' }]);
    const runtime = testRuntime({ store, agents: [outer] });
    expect((await rejectionOf(runtime.resume(first.interruptions[0].runId).result)).message).toContain(
      `Resume "${first.runId}"`,
    );
    const { usage } = await runtime.resume(first.runId, approveAll(first)).result;
    expect([execute.mock.calls.length, usage.calls.length, usage.totalTokens]).toEqual([1, 6, 90]);
  });

  it('inherit the scope, tightened, but never the session', async () => {
    const child = program(
      (_input, { policy, subject, tenantId, workspace, sessionId, traceId, context }) => ({
        policy,
        subject,
        tenantId,
        workspace,
        sessionId,
        traceId,
        context,
      }),
      'child',
    );
    const policy = { allowedTools: ['b', 'c'], maxDepth: 9, requireApproval: ['b'] };
    const parent = program(async (_input, ctx) => [ctx.traceId, await ctx.child('c', child, null, { policy })]);
    const inherited = { tenantId: 't', subject: { user: 'u' }, workspace: 'w', context: 'c' };
    const options = {
      ...inherited,
      sessionId: 's',
      policy: { allowedTools: ['a', 'b'], maxDepth: 2, requireApproval: true as const },
    };
    const [traceId, seen] = await testRuntime().generate(parent, null, options);
    expect(seen).toEqual({
      ...inherited,
      traceId,
      policy: { allowedTools: ['b'], maxDepth: 1, requireApproval: ['*', 'b'] },
    });
    expect((await rejectionOf(testRuntime().run(parent, null, { policy: { maxDepth: 0 } }))).code).toBe(
      'policy_denied',
    );
  });

  it.each([
    [{ maxConcurrentRuns: 1 }, {}, 1],
    [{ maxConcurrentRuns: 3 }, {}, 3],
    [{}, { maxFanout: 2 }, 2],
  ])('keep to %o and %o without deadlock', async (options, limits, most) => {
    let [running, peak] = [0, 0];
    const child = agentWith(async () => ((peak = Math.max(peak, ++running)), await delay(20), running--, 'ok'), {
      id: 'child',
    }).agent;
    const { agent } = agentWith(callsThenDone(...Array(6).fill('sub')), { tools: [delegate('sub', child)], limits });
    expect(resultsOf((await testRuntime(options).run(agent, 'go')).items).map(({ output }) => output)).toEqual(
      Array(6).fill('ok'),
    );
    expect(peak).toBe(most);
  });

  it('are cancelled with their tree, and hand their unknown effects to the root', async () => {
    const send = vi.fn(never);
    const parked = program((_input, ctx) => ask(ctx), 'parked');
    const spawner = program((_input, ctx) => ctx.child('orphan', parked, null, { detached: true }), 'spawner');
    const sending = program((_input, ctx) => ctx.operation('send', send), 'sending');
    const root = program(async (_input, ctx) => {
      await ctx.child('spawner', spawner, null);
      await Promise.all([
        ctx.child('a', parked, null),
        ctx.child('b', parked, null, { detached: true }),
        ctx.child('c', sending, null),
      ]);
    });
    const runtime = testRuntime();
    const handle = runtime.stream(root, null);
    await vi.waitFor(() => expect(send).toHaveBeenCalled());
    await handle.cancel();
    const { unknownEffects } = await rejectionOf(handle.result);
    expect((await runtime.runs.list()).filter(({ status }) => status !== 'cancelled')).toMatchObject([
      { programId: 'spawner' },
    ]);
    expect(await runtime.runs.list({ unresolved: true })).toHaveLength(2);
    await runtime.runs.decide(handle.runId, [{ id: unknownEffects[0].id, decision: 'committed' }]);
    expect(await runtime.runs.list({ unresolved: true })).toEqual([]);
  });

  it('when detached, outlive their parent or wake it', async () => {
    const slow = program((ms, ctx) => ctx.wait('nap', { ms }).then(() => ms), 'slow');
    const parent = program(async (_input, ctx) => {
      const left = await ctx.child('left', slow, 400, { detached: true });
      return [left, await ctx.wait('joined', { child: await ctx.child('awaited', slow, 5, { detached: true }) })];
    });
    const runtime = testRuntime();
    const [left, joined] = await runtime.generate(parent, null);
    expect(joined).toBe(5);
    expect((await collect(runtime.runs.follow(left))).at(-1)).toMatchObject({
      type: 'run.completed',
      data: { value: 400 },
    });
  });

  it("fail the parent's step with their own error", async () => {
    const failing = program(() => Promise.reject(new Error('Broken')), 'failing');
    const parent = program((_input, ctx) =>
      ctx.child('c', failing, null).catch(({ code, message }) => [code, message]),
    );
    expect(await testRuntime().generate(parent, null)).toEqual(['program_failed', 'Broken']);
  });
});

it('embeds through the model pipeline', async () => {
  const usage = { inputTokens: 3, outputTokens: 0 };
  const embedder = {
    provider: 'p',
    id: 'e',
    embed: async (texts) => ({ vectors: texts.map(({ length }) => [length]), usage }),
  };
  const wrapModelAttempt = vi.fn((call, next) => next(call));
  const runtime = testRuntime({ middleware: [{ name: 'meter', wrapModelAttempt }] });
  const result = await runtime.run(
    program((texts, ctx) => embed(ctx, 'embed', embedder, texts)),
    ['a', 'bc'],
  );
  expect(result).toMatchObject({ output: [[1], [2]], usage: { totalTokens: 3 } });
  expect(wrapModelAttempt.mock.calls[0][0].purpose).toBe('embedding');
});

it('starts and reaches other runs of its tenant, within its own policy', async () => {
  const listener = program(
    async (_input, ctx) => [await ctx.wait('w', { message: 'go' }), ctx.policy.allowedTools],
    'listener',
  );
  const starter = program((_input, ctx) =>
    ctx.operation('start', async ({ runs }) => {
      await runs.start('listener', null, { runId: 'other', policy: { allowedTools: ['a', 'b'] } });
      await runs.send('other', 'go', 1, { id: '1' });
      await vi.waitFor(async () => expect((await runs.get('other')).status).toBe('completed'));
      return (await runs.journal('other')).at(-1).data.value;
    }),
  );
  const options = { tenantId: 't', policy: { allowedTools: ['a'] } };
  expect(await testRuntime({ agents: [listener] }).generate(starter, null, options)).toEqual([1, ['a']]);
});

it('refuses to hand one child the recorded output of another', async () => {
  const parent = (id) =>
    program((_input, ctx) =>
      ctx
        .child(
          'c',
          program(() => id, id),
          null,
        )
        .then(() => ask(ctx)),
    );
  const runtime = testRuntime();
  const first = await runtime.run(parent('one'), null);
  const error = await rejectionOf(runtime.resume(first.runId, answer(first, 1), { agent: parent('two') }).result);
  expect(error.message).toMatch(/recorded as "one", and is now "two"/);
});

it("retries a tool under one approval, and tells the program's onError of a cancel from outside", async () => {
  const execute = vi.fn(async () => 'ok').mockRejectedValueOnce(new Error('Declined'));
  const onError = vi.fn();
  const run = async (_input, ctx) => {
    await ctx.callTool(
      't',
      tool('t', execute, { requiresApproval: true }),
      {},
      { retry: { maxAttempts: 2, initialDelayMs: 1 } },
    );
    await ask(ctx);
  };
  const runtime = testRuntime();
  const first = await runtime.run(defineProgram({ id: 'p', run, middleware: [{ name: 'm', onError }] }), null);
  await runtime.resume(first.runId, approveAll(first)).result;
  await runtime.runs.cancel(first.runId);
  expect([execute.mock.calls.length, onError.mock.calls[0][0].code]).toEqual([2, 'cancelled']);
});
