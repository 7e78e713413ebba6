import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineAgent, defineTool, isCall, isResult, textMessage, textOf } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { describeMiddleware } from '@actoviq/testing/conformance';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { compaction } from '../src/index.ts';
import {
  agentOf,
  expectPaired,
  manifestsOf,
  pageText,
  reader,
  readPages,
  runtimeWith,
  summariser,
  windowedModel,
} from './support.ts';

const session = { sessionId: 'chat' };
const tool = (name, more) =>
  defineTool({ name, description: name, input: z.looseObject({}), execute: () => 'ok', ...more });
const call = (callId, name = 'read') => ({ type: 'tool-call', callId, name, arguments: `{"page":0,"id":"${callId}"}` });
const result = (callId, output) => ({ type: 'tool-result', callId, name: 'read', status: 'ok', output });

function onDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'compaction-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return () => ({ store: sqlite({ path: join(folder, 'runs.db') }) });
}

async function storeWith(history) {
  const store = memoryStore();
  await (await store.open()).tenant('default').sessions.append('chat', history, 0);
  return store;
}

describeMiddleware('compaction', { create: () => compaction({ contextWindow: 2000 }) });

describe('across runs', () => {
  it("does not pay for the same summary in a session's next run, in another runtime", async () => {
    const reopen = onDisk();
    const writer = summariser();
    const model = windowedModel(8000, readPages());
    const first = runtimeWith({ model: writer }, reopen());
    await first.run(agentOf(model, [reader(1000)]), 'Read to page 70', session);
    await first.close();
    const [paid, before] = [writer.requests.length, model.requests.at(-1)];
    expect(paid).toBeGreaterThan(0);

    await runtimeWith({ model: writer }, reopen()).run(agentOf(model, [reader(1000)]), 'Thanks.', session);
    expect(writer.requests).toHaveLength(paid);
    const after = model.requests.at(-1);
    expect(after.items.slice(0, -2)).toEqual(before.items);
    expect(after.tools).toEqual(before.tools);
  });

  it('never shows a summary of what a handoff filter has removed', async () => {
    const next = scriptedModel(['Hello.']);
    const scrub = (items) => items.map((item) => (isResult(item) ? { ...item, output: 'removed' } : item));
    const model = windowedModel(4000, (request) => {
      const reply = readPages()(request);
      return reply.calls ? reply : { calls: [{ name: 'transfer_to_next' }] };
    });
    const handoffs = [{ agent: defineAgent({ id: 'next', model: next }), filter: scrub }];
    await runtimeWith({ model: summariser('A secret.') }).run(
      agentOf(model, [reader(300)], { handoffs }),
      'Read to page 40',
    );
    expect(JSON.stringify(model.requests.at(-1))).toContain('A secret.');
    expect(JSON.stringify(next.requests)).not.toContain('A secret.');
  });

  it('does not apply the cuts made in one history to what a handoff filter has made of it', async () => {
    const fresh = [textMessage('user', 'Go on.'), call('a'), result('a', 'x'.repeat(1000))];
    const next = scriptedModel(['Hello.']);
    const model = windowedModel(8000, (request) => {
      const reply = readPages()(request);
      return reply.calls ? reply : { calls: [{ name: 'transfer_to_next' }] };
    });
    const handoffs = [{ agent: defineAgent({ id: 'next', model: next }), filter: () => fresh }];
    await runtimeWith().run(agentOf(model, [reader(3000)], { handoffs }), 'Read to page 12');
    expect(JSON.stringify(model.requests.at(-1))).toContain('Cut at');
    expect(next.requests[0].items).toEqual(fresh);
  });

  it('repeats no summary that was answered, wherever the process is killed', async () => {
    const writer = summariser();
    const { points, outcome } = await crashTest({
      world: () => [],
      agent: () => agentOf(windowedModel(1200, readPages()), [reader(500)]),
      input: 'Read to page 9',
      effects: (world) => world,
      runtime: () => ({ middleware: [compaction({ model: writer })] }),
      run: () => session,
    });
    expect(points.length).toBeGreaterThan(20);
    expect(JSON.stringify(outcome.session)).toContain('Pages were read.');
    // A request that differed from those of the run with no crash would have reached the model.
    expect(new Set(writer.requests.map((request) => JSON.stringify(request))).size).toBe(writer.requests.length);
  }, 120_000);
});

it('keeps the summary when the run it was made in is resumed by another runtime', async () => {
  const reopen = onDisk();
  const writer = summariser();
  const model = windowedModel(4000, readPages());
  const agent = agentOf(model, [{ ...reader(300), requiresApproval: ({ page }) => page === 40 }]);
  const first = runtimeWith({ model: writer }, reopen());
  const { runId, interruptions } = await first.run(agent, 'Read to page 40');
  await first.close();
  const [paid, before] = [writer.requests.length, model.requests.at(-1)];
  expect(paid).toBeGreaterThan(0);

  const decisions = [{ id: interruptions[0].id, decision: 'approve' }];
  await runtimeWith({ model: writer }, reopen()).resume(runId, decisions, { agent }).result;
  expect(writer.requests).toHaveLength(paid);
  expect(model.requests.at(-1).items.slice(0, -2)).toEqual(before.items);
});

it('recalls a cut result after the run has moved to another store in a snapshot', async () => {
  const model = windowedModel(8000, (request) => {
    const last = request.items.at(-1);
    if (last.name === 'recall_result') return { text: last.output };
    if (last.callId !== 'read_12') return readPages()(request);
    return {
      calls: [{ name: 'recall_result', input: { id: /sha256-\w+/.exec(JSON.stringify(request.items))[0], offset: 0 } }],
    };
  });
  const agent = agentOf(model, [{ ...reader(3000), requiresApproval: ({ page }) => page === 12 }]);
  const handle = runtimeWith().stream(agent, 'Read to page 12');
  const decisions = [{ id: (await handle.result).interruptions[0].id, decision: 'approve' }];
  const resumed = runtimeWith().resume(await handle.snapshot(), decisions, { agent, trustState: true });
  expect((await resumed.result).output).toBe(pageText(1, 3000));
});

describe('on demand', () => {
  it('compacts a session without a turn, even when switched off', async () => {
    const writer = summariser();
    const model = windowedModel(100_000, readPages());
    const middleware = compaction({ model: writer, auto: false, focus: 'Keep page numbers.' });
    const runtime = runtimeWith({}, { middleware: [middleware] });
    await runtime.run(agentOf(model, [reader(1000)]), 'Read to page 20', session);

    const manifest = await runtime.generate(middleware.program(model), null, session);
    expect(manifest.tokens).toBeLessThan(manifest.tokensBefore / 2);
    expect(writer.requests[0].instructions).toContain('Keep page numbers.');
    await runtime.run(agentOf(model, [reader(1000)]), 'Thanks.', session);
    expect(textOf(model.requests.at(-1).items)).toContain('Pages were read.');
    expect(writer.requests).toHaveLength(1);
    await expect(runtime.run(middleware.program(model), null)).rejects.toMatchObject({ code: 'invalid_input' });
  });

  it('F26: waits for the calls that are still running when it is told to compact', async () => {
    const writer = summariser();
    const runtime = runtimeWith({ model: writer });
    let summariesMeanwhile;
    const slow = defineTool({
      ...reader(0),
      async execute({ page }, { runId }) {
        if (page !== 10) return 'x'.repeat(300);
        await runtime.runs.send(runId, 'compact');
        await new Promise((resolve) => setTimeout(resolve, 50));
        summariesMeanwhile = writer.requests.length;
        return 'Late.';
      },
    });
    const model = windowedModel(100_000, readPages(2));
    const { runId } = await runtime.run(agentOf(model, [slow]), 'Read to page 14');
    expect(summariesMeanwhile).toBe(0);
    expect((await manifestsOf(runtime, runId)).map(({ reason }) => reason)).toEqual(['prompt', 'demand']);
    expect(JSON.stringify(model.requests.at(-1))).toContain('Late.');
    model.requests.forEach(expectPaired);
  });
});

describe('calls and results', () => {
  it('F26: stay together through two compactions and a reload, wherever the budget falls', async () => {
    for (const chars of [230, 270, 310, 350]) {
      const reopen = onDisk();
      const writer = summariser();
      const model = windowedModel(3000, readPages(2));
      for (const goal of [40, 80, 82]) {
        const runtime = runtimeWith({ model: writer }, reopen());
        await runtime.run(agentOf(model, [reader(chars)]), `Read to page ${goal}`, session);
        await runtime.close();
      }
      model.requests.forEach(expectPaired);
      expect(writer.requests.length).toBeGreaterThan(1);
      const summarised = writer.requests.map(({ items }) =>
        [...textOf(items).matchAll(/\[call read] {"page":(\d+)}\n\[result ok] Page \1:/g)].map(([, page]) => +page),
      );
      for (const pages of summarised) expect(pages.length % 2).toBe(0);
      const kept = model.requests
        .at(-1)
        .items.filter(isCall)
        .map((item) => JSON.parse(item.arguments).page);
      expect([...summarised.flat(), ...kept]).toEqual(Array.from({ length: 82 }, (_, at) => at + 1));
    }
  });

  it("F01: each call has one result in compaction's own request, after an abort or in a stored history", async () => {
    const writer = summariser();
    const runtime = runtimeWith(
      { model: writer },
      { store: await storeWith([textMessage('user', 'Hi'), call('lost', 'old')]) },
    );
    const controller = new AbortController();
    const hang = tool('hang', { execute: () => new Promise(() => controller.abort()) });
    const aborted = runtime.run(agentOf(scriptedModel([{ calls: [{ name: 'hang' }] }]), [hang]), 'Go', {
      ...session,
      signal: controller.signal,
    });
    await expect(aborted).rejects.toMatchObject({ code: 'cancelled' });

    const model = windowedModel(3000, readPages());
    await runtime.run(agentOf(model, [reader(300)]), 'Read to page 60', session);
    const transcript = textOf(writer.requests[0].items);
    expect(transcript.match(/^\[call /gm)).toHaveLength(transcript.match(/^\[result /gm).length);
    expect(transcript).toMatch(/\[call old].*\n\[result unknown] Interrupted/);
    expect(transcript).toMatch(/\[call hang].*\n\[result unknown] The call was interrupted/);
    expectPaired(model.requests.at(-1));
    expect(textOf(model.requests.at(-1).items)).toMatch(/May have happened: old .*\n- May have happened: hang/);
  });

  it('stay paired, and the request fits, for any history', async () => {
    const turn = fc.record({
      said: fc.nat(600),
      outputs: fc.array(fc.nat(6000), { maxLength: 3 }),
      /** A message comes between the calls and their results. */
      isLate: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(turn, { maxLength: 40, size: 'max' }), async (turns) => {
      const history = turns.flatMap(({ said, outputs, isLate }, n) => [
        textMessage(n % 2 ? 'assistant' : 'user', 's'.repeat(said)),
        ...outputs.map((_, at) => call(`${n}-${at}`)),
        ...(isLate ? [textMessage('user', 'Hurry.')] : []),
        ...outputs.map((chars, at) => result(`${n}-${at}`, 'o'.repeat(chars))),
      ]);
      const model = windowedModel(4000, () => ({ text: 'Done.' }));
      await runtimeWith({}, { store: await storeWith(history) }).run(agentOf(model, [reader(0)]), 'Last.', session);
      expectPaired(model.requests.at(-1));
      expect(textOf(model.requests.at(-1).items.slice(-1))).toBe('Last.');
    });
    await fc.assert(property, { seed: 6, numRuns: 60 });
  });
});

describe('what always stays in view', () => {
  it('is there after many summaries that mention none of it, and from an earlier run too', async () => {
    const tools = [
      reader(300),
      tool('refund', { requiresApproval: true }),
      tool('wipe', { requiresApproval: true }),
      tool('email', { execute: () => Promise.reject(new Error('socket hang up')) }),
      tool('set_todos', { effect: 'read' }),
    ];
    const runtime = runtimeWith({ model: summariser(), pin: (item) => textOf([item]).startsWith('Never') });
    const opening = scriptedModel([
      { calls: [{ name: 'set_todos', input: { plan: 'stale' } }] },
      { calls: [{ name: 'set_todos', input: { plan: 'current' } }] },
      { calls: [{ name: 'refund', input: { order: 17 } }, { name: 'wipe' }] },
      { calls: [{ name: 'email', input: { to: 'bo' } }] },
      'Done.',
    ]);
    const input = [
      textMessage('system', 'Speak French.'),
      textMessage('user', 'Never touch prod.'),
      textMessage('user', 'Chatter.'),
    ];
    const { runId, interruptions } = await runtime.run(agentOf(opening, tools), input, session);
    await runtime.resume(runId, [
      { id: interruptions[0].id, decision: 'approve' },
      { id: interruptions[1].id, decision: 'reject', reason: 'Too risky.' },
    ]).result;

    const model = windowedModel(4000, readPages());
    await runtime.run(agentOf(model, tools), 'Read to page 150', session);
    const { items } = model.requests.at(-1);
    expectPaired({ items });
    const text = textOf(items);
    expect(text).toMatch(/Speak French\.Never touch prod\..*Read to page 150/s);
    expect(text).toContain('Approved: refund {"order":17} -> ok');
    expect(text).toMatch(/Refused: wipe .*Too risky/);
    expect(text).toContain('May have happened: email {"to":"bo"}');
    expect(text).not.toContain('Chatter.');
    expect(items.filter(({ name, type }) => type === 'tool-call' && name === 'set_todos')).toMatchObject([
      { arguments: '{"plan":"current"}' },
    ]);
  });

  it('does not shield a large result that came in the same turn as the plan', async () => {
    const calls = [{ name: 'propose_plan' }, { name: 'read', input: { page: 1 } }];
    const model = windowedModel(4000, ({ items }) => (items.some(isResult) ? { text: 'Done.' } : { calls }));
    const plan = tool('propose_plan', { execute: () => 'p'.repeat(3000) });
    await runtimeWith().run(agentOf(model, [plan, reader(40_000)]), 'Go.');
    expect(model.requests.at(-1).items.filter(isResult)).toMatchObject([
      { output: 'p'.repeat(3000) },
      { output: expect.stringContaining('Cut at') },
    ]);
  });

  it('counts older approvals, so that they cannot fill the window', async () => {
    const model = windowedModel(6000, readPages());
    const runtime = runtimeWith({ model: summariser() });
    let run = await runtime.run(agentOf(model, [{ ...reader(300), requiresApproval: true }]), 'Read to page 120');
    while (run.status === 'interrupted') {
      run = await runtime.resume(run.runId, [{ id: run.interruptions[0].id, decision: 'approve' }]).result;
    }
    const { items } = model.requests.at(-1);
    const counted = Number(/Approved earlier: read, (\d+) times/.exec(textOf(items))[1]);
    expect(counted + textOf(items).match(/Approved: read/g).length + items.filter(isCall).length).toBe(120);
    expect(model.refused).toEqual([]);
  });
});
