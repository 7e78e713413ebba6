// Chat Completions, as OpenAI and the compatible servers speak it.
import { isCall, isResult, type JsonObject, type MediaPart } from '@actoviq/core';
import {
  byIdentity,
  historyEncoder,
  mediaOf,
  type Place,
  type SendableItem,
  type SendablePart,
  textOfParts,
  toWire,
  urlOf,
  withList,
} from '@actoviq/provider-kit';
import type { ChatCompletionContentPart } from 'openai/resources/chat/completions';
import { acceptsMedia, type Codec, dialectOf, fileNameOf, type Target } from '../codec.ts';
import { chatDecoder } from './response.ts';

/** An item's share of a message, as JSON text. All that the model said in a turn goes into one message. */
interface Share {
  readonly message?: string;
  /** A tool's message holds only text, so its media follows in a user's message. */
  readonly media?: string;
  readonly call?: string;
  /** These two are the inside of a JSON string. */
  readonly text?: string;
  readonly reasoning?: string;
}

function encodePart(part: SendablePart): ChatCompletionContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text };
  const url = urlOf(part) ?? '';
  if (part.type === 'image') return { type: 'image_url', image_url: { url } };
  if (part.type === 'document') return { type: 'file', file: { filename: fileNameOf(part), file_data: url } };
  return {
    type: 'input_audio',
    input_audio: { data: part.data ?? '', format: /wav/.test(part.mediaType) ? 'wav' : 'mp3' },
  };
}

function encodeMessage(role: string, parts: readonly SendablePart[]): string {
  return toWire({ role, content: mediaOf(parts).length > 0 ? parts.map(encodePart) : textOfParts(parts) });
}

function encodeItem(item: SendableItem, { callId: id }: Place): Share {
  if (isResult(item)) {
    const media = mediaOf(item.content);
    return {
      message: toWire({ role: 'tool', tool_call_id: id, content: textOfParts(item.content) }),
      media: media[0] && encodeMessage('user', [{ type: 'text', text: `Returned by tool call ${id}:` }, ...media]),
    };
  }
  if (isCall(item)) {
    const extra = item.native?.data as JsonObject | undefined;
    return {
      call: toWire({ id, type: 'function', function: { name: item.name, arguments: item.arguments }, ...extra }),
    };
  }
  if (item.type === 'reasoning') return { reasoning: toWire(item.text).slice(1, -1) };
  if (item.type !== 'message') return {};
  return item.role === 'assistant'
    ? { text: toWire(textOfParts(item.content, '')).slice(1, -1) }
    : { message: encodeMessage(item.role, item.content) };
}

function encodeAssistant(shares: readonly Share[], isThinking: boolean): string {
  let [text, reasoning] = ['', ''];
  const calls: string[] = [];
  for (const share of shares) {
    text += share.text ?? '';
    reasoning += share.reasoning ?? '';
    if (share.call) calls.push(share.call);
  }
  const content = text || calls.length === 0 ? `"${text}"` : null;
  const message = `{"role":"assistant","content":${content}${isThinking ? `,"reasoning_content":"${reasoning}"` : ''}}`;
  return calls.length > 0 ? withList(message, 'tool_calls', calls) : message;
}

const isEncodable = ({ type, mediaType, data }: MediaPart): boolean =>
  type === 'image' || (!!data && /\/(pdf|(x-)?wave?|mpeg|mp3)$/.test(mediaType));

export function chatCodec(target: Target): Codec {
  const { provider, model, isKnown, capabilities, callIdPattern, stream } = target;
  const formatOf = byIdentity((schema: JsonObject) => ({
    type: 'json_schema',
    json_schema: { name: 'output', ...dialectOf(schema) },
  }));
  const encodeHistory = historyEncoder({
    callIdPattern,
    accepts: (part) => acceptsMedia(target, part) && isEncodable(part),
    // Native data from the Responses API has a `type`, and means nothing here.
    owns: (native) => native.provider === provider && !isKnown && !(native.data as JsonObject | null)?.type,
    encode: encodeItem,
  });

  return {
    path: '/chat/completions',
    historyKey: 'messages',
    wrapFunction: (fields) => ({ type: 'function', function: fields }),
    decoder: (_request, emit) => chatDecoder(target, emit),
    encode({ instructions, items, output, settings: { maxOutputTokens, reasoningEffort } = {} }, emit) {
      const turns = encodeHistory(items, emit);
      // A server that thinks aloud wants the field on every message of the model's, even where it is empty.
      const isThinking = /deepseek/i.test(model) || turns.some(({ said }) => said[0]?.reasoning !== undefined);
      const history = instructions ? [toWire({ role: 'system', content: instructions })] : [];
      for (const { isModel, said, results } of turns) {
        if (isModel) history.push(encodeAssistant(said, isThinking));
        for (const { message } of isModel ? results : said) if (message) history.push(message);
        for (const { media } of results) if (media) history.push(media);
      }
      const fields = {
        // OpenAI's reasoning models refuse the older name, and many other servers ignore the newer one.
        [isKnown ? 'max_completion_tokens' : 'max_tokens']: maxOutputTokens,
        reasoning_effort: capabilities.reasoning ? reasoningEffort : undefined,
        response_format: output && formatOf(output),
        stream_options: stream ? { include_usage: true } : undefined,
      };
      return { fields, history };
    },
  };
}
