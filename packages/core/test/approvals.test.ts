import { defineAgent, isCall } from '@actoviq/core';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import {
  agentWith,
  approveAll,
  callsThenDone,
  durableStore,
  rejectionOf,
  resultsOf,
  statusesOf,
  testRuntime,
  tool,
} from './support.ts';

function shop(rest = {}, amounts = [10]) {
  const execute = vi.fn(({ amount }) => amount);
  const refund = tool('refund', execute, { requiresApproval: true, input: z.object({ amount: z.number() }) });
  const script = callsThenDone(...amounts.map((amount) => ({ name: 'refund', input: { amount } })));
  return { execute, refund, ...agentWith(script, { tools: [refund], ...rest }) };
}

describe('approvals', () => {
  it('F33 leave the call and its result in the session once each', async () => {
    const { agent, execute, model } = shop();
    const store = durableStore();
    const first = await testRuntime({ store }).run(agent, 'go', { sessionId: 's' });
    expect(first).toMatchObject({
      status: 'interrupted',
      interruptions: [{ kind: 'approval', name: 'refund', input: { amount: 10 } }],
    });
    expect(execute).not.toHaveBeenCalled();

    const other = testRuntime({ store, agents: [agent] });
    expect(await other.runs.get(first.runId)).toMatchObject({
      status: 'waiting',
      leaseExpiresAt: undefined,
      interruptions: first.interruptions,
    });
    await other.resume(first.runId, approveAll(first)).result;
    const session = await other.sessions.read('s');
    expect([session.filter(isCall).length, resultsOf(session).length, model.requests.length]).toEqual([1, 1, 2]);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('F34 reach only their own calls', async () => {
    const { agent, execute } = shop({}, [1, 2, 3]);
    const runtime = testRuntime();
    const { runId, interruptions } = await runtime.run(agent, 'go');
    const [first, second, third] = interruptions.map(({ id }) => id);
    expect(new Set([first, second, third]).size).toBe(3);

    const partly = await runtime.resume(runId, [
      { id: third, decision: 'approve' },
      { id: first, decision: 'reject', reason: 'Too small' },
    ]).result;
    expect(partly.interruptions.map(({ id }) => id)).toEqual([second]);
    expect(execute.mock.calls.map(([input]) => input.amount)).toEqual([3]);

    const { items } = await runtime.resume(runId, approveAll(partly)).result;
    expect(resultsOf(items)).toMatchObject([
      { status: 'denied', output: expect.stringContaining('Too small') },
      { output: 2 },
      { output: 3 },
    ]);
    expect(execute).toHaveBeenCalledTimes(2);
  });

  it('hold back a later write that needs none', async () => {
    const { refund } = shop();
    const notify = vi.fn();
    const { agent } = agentWith(callsThenDone({ name: 'refund', input: { amount: 1 } }, 'notify'), {
      tools: [refund, tool('notify', notify)],
    });
    const runtime = testRuntime();
    const first = await runtime.run(agent, 'go');
    expect(notify).not.toHaveBeenCalled();
    await runtime.resume(first.runId, approveAll(first)).result;
    expect(notify).toHaveBeenCalledOnce();
  });

  it('validate edited input, and ask again if it is invalid', async () => {
    const { agent, execute } = shop();
    const runtime = testRuntime();
    const edit = ({ runId, interruptions: [{ id }] }, amount) =>
      runtime.resume(runId, [{ id, decision: 'approve', input: { amount } }]).result;
    const again = await edit(await runtime.run(agent, 'go'), 'five');
    expect(again.interruptions).toMatchObject([{ input: { amount: 10 }, reason: expect.stringContaining('amount') }]);
    await edit(again, 5);
    expect(execute).toHaveBeenCalledExactlyOnceWith({ amount: 5 }, expect.anything());
  });

  it('run what was shown, whatever a hook would now make of it', async () => {
    let factor = 2;
    const scale = { name: 'scale', beforeToolCall: ({ input }) => ({ input: { amount: input.amount * factor } }) };
    const { agent, execute } = shop({ middleware: [scale] });
    const runtime = testRuntime();
    const first = await runtime.run(agent, 'go');
    expect(first.interruptions[0].input).toEqual({ amount: 20 });
    factor = 100;
    await runtime.resume(first.runId, approveAll(first)).result;
    expect(execute.mock.calls[0][0]).toEqual({ amount: 20 });
  });

  it('can need a second approver, and record who gave each', async () => {
    const fourEyes = {
      name: 'four-eyes',
      beforeToolCall: ({ approvals }) =>
        new Set(approvals.map(({ by }) => by)).size < 2 ? { askAgain: 'Two people' } : undefined,
    };
    const { agent, execute } = shop({ middleware: [fourEyes] });
    const runtime = testRuntime();
    let result = await runtime.run(agent, 'go');
    for (const by of ['first', 'first', 'second']) {
      expect(execute).not.toHaveBeenCalled();
      result = await runtime.resume(result.runId, [{ id: result.interruptions[0].id, decision: 'approve', by }]).result;
    }
    expect(statusesOf(result.items)).toEqual(['ok']);
  });

  it('follow a predicate and a policy', async () => {
    const { refund } = shop();
    const { agent } = shop({ tools: [{ ...refund, requiresApproval: ({ amount }) => amount > 5 }] }, [1, 9]);
    expect((await testRuntime().run(agent, 'go')).interruptions).toHaveLength(1);
    expect((await testRuntime().run(agent, 'go', { policy: { requireApproval: true } })).interruptions).toHaveLength(2);
    expect(await rejectionOf(testRuntime().generate(agent, 'go'))).toMatchObject({ code: 'interrupted' });
  });

  it('can be recorded by a host that has no agent', async () => {
    const { agent, execute } = shop();
    const store = durableStore();
    const first = await testRuntime({ store }).run(agent, 'go');
    await testRuntime({ store }).runs.decide(first.runId, approveAll(first));
    expect((await testRuntime({ store, agents: [agent] }).resume(first.runId).result).status).toBe('completed');
    expect(execute).toHaveBeenCalledOnce();
  });

  it('refuse a wrong or repeated decision, and lose nothing', async () => {
    const { agent, execute } = shop();
    const runtime = testRuntime();
    const first = await runtime.run(agent, 'go');
    const other = await runtime.run(agent, 'go');
    const [good] = approveAll(first);
    for (const wrong of [
      [{ id: 'nope', decision: 'approve' }],
      [good, { id: `${first.runId}:nope`, decision: 'approve' }],
      [{ ...good, decision: 'yes' }],
      [{ ...good, decision: 'answer', value: 1 }],
      [good, good],
      [null],
      approveAll(other),
      good,
    ]) {
      expect((await rejectionOf(runtime.resume(first.runId, wrong as never).result)).code).toBe('invalid_decision');
    }
    const outcomes = await Promise.allSettled([1, 2].map(() => runtime.resume(first.runId, [good]).result));
    expect(outcomes).toMatchObject([{ value: { status: 'completed' } }, { reason: { code: 'already_decided' } }]);
    expect((await rejectionOf(runtime.resume(first.runId, [good]).result)).code).toBe('already_decided');
    expect(execute).toHaveBeenCalledOnce();
  });

  it('can be given as soon as the event is seen', async () => {
    const { agent, execute } = shop();
    const runtime = testRuntime();
    const handle = runtime.stream(agent, 'go');
    for await (const event of handle) {
      if (event.type === 'wait.opened')
        await runtime.runs.decide(handle.runId, [{ id: event.data.interruption.id, decision: 'approve' }]);
    }
    expect((await runtime.resume(handle.runId).result).status).toBe('completed');
    expect(execute).toHaveBeenCalledOnce();
  });
});

describe('resuming under changed code', () => {
  async function parked(rest = {}, options = {}) {
    const { agent, refund, execute } = shop({
      version: '1',
      inputGuardrails: [{ name: 'guard', check() {} }],
      ...rest,
    });
    const store = durableStore();
    const first = await testRuntime({ store }).run(agent, 'go', options);
    const resume = (changes, resumeOptions = {}, runtimeOptions = {}) =>
      testRuntime({ store, agents: changes ? [defineAgent({ ...agent, ...changes })] : [], ...runtimeOptions }).resume(
        first.runId,
        approveAll(first),
        resumeOptions,
      ).result;
    return { refund, execute, resume };
  }

  it.each([
    [/version was 1 and is 2/, () => ({ version: '2' })],
    [/"guard" is gone/, () => ({ inputGuardrails: [] })],
    [/pending tool "refund"/, (refund) => ({ tools: [{ ...refund, effect: 'read' }] })],
    [/pending tool "refund"/, (refund) => ({ tools: [{ ...refund, input: z.looseObject({}) }] })],
  ])('is refused (%s) until the host accepts it', async (message, change) => {
    const { refund, execute, resume } = await parked();
    expect(await rejectionOf(resume(change(refund)))).toMatchObject({
      code: 'agent_changed',
      message: expect.stringMatching(message),
    });
    expect((await resume(change(refund), { acceptChanges: true })).status).toBe('completed');
    expect(execute).toHaveBeenCalledOnce();
  });

  it('is refused if the output schema has changed', async () => {
    const { resume } = await parked();
    expect((await rejectionOf(resume({ output: z.object({}) }))).message).toMatch(/output schema/);
  });

  it('goes on with a new prompt, model, tool and guardrail', async () => {
    const { refund, resume } = await parked();
    const { model } = agentWith(['From the new model.']);
    const guardrails = { outputGuardrails: [{ name: 'added', check() {} }] };
    const { output, items } = await resume({
      instructions: 'New',
      model,
      tools: [refund, tool('added', () => 1)],
      ...guardrails,
    });
    expect([output, items.length]).toEqual(['From the new model.', 4]);
  });

  it('needs the agent and the context', async () => {
    const { execute, resume } = await parked({}, { context: { user: 1 }, subject: { user: 'u1' } });
    expect((await rejectionOf(resume(undefined))).code).toBe('unknown_agent');
    expect((await rejectionOf(resume({}))).code).toBe('context_missing');
    await resume({}, {}, { resolveContext: ({ subject }) => ({ rebuilt: subject.user }) });
    expect(execute.mock.calls[0]).toMatchObject([{}, { context: { rebuilt: 'u1' } }]);
  });
});
