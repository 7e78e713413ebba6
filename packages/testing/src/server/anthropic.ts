// What Anthropic's Messages API answers.
import type { JsonObject } from '@actoviq/core';
import { decode, signatureFor, strayThinking } from './anthropic-request.ts';
import { type Answer, halves, objectOf, parseOrKeep, type Protocol, typedFrame as frame } from './protocol.ts';
import type { WireError } from './types.ts';

const STOP_REASONS: Record<Answer['finishReason'], string> = {
  stop: 'end_turn',
  pause: 'pause_turn',
  'tool-calls': 'tool_use',
  length: 'max_tokens',
  'content-filter': 'refusal',
  other: 'unheard_of',
};

/** Each block, with the deltas that a stream builds it from. */
function blocksOf({ reasoning, natives, deltas, calls, body }: Answer): [whole: JsonObject, ...deltas: JsonObject[]][] {
  const inputDeltas = (json: string): JsonObject[] =>
    halves(json).map((partial_json) => ({ type: 'input_json_delta', partial_json }));
  const blocks: ReturnType<typeof blocksOf> = [];
  if (reasoning !== undefined) {
    const signature = signatureFor(reasoning, body);
    blocks.push([
      { type: 'thinking', thinking: reasoning, signature },
      ...halves(reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
      { type: 'signature_delta', signature },
    ]);
  }
  for (const block of natives.map(objectOf)) {
    blocks.push([block, ...inputDeltas(block.input ? JSON.stringify(block.input) : '')]);
  }
  if (deltas.length > 0) {
    blocks.push([{ type: 'text', text: deltas.join('') }, ...deltas.map((text) => ({ type: 'text_delta', text }))]);
  }
  for (const { callId: id, name, arguments: json } of calls) {
    const input = parseOrKeep(json);
    blocks.push([{ type: 'tool_use', id, name, input: typeof input === 'object' ? input : {} }, ...inputDeltas(json)]);
  }
  return blocks;
}

function usageOf({ usage }: Answer): JsonObject {
  const { inputTokens, outputTokens, cachedInputTokens = 0, cacheWriteTokens = 0, reasoningTokens = 0 } = usage;
  return {
    input_tokens: inputTokens - cachedInputTokens - cacheWriteTokens,
    cache_read_input_tokens: cachedInputTokens,
    cache_creation_input_tokens: cacheWriteTokens,
    output_tokens: outputTokens,
    output_tokens_details: { thinking_tokens: reasoningTokens },
  };
}

const stopOf = ({ refusal, finishReason }: Answer): JsonObject => ({
  stop_reason: refusal === undefined ? STOP_REASONS[finishReason] : 'refusal',
  stop_sequence: null,
  stop_details: refusal === undefined ? null : { type: 'refusal', explanation: refusal },
});

const headOf = ({ id, model, body }: Answer): JsonObject => ({
  id: `msg_${id}`,
  type: 'message',
  role: 'assistant',
  model,
  input_transformations: strayThinking(body).map((path) => ({
    type: 'thinking_dropped',
    path,
    reason: 'prefix_binding_mismatch',
  })),
});

function* frames(answer: Answer): Generator<string> {
  const usage = { ...usageOf(answer), output_tokens: 1 };
  yield frame('message_start', { message: { ...headOf(answer), content: [], stop_reason: null, usage } });
  yield frame('ping', {});
  for (const [index, [block, ...deltas]] of blocksOf(answer).entries()) {
    const { text, thinking, signature, input } = block;
    const blank = { text: text && '', thinking: thinking && '', signature: signature && '', input: input && {} };
    yield frame('content_block_start', { index, content_block: deltas.length > 0 ? { ...block, ...blank } : block });
    for (const delta of deltas) yield frame('content_block_delta', { index, delta });
    yield frame('content_block_stop', { index });
  }
}

const errorBody = ({ code = 'api_error', message }: WireError): object => ({
  type: 'error',
  error: { type: code, message },
});

export const anthropic: Protocol = {
  path: /\/v1\/messages$/,
  decode,
  frames,
  endFrames: (answer) =>
    frame('message_delta', { delta: stopOf(answer), usage: usageOf(answer) }) + frame('message_stop', {}),
  errorFrame: (error) => frame('error', errorBody(error)),
  whole: (answer) => ({
    ...headOf(answer),
    content: blocksOf(answer).map(([block]) => block),
    ...stopOf(answer),
    usage: usageOf(answer),
  }),
  errorBody,
};
