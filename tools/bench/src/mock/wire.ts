// OpenAI's server-sent events for one scripted reply.
import { DELTA, MODEL, type Reply } from '../sample/script.ts';

const FRAMES_PER_WRITE = 100;

function* repeat(frame: string, count: number): Generator<string> {
  for (let left = count; left > 0; left -= FRAMES_PER_WRITE) yield frame.repeat(Math.min(left, FRAMES_PER_WRITE));
}

export function* chatEvents({ call, deltas }: Reply): Generator<string> {
  const head = { id: `chatcmpl-${call?.id ?? 'end'}`, object: 'chat.completion.chunk', created: 1, model: MODEL };
  const frame = (fields: object): string => `data: ${JSON.stringify({ ...head, ...fields })}\n\n`;
  const choice = (delta: object, finishReason: string | null = null): string =>
    frame({ choices: [{ index: 0, delta, finish_reason: finishReason }] });

  yield choice({ role: 'assistant' });
  if (call) {
    const invocation = { name: call.name, arguments: call.json };
    yield choice({ tool_calls: [{ index: 0, id: call.id, type: 'function', function: invocation }] });
  }
  yield* repeat(choice({ content: DELTA }), deltas);
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  yield `${choice({}, call ? 'tool_calls' : 'stop')}${frame({ choices: [], usage })}data: [DONE]\n\n`;
}

export function* responsesEvents({ call, deltas, text }: Reply): Generator<string> {
  const frame = (type: string, fields: object): string =>
    `event: response.${type}\ndata: ${JSON.stringify({ type: `response.${type}`, sequence_number: 0, ...fields })}\n\n`;
  const response = { id: `resp_${call?.id ?? 'end'}`, object: 'response', created_at: 1, model: MODEL };
  const part = { type: 'output_text', text, annotations: [] };
  const item = call
    ? { type: 'function_call', id: `fc_${call.id}`, call_id: call.id, name: call.name, arguments: call.json }
    : { type: 'message', id: 'msg_1', role: 'assistant', content: [part] };
  const opened = { ...item, status: 'in_progress', ...(call ? { arguments: '' } : { content: [] }) };
  const closed = { ...item, status: 'completed' };
  const inItem = { item_id: item.id, output_index: 0 };
  const inPart = { ...inItem, content_index: 0 };

  yield frame('created', { response: { ...response, status: 'in_progress', output: [] } });
  yield frame('output_item.added', { output_index: 0, item: opened });
  if (call) {
    yield (
      frame('function_call_arguments.delta', { ...inItem, delta: call.json }) +
      frame('function_call_arguments.done', { ...inItem, arguments: call.json })
    );
  } else {
    yield frame('content_part.added', { ...inPart, part: { ...part, text: '' } });
    yield* repeat(frame('output_text.delta', { ...inPart, delta: DELTA, logprobs: [] }), deltas);
    yield frame('output_text.done', { ...inPart, text }) + frame('content_part.done', { ...inPart, part });
  }
  const usage = {
    input_tokens: 1,
    output_tokens: 1,
    total_tokens: 2,
    input_tokens_details: { cached_tokens: 0 },
    output_tokens_details: { reasoning_tokens: 0 },
  };
  yield (
    frame('output_item.done', { output_index: 0, item: closed }) +
    frame('completed', { response: { ...response, status: 'completed', output: [closed], usage } })
  );
}
