import { inspect } from 'node:util';
import { textMessage } from '@actoviq/core';
import { aiSdk, aiSdkEmbedder, aiSdkModel } from '@actoviq/provider-ai-sdk';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { JSONParseError, LoadAPIKeyError } from '@ai-sdk/provider';
import { expect, it } from 'vitest';
import { ask, IMAGE, running, serve, spec, spyTool } from '../../../packages/provider-kit/test/support.ts';

const setUp = running(
  (options) => aiSdk('anthropic', createAnthropic({ ...options, apiKey: 'key' })),
  'claude-sonnet-5',
);
const finish = (unified = 'stop', raw = unified) => ({
  type: 'finish',
  finishReason: { unified, raw },
  usage: { inputTokens: {}, outputTokens: {} },
});

/** An AI SDK model that streams `parts`, and notes its calls. */
function scripted(parts, options) {
  const calls = [];
  const doStream = async (call) => {
    calls.push(call);
    return { stream: ReadableStream.from(parts) };
  };
  return {
    calls,
    model: aiSdkModel({ specificationVersion: 'v4', provider: 'acme.chat', modelId: 'large', doStream }, options),
  };
}

it('runs a hosted tool through a pause, beside a tool of its own', async () => {
  const hosted = (data) => ({ type: 'provider', native: { provider: 'anthropic', data } });
  const search = { type: 'server_tool_use', id: 'srv_1', name: 'web_search', input: { query: 'tides' } };
  const found = { type: 'web_search_tool_result', tool_use_id: 'srv_1', content: [] };
  const tools = [{ type: 'provider', id: 'anthropic.web_search_20250305', name: 'web_search', args: {} }];
  const agent = { tools: [spyTool('look').tool], settings: { providerOptions: { anthropic: { tools } } } };
  const { run, server } = await setUp([{ items: [hosted(search), hosted(found)], finishReason: 'pause' }, 'Noon.'], {
    agent,
  });
  expect((await run()).text).toBe('Noon.');
  expect(server.requests[1].body).toMatchObject({
    tools: [{ name: 'look' }, { type: 'web_search_20250305' }],
    messages: [{}, { content: [search, found] }],
  });
});

it('keeps sources, files and custom parts, and reports warnings and unknown parts', async () => {
  const text = (id, citations) => [
    { type: 'text-start', id },
    { type: 'text-delta', id, delta: 'Hi' },
    { type: 'text-end', id, citations },
  ];
  const { model, calls } = scripted([
    { type: 'stream-start', warnings: [{ type: 'unsupported', feature: 'topP' }] },
    { type: 'source', sourceType: 'url', id: '1', url: 'https://example.com' },
    ...text('a'),
    ...text('a', [{ source: { sourceType: 'document', id: 'd', title: 'D' }, startIndex: 0, endIndex: 2 }]),
    { type: 'file', mediaType: 'image/png', data: { type: 'data', data: Buffer.from(IMAGE.data, 'base64') } },
    { type: 'file', mediaType: 'audio/wav', data: { type: 'url', url: new URL('https://example.com/a') } },
    { type: 'custom', kind: 'acme.note', providerMetadata: { acme: { a: 1, b: undefined } } },
    { type: 'novel' },
    finish(),
  ]);
  const { items, events } = await ask(model);
  expect(items.slice(0, 4).map(({ content }) => content[0].citations ?? content[0])).toEqual([
    [{ url: 'https://example.com' }],
    [{ sourceId: 'd', title: 'D', start: 0, end: 2 }],
    IMAGE,
    { type: 'audio', mediaType: 'audio/wav', url: 'https://example.com/a' },
  ]);
  expect(events.flatMap(({ code }) => code ?? [])).toEqual(['provider_warning', 'unknown_event', 'usage_missing']);
  await ask(model, { items });
  expect(calls[1].prompt[1].content.at(-1)).toStrictEqual({
    type: 'custom',
    kind: 'acme.note',
    providerOptions: { acme: { a: 1 } },
  });
});

it("passes on settings, links and a tool's image", async () => {
  const { model, calls } = scripted([finish()]);
  const call = { type: 'tool-call', callId: 'a', name: 'look', arguments: '{}' };
  const linked = {
    type: 'message',
    role: 'user',
    content: [{ ...IMAGE, data: undefined, url: 'https://example.com/a' }],
  };
  const items = [
    textMessage('system', 'Hi.'),
    linked,
    call,
    { ...call, type: 'tool-result', status: 'ok', content: [IMAGE] },
  ];
  await ask(model, {
    items,
    tools: [spec('look')],
    settings: { toolPolicy: { name: 'look' }, reasoningEffort: 'low' },
  });
  expect(calls[0]).toMatchObject({
    reasoning: 'low',
    toolChoice: { type: 'tool', toolName: 'look' },
    prompt: [
      { role: 'system' },
      { content: [{ data: { url: new URL('https://example.com/a') } }] },
      {},
      { content: [{ output: { value: [{ data: { data: IMAGE.data } }] } }] },
    ],
  });
});

it.for([
  ['no finish', [], 'stream_incomplete'],
  ['a finish that the service did not give', [finish('other', null)], 'stream_incomplete'],
  ['a failed finish', [finish('error')], 'model_unavailable'],
  ['a missing key', [{ type: 'error', error: new LoadAPIKeyError({ message: 'No key.' }) }], 'missing_api_key'],
  ['a malformed event', [{ type: 'error', error: new JSONParseError({ text: 'odd.0123456789' }) }], 'invalid_response'],
  [
    'an echoed key',
    [{ type: 'error', error: { type: 'rate_limit_error', message: 'For odd.0123456789' } }],
    'rate_limited',
  ],
])('a stream with %s is a typed error', async ([, parts, code]) => {
  const error = await ask(scripted(parts, { secrets: ['odd.0123456789'] }).model).catch((thrown) => thrown);
  expect([error.code, inspect(error).includes('0123456789')]).toEqual([code, false]);
});

it('says how to use a model of an older specification', () => {
  expect(() => aiSdkModel({ specificationVersion: 'v3' })).toThrow('wrapLanguageModel');
});

it('takes prices and capabilities by id, and knows none of its own', () => {
  const models = { a: { price: { input: 1, output: 2 }, capabilities: { contextWindow: 9 } } };
  const provider = aiSdk('acme', createAnthropic({ apiKey: 'key' }), { capabilities: { audio: false }, models });
  expect(provider.model('a')).toMatchObject({
    provider: 'acme',
    price: models.a.price,
    capabilities: { audio: false, contextWindow: 9 },
  });
  expect(provider.model('b').price).toBeUndefined();
});

it("embeds within the model's batch size, and types its errors", async () => {
  const server = await serve([], { apiKey: 'right', embed: (text) => [Number(text)] });
  const texts = Array.from({ length: 2050 }, (_, at) => `${at}`);
  const { vectors, usage } = await aiSdk('acme', createOpenAI({ baseURL: server.url, apiKey: 'right' }))
    .embedder('e')
    .embed(texts);
  expect([vectors.flat().join(), usage.inputTokens, server.requests.length]).toEqual([texts.join(), 2050, 2]);
  const refused = aiSdkEmbedder(createOpenAI({ baseURL: server.url, apiKey: 'wrong' }).embeddingModel('e'));
  await expect(refused.embed(['a'])).rejects.toMatchObject({
    code: 'auth_failed',
    message: 'openai/e: HTTP 401. Check the API key.',
  });
});
