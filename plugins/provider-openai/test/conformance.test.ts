import { ActoviqError } from '@actoviq/core';
import { openai as official } from '@actoviq/provider-openai';
import { openai as light } from '@actoviq/provider-openai/fetch';
import { describeModel, modelCases } from '@actoviq/testing/conformance';
import { describe, expect, it } from 'vitest';
import { WIRES } from './support.ts';

const modelOf =
  (openai, options) =>
  ({ capabilities, ...given }) =>
    openai({
      ...options,
      ...given,
      models: { m: { capabilities: { structuredOutput: true, ...capabilities } } },
    }).model('m');

for (const [transport, openai] of Object.entries({ official, light })) {
  for (const wire of WIRES) {
    describeModel(`${transport} ${wire.api}${wire.stream ? '' : ', not streamed,'}`, {
      model: modelOf(openai, wire),
      skip: wire.stream ? {} : { 'streams deltas that add up to the text': 'Streaming is off.' },
    });
  }
}

describe('the suite catches a provider that', () => {
  const usage = { inputTokens: 0, outputTokens: 0 };
  const changing = (change) =>
    async function* (model, request, context) {
      for await (const event of model.stream(request, context)) yield change(event);
    };
  const recovering = (recover) =>
    async function* (model, request, context) {
      try {
        yield* model.stream(request, context);
      } catch (error) {
        yield* recover(error, () => model.stream(request, context));
      }
    };
  const sending = (change) => (model, request, context) => model.stream({ ...request, ...change(request) }, context);
  const throwing = (make) =>
    recovering((error) => {
      throw make(error);
    });

  it.for([
    [
      'takes a cut for a finish',
      'fails on a cut after a tool call',
      recovering(() => [{ type: 'finish', items: [], usage }]),
    ],
    ['retries', 'leaves retrying to the kernel', recovering((_error, again) => again())],
    [
      'drops Retry-After',
      'passes on Retry-After',
      throwing(({ code }) => new ActoviqError(code, '', { retryable: true })),
    ],
    ['throws untyped errors', 'names an unknown model', throwing(({ message }) => new Error(message))],
    [
      'leaks its key in a cause',
      'keeps its key out of errors',
      (model, request, context, { apiKey }) =>
        throwing(({ code }) => new ActoviqError(code, '', { cause: { headers: { apiKey } } }))(model, request, context),
    ],
    ['loses usage', 'counts cached and reasoning tokens within the totals', changing((event) => ({ ...event, usage }))],
    ['garbles deltas', 'streams deltas that add up to the text', changing((event) => ({ ...event, text: '?' }))],
    [
      'hides a cut call',
      'says when the output limit cut a call',
      changing((event) => ({ ...event, finishReason: 'stop' })),
    ],
    ['ignores the schema', 'asks for structured output', sending(() => ({ output: undefined }))],
    [
      'forgets reasoning',
      'sends its own reasoning back after storage',
      sending(({ items }) => ({ items: items.filter(({ type }) => type !== 'reasoning') })),
    ],
    [
      'shows no signs of life',
      'shows signs of life while bytes arrive',
      (model, request, { signal }) => model.stream(request, { signal, keepAlive() {} }),
    ],
  ])('%s', async ([, title, stream]) => {
    const model = (given) => {
      const sound = modelOf(light, {})(given);
      return { ...sound, stream: (request, context) => stream(sound, request, context, given) };
    };
    await expect(modelCases[title]({ model })).rejects.toMatchObject({ name: 'AssertionError' });
  });

  it('skips a case that does not exist', () => {
    expect(() => describeModel('x', { model: modelOf(light, {}), skip: { typo: 'Why.' } })).toThrow('"typo"');
  });
});
