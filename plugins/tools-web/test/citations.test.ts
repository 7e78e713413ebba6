import { defineAgent, isResult } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { describeMiddleware, describeTool } from '@actoviq/testing/conformance';
import { afterAll, expect, test } from 'vitest';
import { citations, citationsOf, webFetch, webSearch } from '../src/index.ts';
import { guarded, redirect, serve } from './site.ts';

const site = await serve({ '/old': redirect('/tea'), '/tea': `<title>Tea</title>${'<p>Tea is hot.'.repeat(6000)}` });
const runtime = createRuntime();
afterAll(() => runtime.close().then(site.close));

const wiki = 'https://wiki.test/Tea_(drink)';
const engine = () => [{ url: wiki, title: 'Wiki', snippet: 'A drink' }];
const search = { name: 'web_search', input: { query: 'tea' } };

function researcher(calls, answer, tools = [webSearch(engine), webFetch(guarded)]) {
  const model = scriptedModel(({ items }) => (calls.length > 0 && !items.some(isResult) ? { calls } : answer));
  return defineAgent({ id: 'researcher', model, tools, middleware: [citations()] });
}

test('links to what was read become citations, in this run and the next, and invented ones do not', async () => {
  const links = [`[the page](${site.url('/old')})`, `[[1]](${wiki})`, site.url('/tea#hot'), wiki];
  const answer = `Hot ${links[0]}, wet ${links[1]}, [made up](https://else.test/). See ${links[2]}. (${links[3]})`;
  const calls = [search, { name: 'web_fetch', input: { url: site.url('/old') } }];
  const first = await runtime.run(researcher(calls, answer), 'Tea?', { sessionId: 'chat' });
  const second = await runtime.run(researcher([], answer), 'Again?', { sessionId: 'chat' });

  for (const { items, text } of [first, second]) {
    const found = citationsOf(items);
    expect(found.map(({ title }) => title).slice(-3)).toEqual(['Wiki', 'Tea', 'Wiki']);
    expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(
      items === first.items ? links : links.slice(1),
    );
  }
  expect(citationsOf(first.items)[0].url).toBe(site.url('/tea'));
  expect(citationsOf((await runtime.run(researcher([], answer), 'A stranger asks')).items)).toEqual([]);
});

test('citations survive a crash anywhere', async () => {
  const agent = () => researcher([search], wiki);
  const { outcome } = await crashTest({ world: () => ({}), agent, input: 'Tea?', effects: () => [] });
  expect(citationsOf(outcome.items)).toEqual([{ url: wiki, title: 'Wiki', start: 0, end: wiki.length }]);
});

test("an engine's results are cleaned and bounded", async () => {
  const messy = ({ query, limit }) => [
    { url: 'javascript:go()' },
    { url: 'https://a.test/', title: ` ${query}\n${limit} `, snippet: 'x'.repeat(5000), key: 'private' },
    { url: 'https://a.test/#again' },
    { url: 'https://b.test/', title: null },
    { url: 'https://c.test/' },
  ];
  const { items } = await runtime.run(researcher([search], 'Done.', [webSearch(messy, { maxResults: 2 })]), 'Go');
  expect(items.find(isResult).output).toEqual({
    sources: [{ url: 'https://a.test/', title: 'tea 2', snippet: 'x'.repeat(1000) }, { url: 'https://b.test/' }],
  });
});

describeMiddleware('citations', { create: citations });
describeTool('web_search', {
  world: () => ({}),
  tool: () => webSearch(engine),
  input: { query: 'tea' },
  invalidInputs: [{ query: ' ' }],
  effects: () => [],
});
