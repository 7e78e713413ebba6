import { isCall, isResult, textOf } from '@actoviq/core';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { APIS, chatStream, hurriedClock, setUp, spyTool, sse, WIRES } from './support.ts';

describe('a Chat-compatible stream', () => {
  const piece = (index, id, name, json) => ({ tool_calls: [{ index, id, function: { name, arguments: json } }] });

  it.for([
    ['a new id at the same index starts a call', [piece(0, 'a', 'put', '{"n":1}'), piece(0, 'b', 'put', '{"n":2}')]],
    [
      'a missing, empty or repeated id continues one',
      [
        piece(0, 'a', 'put', '{"n"'),
        piece(0, '', '', ':1}'),
        piece(0, 'b', 'put', '{'),
        piece(0, null, null, '"n"'),
        piece(0, 'b', 'put', ':2}'),
      ],
    ],
    [
      'indexes keep interleaved calls apart',
      [piece(0, 'a', 'put', '{"n":'), piece(1, 'b', 'put', '{"n":2}'), piece(0, null, null, '1}')],
    ],
    [
      'a name starts a call that has neither',
      [piece(undefined, '', 'put', '{"n":1}'), piece(undefined, '', 'put', { n: 2 })],
    ],
  ])('F09: %s', async ([, deltas]) => {
    const { tool, inputs } = spyTool('put');
    const { run } = await setUp([{ body: chatStream(deltas, 'tool_calls') }, 'Done.'], {
      api: 'chat',
      agent: { tools: [tool] },
    });
    await run();
    expect(inputs).toEqual([{ n: 1 }, { n: 2 }]);
  });

  it('F10: a call with no arguments field runs with an empty object', async () => {
    const { tool, inputs } = spyTool('ping');
    const { run } = await setUp([{ body: chatStream([piece(0, 'a', 'ping')]) }, 'Done.'], {
      api: 'chat',
      agent: { tools: [tool] },
    });
    await run();
    expect(inputs).toEqual([{}]);
  });

  it('F12a: [DONE] with no finish reason is a cut', async () => {
    const body = sse([{ choices: [{ delta: { content: 'Half' } }] }], 'data: [DONE]\n\n');
    const { run } = await setUp([{ body }], { api: 'chat', limits: { maxModelRetries: 0 } });
    await expect(run()).rejects.toMatchObject({ code: 'stream_incomplete', retryable: true });
  });
});

describe.for(WIRES)('%o', (wire) => {
  it('F10: empty arguments run once, and are replayed, as an empty object', async () => {
    const { tool, inputs } = spyTool('ping');
    const { run, server } = await setUp([{ calls: [{ name: 'ping', input: '' }] }, 'Done.'], {
      ...wire,
      agent: { tools: [tool] },
    });
    await run();
    expect(inputs).toEqual([{}]);
    expect(server.requests[1].items.find(isCall).arguments).toBe('{}');
  });

  it.for([
    ['its own ids', ['a', 'b']],
    ['empty ids', ['', '']],
  ])('F11: calls with a plain stop and %s run', async ([, ids]) => {
    const { tool, inputs } = spyTool('put');
    const calls = ids.map((callId, n) => ({ name: 'put', callId, input: { n } }));
    const { run, server } = await setUp([{ calls, finishReason: 'stop' }, 'Done.'], {
      ...wire,
      agent: { tools: [tool] },
    });
    expect((await run()).text).toBe('Done.');
    expect(inputs).toEqual([{ n: 0 }, { n: 1 }]);
    expect(new Set(server.requests[1].items.filter(isCall).map(({ callId }) => callId)).size).toBe(2);
  });

  it.for(['length', 'stop'])(
    'F13: a call cut off with "%s" never runs, and repeats are bounded',
    async (finishReason) => {
      const { tool, inputs } = spyTool('write');
      const cut = () => ({ calls: [{ name: 'write', input: '{"path":"a","text":"Hal' }], finishReason });
      const { run, server, stored } = await setUp(cut, {
        ...wire,
        agent: { tools: [tool] },
        limits: { maxRepairs: 2 },
      });
      await expect(run()).rejects.toMatchObject({ code: 'output_limit' });
      expect(inputs).toEqual([]);
      expect(server.requests).toHaveLength(3);
      expect(server.requests[1].items.find(isResult)).toMatchObject({
        status: 'not-run',
        output: expect.stringContaining('cut off'),
      });
      expect((await stored()).find(isCall).arguments).toBe('{"path":"a","text":"Hal');
    },
  );

  it('S7: a response that ends early is retried, runs no tool, and then fails', async () => {
    const { tool, inputs } = spyTool('send', z.object({ to: z.string() }));
    const cut = () => ({ text: 'Sending.', calls: [{ name: 'send', input: { to: 'a' } }], failure: 'cut' });
    const options = { ...wire, agent: { tools: [tool] }, limits: { maxModelRetries: 2 }, clock: hurriedClock() };
    const { run, server, stored } = await setUp(cut, options);
    await expect(run()).rejects.toMatchObject({ code: wire.stream ? 'stream_incomplete' : 'invalid_response' });
    expect([server.requests.length, inputs]).toEqual([3, []]);
    expect((await stored()).map(({ type }) => type)).toEqual(['message', 'error']);
  });
});

describe.for(APIS)('over %s', (api) => {
  it('F12a: a clean close is retried, and half an answer is never stored', async () => {
    const { run, stored } = await setUp([{ text: 'Half an', failure: 'cut' }, 'Whole.'], {
      api,
      clock: hurriedClock(),
    });
    expect((await run()).text).toBe('Whole.');
    expect(textOf(await stored())).toBe('Go.Whole.');
  });

  it.for([{ text: 'Half an', failure: 'hang' }, { connection: 'mute' }])(
    'F12b: silence is a retryable error: %o',
    async (reply) => {
      const { run, stored } = await setUp([reply], { api, limits: { modelTimeoutMs: 200, maxModelRetries: 0 } });
      await expect(run()).rejects.toMatchObject({ code: 'model_timeout', retryable: true });
      expect(textOf(await stored())).toBe('Go.');
    },
  );

  it('F12b: bytes that make no event keep a slow stream alive', async () => {
    const end = { type: 'response.completed', response: { output: [], usage: {} } };
    const body = ': ping\n\n'.repeat(60) + (api === 'chat' ? chatStream([]) : sse([end]));
    const reply = { body, pace: { bytes: 8, ms: 25 } };
    const { run } = await setUp([reply], { api, limits: { modelTimeoutMs: 1000, maxModelRetries: 0 } });
    expect((await run()).status).toBe('completed');
  });

  it('F14a: an overloaded event after 200 is retried', async () => {
    const overloaded = { text: 'Half', error: { code: 'server_is_overloaded', message: 'Try later.' } };
    const { runtime, agent } = await setUp([overloaded, 'Whole.'], { api, clock: hurriedClock() });
    const handle = runtime.stream(agent, 'Go.');
    const resets = (await Array.fromAsync(handle)).filter(({ type }) => type === 'model.reset');
    expect(resets.map(({ data }) => data.error.code)).toEqual(['model_overloaded']);
    expect((await handle.result).text).toBe('Whole.');
  });

  it('F14b: Retry-After is waited out', async () => {
    const clock = hurriedClock();
    const times = [];
    const script = () => (times.push(clock.now()) === 1 ? { status: 429, headers: { 'retry-after': '3' } } : 'Done.');
    await (await setUp(script, { api, clock })).run();
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(3000);
  });

  it.for([
    ['rate_limited', { headers: { 'retry-after': '259200' } }],
    ['quota_exceeded', { error: { code: 'insufficient_quota', message: 'Pay.' } }],
  ])('F14c: %s with no hope fails at once', async ([code, reply]) => {
    const { run, server } = await setUp([{ status: 429, ...reply }, 'Too late.'], { api });
    await expect(run()).rejects.toMatchObject({ code, status: 429 });
    expect(server.requests).toHaveLength(1);
  });

  it('F14d: an abort ends a back-off that is longer than this test may last', async () => {
    const { runtime, agent, server } = await setUp([{ status: 429, headers: { 'retry-after': '55' } }], { api });
    const controller = new AbortController();
    const handle = runtime.stream(agent, 'Go.', { signal: controller.signal });
    const abortOnReset = async () => {
      for await (const { type } of handle) if (type === 'model.reset') controller.abort();
    };
    await expect(abortOnReset()).rejects.toMatchObject({ code: 'cancelled' });
    expect(server.requests).toHaveLength(1);
  });
});
