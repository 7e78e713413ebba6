import { defineAgent, isResult, textMessage, textOf, toolContent } from '@actoviq/core';
import { openai } from '@actoviq/provider-openai/fetch';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { APIS, ask, IMAGE, serve, setUp, spyTool, sse } from './support.ts';

const tools = [{ name: 'look', description: '', inputSchema: { type: 'object' } }];
const PDF = { type: 'document', mediaType: 'application/pdf', data: 'JVBERg==', name: 'a.pdf' };
const WAV = { type: 'audio', mediaType: 'audio/wav', data: 'UklGRg==' };
const saying = (...content) => ({ items: [{ type: 'message', role: 'user', content }] });

async function sent(options, id, request) {
  const server = await serve(['Done.']);
  await ask(openai({ baseURL: server.url, ...options }).model(id), request, { conversationId: 'chat' });
  return server.requests[0];
}

describe.for(APIS)('over %s', (api) => {
  it('sends documents, audio and linked images', async () => {
    const request = saying(PDF, WAV, { type: 'image', mediaType: 'image/png', url: 'https://example.com/a.png' });
    const [{ content }] = (await sent({ api }, 'm', request)).items;
    expect(content).toMatchObject([PDF, WAV, { type: 'image', url: 'https://example.com/a.png' }]);
  });

  it("shows the model a tool's image, after every result of the turn", async () => {
    const { tool } = spyTool('shoot', z.object({}), toolContent([IMAGE]));
    const script = [{ calls: [{ name: 'shoot' }, { name: 'shoot' }] }, 'Seen.'];
    const { run, server } = await setUp(script, { api, agent: { tools: [tool] } });
    await run();
    expect(
      server.requests[1].items.flatMap(({ content = [] }) => content).filter(({ type }) => type === 'image'),
    ).toEqual([IMAGE, IMAGE]);
  });

  it('sends settings', async () => {
    const settings = {
      maxOutputTokens: 50,
      temperature: 0,
      topP: 0.5,
      reasoningEffort: 'none',
      toolPolicy: { name: 'look' },
    };
    expect((await sent({ api }, 'gpt-6-luna', { tools, settings })).settings).toEqual(settings);
  });

  it('sends an unknown model nothing that was not asked for', async () => {
    const { body } = await sent({ api, stream: false }, 'llama', { settings: { toolPolicy: 'none' } });
    expect(Object.keys(body).sort()).toEqual(
      api === 'chat' ? ['messages', 'model', 'stream'] : ['input', 'model', 'store', 'stream'],
    );
  });

  it.for([
    ['gpt-6-luna', true],
    ['llama', false],
  ])('gets typed output from %s', async ([model, isNative]) => {
    const { run, server } = await setUp(['{"n":1}'], { api, model, agent: { output: z.object({ n: z.number() }) } });
    expect((await run()).output).toEqual({ n: 1 });
    expect(JSON.stringify(server.requests[0].body).includes('"strict":true')).toBe(isNative);
  });

  it('F35: hands off from a reasoning model to one without', async () => {
    const next = defineAgent({ id: 'next', model: 'openai/gpt-4.1' });
    const script = [{ reasoning: 'Not mine.', calls: [{ name: 'transfer_to_next' }] }, 'Mine.'];
    const { run, server } = await setUp(script, { api, agent: { handoffs: [next] } });
    expect((await run()).text).toBe('Mine.');
    expect(server.requests[1].items.map(({ type }) => type)).toEqual(['message', 'tool-call', 'tool-result']);
  });

  it('continues a conversation that was begun over the other protocol', async () => {
    const server = await serve([{ reasoning: 'Hm.', text: 'Looking.', calls: [{ name: 'look' }] }, 'Done.']);
    const model = (over) => openai({ api: over, baseURL: server.url }).model('m');
    const { items } = await ask(model(api === 'chat' ? 'responses' : 'chat'));
    await ask(model(api), { instructions: 'Be brief.', items: [textMessage('system', 'Note.'), ...items] });
    expect(server.requests[1].items.map(({ type }) => type)).toEqual([
      'message',
      'message',
      'tool-call',
      'tool-result',
    ]);
  });
});

it.for([
  ['responses', 'gpt-6.3-astra', { settings: { temperature: 1 } }, 'temperature'],
  ['responses', 'gpt-6.2-sol', { settings: { reasoningEffort: 'none' } }, '"none"'],
  ['responses', 'gpt-6-luna', { settings: { reasoningEffort: 'minimal' } }, '"minimal"'],
  ['responses', 'gpt-6-luna', { settings: { reasoningEffort: 'low', topP: 1 } }, 'topP'],
  ['responses', 'gpt-4.1', { settings: { reasoningEffort: 'low' } }, 'reasoningEffort'],
  ['responses', 'gpt-6-luna', saying(WAV), 'audio'],
  ['responses', 'gpt-6-luna', saying({ ...IMAGE, mediaType: 'image/tiff' }), 'image/tiff'],
  ['chat', 'gpt-6.3-astra', { tools }, 'tools'],
  ['chat', 'gpt-6-luna', { tools, settings: { reasoningEffort: 'low' } }, 'tools with reasoning'],
  ['chat', 'gpt-4o-audio-preview', saying(IMAGE), 'image'],
  ['chat', 'gpt-4o', saying({ ...PDF, data: undefined, url: 'https://example.com/a.pdf' }), 'by URL'],
])('refuses before sending: %s, %s, %j', async ([api, id, request, cause]) => {
  const server = await serve([]);
  await expect(ask(openai({ api, baseURL: server.url }).model(id), request)).rejects.toMatchObject({
    code: 'unsupported_capability',
    message: expect.stringMatching(['^openai/', id, ': .*', cause].map(String).join('')),
  });
  expect(server.requests).toEqual([]);
});

it('treats a deployment like the model that it is, with the price that the host gives', async () => {
  const options = { api: 'chat', models: { prod: { like: 'gpt-6-luna', price: { input: 1, output: 2 } } } };
  const settings = { maxOutputTokens: 9 };
  expect((await sent(options, 'prod', { settings })).body).toMatchObject({ model: 'prod', max_completion_tokens: 9 });
  expect((await sent(options, 'other', { settings })).body).toMatchObject({ max_tokens: 9 });
  expect(['prod', 'other'].map((id) => openai(options).model(id).price)).toEqual([{ input: 1, output: 2 }, undefined]);
});

it("lays its own providerOptions over the request, and no other provider's", async () => {
  const providerOptions = { mine: { reasoning: { summary: 'auto' }, prompt_cache_key: null }, openai: { user: 'x' } };
  const { body } = await sent({ name: 'mine' }, 'gpt-6-luna', {
    settings: { reasoningEffort: 'low', providerOptions },
  });
  expect([body.reasoning, body.prompt_cache_key, body.user]).toEqual([
    { effort: 'low', summary: 'auto' },
    undefined,
    undefined,
  ]);
});

it('fits call ids to a pattern', async () => {
  const items = [{ type: 'tool-call', callId: 'call_1', name: 'look', arguments: '{}' }];
  const callIdPattern = /^[a-z\d]{9}$/i;
  expect((await sent({ api: 'chat', callIdPattern }, 'm', { items })).items[0].callId).toMatch(callIdPattern);
});

describe('hosted tools', () => {
  it('are offered beside functions, and their items go back whole', async () => {
    const data = { type: 'web_search_call', id: 'ws_1', status: 'completed', action: { type: 'search', query: 'q' } };
    const script = [{ text: 'Found.', items: [{ type: 'provider', native: { provider: 'openai', data } }] }, 'Again.'];
    const settings = { providerOptions: { openai: { tools: [{ type: 'web_search' }] } } };
    const { run, server } = await setUp(script, { agent: { tools: [spyTool('look').tool], settings } });
    await run();
    await run();
    expect(server.requests[0].body.tools.map(({ type }) => type)).toEqual(['function', 'web_search']);
    expect(server.requests[1].body.input[1]).toEqual(data);
  });

  it.for([
    ['apply_patch', { type: 'apply_patch' }, { type: 'apply_patch_call', operation: { path: 'a' } }, { path: 'a' }],
    [
      'sql',
      { type: 'custom', name: 'sql' },
      { type: 'custom_tool_call', name: 'sql', input: 'SELECT 1' },
      { input: 'SELECT 1' },
    ],
  ])("run %s through the agent's tool of that name", async ([name, declared, call, input]) => {
    const { tool, inputs } = spyTool(name);
    const body = sse([{ type: 'response.completed', response: { output: [{ ...call, call_id: 'c' }], usage: {} } }]);
    const settings = { providerOptions: { openai: { tools: [declared] } } };
    const { run, server } = await setUp([{ body }, 'Done.'], { agent: { tools: [tool], settings } });
    await run();
    const { body: second, items } = server.requests[1];
    expect([inputs, second.tools, items.find(isResult).output]).toEqual([[input], [declared], 'done']);
    expect(second.input.slice(1)).toMatchObject([call, { type: `${call.type}_output`, call_id: 'c' }]);
  });
});

it('sends a message as a hook left it, with its phase', async () => {
  const native = { provider: 'openai', data: { type: 'message', id: 'msg_1', phase: 'final_answer' } };
  const { body, items } = await sent({}, 'gpt-6-luna', {
    items: [{ ...textMessage('assistant', '[masked]'), native }],
  });
  expect([textOf(items), body.input[0].phase, body.input[0].id]).toEqual(['[masked]', 'final_answer', undefined]);
});

describe('embeddings', () => {
  it('come in order, across batches, with their usage summed', async () => {
    const server = await serve([], { embed: (text) => [parseInt(text)] });
    const texts = Array.from({ length: 2051 }, (_, n) => (n === 2049 ? `${n}`.padEnd(150_000) : `${n}`));
    const { vectors, usage } = await openai({ baseURL: server.url }).embedder('e').embed(texts);
    expect(vectors).toEqual(texts.map((_, n) => [n]));
    expect(usage).toEqual({ inputTokens: 2051, outputTokens: 0 });
    expect(server.requests.map(({ body }) => body.input.length)).toEqual([2048, 1, 1, 1]);
  });

  it('have the dimensions asked for', async () => {
    const server = await serve([]);
    const { vectors } = await openai({ baseURL: server.url, models: { e: { dimensions: 8 } } })
      .embedder('e')
      .embed(['a']);
    expect(vectors[0]).toHaveLength(8);
  });

  it('are put in order, and refused when one is missing', async () => {
    const fetch = async () => Response.json({ data: [1, 0].map((index) => ({ index, embedding: [index] })) });
    const embedder = openai({ baseURL: 'http://127.0.0.1', fetch }).embedder('e');
    expect((await embedder.embed(['a', 'b'])).vectors).toEqual([[0], [1]]);
    await expect(embedder.embed(['a', 'b', 'c'])).rejects.toMatchObject({ code: 'invalid_response' });
  });
});

it('knows prices and windows, with the dearer tier of a long prompt, and guesses none', () => {
  const provider = openai({ models: { prod: { like: 'gpt-6-astra' } } });
  expect(provider.model('prod')).toMatchObject({
    capabilities: { contextWindow: 1_050_000 },
    price: { input: 10, output: 50, above: { inputTokens: 272_000, input: 20, cachedInput: 2, output: 75 } },
  });
  expect([provider.embedder('text-embedding-3-small').price.input, provider.model('gpt-6.9-astra').price]).toEqual([
    0.02,
    undefined,
  ]);
});
