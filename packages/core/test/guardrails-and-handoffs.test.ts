import { defineAgent, isCall, textMessage, textOf } from '@actoviq/core';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import {
  agentWith,
  approveAll,
  callsThenDone,
  collect,
  expectPaired,
  never,
  rejectionOf,
  resultsOf,
  statusesOf,
  testRuntime,
  tool,
} from './support.ts';

describe('guardrails', () => {
  const noSecrets = {
    name: 'no-secrets',
    check: (items) => (textOf(items).includes('secret') ? { block: 'a secret' } : undefined),
  };

  it('block input before the model or the session sees it', async () => {
    const { agent, model } = agentWith(() => 'ok', { inputGuardrails: [noSecrets] });
    const runtime = testRuntime();
    const error = await rejectionOf(runtime.run(agent, 'my secret plan', { sessionId: 's' }));
    expect(error.code).toBe('guardrail_blocked');
    expect(model.requests).toEqual([]);
    expect(JSON.stringify(await runtime.sessions.read('s'))).not.toContain('plan');
  });

  it('vet steering messages too', async () => {
    const work = tool('work', () => handle.steer('a secret'));
    const { agent, model } = agentWith(callsThenDone('work'), { inputGuardrails: [noSecrets], tools: [work] });
    const handle = testRuntime().stream(agent, 'go');
    expect((await rejectionOf(handle.result)).code).toBe('guardrail_blocked');
    expect(JSON.stringify(model.requests)).not.toContain('secret');
  });

  it('rewrite input for the model and the session alike', async () => {
    const mask = { name: 'mask', check: () => ({ rewrite: [textMessage('user', '***')] }) };
    const { agent, model } = agentWith(() => 'ok', { inputGuardrails: [mask] });
    const { items } = await testRuntime().run(agent, 'card 4242');
    expect([textOf(model.requests[0].items), textOf(items)]).toEqual(['***', '***ok']);
  });

  it('hold output back, so that blocked text reaches no reader and no session', async () => {
    const { agent } = agentWith([{ text: 'The code ', finishReason: 'length' }, 'is 1234.'], {
      outputGuardrails: [
        { name: 'digits', check: (text) => (/code is \d/.test(text) ? { block: 'digits' } : undefined) },
      ],
    });
    const runtime = testRuntime();
    const events: unknown[] = [];
    const error = await rejectionOf(
      Array.fromAsync(runtime.stream(agent, 'go', { sessionId: 's' }), (event) => events.push(event)),
    );
    expect(error.code).toBe('guardrail_blocked');
    expect(JSON.stringify([events, error.items, await runtime.sessions.read('s')])).not.toMatch(/The code|1234\./);
  });

  it('never release what the model says on its way to an answer', async () => {
    const script = [
      { text: 'ASIDE', calls: [{ name: 'work' }] },
      { text: 'ASIDE', finishReason: 'pause' },
      'ASIDE',
      '{"n":1}',
    ];
    const { agent } = agentWith(script, {
      tools: [tool('work', () => 1)],
      output: z.object({ n: z.number() }),
      outputGuardrails: [{ name: 'g', check() {} }],
    });
    const runtime = testRuntime();
    const events = await collect(runtime.stream(agent, 'go', { sessionId: 's' }));
    const items = await runtime.sessions.read('s');
    expect(JSON.stringify([events, items])).not.toContain('ASIDE');
    expect([items.length, textOf(items)]).toEqual([4, 'go{"n":1}']);
  });

  it.each([
    [undefined, 'Done.'],
    [{ rewrite: 'Masked.' }, 'Masked.'],
  ])('release the text once it has passed (%o), across an approval', async (verdict, text) => {
    const tools = [tool('work', () => 1, { requiresApproval: true })];
    const { agent } = agentWith(callsThenDone('work'), {
      tools,
      outputGuardrails: [{ name: 'g', check: () => verdict }],
    });
    const runtime = testRuntime();
    const first = await runtime.run(agent, 'go');
    const handle = runtime.resume(first.runId, approveAll(first));
    expect(await collect(handle.textStream)).toEqual([text]);
    const { items, output } = await handle.result;
    expect([output, textOf(items), items.length]).toEqual([text, `go${text}`, 4]);
  });

  it.each([
    ['throws', () => Promise.reject(new Error('down')), 'hook_failed'],
    ['returns nonsense', () => false, 'hook_failed'],
    ['hangs', never, 'operation_timeout'],
  ])('fail the run when one %s', async (_name, check, code) => {
    const { agent } = agentWith(() => 'ok', {
      outputGuardrails: [{ name: 'g', check }],
      limits: { hookTimeoutMs: 20 },
    });
    expect((await rejectionOf(testRuntime().run(agent, 'go'))).code).toBe(code);
  });
});

describe('handoffs', () => {
  it('pass the conversation on, and survive a resume', async () => {
    const refund = tool('refund', () => 'refunded', { requiresApproval: true });
    const billing = agentWith([{ calls: [{ name: 'refund' }] }, 'Refunded.'], {
      id: 'billing',
      instructions: 'Bill.',
      tools: [refund],
    });
    const triage = agentWith([{ calls: [{ name: 'transfer_to_billing' }, { name: 'transfer_to_billing' }] }], {
      handoffs: [billing.agent],
    });
    const runtime = testRuntime();
    const first = await runtime.run(triage.agent, 'go');
    const { output, items } = await runtime.resume(first.runId, approveAll(first)).result;
    expect(output).toBe('Refunded.');
    expect(billing.model.requests[0].instructions).toBe('Bill.');
    expect(resultsOf(items)).toMatchObject([
      { type: 'handoff-result', status: 'ok' },
      { status: 'not-run' },
      { output: 'refunded' },
    ]);
    expectPaired(items);
  });

  it('F35 drop the reasoning and the results of calls that a filter removes', async () => {
    const next = agentWith(['Hello.'], { id: 'next' });
    const filter = (items) => [textMessage('system', 'Summary'), ...items.filter((item) => !isCall(item))];
    const script = [
      { reasoning: 'Look first', calls: [{ name: 'look' }] },
      { reasoning: 'Pass it on', calls: [{ name: 'pass' }] },
    ];
    const { agent } = agentWith(script, {
      tools: [tool('look', () => 1)],
      handoffs: [{ agent: next.agent, name: 'pass', filter }],
    });
    const { items } = await testRuntime().run(agent, 'go');
    expect(next.model.requests[0].items).toEqual([textMessage('system', 'Summary'), textMessage('user', 'go')]);
    expect(items).toHaveLength(8);
  });

  it('F35 leave no trace of an approved call that a filter removes', async () => {
    const next = agentWith(['Hello.'], { id: 'next' });
    const handoffs = [{ agent: next.agent, name: 'pass', filter: (items) => items.filter((item) => !isCall(item)) }];
    const script = [{ reasoning: 'Pay, then pass', calls: [{ name: 'pay' }, { name: 'pass' }] }];
    const runtime = testRuntime();
    const first = await runtime.run(
      agentWith(script, { tools: [tool('pay', () => 1, { requiresApproval: true })], handoffs }).agent,
      'go',
    );
    await runtime.resume(first.runId, approveAll(first)).result;
    expect(next.model.requests[0].items).toEqual([textMessage('user', 'go')]);
  });

  it('F35 keep reasoning that still has its follower', async () => {
    const next = agentWith(['Hello.'], { id: 'next' });
    const handoffs = [{ agent: next.agent, filter: (items) => items.filter(({ type }) => type !== 'handoff-result') }];
    const { agent } = agentWith([{ reasoning: 'Hm', text: 'One moment', calls: [{ name: 'transfer_to_next' }] }], {
      handoffs,
    });
    await testRuntime().run(agent, 'go');
    expect(next.model.requests[0].items.map(({ type }) => type)).toEqual(['message', 'reasoning', 'message']);
  });

  it('can be denied, and can go in a circle', async () => {
    const deny = { name: 'deny', beforeHandoff: ({ from }) => (from === 'b' ? { deny: 'Stay.' } : undefined) };
    const b = agentWith([{ calls: [{ name: 'transfer_to_agent' }] }, 'B stays.'], {
      id: 'b',
      handoffs: [{ agent: () => a.agent }],
    });
    const a = agentWith([{ calls: [{ name: 'transfer_to_b' }] }], { handoffs: [b.agent], middleware: [deny] });
    const { items, output } = await testRuntime().run(a.agent, 'go');
    expect([statusesOf(items), output]).toEqual([['ok', 'denied'], 'B stays.']);
  });

  it("keep the first agent's output schema and guardrails", async () => {
    const next = agentWith(['{"n":13}'], { id: 'next' });
    const first = defineAgent({
      ...agentWith([{ calls: [{ name: 'transfer_to_next' }] }]).agent,
      handoffs: [next.agent],
      output: z.object({ n: z.number() }),
      outputGuardrails: [{ name: 'lucky', check: ({ n }) => ({ rewrite: { n: n + 1 } }) }],
    });
    expect(await testRuntime().generate(first, 'go')).toEqual({ n: 14 });
  });
});
