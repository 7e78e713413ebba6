// The Responses API, with nothing stored on the server: every request carries the whole history.
import { isCall, isResult, type JsonObject, type Native } from '@actoviq/core';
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
} from '@actoviq/provider-kit';
import type { ResponseInputContent, ResponseInputAudioURL } from 'openai/resources/responses/responses';
import { acceptsMedia, type Codec, dialectOf, fileNameOf, type Target } from '../codec.ts';
import { NEEDS_ANSWER, type OutputItem, responsesDecoder } from './response.ts';

function encodePart(part: SendablePart): ResponseInputContent | ResponseInputAudioURL {
  if (part.type === 'text') return { type: 'input_text', text: part.text };
  const url = urlOf(part) ?? '';
  if (part.type === 'image') return { type: 'input_image', image_url: url, detail: 'auto' };
  if (part.type === 'audio') return { type: 'input_audio', audio_url: url };
  return part.data
    ? { type: 'input_file', filename: fileNameOf(part), file_data: url }
    : { type: 'input_file', file_url: url };
}

const encodeContent = (parts: readonly SendablePart[]): unknown =>
  mediaOf(parts).length > 0 ? parts.map(encodePart) : textOfParts(parts);

const dataOf = (native: Native | undefined): Partial<OutputItem> => (native?.data ?? {}) as Partial<OutputItem>;

/** Text and arguments come from the item and not from its native data, so that what a hook has changed stays changed. */
function encodeItem(item: SendableItem, { callId: call_id, call, followsReasoning }: Place): unknown {
  if (isResult(item)) {
    const { type = 'function_call', caller } = dataOf(call?.native);
    const status = type === 'apply_patch_call' ? (item.status === 'ok' ? 'completed' : 'failed') : undefined;
    return { type: `${type}_output`, call_id, caller, status, output: encodeContent(item.content) };
  }
  const native = dataOf(item.native);
  // An id ties an item to the reasoning before it, and is refused without that reasoning.
  const id = followsReasoning ? native.id : undefined;
  if (isCall(item)) {
    const { type = 'function_call' } = native;
    const common = { ...native, type, id, call_id };
    if (type === 'function_call') return { ...common, name: item.name, arguments: item.arguments };
    const input = JSON.parse(item.arguments) as JsonObject;
    return type === 'apply_patch_call'
      ? { ...common, operation: input }
      : { ...common, name: item.name, input: input.input };
  }
  if (item.type !== 'message') return native;
  const { role, content } = item;
  if (role !== 'assistant') return { role, content: encodeContent(content) };
  const text = textOfParts(content, '');
  return id
    ? { ...native, role, content: [{ type: 'output_text', text, annotations: [] }] }
    : { role, phase: native.phase, content: text };
}

export function responsesCodec(target: Target): Codec {
  const { provider, isKnown, capabilities, callIdPattern } = target;
  const formatOf = byIdentity((schema: JsonObject) => ({ type: 'json_schema', name: 'output', ...dialectOf(schema) }));
  const encodeHistory = historyEncoder({
    callIdPattern,
    accepts: (part) => acceptsMedia(target, part),
    owns(native) {
      const { type, encrypted_content, content } = dataOf(native);
      if (native.provider !== provider || !type || NEEDS_ANSWER.test(type)) return false;
      // Reasoning with no content is a mere reference to something that the server did not keep.
      return type !== 'reasoning' || (capabilities.reasoning && !!(encrypted_content ?? content?.length));
    },
    encode: (item, place) => toWire(encodeItem(item, place)),
  });

  return {
    path: '/responses',
    historyKey: 'input',
    wrapFunction: (fields) => ({ type: 'function', ...fields }),
    decoder: (request, emit) => responsesDecoder(target, request, emit),
    encode({ instructions, items, output, settings: { maxOutputTokens, reasoningEffort: effort } = {} }, emit) {
      const history: string[] = [];
      for (const { said, results } of encodeHistory(items, emit)) history.push(...said, ...results);
      const fields = {
        instructions,
        store: false,
        include: capabilities.reasoning && (isKnown || effort) ? ['reasoning.encrypted_content'] : undefined,
        max_output_tokens: maxOutputTokens,
        reasoning: effort && capabilities.reasoning ? { effort } : undefined,
        text: output && { format: formatOf(output) },
      };
      return { fields, history };
    },
  };
}
