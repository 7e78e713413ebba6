import { getEventListeners } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { ActoviqError, defineAgent, textMessage } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { describe, expect, it, vi } from 'vitest';
import {
  agentWith,
  approveAll,
  callsThenDone,
  collect,
  delay,
  durableStore,
  rejectionOf,
  testRuntime,
  tool,
} from './support.ts';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc') as () => void;

/** Streams `count` letters, and tells how far it has got. */
function firehose(count: number, beforeFinish = () => {}) {
  const progress = { sent: 0 };
  const model = {
    ...scriptedModel([]),
    async *stream() {
      while (progress.sent < count)
        yield { type: 'text.delta', text: String.fromCharCode(97 + (progress.sent++ % 26)) };
      beforeFinish();
      yield {
        type: 'finish',
        items: [textMessage('assistant', 'end')],
        finishReason: 'stop',
        usage: { inputTokens: 1, outputTokens: count },
      };
    },
  };
  return { progress, agent: defineAgent({ id: 'firehose', model }) };
}

const overloaded = (details = {}) => ({
  failure: new ActoviqError('model_overloaded', 'Busy.', { retryable: true, retryAfterMs: 0, ...details }),
});

describe('the event stream', () => {
  it('S5 finishes in bounded memory when nobody reads it, and loses no text', async () => {
    const heapUsed = () => (gc(), process.memoryUsage().heapUsed);
    let grown = 0;
    const before = heapUsed();
    const handle = testRuntime().stream(firehose(1_000_000, () => (grown = heapUsed() - before)).agent, 'go');
    await handle.result;
    expect(grown).toBeLessThan(8_000_000);
    const events = await collect(handle);
    const text = events.map((event) => (event.type === 'text.delta' ? event.data.text : '')).join('');
    expect(events.length).toBeLessThan(300);
    expect(text === 'abcdefghijklmnopqrstuvwxyz'.repeat(40_000).slice(0, 1_000_000)).toBe(true);
    expect(events.slice(-2).map(({ type }) => type)).toEqual(['model.completed', 'run.completed']);
  });

  it('slows the model for a slow reader, without timing it out', async () => {
    const { agent, progress } = firehose(100);
    let read = 0;
    for await (const text of testRuntime().stream(agent, 'go', { limits: { streamBuffer: 8, modelTimeoutMs: 100 } })
      .textStream) {
      expect(progress.sent - (read += text.length)).toBeLessThanOrEqual(9);
      await delay(read === 5 ? 200 : 0);
    }
    expect(read).toBe(100);
  });

  it('cancels the run when its reader leaves, but not when it detaches', async () => {
    const runtime = testRuntime();
    const left = runtime.stream(firehose(10_000).agent, 'go');
    for await (const _text of left.textStream) break;
    expect((await rejectionOf(left.result)).code).toBe('cancelled');

    const detached = runtime.stream(firehose(10_000).agent, 'go');
    for await (const _text of detached.textStream) {
      detached.detach();
      break;
    }
    expect((await detached.result).status).toBe('completed');
    expect((await rejectionOf(collect(detached))).code).toBe('stream_taken');
  });

  it('gives facts the same ids when they are read again', async () => {
    const runtime = testRuntime();
    const handle = runtime.stream(agentWith(callsThenDone('t'), { tools: [tool('t', () => 1)] }).agent, 'go');
    const live = await collect(handle);
    const stored = await runtime.runs.read(handle.runId);
    expect(live.filter(({ type }) => !type.endsWith('.delta'))).toEqual(stored);
    expect(stored.map(({ sequence }) => sequence)).toEqual(stored.map((_event, index) => index + 1));
    expect(new Set(live.map(({ eventId }) => eventId)).size).toBe(live.length);
  });

  it('can be followed from elsewhere, children included, and from a cursor', async () => {
    const store = durableStore();
    const child = agentWith(callsThenDone('t'), {
      id: 'child',
      tools: [tool('t', () => 1, { requiresApproval: true })],
    }).agent;
    const sub = tool('sub', (_input, { ctx }) => ctx.child('c', child, 'go'), { effect: 'composite' });
    const [runtime, other] = [testRuntime({ store }), testRuntime({ store })];
    const first = await runtime.run(agentWith(callsThenDone('sub'), { tools: [sub] }).agent, 'go');

    const feed = other.runs.follow(first.runId);
    const seen: string[] = [];
    for await (const { eventId, type, parentRunId } of feed)
      if (seen.push(eventId) && parentRunId && type === 'model.started') break;
    const rest = collect(other.runs.follow(first.runId, { cursor: feed.cursor }));
    await runtime.resume(first.runId, approveAll(first)).result;
    const resets = (await rest).filter(({ type }) => type === 'model.reset');
    seen.push(...(await rest).filter((event) => !resets.includes(event)).map(({ eventId }) => eventId));

    const all = (await collect(other.runs.follow(first.runId))).map(({ eventId }) => eventId);
    expect([seen.toSorted(), resets.length]).toEqual([all.toSorted(), 1]);
    expect(() => other.runs.follow('another', { cursor: feed.cursor })).toThrow(/not a cursor/);
  });
});

describe('model retries', () => {
  it('S7 retry a stream that ends early, then fail, and run nothing from it', async () => {
    const execute = vi.fn();
    const { agent, model } = agentWith(() => ({ text: 'Half', calls: [{ name: 't' }], failure: 'cut' }), {
      tools: [tool('t', execute)],
    });
    const error = await rejectionOf(testRuntime().run(agent, 'go', { limits: { maxModelRetries: 1 } }));
    expect(error).toMatchObject({ code: 'stream_incomplete', retryable: true, items: [{ role: 'user' }] });
    expect([model.requests.length, execute.mock.calls]).toEqual([2, []]);
  });

  it('F12 time out a silent stream, but not a slow one', async () => {
    const limits = { modelTimeoutMs: 200, maxModelRetries: 0 };
    const silent = agentWith([{ text: 'Half', failure: 'hang' }], { limits }).agent;
    expect(await rejectionOf(testRuntime().run(silent, 'go'))).toMatchObject({
      code: 'model_timeout',
      retryable: true,
    });
    const trickle = async (_request, { keepAlive }) => {
      for (let beat = 0; beat < 25; beat++) await delay(20).then(keepAlive);
      return 'Slow.';
    };
    expect(await testRuntime().generate(agentWith(trickle, { limits }).agent, 'go')).toBe('Slow.');
  });

  it('F12 time out a silent stream by default', async () => {
    let skippedMs = 0;
    const schedule = (callback, ms) => {
      const timer = setTimeout(() => ((skippedMs += ms), callback()));
      return () => clearTimeout(timer);
    };
    const { agent } = agentWith([{ failure: 'hang' }], { limits: { maxModelRetries: 0 } });
    const error = await rejectionOf(testRuntime({ clock: { now: () => skippedMs, schedule } }).run(agent, 'go'));
    expect([error.code, error.message]).toEqual(['model_timeout', expect.stringContaining('120000 ms')]);
  });

  it('F14 wait out Retry-After, fail at once on a long one, and end on an abort', async () => {
    const runtime = testRuntime();
    const { runId } = await runtime.run(agentWith([overloaded({ retryAfterMs: 80 }), 'ok']).agent, 'go');
    const [first, second] = (await runtime.runs.read(runId)).filter(({ type }) => type === 'model.started');
    expect(second.time - first.time).toBeGreaterThanOrEqual(80);

    const days = await rejectionOf(runtime.run(agentWith([overloaded({ retryAfterMs: 86_400_000 })]).agent, 'go'));
    expect(days).toMatchObject({ code: 'model_overloaded', retryAfterMs: 86_400_000 });
    const backingOff = runtime.run(agentWith([overloaded({ retryAfterMs: 59_000 })]).agent, 'go', {
      signal: AbortSignal.timeout(20),
    });
    expect((await rejectionOf(backingOff)).code).toBe('cancelled');
  });

  it('end a text stream with stream_reset only if it had delivered text, and let the run finish', async () => {
    const runtime = testRuntime();
    expect(await collect(runtime.stream(agentWith([overloaded(), 'Whole']).agent, 'go').textStream)).toEqual(['Whole']);
    const handle = runtime.stream(agentWith([{ ...overloaded(), text: 'Ha' }, 'Whole']).agent, 'go');
    expect((await rejectionOf(collect(handle.textStream))).code).toBe('stream_reset');
    expect((await handle.result).output).toBe('Whole');
  });

  it('count the tokens of an attempt that was cancelled', async () => {
    const { agent } = agentWith([{ failure: 'hang', usage: { inputTokens: 9, outputTokens: 0 } }]);
    expect(
      (await rejectionOf(testRuntime().run(agent, 'go', { signal: AbortSignal.timeout(50) }))).usage.inputTokens,
    ).toBe(9);
  });
});

describe('a run that has ended', () => {
  it('F16 leaves no listener, timer or message behind, however it ended', async () => {
    const timers = new Set<unknown>();
    const schedule = (callback, ms) => {
      const timer = setTimeout(() => (timers.delete(timer), callback()), ms);
      timers.add(timer);
      return () => (timers.delete(timer), clearTimeout(timer));
    };
    const runtime = testRuntime({ clock: { now: Date.now, schedule }, store: memoryStore({ maxFinishedRuns: 0 }) });
    const { signal: longLived } = new AbortController();
    const messages: WeakRef<object>[] = [];

    async function runOne(n: number) {
      const own = new AbortController();
      const signal = n % 2 ? AbortSignal.any([longLived, own.signal]) : longLived;
      const script = ({ items }) => (
        messages.push(new WeakRef(items[0])),
        n % 4 === 1 ? { text: 'Half', failure: 'hang' } : 'ok'
      );
      const handle = runtime.stream(agentWith(script).agent, 'go', { signal });
      await Array.fromAsync(handle.textStream, () => n % 4 === 1 && own.abort()).catch(() => {});
      await delay();
      expect(getEventListeners(signal, 'abort')).toEqual([]);
    }
    for (let n = 0; n < 300; n++) await runOne(n);
    await delay(5);
    gc();
    expect([timers.size, messages.length]).toEqual([0, 300]);
    // The engine may still hold the last few in a register or a cache.
    expect(messages.slice(0, -4).filter((message) => message.deref())).toEqual([]);
  });
});
