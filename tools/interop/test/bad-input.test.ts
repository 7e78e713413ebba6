import { inspect } from 'node:util';
import { keepRaw } from '@actoviq/provider-anthropic';
import { describe, expect, it } from 'vitest';
import { answering, API_KEY, ask, NAMES, PROTOCOLS, serve } from './support.ts';

const MEBIBYTE = new Uint8Array(2 ** 20).fill(97);

/** A response that never ends, and how much of it was taken. */
function endless(status) {
  const seen = { mebibytes: 0 };
  const start = (stream) => stream.enqueue(new TextEncoder().encode('data: '));
  const pull = (stream) => {
    stream.enqueue(MEBIBYTE);
    seen.mebibytes++;
  };
  return {
    seen,
    baseURL: 'http://127.0.0.1/v1',
    fetch: async () => new Response(new ReadableStream({ start, pull }), { status }),
  };
}

describe.for(NAMES)('%s', (name) => {
  const failure = (options) => ask(PROTOCOLS[name](options)).catch((error) => error);
  // The AI SDK's Anthropic throws a plain Error at a bad first event, which cannot be told from a broken connection.
  const unreadable = name === 'ai-sdk' ? /stream_incomplete|model_unavailable/ : /stream_incomplete|invalid_response/;

  it.for(['data: {"a":\n\n', 'data: 5\n\n', 'data: {"type":"novel"}\n\n', '\0\0\0', ''])(
    'gives a typed error for the stream %j',
    async (body) => {
      expect(await failure(answering(body))).toMatchObject({
        code: expect.stringMatching(unreadable),
        retryable: true,
      });
    },
  );

  it("gives a short, typed error for a proxy's page", async () => {
    const error = await failure(answering(`<html>${'Bad gateway. '.repeat(9000)}`, { status: 502, type: 'text/html' }));
    expect([error.code, error.retryable, error.message.length < 2100]).toEqual(['model_unavailable', true, true]);
  });

  it('keeps the raw response on request, without the key', async () => {
    const server = await serve([{ status: 401, error: { message: `Bad: ${API_KEY}` } }, 'Hello']);
    const kept = [];
    const options = { baseURL: server.url, fetch: keepRaw((raw) => kept.push(raw)) };
    const error = await failure(options);
    await ask(PROTOCOLS[name](options));
    expect(kept).toMatchObject([{ status: 401 }, { status: 200, body: expect.stringContaining('"Hello"') }]);
    expect(inspect([error, kept], { depth: null })).not.toContain(API_KEY);
  });
});

// An AI SDK provider reads its own responses, so its bounds are its own.
describe.for(NAMES.filter((name) => name !== 'ai-sdk'))('%s stops reading', (name) => {
  it.for([
    ['an endless line', 200, 'invalid_response', 70],
    ['an endless error page', 500, 'model_unavailable', 5],
  ])('%s', async ([, status, code, maxMebibytes]) => {
    const { seen, ...options } = endless(status);
    await expect(ask(PROTOCOLS[name](options))).rejects.toMatchObject({ code });
    expect(seen.mebibytes).toBeLessThan(maxMebibytes);
  });
});
