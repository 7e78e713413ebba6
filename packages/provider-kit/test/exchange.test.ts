import { checkRequest, exchange, exchangeJson, serviceError } from '@actoviq/provider-kit';
import { describe, expect, it, vi } from 'vitest';

const FINISH = { type: 'finish', items: [], finishReason: 'stop', usage: { inputTokens: 0, outputTokens: 0 } };
const context = { signal: new AbortController().signal, keepAlive() {} };
const bytes = (text) => new TextEncoder().encode(text);
const transportOf = (source, init) => ({
  secrets: () => [],
  send: async () => new Response(new ReadableStream(source), init),
});

/** Each event on the wire is a model event. */
const stream = (source, init) =>
  exchange(transportOf(source, init), 'p/m', context, (emit) => [
    { path: '/', body: '', stream: true },
    { event: emit, whole: emit },
  ]);

const sending = (text) => ({ start: (controller) => controller.enqueue(bytes(text)), cancel: vi.fn() });

describe('exchange', () => {
  it('finishes, and hangs up, when a server keeps a whole response open', async () => {
    const source = sending(`data: ${JSON.stringify(FINISH)}\n\ndata: rubbish\n\n`);
    expect(await Array.fromAsync(stream(source))).toEqual([FINISH]);
    expect(source.cancel).toHaveBeenCalledOnce();
  });

  it('reads a whole response to its end, so that the connection can be used again', async () => {
    const source = { ...sending(`data: ${JSON.stringify(FINISH)}\n\n`), pull: (controller) => controller.close() };
    await Array.fromAsync(stream(source));
    expect(source.cancel).not.toHaveBeenCalled();
  });

  it('hangs up when its reader leaves', async () => {
    const source = sending('data: {"type":"text.delta","text":"a"}\n\n');
    const events = stream(source);
    await events.next();
    await events.return(undefined);
    expect(source.cancel).toHaveBeenCalledOnce();
  });

  it.for(['data: {"cut\n\n', 'data: 1\n\n'])('fails on the malformed event %j', async (text) => {
    await expect(Array.fromAsync(stream(sending(text)))).rejects.toMatchObject({ code: 'invalid_response' });
  });

  it.for([
    ['line', {}, 'invalid_response'],
    ['body', { headers: { 'content-type': 'application/json' } }, 'invalid_response'],
    ['error page', { status: 500 }, 'model_unavailable'],
  ])('gives up on an endless %s', async ([, init, code]) => {
    const chunk = bytes('x'.repeat(2 ** 22));
    const source = { ...sending('data: '), pull: (controller) => controller.enqueue(chunk) };
    const error = await Array.fromAsync(stream(source, init)).catch((thrown) => thrown);
    expect([error.code, error.message.length < 2100]).toEqual([code, true]);
  });

  it('does not take a request that cannot be encoded for a fault of the connection', async () => {
    const events = exchange(transportOf({}), 'p/m', context, () => JSON.stringify(1n));
    await expect(events.next()).rejects.toThrow(TypeError);
  });

  it('rejects with the reason for an abort', async () => {
    const transport = { secrets: () => [], send: () => Promise.reject(new Error('Aborted')) };
    await expect(exchangeJson(transport, 'p/m', {}, String, AbortSignal.abort('why'))).rejects.toBe('why');
  });
});

describe('serviceError', () => {
  it.for([
    [402, 'Insufficient Balance', 'quota_exceeded', false],
    [400, 'Your credit balance is too low', 'quota_exceeded', false],
    [429, 'Rate limit reached for the maximum context length tier', 'rate_limited', true],
    [403, 'Forbidden', 'auth_failed', false],
    [400, "This model's maximum context length is 8192 tokens", 'context_overflow', false],
    [400, 'prompt is too long: 210000 tokens', 'context_overflow', false],
    [400, 'The input token count (9) exceeds the maximum', 'context_overflow', false],
    [529, '', 'model_overloaded', true],
    [408, '', 'model_unavailable', true],
    [413, 'Request Entity Too Large', 'request_too_large', false],
    [400, 'Blocked by the content policy', 'model_refused', false],
    [400, 'Could not process image', 'invalid_media', false],
    [400, "Invalid schema for function 'draw_image'", 'invalid_request', false],
    [undefined, 'Something broke', 'model_unavailable', true],
  ])('%s %j is %s', ([status, message, code, retryable]) => {
    expect(serviceError({ error: { message } }, status && { status, headers: new Headers() })).toMatchObject({
      code,
      retryable,
    });
  });

  it('reads every form of Retry-After', () => {
    const waitOf = (headers) =>
      serviceError({ detail: 'Slow' }, { status: 429, headers: new Headers(headers) }).retryAfterMs;
    expect(waitOf({ 'retry-after-ms': '250', 'retry-after': '1' })).toBe(250);
    expect(waitOf({ 'retry-after': '1.5' })).toBe(1500);
    expect(waitOf({ 'retry-after': new Date(Date.now() + 864e5).toUTCString() })).toBeCloseTo(864e5, -6);
    expect(waitOf({ 'retry-after': new Date(0).toUTCString() })).toBe(0);
    expect(waitOf({ 'retry-after': 'soon' })).toBeUndefined();
  });
});

it.for([
  ['structuredOutput', { output: {} }],
  ['toolsWithOutput', { output: {}, tools: [{}] }],
  ['forcedTool', { settings: { toolPolicy: 'required' } }],
])('checkRequest needs %s', ([capability, request]) => {
  const all = { tools: true, structuredOutput: true, toolsWithOutput: true, forcedTool: true };
  expect(() => checkRequest(request, all)).not.toThrow();
  expect(() => checkRequest(request, { ...all, [capability]: false })).toThrow('cannot take');
});
