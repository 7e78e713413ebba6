import { inspect } from 'node:util';
import { textMessage } from '@actoviq/core';
import { anthropic as official } from '@actoviq/provider-anthropic';
import { anthropic as light } from '@actoviq/provider-anthropic/fetch';
import { Anthropic } from '@anthropic-ai/sdk';
import { afterEach, describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { ask, given, IMAGE, message, MODEL, saying, sent, serve, spec } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

const talk = ['a', 'b', 'c', 'd', 'e'].map((text, at) => textMessage(at % 2 ? 'assistant' : 'user', text));
const marksIn = ({ body }) =>
  [...body.system, ...body.messages.flatMap(({ content }) => content)].flatMap(({ text, cache_control }) =>
    cache_control ? [[text, cache_control.ttl]] : [],
  );

it('caches the instructions and the last two requests by default', async () => {
  const request = { instructions: 'Hi', items: talk };
  expect(marksIn(await sent(request))).toEqual([
    ['Hi', undefined],
    ['c', undefined],
    ['e', undefined],
  ]);
  expect(marksIn(await sent(request, { cache: '1h' })).map(([, ttl]) => ttl)).toEqual(['1h', '1h', '1h']);
  expect(marksIn(await sent(request, { cache: false }))).toEqual([]);
  expect(marksIn(await sent({ ...request, settings: given({ cache_control: { type: 'ephemeral' } }) }))).toEqual([]);
});

it('makes any history one that the API takes', async () => {
  const items = [
    textMessage('system', 'First.'),
    textMessage('assistant', 'Hi.'),
    textMessage('user', ' '),
    textMessage('system', 'Later.'),
  ];
  const request = await sent({ instructions: 'Be brief.', items });
  expect(request.instructions).toBe('Be brief.\n\nFirst.');
  expect(request.items.map(({ content }) => content[0].text)).toEqual([
    '[The conversation continues.]',
    'Hi.',
    '[Empty message]',
    '<system>\nLater.\n</system>',
  ]);
});

it("sends documents, links and a tool's image, and refuses audio", async () => {
  const text = {
    type: 'document',
    mediaType: 'text/plain',
    data: Buffer.from('東京').toString('base64'),
    name: 'a.txt',
  };
  const links = [
    { type: 'image', mediaType: 'image/png', url: 'https://example.com/a' },
    { type: 'document', mediaType: 'application/pdf', url: 'https://example.com/b' },
  ];
  expect((await sent(saying(text, ...links))).items[0].content).toMatchObject([
    text,
    ...links.map(({ url }) => ({ url })),
  ]);
  const call = { type: 'tool-call', callId: 'a', name: 'shoot', arguments: '{}' };
  const results = [[IMAGE], [{ type: 'text', text: '' }]].flatMap((content) => [
    call,
    { ...call, type: 'tool-result', status: 'ok', content },
  ]);
  expect((await sent({ items: [talk[0], ...results] })).items[2].content).toEqual([IMAGE]);
  await expect(sent(saying({ type: 'audio', mediaType: 'audio/wav', data: 'AA==' }))).rejects.toMatchObject({
    code: 'unsupported_capability',
  });
});

describe('an output schema', () => {
  it('is closed, with its bounds told in words', async () => {
    const shape = z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('a') }),
      z.object({ kind: z.literal('b') }),
    ]);
    const schema = z.object({ age: z.int().min(1), mail: z.email().optional(), shapes: z.array(shape).min(2) });
    const { output } = await sent({ output: z.toJSONSchema(schema, { io: 'input' }) });
    expect(output).toMatchObject({
      additionalProperties: false,
      required: ['age', 'shapes'],
      properties: {
        age: { type: 'integer', description: '{"minimum":1}' },
        mail: { format: 'email' },
        shapes: { description: '{"minItems":2}', items: { anyOf: [{ properties: { kind: { const: 'a' } } }, {}] } },
      },
    });
  });

  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });

  it.for(
    Object.entries({
      recursion: tree,
      'a map': z.record(z.string(), z.int()),
      'a free value': z.object({ a: z.unknown() }),
      'a tuple': z.object({ a: z.tuple([z.int()]) }),
    }),
  )('with %s goes into the instructions', async ([, schema]) => {
    const { output, instructions } = await sent({ output: z.toJSONSchema(schema) });
    expect([output, instructions]).toEqual([undefined, expect.stringContaining('JSON alone')]);
  });
});

it("amends the agent's tools, or declares one natively in its place", async () => {
  const memory = { type: 'memory_20250818', name: 'memory' };
  const tools = [spec('pay', { type: 'object', properties: { sum: { type: 'number' } } }), spec('memory')];
  const { body } = await sent({
    tools,
    settings: given({ tools: [{ name: 'pay', strict: true }, memory] }, { toolPolicy: 'none' }),
  });
  expect(body).toMatchObject({
    tool_choice: { type: 'none' },
    tools: [{ strict: true, input_schema: { additionalProperties: false } }, memory],
  });
  await expect(sent({ tools, settings: given({ tools: [{ name: 'memory', strict: true }] }) })).rejects.toThrow(
    '"memory"',
  );
});

it('knows prices and windows, takes overrides, and guesses none', () => {
  const provider = light({ models: { prod: { like: 'claude-haiku-4-5' }, mine: { price: { input: 7, output: 8 } } } });
  expect(provider.model('prod')).toMatchObject({
    price: { input: 1, output: 5 },
    capabilities: { contextWindow: 200_000, maxOutputTokens: 64_000 },
  });
  expect(provider.model('claude-haiku-4-5-20251001').price).toEqual(provider.model('prod').price);
  expect(provider.model('mine').price).toEqual({ input: 7, output: 8 });
  expect(['claude-opus-5-9', 'constructor'].map((id) => provider.model(id).price)).toEqual([undefined, undefined]);
  expect(light({ cache: '1h' }).model('claude-haiku-5-5').price).toMatchObject({
    cacheWrite: 0.2,
    above: { inputTokens: 100_000, output: 2.5, cacheWrite: 1 },
  });
});

it.for(Object.entries({ official, light }))(
  'the %s transport sends the key of the environment only to Anthropic',
  async ([, anthropic]) => {
    const seen = [];
    const fetch = async (url, { headers }) => {
      seen.push([url, headers.get('authorization'), headers.get('anthropic-version')]);
      return new Response(message([]));
    };
    vi.stubEnv('ANTHROPIC_BASE_URL', undefined).stubEnv('ANTHROPIC_API_KEY', undefined);
    await expect(ask(anthropic({ fetch }).model(MODEL))).rejects.toThrow('ANTHROPIC_API_KEY');
    vi.stubEnv('ANTHROPIC_API_KEY', 'from-the-environment').stubEnv('ANTHROPIC_AUTH_TOKEN', 'a-token');
    await ask(anthropic({ fetch }).model(MODEL));
    await ask(anthropic({ fetch, baseURL: 'http://127.0.0.1/' }).model(MODEL));
    expect(seen).toEqual([
      ['https://api.anthropic.com/v1/messages', 'Bearer from-the-environment', '2026-10-21'],
      ['http://127.0.0.1/v1/messages', null, '2026-10-21'],
    ]);
  },
);

it("sends through a host's client, without its retries, and keeps its token out of errors", async () => {
  const server = await serve([
    { status: 529, error: { code: 'overloaded_error', message: 'Busy, host.0123456789' } },
    'Hi.',
  ]);
  const client = new Anthropic({ baseURL: server.url.replace('/v1', ''), apiKey: null, authToken: 'host.0123456789' });
  const model = official({ client }).model(MODEL);
  const error = await ask(model).catch((thrown) => thrown);
  expect([error.code, inspect(error).includes('0123456789')]).toEqual(['model_overloaded', false]);
  expect((await ask(model)).finishReason).toBe('stop');
  expect(server.requests[1].headers['anthropic-beta']).toContain('thinking-binding');
});

it.for([
  ['/fetch', light],
  ['the official client', official],
])("adds a host's beta header to those that a request needs, over %s", async ([, create]) => {
  const server = await serve(['Hi.']);
  const model = create({ baseURL: server.url, headers: { 'Anthropic-Beta': 'one, two' } }).model(MODEL);
  await ask(model, { settings: given({ betas: 'three' }) });
  expect(server.requests[0].headers['anthropic-beta']).toBe('thinking-binding-controls-2026-08-01,one,two,three');
});

it('takes one name to defer as that name, and not as text to search', async () => {
  const { body } = await sent({ tools: [spec('look'), spec('look_up')], settings: given({ deferTools: 'look_up' }) });
  expect(body.tools.filter((tool) => tool.defer_loading).map(({ name }) => name)).toEqual(['look_up']);
});
