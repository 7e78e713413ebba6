import { defineMiddleware, defineTool, isResult, textOf, toolContent } from '@actoviq/core';
import { createRuntime, memoryStore } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { describe, expect, it } from 'vitest';
import { compaction } from '../src/index.ts';
import {
  agentOf,
  expectPaired,
  manifestsOf,
  overflow,
  pageText,
  reader,
  readPages,
  runtimeWith,
  summariser,
  tokensOf,
  windowedModel,
} from './support.ts';

describe('by threshold', () => {
  it('keeps a run of 2,000 turns inside a 32k window, and its history whole', async () => {
    const model = windowedModel(32_000, (request) =>
      request.tools ? readPages()(request) : { text: 'Pages were read.' },
    );
    const runtime = runtimeWith();
    const { output, items, runId } = await runtime.run(agentOf(model, [reader(1000)]), 'Read to page 2000');

    expect(output).toBe('Done.');
    expect(model.refused).toEqual([]);
    expect(items.filter(isResult).map((result) => result.output)).toEqual(
      Array.from({ length: 2000 }, (_, at) => pageText(at + 1, 1000)),
    );
    const turns = model.requests.filter(({ tools }) => tools);
    expectPaired(turns.at(-1));
    // Between compactions each request begins with the one before, item for item, so the prompt cache holds.
    const breaks = turns.slice(1).filter((next, at) => turns[at].items.some((item, n) => item !== next.items[n]));
    expect(breaks.length).toBe((await manifestsOf(runtime, runId)).length - 1);
    expect(breaks.length).toBeLessThan(100);
  }, 120_000);

  it('passes a request that fits as it is, and offers no tool of its own', async () => {
    const model = scriptedModel(['Hello.'], { capabilities: { contextWindow: 8000, tools: false } });
    await runtimeWith().run(agentOf(model, []), 'Hi');
    expect(model.requests[0].tools).toBeUndefined();
    expect(textOf(model.requests[0].items)).toBe('Hi');
  });

  it('pays for no summary while pruning is enough, and lets the model recall what was pruned', async () => {
    const writer = summariser();
    const model = windowedModel(16_000, (request) => {
      const id = /with id \\"(sha256-\w+)/.exec(JSON.stringify(request.items))?.[1];
      if (request.items.at(-1).name === 'recall_result') return { text: request.items.at(-1).output };
      return id ? { calls: [{ name: 'recall_result', input: { id, offset: 0 } }] } : readPages()(request);
    });
    const { output } = await runtimeWith({ model: writer }).run(agentOf(model, [reader(6000)]), 'Read to page 50');
    expect(output).toBe(pageText(1, 6000));
    expect(writer.requests).toEqual([]);
    expect(model.requests.at(-1).tools.map(({ name }) => name)).toEqual(['read', 'recall_result']);
  });

  it('cuts a new result that would not fit by itself, in any script', async () => {
    const model = windowedModel(4000, readPages(), { charsPerToken: 2 });
    const wide = defineTool({ ...reader(0), execute: () => '😀漢'.repeat(10_000) });
    await runtimeWith().run(agentOf(model, [wide]), 'Read to page 1');
    expect(model.refused).toEqual([]);
    const { output } = model.requests.at(-1).items.at(-1);
    expect(output).toMatch(/^😀漢.*\n\[Cut at \d+ of 30000/);
    expect(output.isWellFormed()).toBe(true);
  });

  it('leaves old images out', async () => {
    const image = { type: 'image', mediaType: 'image/png', data: 'AAAA' };
    const camera = defineTool({ ...reader(0), execute: () => toolContent([image]) });
    const model = scriptedModel(readPages(), { capabilities: { contextWindow: 10_000 } });
    await runtimeWith().run(agentOf(model, [camera]), 'Read to page 8');
    const results = model.requests.at(-1).items.filter(isResult);
    expect(results[0].output).toContain('An old image was left out');
    expect(results.at(-1).content).toEqual([image]);
  });

  it('corrects its estimate from reported usage', async () => {
    const model = windowedModel(16_000, readPages(), { charsPerToken: 1.6 });
    const runtime = runtimeWith({ model: summariser() });
    const { runId } = await runtime.run(agentOf(model, [reader(1000)]), 'Read to page 100');
    expect(model.refused).toEqual([]);
    const [, first] = await manifestsOf(runtime, runId);
    expect(first.tokensBefore / 16_000).toBeGreaterThan(0.8);
    expect(first.tokensBefore / 16_000).toBeLessThan(0.9);
  });

  it('leaves room for the output that a request asks for', async () => {
    const model = windowedModel(16_000, readPages());
    const agent = agentOf(model, [reader(1000)], { settings: { maxOutputTokens: 8000 } });
    await runtimeWith({ model: summariser() }).run(agent, 'Read to page 60');
    expect(Math.max(...model.requests.map((request) => tokensOf(request)))).toBeLessThan(8000);
  });

  it('drops the reasoning that was signed under an earlier prompt', async () => {
    const model = windowedModel(8000, (request) => ({ ...readPages()(request), reasoning: 'Next.' }));
    await runtimeWith({ model: summariser() }).run(agentOf(model, [reader(1000)]), 'Read to page 30');
    const at = model.requests.findIndex(({ tools }) => tools.length > 1);
    const thoughts = ({ items }) => items.filter(({ type }) => type === 'reasoning').length;
    expect(model.requests.slice(at - 1, at + 2).map(thoughts)).toEqual([at - 1, 0, 1]);
  });

  it('goes on without a summary while the request fits, says so, and fails once it does not', async () => {
    const diagnostics = [];
    const broken = scriptedModel(() => ({ text: 'Half a', finishReason: 'length' }));
    const model = windowedModel(4000, readPages());
    const runtime = runtimeWith({ model: broken }, { onDiagnostic: ({ code }) => diagnostics.push(code) });
    await expect(runtime.run(agentOf(model, [reader(200)]), 'Read to page 200')).rejects.toMatchObject({
      code: 'compaction_failed',
    });
    expect(diagnostics).toContain('compaction_failed');
    expect(JSON.stringify(model.requests)).not.toContain('Half a');
  });
});

describe('on overflow', () => {
  const huge = Array.from({ length: 5000 }, (_, n) => `w${n} `).join('');

  it('F27: checks the size before every request, counting instructions and tools', async () => {
    const model = windowedModel(8000, readPages());
    const bulky = defineTool({ ...reader(400), description: 'd'.repeat(8000) });
    const agent = agentOf(model, [bulky], { instructions: 'i'.repeat(8000) });
    const { output } = await runtimeWith({ model: summariser() }).run(agent, 'Read to page 150');
    expect(output).toBe('Done.');
    expect(model.refused).toEqual([]);
  });

  it('F27: gives up with a typed error when the provider keeps reporting overflow', async () => {
    let isBroken = false;
    const model = scriptedModel((request) => {
      isBroken ||= request.items.length > 200;
      return isBroken ? { failure: overflow() } : readPages()(request);
    });
    const run = runtimeWith({ model: summariser() }).run(agentOf(model, [reader(1000)]), 'Read to page 500');
    await expect(run).rejects.toMatchObject({
      code: 'context_overflow',
      message: expect.stringContaining('even after compaction'),
    });
    const failed = model.requests.slice(100).map((request) => tokensOf(request));
    expect(failed.length).toBeGreaterThan(1);
    expect(failed.length).toBeLessThanOrEqual(4);
    expect(failed).toEqual([...new Set(failed)].sort((a, b) => b - a));
  });

  it('F27: does not compact when it is switched off', async () => {
    const writer = summariser();
    const model = windowedModel(4000, readPages());
    const run = runtimeWith({ auto: false, model: writer }).run(agentOf(model, [reader(1000)]), 'Read to page 50');
    await expect(run).rejects.toMatchObject({ code: 'context_overflow', message: 'The prompt is too long.' });
    expect(model.refused).toHaveLength(1);
    expect(JSON.stringify(model.requests)).not.toContain('Cut at');
    expect(writer.requests).toEqual([]);
  });

  it('learns a window that the model does not declare', async () => {
    const reply = (request) => (request.tools ? readPages()(request) : { text: 'Pages were read.' });
    const model = windowedModel(8000, reply, { declares: false });
    const { output } = await runtimeWith().run(agentOf(model, [reader(1000)]), 'Read to page 200');
    expect(output).toBe('Done.');
    expect(model.refused).toHaveLength(1);
  });

  it("refuses, before sending, what cannot be brought under the host's cap, and the session goes on", async () => {
    const model = scriptedModel(() => 'Fine.');
    const runtime = runtimeWith({ contextWindow: 2000 });
    await expect(runtime.run(agentOf(model, []), huge, { sessionId: 's' })).rejects.toMatchObject({
      code: 'context_overflow',
    });
    expect(model.requests).toEqual([]);

    expect(await runtime.generate(agentOf(model, []), 'Never mind.', { sessionId: 's' })).toBe('Fine.');
  });

  it('summarises all of an old message that is larger than the window, in pieces that fit', async () => {
    const agent = agentOf(
      scriptedModel(() => 'Fine.'),
      [],
    );
    const writer = summariser();
    const store = memoryStore();
    await runtimeWith({}, { store }).run(agent, huge, { sessionId: 's' });
    await runtimeWith({ contextWindow: 2000, model: writer }, { store }).run(agent, 'And?', { sessionId: 's' });
    const pieces = writer.requests.map(({ items }) => /<transcript>\n(.*)\n<\/transcript>/s.exec(textOf(items))[1]);
    expect(pieces.join('').replaceAll('\n', '')).toBe(`[user] ${huge}`);
    expect(Math.max(...writer.requests.map((request) => tokensOf(request)))).toBeLessThan(2000);
  });

  it('gives a summariser that overflows smaller pieces', async () => {
    const writer = windowedModel(1500, () => ({ text: 'Pages were read.' }), { declares: false });
    const model = windowedModel(8000, readPages());
    expect(await runtimeWith({ model: writer }).generate(agentOf(model, [reader(200)]), 'Read to page 120')).toBe(
      'Done.',
    );
    expect(writer.refused.length).toBeGreaterThan(0);
  });
});

describe('the manifest', () => {
  it("accounts for every item, and gives each section's source and cost", async () => {
    const model = windowedModel(8000, readPages());
    const house = defineMiddleware({ name: 'house', sections: { rules: 'r'.repeat(2000) } });
    const runtime = createRuntime({ middleware: [house, compaction({ model: summariser() })] });
    const agent = agentOf(model, [reader(1000)], { instructions: 'i'.repeat(1000) });
    const manifests = await manifestsOf(runtime, (await runtime.run(agent, 'Read to page 80')).runId);
    await runtime.close();

    expect(manifests[0]).toMatchObject({ reason: 'prompt', kept: [[0, 1]], summarised: [] });
    expect(manifests[0].sections.slice(0, 2)).toEqual([
      { name: 'instructions', source: 'agent', tokens: 251 },
      { name: 'rules', source: 'house', tokens: 500 },
    ]);
    expect(manifests.some(({ offloaded }) => offloaded.length > 0)).toBe(true);
    const last = manifests.findLast(({ summarised }) => summarised.length > 0);
    expect(last.sections.map(({ name }) => name)).toEqual(expect.arrayContaining(['read', 'summary', 'history']));
    expect(last.tokens).toBeLessThan(last.tokensBefore);
    const ranges = [...last.kept, ...last.offloaded, ...last.summarised, ...last.dropped].sort(([a], [b]) => a - b);
    expect(ranges.map(([from]) => from)).toEqual([0, ...ranges.slice(0, -1).map(([, to]) => to)]);
  });
});

describe('bad options', () => {
  it.each([
    [{ threshold: 80 }, 'threshold'],
    [{ contextWindow: '32k' }, 'contextWindow'],
    [{ keepRecent: 0.7 }, 'keepRecent'],
    [{ model: 'gpt' }, 'model'],
    [{ pin: true }, 'pin'],
    [{ treshold: 0.5 }, 'treshold'],
  ])('%j fails at creation, naming the field', (options, field) => {
    expect(() => compaction(options)).toThrow(
      expect.objectContaining({ code: 'invalid_definition', message: expect.stringContaining(field) }),
    );
  });
});
