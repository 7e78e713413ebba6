import assert from 'node:assert/strict';
import { once } from 'node:events';
import {
  type CallItem,
  isCall,
  isResult,
  type Item,
  type ResultItem,
  textMessage,
  textOf,
  type ToolSpec,
} from '@actoviq/core';
import type { ServerReply } from '../server/types.ts';
import { API_KEY, type ModelSubject, QUESTION, trial } from './model-trial.ts';

type Case = (subject: ModelSubject) => Promise<void>;

const CITY = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
const tools: ToolSpec[] = [{ name: 'weather', description: 'The weather in a city.', inputSchema: CITY }];
const calls = ['Oslo', '東京'].map((city) => ({ name: 'weather', input: { city } }));
const IMAGE = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' } as const;
const TEXT = 'Sunny 🌞, "mild"\nand dry.';

const callOf = (callId: string, json = '{}'): CallItem => ({
  type: 'tool-call',
  callId,
  name: 'weather',
  arguments: json,
});

const resultOf = ({ callId, name }: CallItem, output = 'sunny'): ResultItem => ({
  type: 'tool-result',
  callId,
  name,
  status: 'ok',
  output,
});

const failsWith = (reply: ServerReply, code: string, retryable: boolean): Case =>
  trial([reply, 'A provider that retries would get this.'], async ({ fail, server }) => {
    const error = await fail({ tools });
    assert.deepEqual([error.code, error.retryable ?? false, server.requests.length], [code, retryable, 1]);
  });

const failsRetryably = (reply: ServerReply): Case =>
  trial([reply], async ({ fail }) => assert.equal((await fail({ tools })).retryable, true));

/** The cases of `describeModel`, by name. Each rejects if the subject breaks the contract. */
export const modelCases: Readonly<Record<string, Case>> = {
  'sends instructions and history, and returns text': trial([TEXT], async ({ ask, server }) => {
    const items = [textMessage('user', 'Hi'), textMessage('assistant', 'Hello'), QUESTION];
    const response = await ask({ instructions: 'Be brief.', items, settings: { maxOutputTokens: 99 } });
    assert.deepEqual([textOf(response.items), response.finishReason], [TEXT, 'stop']);
    const [sent] = server.requests;
    assert.deepEqual([sent?.instructions, sent?.items, sent?.settings?.maxOutputTokens], ['Be brief.', items, 99]);
  }),

  'streams deltas that add up to the text': trial([TEXT], async ({ ask, events }) => {
    await ask();
    const deltas = events.flatMap((event) => (event.type === 'text.delta' ? event.text : []));
    assert(deltas.length > 1, 'The text came whole.');
    assert.equal(deltas.join(''), TEXT);
  }),

  'shows signs of life while bytes arrive': trial([{ text: TEXT, pace: { bytes: 40, ms: 5 } }], async ({ ask }) => {
    let signs = 0;
    assert.equal(textOf((await ask({}, { keepAlive: () => signs++ })).items), TEXT);
    assert(signs > 1, 'keepAlive was not called for the body.');
  }),

  'returns parallel calls, and sends their results': trial([{ calls }, 'Done.'], async ({ ask, server }) => {
    const { items, finishReason } = await ask({ tools });
    const made = items.filter(isCall);
    assert.equal(finishReason, 'tool-calls');
    assert.deepEqual(
      made.map((call) => ({ name: call.name, input: JSON.parse(call.arguments) as unknown })),
      calls,
    );
    const results = made.map((call, at): ResultItem => ({ ...resultOf(call), status: at ? 'denied' : 'ok' }));
    await ask({ tools, items: [QUESTION, ...items, ...results] });
    assert.deepEqual(
      server.requests[0]?.tools?.map(({ name }) => name),
      ['weather'],
    );
    assert.deepEqual(server.requests[1]?.items.filter(isResult), results);
  }),

  'asks for structured output': trial(['{"city":"Oslo"}'], async ({ ask, server }) => {
    assert.equal(textOf((await ask({ output: CITY })).items), '{"city":"Oslo"}');
    assert.deepEqual(server.requests[0]?.output?.properties, CITY.properties);
  }),

  'sends images': trial(['A dot.'], async ({ ask, server }) => {
    const items: Item[] = [{ type: 'message', role: 'user', content: [{ type: 'text', text: 'Look.' }, IMAGE] }];
    await ask({ items });
    assert.deepEqual(server.requests[0]?.items, items);
  }),

  'sends its own reasoning back after storage': trial(
    [{ reasoning: 'Hm.', calls }, 'Done.'],
    async ({ ask, server }) => {
      const stored = JSON.parse(JSON.stringify((await ask({ tools })).items)) as Item[];
      await ask({ tools, items: [QUESTION, ...stored, ...stored.filter(isCall).map((call) => resultOf(call))] });
      assert.deepEqual(server.requests[1]?.items[1], { type: 'reasoning', text: 'Hm.' });
    },
  ),

  "keeps another provider's native data to itself": trial(['Done.'], async ({ ask, server }) => {
    const native = { provider: 'another', data: { type: 'reasoning', id: 'FOREIGN', encrypted_content: 'FOREIGN' } };
    const call = { ...callOf('a'), native };
    const foreign: Item[] = [{ type: 'reasoning', text: '', native }, { type: 'provider', native }, call];
    await ask({ tools, items: [QUESTION, ...foreign, resultOf(call)] });
    assert(!JSON.stringify(server.requests[0]?.body).includes('FOREIGN'), 'Foreign data was sent.');
  }),

  'repairs a broken history, and leaves it unchanged': trial(['Done.'], async ({ ask, server }) => {
    const [cut, repeated] = [callOf('cut', '{"city":"Os'), callOf(`a|b.${'c'.repeat(80)}`)];
    const items: Item[] = [
      resultOf(callOf('orphan')),
      textMessage('user', 'Half \ud83d'),
      cut,
      { type: 'error', code: 'cancelled', message: 'Cancelled.' },
      QUESTION,
      ...['first', 'second'].flatMap((output) => [repeated, resultOf(repeated, output)]),
    ];
    const before = structuredClone(items);
    await ask({ tools, items });
    const results = server.requests[0]?.items.filter(isResult) ?? [];
    assert.deepEqual(
      results.map(({ status, output }) => (status === 'ok' ? output : status)),
      ['unknown', 'first', 'second'],
    );
    assert.deepEqual(items, before);
  }),

  'counts cached and reasoning tokens within the totals': trial(
    [{ text: TEXT, usage: { inputTokens: 100, outputTokens: 40, cachedInputTokens: 60, reasoningTokens: 30 } }],
    async ({ ask }) => {
      const { inputTokens, outputTokens, cachedInputTokens } = (await ask()).usage;
      assert.deepEqual([inputTokens, outputTokens, cachedInputTokens], [100, 40, 60]);
    },
  ),

  'says when the output limit cut a call': trial(
    [{ calls: [{ name: 'weather', input: '{"city":"Os' }], finishReason: 'length' }],
    async ({ ask }) => assert.equal((await ask({ tools })).finishReason, 'length'),
  ),

  'hangs up when aborted': async (subject) => {
    const controller = new AbortController();
    const hang = (): ServerReply => {
      setTimeout(() => controller.abort(), 20);
      return { text: TEXT, failure: 'hang' };
    };
    await trial(hang, async ({ ask, server }) => {
      await assert.rejects(ask({}, { signal: controller.signal }), { name: 'AbortError' });
      const signal = server.requests[0]?.signal;
      if (signal && !signal.aborted) await once(signal, 'abort', { signal: AbortSignal.timeout(10_000) });
    })(subject);
  },

  'refuses an unsupported request before sending it': trial(
    ['Sent.'],
    async ({ fail, server }) => {
      const items: Item[] = [{ type: 'message', role: 'user', content: [IMAGE] }];
      for (const request of [{ tools }, { items }]) assert.equal((await fail(request)).code, 'unsupported_capability');
      assert.equal(server.requests.length, 0);
    },
    { tools: false, image: false },
  ),

  'passes on Retry-After': trial([{ status: 429, headers: { 'retry-after': '7' } }], async ({ fail }) => {
    const { code, retryable, retryAfterMs, status } = await fail();
    assert.deepEqual([code, retryable, retryAfterMs, status], ['rate_limited', true, 7000, 429]);
  }),

  'leaves retrying to the kernel': failsWith({ status: 503 }, 'model_overloaded', true),
  'keeps its key out of errors': failsWith(
    { status: 401, error: { message: `Bad: ${API_KEY}` } },
    'auth_failed',
    false,
  ),
  'names an unknown model': failsWith({ status: 404 }, 'unknown_model', false),
  'names an exhausted quota': failsWith(
    { status: 429, error: { code: 'insufficient_quota', message: 'Pay.' } },
    'quota_exceeded',
    false,
  ),
  'names a context overflow': failsWith(
    { status: 400, error: { message: 'Your input exceeds the context window of this model.' } },
    'context_overflow',
    false,
  ),
  'fails on an error after status 200': failsWith(
    { text: TEXT, error: { message: 'Overloaded' } },
    'model_overloaded',
    true,
  ),
  "fails on a proxy's HTML page": failsRetryably({
    body: '<html>Log in</html>',
    headers: { 'content-type': 'text/html' },
  }),
  'fails on a cut before the headers': failsRetryably({ connection: 'drop' }),
  'fails on a clean cut in mid-stream': failsRetryably({ text: TEXT, failure: 'cut' }),
  'fails on a broken connection in mid-stream': failsRetryably({ text: TEXT, connection: 'reset' }),
  'fails on a cut after a tool call': failsRetryably({ calls, failure: 'cut' }),
};
