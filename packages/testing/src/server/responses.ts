// OpenAI's Responses API, as it behaves with `store: false`.
import type { Json, JsonObject, MessageItem, ModelRequest, Part } from '@actoviq/core';
import { checkSchema, errorBody, settingsFrom, toolFrom } from './openai.ts';
import {
  type Answer,
  halves,
  History,
  listOf,
  mediaFrom,
  objectOf,
  type Protocol,
  reject,
  stringOf,
  typedFrame as frame,
} from './protocol.ts';

/** Ends the id of an item that reasoning led to. The server keeps no state, so ids and seals carry the ties. */
const REASONED = '_r';
const SEAL = 'sealed:';

const seal = (id: string, followerId: Json | undefined): string => SEAL + btoa(JSON.stringify([id, followerId]));

function partsFrom(content: Json | undefined, textType: string): Part[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return listOf(content, 'content').map((part) => {
    if (part.type === textType) return { type: 'text', text: stringOf(part.text, 'text') };
    if (part.type === 'input_image') return mediaFrom('image', stringOf(part.image_url, 'image_url'));
    if (part.type === 'input_audio') return mediaFrom('audio', stringOf(part.audio_url, 'audio_url'));
    if (part.type !== 'input_file') reject(`Invalid content type ${JSON.stringify(part.type)}.`);
    const name = part.file_data ? stringOf(part.filename, 'filename') : undefined;
    return mediaFrom('document', stringOf(part.file_data ?? part.file_url, 'file_data'), name);
  });
}

function checkReasoning(item: JsonObject, follower: JsonObject | undefined): void {
  const id = stringOf(item.id, 'The id of reasoning');
  const sealed = item.encrypted_content;
  if (!sealed && !objectOf(item.content).length)
    reject(`Item "${id}" not found. Items are not kept when store is false.`);
  const isOurs = typeof sealed === 'string' && sealed.startsWith(SEAL);
  if (!follower?.id || (isOurs && sealed !== seal(id, follower.id))) {
    reject(`Item "${id}" of type reasoning was altered, or provided without its required following item.`);
  }
}

function decode(body: JsonObject): ModelRequest {
  const input = typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : listOf(body.input, 'input');
  const history = new History();
  const ids = new Set<string>();
  for (const [at, item] of input.entries()) {
    const type = stringOf(item.type ?? 'message', 'type');
    if (typeof item.id === 'string') {
      if (ids.has(item.id)) reject(`Duplicate item found with id "${item.id}".`);
      ids.add(item.id);
      if (item.id.endsWith(REASONED) && objectOf(input[at - 1]).type !== 'reasoning') {
        reject(`Item "${item.id}" was provided without its required reasoning item.`);
      }
    }
    if (type === 'message') {
      const role = (item.role === 'developer' ? 'system' : item.role) as MessageItem['role'];
      history.add({
        type,
        role,
        content: partsFrom(item.content, role === 'assistant' ? 'output_text' : 'input_text'),
      });
    } else if (type === 'reasoning') {
      checkReasoning(item, input[at + 1]);
      history.add({
        type,
        text: listOf(item.summary, 'summary')
          .map(({ text }) => text as string)
          .join(''),
      });
    } else if (/^(function|custom_tool|apply_patch)_call$/.test(type)) {
      const json = stringOf(item.arguments ?? JSON.stringify(item.operation ?? { input: item.input }), 'arguments');
      history.addCall(stringOf(item.call_id, 'call_id'), stringOf(item.name ?? 'apply_patch', 'name'), json, 64);
    } else if (/^(function|custom_tool|apply_patch)_call_output$/.test(type)) {
      history.addResult(stringOf(item.call_id, 'call_id'), partsFrom(item.output, 'input_text'));
    } else if (type === 'item_reference' || type === 'mcp_approval_request') {
      reject(`An item of type ${type} cannot be resolved.`);
    } else history.add({ type: 'provider', native: { provider: 'openai', data: item } });
  }
  const format = objectOf(objectOf(body.text).format);
  return {
    instructions: body.instructions as string | undefined,
    items: history.settled(),
    tools: body.tools
      ? listOf(body.tools, 'tools')
          .filter(({ type }) => type === 'function')
          .map(toolFrom)
      : undefined,
    output: format.schema ? checkSchema(format.schema, format.strict, stringOf(format.name, 'name')) : undefined,
    settings: settingsFrom(body, body.max_output_tokens, objectOf(body.reasoning).effort),
  };
}

function outputOf({ id, reasoning, deltas, calls, refusal, natives }: Answer): JsonObject[] {
  const message = (part: JsonObject, name: string): JsonObject => ({
    type: 'message',
    id: `msg_${id}_${name}`,
    role: 'assistant',
    status: 'completed',
    content: [part],
  });
  const output = [
    ...natives.map(objectOf),
    ...(deltas.length > 0 ? [message({ type: 'output_text', text: deltas.join(''), annotations: [] }, 'text')] : []),
    ...(refusal === undefined ? [] : [message({ type: 'refusal', refusal }, 'refusal')]),
    ...calls.map(({ callId, ...call }, at) => ({
      type: 'function_call',
      id: `fc_${id}_${at}`,
      status: 'completed',
      call_id: callId,
      ...call,
    })),
  ];
  if (reasoning === undefined) return output;
  const follower = output[0] && { ...output[0], id: `${output[0].id as string}${REASONED}` };
  const thought = {
    type: 'reasoning',
    id: `rs_${id}`,
    summary: [{ type: 'summary_text', text: reasoning }],
    encrypted_content: seal(`rs_${id}`, follower?.id),
  };
  return follower ? [thought, follower, ...output.slice(1)] : [thought];
}

const CUT_REASONS: Partial<Record<Answer['finishReason'], string>> = {
  length: 'max_output_tokens',
  'content-filter': 'content_filter',
  other: 'max_messages',
};

function whole(answer: Answer): JsonObject {
  const { id, model, usage, finishReason } = answer;
  const reason = CUT_REASONS[finishReason];
  return {
    id: `resp_${id}`,
    object: 'response',
    model,
    status: reason ? 'incomplete' : 'completed',
    error: null,
    incomplete_details: reason ? { reason } : null,
    output: outputOf(answer),
    usage: {
      input_tokens: usage.inputTokens,
      input_tokens_details: {
        cached_tokens: usage.cachedInputTokens ?? 0,
        cache_write_tokens: usage.cacheWriteTokens ?? 0,
      },
      output_tokens: usage.outputTokens,
      output_tokens_details: { reasoning_tokens: usage.reasoningTokens ?? 0 },
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}

function* frames(answer: Answer): Generator<string> {
  const { id, model, reasoning, deltas } = answer;
  yield frame('response.created', {
    response: { id: `resp_${id}`, object: 'response', model, status: 'in_progress', output: [] },
  });
  for (const [output_index, item] of outputOf(answer).entries()) {
    const delta = (kind: string, text: string | undefined): string =>
      frame(`response.${kind}.delta`, { item_id: item.id, output_index, content_index: 0, delta: text });
    const blank = {
      ...item,
      arguments: item.arguments && '',
      content: item.content && [],
      encrypted_content: undefined,
    };
    yield frame('response.output_item.added', { output_index, item: blank });
    if (item.type === 'reasoning') yield delta('reasoning_summary_text', reasoning);
    if (item.type === 'function_call') {
      for (const half of halves(item.arguments as string)) yield delta('function_call_arguments', half);
    }
    if (typeof item.id === 'string' && item.id.startsWith(`msg_${id}_text`)) {
      const part = { type: 'output_text', text: '', annotations: [] };
      yield frame('response.content_part.added', { item_id: item.id, output_index, content_index: 0, part });
      for (const text of deltas) yield delta('output_text', text);
    }
    yield frame('response.output_item.done', { output_index, item });
  }
}

export const responses: Protocol = {
  path: /\/responses$/,
  decode,
  frames,
  endFrames(answer) {
    const response = whole(answer);
    return frame(`response.${response.status as string}`, { response });
  },
  errorFrame: (error) => frame('response.failed', { response: { status: 'failed', output: [], ...errorBody(error) } }),
  whole,
  errorBody,
};
