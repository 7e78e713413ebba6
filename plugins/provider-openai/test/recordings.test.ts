import { isCall, textMessage, textOf } from '@actoviq/core';
import { openai } from '@actoviq/provider-openai/fetch';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readRecording, recordingsIn } from '../../../packages/provider-kit/test/support.ts';
import { ask, replaying, serve } from './support.ts';

const FAILURES = {
  'openai-error.1.json': [429, 'quota_exceeded'],
  'openai-error.1.chunks.txt': [200, 'quota_exceeded'],
  'reasoning-model-temperature-error.json': [400, 'invalid_request'],
  'reasoning-model-legacy-parameter-error.json': [400, 'invalid_request'],
};

/** Read by a different route from the decoder's: from the last event's output, not from each item's own event. */
function expectedOfResponses(events) {
  const { output, usage } = events.at(-1).response ?? events[0];
  const calls = output.flatMap((item) => {
    if (item.type === 'custom_tool_call') return [[item.name, { input: item.input }]];
    if (item.type === 'apply_patch_call') return [['apply_patch', item.operation]];
    if (item.type !== 'function_call') return [];
    const input = JSON.parse(item.arguments);
    return input.tool_uses?.map((use) => [use.recipient_name.split('.')[1], use.parameters]) ?? [[item.name, input]];
  });
  const text = output
    .flatMap((item) => (item.type === 'message' ? item.content : []))
    .map((part) => part.text)
    .join('');
  return {
    text,
    calls,
    tokens: [usage.input_tokens, usage.output_tokens, usage.input_tokens_details?.cached_tokens ?? 0],
  };
}

/** No chat recording has more than one call. */
function expectedOfChat(events) {
  const messages = events.flatMap(({ choices }) => choices).map((choice) => choice.delta ?? choice.message);
  const text = messages
    .flatMap(({ content }) => content ?? [])
    .map((part) => (typeof part === 'string' ? part : part.text))
    .join('');
  const pieces = messages.flatMap((message) => message.tool_calls ?? []).map((call) => call.function);
  const calls =
    pieces.length > 0 ? [[pieces[0].name, JSON.parse(pieces.map((piece) => piece.arguments).join(''))]] : [];
  const { prompt_tokens, total_tokens, prompt_tokens_details } = events.findLast(({ usage }) => usage).usage;
  return {
    text,
    calls,
    tokens: [prompt_tokens, total_tokens - prompt_tokens, prompt_tokens_details?.cached_tokens ?? 0],
  };
}

function repliesOf(api, file) {
  const text = readRecording(`openai-${api}/${file}`);
  if (file.endsWith('.json')) return [{ body: text, events: [JSON.parse(text)], type: 'application/json' }];
  return text.split(/^(?=\{"type":"response\.created")/m).map((reply) => {
    const lines = reply.split('\n').filter((line) => line.trim());
    const frames = lines.map((line) => `${api === 'chat' ? '' : `event: ${JSON.parse(line).type}\n`}data: ${line}\n\n`);
    return {
      body: frames.join('') + (api === 'chat' ? 'data: [DONE]\n\n' : ''),
      events: lines.map((line) => JSON.parse(line)),
    };
  });
}

const recordings = ['responses', 'chat'].flatMap((api) => recordingsIn(`openai-${api}`).map((file) => [api, file]));

describe.skipIf(recordings.length === 0)('the recording', () => {
  it.for(recordings.filter(([, file]) => file in FAILURES))('%s/%s is a typed error', async ([api, file]) => {
    const [status, code] = FAILURES[file];
    const [{ body, type }] = repliesOf(api, file);
    for (const sizes of [[1], [Infinity]]) {
      await expect(ask(replaying(api, body, { sizes, status, type }))).rejects.toMatchObject({
        code,
        retryable: false,
      });
    }
  });

  const answers = recordings.filter(([, file]) => !(file in FAILURES));

  it.for(answers)('%s/%s decodes alike at any chunk boundary', async ([api, file]) => {
    for (const { body, events, type } of repliesOf(api, file)) {
      const whole = await ask(replaying(api, body, { type }));
      const { items, usage } = whole;
      expect({
        text: textOf(items),
        calls: items.filter(isCall).map((call) => [call.name, JSON.parse(call.arguments)]),
        tokens: [usage.inputTokens, usage.outputTokens, usage.cachedInputTokens ?? 0],
      }).toEqual((api === 'chat' ? expectedOfChat : expectedOfResponses)(events));

      const decodesAlike = async (sizes) => {
        expect(await ask(replaying(api, body, { sizes, type }))).toEqual(whole);
      };
      // One byte at a time is every boundary at once.
      const chunkings = fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 3 });
      await fc.assert(fc.asyncProperty(chunkings, decodesAlike), { seed: 1, numRuns: 5, examples: [[[1]]] });
    }
  });

  it.for(answers)('%s/%s can be sent back as history', async ([api, file]) => {
    const server = await serve(() => 'Accepted.');
    for (const { body, type } of repliesOf(api, file)) {
      const { items } = await ask(replaying(api, body, { type }));
      await ask(openai({ api, baseURL: server.url }).model('model'), {
        items: [...items, textMessage('user', 'Go on.')],
      });
      const sent = server.requests.at(-1).items;
      expect([textOf(sent), sent.filter(isCall).length]).toEqual([
        `${textOf(items)}Go on.`,
        items.filter(isCall).length,
      ]);
    }
  });
});
