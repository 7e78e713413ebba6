import { isCall, textMessage, textOf } from '@actoviq/core';
import { describe, expect, it } from 'vitest';
import { eventsOf, readRecording, recordingsIn, replay, sent, sse } from './support.ts';

const LIMITED = 'google-429-retry-info.json';
const weather = [['weather', { location: 'San Francisco' }]];

const CALLS = {
  'google-tool-call.json': weather,
  'google-tool-call.chunks.txt': weather,
  'google-stream-tool-call-arguments.chunks.txt': ['Boston', 'San Francisco'].map((location) => [
    'getWeather',
    { location },
  ]),
  'google-stream-no-args-tool-call.chunks.txt': [
    ['read_theme', {}],
    ...['A', 'B', 'C'].map((id) => ['read_screen', { id }]),
  ],
};

function replyOf(file) {
  const text = readRecording(`gemini/${file}`);
  const isWhole = file.endsWith('.json');
  const events = isWhole ? [JSON.parse(text)] : eventsOf(text);
  return {
    body: isWhole ? text : sse(events).replaceAll('\n', '\r\n'),
    type: isWhole ? 'application/json' : undefined,
    parts: events.flatMap(({ candidates }) => candidates[0].content.parts),
    usage: events.at(-1).usageMetadata,
  };
}

const answers = recordingsIn('gemini').filter((file) => file !== LIMITED);

describe.skipIf(answers.length === 0)('the recording', () => {
  it('of a rate limit gives its delay', async () => {
    await expect(replay(readRecording(`gemini/${LIMITED}`), { status: 429 })).rejects.toMatchObject({
      code: 'rate_limited',
      retryable: true,
      retryAfterMs: 34_400,
    });
  });

  it.for(answers)('%s decodes alike at any chunk boundary', async (file) => {
    const { body, type, parts, usage } = replyOf(file);
    const whole = await replay(body, { type });
    expect(textOf(whole.items)).toBe(parts.map(({ text, thought }) => (thought ? '' : text)).join(''));
    expect(whole.items.filter(isCall).map((call) => [call.name, JSON.parse(call.arguments)])).toEqual(
      CALLS[file] ?? [],
    );
    expect(whole).toMatchObject({
      finishReason: CALLS[file] ? 'tool-calls' : 'stop',
      usage: { inputTokens: usage.promptTokenCount, outputTokens: usage.totalTokenCount - usage.promptTokenCount },
    });
    for (const sizes of [[1], [7, 300]]) expect(await replay(body, { type, sizes })).toEqual(whole);
  });

  it.for(answers)('%s can be sent back as history, with each signature on its part', async (file) => {
    const { body, type, parts } = replyOf(file);
    const { items } = await replay(body, { type });
    const request = await sent({ items: [textMessage('user', 'Go.'), ...items] });
    const signed = (list) =>
      list
        .filter((part) => part.thoughtSignature)
        .map(({ text, functionCall, thoughtSignature }) => [text, functionCall?.name, thoughtSignature]);
    expect(signed(request.body.contents[1].parts)).toEqual(signed(parts));
    expect(textOf(request.items)).toBe(`Go.${textOf(items)}`);
  });
});
