import { textMessage } from '@actoviq/core';
import { google } from '@actoviq/provider-google';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { ask, IMAGE, MODEL, saying, sent, serve, setUp, spec, spyTool } from './support.ts';

const GO = textMessage('user', 'Go.');
const call = (callId) => ({ type: 'tool-call', callId, name: 'look', arguments: '{}' });
const signaturesIn = ({ body }) =>
  body.contents.flatMap(({ parts }) => parts.filter((part) => part.functionCall).map((part) => part.thoughtSignature));

it('F05a: a signature returns on its own part after storage, and no other call gets one', async () => {
  const { run, server, stored } = await setUp([{ calls: [{ name: 'look' }, { name: 'look' }] }, 'Done.'], {
    agent: { tools: [spyTool('look').tool] },
  });
  await run();
  const items = JSON.parse(JSON.stringify(await stored()));
  const expected = [expect.stringMatching(/^signed/), undefined];
  expect(signaturesIn(server.requests[1])).toEqual(expected);
  expect(signaturesIn(await sent({ items: [...items, GO] }))).toEqual(signaturesIn(server.requests[1]));
});

it("F05b: another provider's call carries the placeholder, and a real signature is not replaced", async () => {
  const server = await serve([{ calls: [{ name: 'look' }] }]);
  const [own] = (await ask(google({ baseURL: server.url }).model(MODEL))).items;
  const foreign = { ...call('a|b'), native: { provider: 'openai', data: { thoughtSignature: 'foreign' } } };
  const items = [GO, own, { ...own, type: 'tool-result', status: 'ok', output: 1 }, foreign];
  const { thoughtSignature } = own.native.data;
  expect(signaturesIn(await sent({ items }))).toEqual([thoughtSignature, 'skip_thought_signature_validator']);
  expect(signaturesIn(await sent({ items }, { model: 'gemini-2.5-flash' }))).toEqual([thoughtSignature, undefined]);
});

describe('F18', () => {
  const label = z.string().meta({ id: 'Label' });
  const node = z.object({
    label,
    get children() {
      return z.array(node);
    },
  });

  it('declares references, recursion, numeric constants and null, and checks the original', async () => {
    const { tool, inputs } = spyTool(
      'plant',
      z.object({
        tree: node,
        name: label.describe('Its name.'),
        size: z.union([z.literal(1), z.literal(2)]),
        note: z.string().nullable(),
      }),
    );
    const input = (leaf) => ({
      tree: { label: 'a', children: [{ label: leaf, children: [] }] },
      name: 'b',
      size: 2,
      note: null,
    });
    const script = [5, 'leaf'].map((leaf) => ({ calls: [{ name: 'plant', input: input(leaf) }] }));
    const { run, server } = await setUp([...script, 'Done.'], { agent: { tools: [tool] } });
    await run();
    expect(inputs).toEqual([input('leaf')]);
    expect(server.requests[0].tools[0].inputSchema.properties.size.anyOf).toEqual(
      [1, 2].map((value) => ({ type: 'number', enum: [value] })),
    );
  });

  it.for([
    [{ type: ['string', 'null'], enum: ['a', null] }, { anyOf: [{ type: 'string', enum: ['a'] }, { type: 'null' }] }],
    [{ type: ['integer', 'string'], enum: [1], minimum: 1 }, { anyOf: [{ type: 'integer', enum: [1], minimum: 1 }] }],
    [
      { type: 'boolean', const: true },
      { type: 'boolean', description: '{"enum":[true]}' },
    ],
    [{ oneOf: [{ type: 'string', maxLength: 3 }] }, { anyOf: [{ type: 'string', description: '{"maxLength":3}' }] }],
    [{ allOf: [{ $ref: '#/definitions/a~1b' }] }, { anyOf: [{ $ref: '#/$defs/a_1b_0' }] }],
    [
      { type: 'array', items: [{ type: 'string' }] },
      { type: 'array', prefixItems: [{ type: 'string' }], items: {} },
    ],
    [{ $ref: '#/nowhere' }, {}],
    [
      { $ref: '#' },
      {
        type: 'object',
        additionalProperties: true,
        properties: {},
        description: expect.stringContaining('with value'),
      },
    ],
  ])('rewrites %j', async ([value, expected]) => {
    const schema = { type: 'object', properties: { value }, definitions: { 'a/b': { type: 'string' } } };
    expect((await sent({ tools: [spec('a', schema)] })).tools[0].inputSchema.properties.value).toEqual(expected);
  });

  it('keeps a schema small whose references would double at each of 40 levels', async () => {
    const level = (at) => ({
      type: 'object',
      properties: Object.fromEntries(['a', 'b'].map((key) => [key, { $ref: `#/$defs/${(at + 1) % 40}` }])),
    });
    const schema = {
      $ref: '#/$defs/0',
      $defs: Object.fromEntries(Array.from({ length: 40 }, (_, at) => [at, level(at)])),
    };
    const { inputSchema } = (await sent({ tools: [spec('a', schema)] })).tools[0];
    expect(Object.keys(inputSchema.$defs)).toHaveLength(39);
  });
});

it.for([
  [
    'gemini-2.5-flash',
    [
      [true, false],
      [true, false],
      [false, true],
    ],
  ],
  [
    MODEL,
    [
      [true, true],
      [true, true],
      [true, true],
    ],
  ],
])('F19: on %s, tools run and the answer is validated', async ([model, offered]) => {
  const { tool, inputs } = spyTool('look');
  const agent = { tools: [tool], output: z.object({ city: z.string() }) };
  const { run, server } = await setUp([{ calls: [{ name: 'look' }] }, 'It is Oslo.', '{"city":"Oslo"}'], {
    model,
    agent,
  });
  expect([(await run()).output, inputs.length]).toEqual([{ city: 'Oslo' }, 1]);
  expect(server.requests.map(({ tools, output }) => [!!tools, !!output])).toEqual(offered);
});

it("sends audio, video, documents, links and a tool's image", async () => {
  const media = [
    { type: 'audio', mediaType: 'audio/wav', data: 'AA==' },
    { type: 'document', mediaType: 'application/pdf', data: 'AA==' },
    { type: 'document', mediaType: 'video/mp4', url: 'https://example.com/a.mp4' },
  ];
  expect((await sent(saying(...media))).items[0].content).toEqual(media);
  const { items } = await sent({
    items: [call('a'), { ...call('a'), type: 'tool-result', status: 'ok', content: [IMAGE] }],
  });
  expect(items.at(-1).content).toContainEqual(IMAGE);
  await expect(sent(saying({ ...IMAGE, mediaType: 'image/tiff' }))).rejects.toMatchObject({
    code: 'unsupported_capability',
  });
});

it.for([
  [MODEL, 'low', { includeThoughts: true, thinkingLevel: 'LOW' }],
  ['models/gemini-4-neon', 'xhigh', { includeThoughts: true, thinkingLevel: 'XHIGH' }],
  ['gemini-2.5-flash', 'max', { includeThoughts: true, thinkingBudget: 24_576 }],
  ['gemini-2.5-flash', 'none', { thinkingBudget: 0 }],
  ['gemini-2.0-flash', 'none', undefined],
])('%s takes the effort %s in its own form', async ([model, reasoningEffort, expected]) => {
  expect((await sent({ settings: { reasoningEffort } }, { model })).body.generationConfig.thinkingConfig).toEqual(
    expected,
  );
});

const providerOptions = { google: { tools: [{ googleSearch: {} }], generationConfig: { topK: 3 } } };

it.for([
  [MODEL, { reasoningEffort: 'minimal' }],
  ['gemini-2.5-pro', { reasoningEffort: 'none' }],
  ['gemini-3.5-flash-lite', { reasoningEffort: 'none' }],
  ['gemini-2.5-pro', { providerOptions }],
])('%s is not sent %j', async ([model, settings]) => {
  await expect(sent({ tools: [spec('look')], settings }, { model })).rejects.toMatchObject({
    code: 'unsupported_capability',
  });
});

it('offers hosted tools beside functions, and follows the tool policy', async () => {
  const asking = (toolPolicy) =>
    sent({ tools: [spec('look')], settings: { toolPolicy, temperature: 0, providerOptions } });
  const { body, settings } = await asking({ name: 'look' });
  expect([body.tools[0], body.generationConfig, settings.toolPolicy]).toEqual([
    { googleSearch: {} },
    { temperature: 0, topK: 3 },
    { name: 'look' },
  ]);
  expect((await asking('required')).settings.toolPolicy).toBe('required');
  expect((await asking('none')).body.tools).toHaveLength(1);
});

it('embeds a long list in batches, in order, and does not count it as free', async () => {
  const server = await serve([], { apiKey: 'secret', embed: (text) => [Number(text)] });
  const models = { 'gemini-embedding-001': { dimensions: 8 } };
  const embedder = google({ baseURL: server.url, apiKey: 'secret', models }).embedder('gemini-embedding-001');
  const texts = Array.from({ length: 250 }, (_, at) => `${1000 + at}`);
  expect(await embedder.embed(texts)).toEqual({
    vectors: texts.map((text) => [Number(text)]),
    usage: { inputTokens: 250, outputTokens: 0 },
  });
  expect([
    server.requests.length,
    server.requests[0].body.requests[0].outputDimensionality,
    embedder.price.input,
  ]).toEqual([3, 8, 0.15]);
});

it('knows the dearer tier of a long prompt, and guesses no price', () => {
  expect(google().model('gemini-2.5-pro').price).toMatchObject({
    input: 1.25,
    above: { inputTokens: 200_000, input: 2.5, output: 15 },
  });
  expect(google().model('gemini-9').price).toBeUndefined();
});

it('does not follow a redirect, which would take the key to another origin', async () => {
  const other = await serve(['Hi.']);
  const location = `${other.url}/models/${MODEL}:streamGenerateContent?alt=sse`;
  const server = await serve([{ status: 307, headers: { location } }]);
  await expect(ask(google({ baseURL: server.url, apiKey: 'key' }).model(MODEL))).rejects.toMatchObject({
    code: 'invalid_definition',
    message: expect.stringContaining('redirects'),
  });
  expect(other.requests).toEqual([]);
});
