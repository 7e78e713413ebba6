import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineAgent, isCall, isResult, textMessage, textOf } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { expect, it, onTestFinished } from 'vitest';
import { ask, NAMES, PROTOCOLS, serve, spec, spyTool } from './support.ts';

const pairs = NAMES.flatMap((from) => NAMES.filter((to) => to !== from).map((to) => [from, to]));
const thoughtsIn = ({ items }) => items.flatMap((item) => (item.type === 'reasoning' ? item.text : []));

it.for(pairs)('a stored session goes from %s to %s, and back', async ([from, to]) => {
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-interop-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const calls = [1, 2].map((n) => ({ name: 'look', input: { n } }));
  const server = await serve(
    [from, to, from].flatMap((name) => [{ reasoning: `By ${name}.`, calls }, `${name} is done.`]),
  );
  const { tool, inputs } = spyTool('look');

  async function talk(name) {
    const runtime = createRuntime({ store: sqlite({ path: join(folder, 'sessions.db') }) });
    const model = PROTOCOLS[name]({ baseURL: server.url });
    try {
      await runtime.run(defineAgent({ id: name, model, tools: [tool] }), 'Go.', { sessionId: 'chat' });
      return await runtime.sessions.read('chat');
    } finally {
      await runtime.close();
    }
  }

  const first = await talk(from);
  await talk(to);
  expect((await talk(from)).slice(0, first.length)).toEqual(first);
  const [, , , there, , back] = server.requests;
  expect([thoughtsIn(there), thoughtsIn(back)]).toEqual([[`By ${to}.`], [`By ${from}.`, `By ${from}.`]]);
  expect(textOf(back.items)).toBe(`Go.${from} is done.Go.${to} is done.Go.`);
  expect([inputs.length, back.items.filter(isResult).map(({ output }) => output)]).toEqual([6, Array(6).fill('done')]);
});

it.for(pairs)('F04: from %s to %s in mid-turn, ids are refitted and reasoning stays behind', async ([from, to]) => {
  const ids = ['a|b', 'a.b', 'a:b', `${'x'.repeat(70)}1`, `${'x'.repeat(70)}2`];
  const server = await serve([
    { reasoning: 'Private.', calls: ids.map((callId, n) => ({ name: 'look', input: { n }, callId })) },
    'Done.',
  ]);
  const tools = [spec('look')];
  const said = (await ask(PROTOCOLS[from]({ baseURL: server.url }), { tools })).items;
  const results = ids.map((callId, n) => ({ type: 'tool-result', callId, name: 'look', status: 'ok', output: n }));
  const items = [textMessage('user', 'Go.'), ...said, ...results.toReversed()];
  const before = structuredClone(items);
  await ask(PROTOCOLS[to]({ baseURL: server.url }), { items, tools });

  const sent = server.requests[1];
  const answers = new Map(sent.items.filter(isResult).map(({ callId, output }) => [callId, output]));
  expect(sent.items.filter(isCall).map((call) => [JSON.parse(call.arguments).n, answers.get(call.callId)])).toEqual(
    ids.map((_, n) => [n, n]),
  );
  expect(JSON.stringify(sent.body)).not.toMatch(/Private|sealed|signed/);
  expect(items).toEqual(before);
});

it.for(NAMES)('%s goes on after a refusal that has no text, and an answer that is blank', async (name) => {
  const server = await serve(['Done.']);
  const go = textMessage('user', 'Go.');
  const items = [go, { type: 'refusal', text: '' }, go, textMessage('assistant', '\n\n'), go];
  expect(textOf((await ask(PROTOCOLS[name]({ baseURL: server.url }), { items })).items)).toBe('Done.');
});

it.for(NAMES)('%s goes on after a changed tool list, with thinking in its history', async (name) => {
  const server = await serve([{ reasoning: 'Hm.', text: 'Hi.' }, 'Done.']);
  const model = PROTOCOLS[name]({ baseURL: server.url });
  const go = textMessage('user', 'Go.');
  const items = [go, ...(await ask(model)).items, go];
  expect(textOf((await ask(model, { items, tools: [spec('look')] })).items)).toBe('Done.');
  expect(thoughtsIn(server.requests[1])).toEqual(['Hm.']);
});
