import { textMessage } from '@actoviq/core';
import { expect, it } from 'vitest';
import { chunk, IMAGE, replay, sent, setUp, sse, STOP } from './support.ts';

const streamed = (...partialArgs) => [
  chunk([{ functionCall: { name: 'f', willContinue: true } }]),
  chunk([{ functionCall: { partialArgs } }], STOP),
];

it.for([
  [
    'prompt',
    { body: sse([{ promptFeedback: { blockReason: 'OTHER', blockReasonMessage: 'No.' } }]) },
    'Blocked for OTHER. No.',
  ],
  ['answer', { text: 'Half', finishReason: 'content-filter' }, 'Blocked for SAFETY.'],
])('a blocked %s is a refusal that names its reason', async ([, reply, reason]) => {
  const { run } = await setUp([reply]);
  await expect(run()).rejects.toMatchObject({ code: 'model_refused', message: expect.stringContaining(reason) });
});

it('turns grounding into citations, with offsets in characters, and does not send it back', async () => {
  const [first, second] = ['東京 is big. ', 'It is big.'];
  const groundingMetadata = {
    searchEntryPoint: { renderedContent: '<div/>' },
    groundingChunks: [
      { web: { uri: 'https://example.com/a', title: 'A' } },
      { retrievedContext: { documentName: 'b' } },
    ],
    groundingSupports: [
      { segment: { startIndex: Buffer.byteLength(`${first}It `), text: 'is big.' }, groundingChunkIndices: [0, 9] },
      { segment: { text: 'Not said.' }, groundingChunkIndices: [1] },
    ],
  };
  const citationMetadata = { citationSources: [{ uri: 'https://example.com/c' }] };
  const { items } = await replay(
    sse([chunk([{ text: first }]), chunk([{ text: second }], { ...STOP, groundingMetadata, citationMetadata })]),
  );
  expect(items[0].content[0].citations).toEqual([
    { url: 'https://example.com/a', title: 'A', start: 14, end: 21 },
    { sourceId: 'b' },
    { url: 'https://example.com/c' },
  ]);
  expect(items[1].native.data).toEqual({ groundingMetadata });
  expect((await sent({ items: [textMessage('user', 'Go.'), ...items] })).body.contents[1].parts).toEqual([
    { text: first + second },
  ]);
});

it('keeps hosted code and generated images', async () => {
  const code = { executableCode: { language: 'PYTHON', code: '1' } };
  const { items } = await replay(
    sse([chunk([code, { inlineData: { mimeType: IMAGE.mediaType, data: IMAGE.data } }], STOP)]),
  );
  expect(items[1].content).toEqual([IMAGE]);
  expect((await sent({ items })).body.contents[1].parts[0]).toEqual(code);
});

it('builds nested arguments from paths, and takes __proto__ for a name', async () => {
  const { items } = await replay(
    sse(
      streamed(
        { jsonPath: '$.a[0].b', numberValue: 0 },
        { jsonPath: '$.a[1]', boolValue: false },
        { jsonPath: "$['c.d']", nullValue: 'NULL_VALUE' },
        { jsonPath: '$.__proto__.e', stringValue: 'x' },
      ),
    ),
  );
  expect(items[0].arguments).toBe('{"a":[{"b":0},false],"c.d":null,"__proto__":{"e":"x"}}');
});

it.for([
  ['unfinished arguments', [streamed()[0], chunk([], STOP)], 'other'],
  ['a continuation', [chunk([], { finishReason: 'CONTINUATION' })], 'length'],
  ['an unknown reason', [chunk([], { finishReason: 'NOVEL' })], 'other'],
])('a response with %s is cut', async ([, events, finishReason]) => {
  expect((await replay(sse(events))).finishReason).toBe(finishReason);
});

it.for([
  ['a malformed call', [chunk([], { finishReason: 'MALFORMED_FUNCTION_CALL' })], 'invalid_response'],
  ['a missing signature', [chunk([], { finishReason: 'MISSING_THOUGHT_SIGNATURE' })], 'invalid_request'],
  ['a call with no name', [chunk([{ functionCall: {} }], STOP)], 'invalid_response'],
  ['a far index', streamed({ jsonPath: '$.a[999999999]', numberValue: 1 }), 'invalid_response'],
  ['a deep path', streamed({ jsonPath: `$${'.a'.repeat(101)}`, numberValue: 1 }), 'invalid_response'],
  ['text that is none', [chunk([{ text: 5 }], STOP)], 'invalid_response'],
])('a response with %s is a typed error', async ([, events, code]) => {
  await expect(replay(sse(events))).rejects.toMatchObject({ code });
});

it.for([
  [
    429,
    { details: [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProject' }] }, { retryDelay: '3s' }] },
    'quota_exceeded',
  ],
  [400, { message: 'API key not valid. Please pass a valid API key.' }, 'auth_failed'],
  [400, { message: 'The input token count (9) exceeds the maximum number of tokens allowed (8).' }, 'context_overflow'],
])('classifies %s with %j', async ([status, error, code]) => {
  await expect(replay(JSON.stringify({ error }), { status })).rejects.toMatchObject({ code, retryable: false });
});
