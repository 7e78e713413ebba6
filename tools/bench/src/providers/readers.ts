// Each way to read a stream. A reader gives the length of the text that it got.
import { type Model, textMessage } from '@actoviq/core';
import { aiSdkModel } from '@actoviq/provider-ai-sdk';
import { anthropic as anthropicClient } from '@actoviq/provider-anthropic';
import { anthropic } from '@actoviq/provider-anthropic/fetch';
import { google } from '@actoviq/provider-google';
import { openai as openaiClient } from '@actoviq/provider-openai';
import { openai } from '@actoviq/provider-openai/fetch';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createParser } from 'eventsource-parser';
import { type ProtocolName, PROTOCOLS } from './wire.ts';

export type Reader = () => Promise<number>;

export interface Pair {
  readonly name: string;
  readonly ours: Reader;
  readonly floor: Reader;
}

/** `fetch`, the event parser and `JSON.parse`, handing each delta to a `for await` loop. */
function bare(baseURL: string, protocol: ProtocolName): Reader {
  const { path, textOf } = PROTOCOLS[protocol];
  async function* deltas(): AsyncGenerator<string> {
    const { body } = await fetch(`${baseURL}/bare${path}`, { method: 'POST', body: '{}' });
    const ready: string[] = [];
    const parser = createParser({
      onEvent({ data }) {
        const text = data !== '[DONE]' && textOf(JSON.parse(data) as object);
        if (text) ready.push(text);
      },
    });
    const utf8 = new TextDecoder();
    for await (const bytes of body as AsyncIterable<Uint8Array>) {
      parser.feed(utf8.decode(bytes, { stream: true }));
      for (const text of ready.splice(0)) yield text;
    }
  }
  return async () => {
    let length = 0;
    for await (const text of deltas()) length += text.length;
    return length;
  };
}

const through =
  (model: Model): Reader =>
  async () => {
    const context = { signal: new AbortController().signal, keepAlive() {} };
    let length = 0;
    for await (const event of model.stream({ items: [textMessage('user', 'Go.')] }, context)) {
      if (event.type === 'text.delta') length += event.text.length;
    }
    return length;
  };

export function pairsFor(baseURL: string): Pair[] {
  const options = { baseURL, apiKey: 'bench' };
  const foreign = createAnthropic(options)('claude-sonnet-5');
  const foreignAlone: Reader = async () => {
    const { stream } = await foreign.doStream({ prompt: [{ role: 'user', content: [{ type: 'text', text: 'Go.' }] }] });
    let length = 0;
    for await (const part of stream) if (part.type === 'text-delta') length += part.delta.length;
    return length;
  };
  const pair = (name: string, model: Model, protocol: ProtocolName): Pair => ({
    name,
    ours: through(model),
    floor: bare(baseURL, protocol),
  });
  return [
    pair('OpenAI Responses, `/fetch`', openai(options).model('m'), 'responses'),
    pair('OpenAI Responses, client', openaiClient(options).model('m'), 'responses'),
    pair('OpenAI Chat, `/fetch`', openai({ ...options, api: 'chat' }).model('m'), 'chat'),
    pair('Anthropic, `/fetch`', anthropic(options).model('m'), 'anthropic'),
    pair('Anthropic, client', anthropicClient(options).model('m'), 'anthropic'),
    pair('Gemini', google(options).model('m'), 'gemini'),
    pair("AI SDK adapter on that SDK's Anthropic", aiSdkModel(foreign), 'anthropic'),
    { name: 'The same, over that provider alone', ours: through(aiSdkModel(foreign)), floor: foreignAlone },
  ];
}
