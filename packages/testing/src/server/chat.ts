// Chat Completions. A model whose id names DeepSeek also gets that service's rule about reasoning.
import type { Json, JsonObject, ModelRequest, Part } from '@actoviq/core';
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
} from './protocol.ts';

function partsFrom(content: Json | undefined, allowsMedia: boolean): Part[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return listOf(content, 'content').map((part) => {
    if (part.type === 'text') return { type: 'text', text: stringOf(part.text, 'text') };
    if (!allowsMedia) reject('Only a user message may hold anything but text.');
    if (part.type === 'image_url') return mediaFrom('image', stringOf(objectOf(part.image_url).url, 'url'));
    if (part.type === 'input_audio') {
      const { data, format } = objectOf(part.input_audio);
      return { type: 'audio', mediaType: format === 'wav' ? 'audio/wav' : 'audio/mpeg', data: stringOf(data, 'data') };
    }
    const { file_data, filename } = objectOf(part.file);
    return mediaFrom('document', stringOf(file_data, 'file_data'), stringOf(filename, 'filename'));
  });
}

function addAssistant(history: History, message: JsonObject, model: string): void {
  const { content, reasoning_content: reasoning, tool_calls: calls } = message;
  if (content == null && !calls) reject('An assistant message needs content or tool_calls.');
  if (calls && reasoning === undefined && /deepseek/i.test(model)) {
    reject('The reasoning_content in the thinking mode must be passed back to the API.');
  }
  if (reasoning) history.add({ type: 'reasoning', text: stringOf(reasoning, 'reasoning_content') });
  if (content) history.add({ type: 'message', role: 'assistant', content: partsFrom(content, false) });
  for (const call of listOf(calls ?? [], 'tool_calls')) {
    const { name, arguments: json } = objectOf(call.function);
    history.addCall(stringOf(call.id, 'id'), stringOf(name, 'name'), stringOf(json, 'arguments'), 40);
  }
}

function decode(body: JsonObject): ModelRequest {
  const model = stringOf(body.model, 'model');
  if (body.max_tokens !== undefined && /^(gpt-[5-9]|o\d)/.test(model)) reject('Unsupported parameter: max_tokens.');
  if (body.stream_options && !body.stream) reject('stream_options is only allowed when stream is true.');
  const history = new History();
  let instructions: string | undefined;
  for (const [at, message] of listOf(body.messages, 'messages').entries()) {
    const { role, content } = message;
    if (role === 'tool') {
      history.addResult(stringOf(message.tool_call_id, 'tool_call_id'), partsFrom(content, false));
      continue;
    }
    history.settled();
    if (role === 'assistant') addAssistant(history, message, model);
    else if (role === 'user') history.add({ type: 'message', role, content: partsFrom(content, true) });
    else if (at === 0 && typeof content === 'string') instructions = content;
    else history.add({ type: 'message', role: 'system', content: partsFrom(content, false) });
  }
  const format = objectOf(objectOf(body.response_format).json_schema);
  return {
    instructions,
    items: history.settled(),
    tools: body.tools ? listOf(body.tools, 'tools').map((tool) => toolFrom(objectOf(tool.function))) : undefined,
    output: format.schema ? checkSchema(format.schema, format.strict, stringOf(format.name, 'name')) : undefined,
    settings: settingsFrom(body, body.max_completion_tokens ?? body.max_tokens, body.reasoning_effort),
  };
}

const FINISH_REASONS: Record<Answer['finishReason'], string> = {
  stop: 'stop',
  pause: 'stop',
  'tool-calls': 'tool_calls',
  length: 'length',
  'content-filter': 'content_filter',
  other: 'abort',
};

const usageOf = ({ usage }: Answer): object => ({
  prompt_tokens: usage.inputTokens,
  prompt_tokens_details: {
    cached_tokens: usage.cachedInputTokens ?? 0,
    cache_write_tokens: usage.cacheWriteTokens ?? 0,
  },
  completion_tokens: usage.outputTokens,
  completion_tokens_details: { reasoning_tokens: usage.reasoningTokens ?? 0 },
  total_tokens: usage.inputTokens + usage.outputTokens,
});

const frame = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;

const chunk = ({ id, model }: Answer, fields: object): string =>
  frame({ id: `chatcmpl-${id}`, object: 'chat.completion.chunk', created: 0, model, ...fields });

const delta = (answer: Answer, fields: object, finish_reason: string | null = null): string =>
  chunk(answer, { choices: [{ index: 0, delta: fields, finish_reason }] });

function* frames(answer: Answer): Generator<string> {
  const { reasoning, deltas, refusal, calls } = answer;
  yield delta(answer, { role: 'assistant', content: '' });
  if (reasoning !== undefined) yield delta(answer, { reasoning_content: reasoning });
  for (const content of deltas) yield delta(answer, { content });
  if (refusal !== undefined) yield delta(answer, { refusal });
  for (const [index, { callId: id, name, arguments: json }] of calls.entries()) {
    yield delta(answer, { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
    for (const half of halves(json)) yield delta(answer, { tool_calls: [{ index, function: { arguments: half } }] });
  }
}

function whole(answer: Answer): object {
  const { id, model, reasoning, deltas, refusal = null, calls, finishReason } = answer;
  const message = {
    role: 'assistant',
    content: deltas.join('') || null,
    reasoning_content: reasoning,
    refusal,
    tool_calls: calls[0] && calls.map(({ callId, ...call }) => ({ id: callId, type: 'function', function: call })),
  };
  const choices = [{ index: 0, message, finish_reason: FINISH_REASONS[finishReason] }];
  return { id: `chatcmpl-${id}`, object: 'chat.completion', created: 0, model, choices, usage: usageOf(answer) };
}

export const chat: Protocol = {
  path: /\/chat\/completions$/,
  decode,
  frames,
  endFrames(answer) {
    const usage = objectOf(answer.body.stream_options).include_usage
      ? chunk(answer, { choices: [], usage: usageOf(answer) })
      : '';
    return `${delta(answer, {}, FINISH_REASONS[answer.finishReason])}${usage}data: [DONE]\n\n`;
  },
  errorFrame: (error) => frame(errorBody(error)),
  whole,
  errorBody,
};
