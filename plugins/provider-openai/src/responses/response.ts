import { type CallItem, type FinishReason, isCall, type Item, type JsonObject, type ModelRequest } from '@actoviq/core';
import {
  type Decoder,
  deltaText,
  type Emit,
  nativeOf,
  parseJson,
  serviceError,
  unknownEventNoter,
} from '@actoviq/provider-kit';
import { type Annotation, citedText, finalUsage, type Target, usageOf, type WireUsage } from '../codec.ts';

interface Content {
  readonly text?: string;
  readonly refusal?: string;
  readonly annotations?: readonly Annotation[];
}

/** The fields that are read, of every kind of output item. The kinds are an open set. */
export interface OutputItem {
  readonly type: string;
  readonly id?: string;
  readonly phase?: string;
  readonly content?: readonly Content[] | null;
  readonly summary?: readonly Content[];
  readonly encrypted_content?: string | null;
  readonly call_id?: string;
  readonly caller?: JsonObject;
  readonly name?: string;
  readonly arguments?: string;
  readonly input?: string;
  readonly operation?: JsonObject;
}

interface WireResponse {
  readonly status?: string;
  readonly output?: readonly OutputItem[];
  readonly usage?: WireUsage | null;
  readonly error?: JsonObject | null;
  readonly incomplete_details?: { readonly reason?: string } | null;
}

interface StreamEvent {
  readonly type: string;
  readonly output_index: number;
  readonly delta: string;
  readonly item: OutputItem;
  readonly response: WireResponse;
}

/** Requests to the client that no tool stands for. The API refuses a history in which one has no answer. */
export const NEEDS_ANSWER = /^(mcp_approval_request|computer_call|local_shell_call)$/;

const CUT_REASONS: Readonly<Record<string, FinishReason>> = {
  max_output_tokens: 'length',
  content_filter: 'content-filter',
};

/** Models sometimes pack several calls into one call to a tool named `parallel`, which nobody offered. */
function unpack(call: CallItem, { tools }: ModelRequest): CallItem[] {
  if (call.name !== 'parallel' || tools?.some(({ name }) => name === call.name)) return [call];
  const uses = (parseJson(call.arguments) as { tool_uses?: unknown } | undefined)?.tool_uses;
  if (!Array.isArray(uses) || uses.length === 0) return [call];
  return uses.map(({ recipient_name = '', parameters = {} }: { recipient_name?: string; parameters?: object }, at) => ({
    ...(at === 0 && call),
    type: 'tool-call',
    callId: `${call.callId}_${at}`,
    name: recipient_name.replace(/^functions\./, ''),
    arguments: JSON.stringify(parameters),
  }));
}

/** Commentary would spoil an answer that must be JSON alone. */
const isAside = (item: OutputItem | undefined, { output }: ModelRequest): boolean =>
  !!output && item?.phase === 'commentary';

function decodeItem(item: OutputItem, target: Target, request: ModelRequest): Item[] {
  const { content, call_id: callId = '', name = 'apply_patch', arguments: json, input, operation, ...rest } = item;
  const parts = content ?? [];
  // What has a neutral form is stored once, in that form.
  const native = nativeOf(target, rest);
  if (item.type === 'message' && !isAside(item, request)) {
    const refusal = parts.map((part) => part.refusal).join('');
    if (refusal) return [{ type: 'refusal', text: refusal, native }];
    const cited = parts.map(({ text = '', annotations }) => citedText(text, annotations));
    return [{ type: 'message', role: 'assistant', content: cited, native }];
  }
  if (/^(function|custom_tool|apply_patch)_call$/.test(item.type)) {
    const text = json ?? JSON.stringify(operation ?? { input });
    return unpack({ type: 'tool-call', callId, name, arguments: text, native }, request);
  }
  const whole = nativeOf(target, item);
  if (item.type !== 'reasoning') return [{ type: 'provider', native: whole }];
  const text = [...(item.summary ?? []), ...parts].map((part) => part.text).join('\n\n');
  return [{ type: 'reasoning', text, native: whole }];
}

export function responsesDecoder(target: Target, request: ModelRequest, emit: Emit): Decoder {
  /** By position, because some gateways change an item's id from one event to the next. */
  const begun = new Map<number, OutputItem>();
  const done = new Map<number, OutputItem>();
  const noteUnknown = unknownEventNoter(emit);

  function finish({ output, usage, error, incomplete_details }: WireResponse, status = 'completed'): void {
    if (status === 'failed') {
      if (usage) emit({ type: 'usage', usage: usageOf(usage) });
      throw serviceError(error ?? 'The response failed.');
    }
    // Some servers leave the output out of the last event, and some send no event for a cut item.
    const streamed = [...done].sort(([a], [b]) => a - b).map(([, item]) => item);
    const wire = done.size > 0 && done.size >= (output?.length ?? 0) ? streamed : (output as OutputItem[]);
    for (const { type } of wire) {
      if (NEEDS_ANSWER.test(type)) emit({ type: 'diagnostic', code: 'unanswered_item', message: `Ignored a ${type}.` });
    }
    const items = wire.flatMap((item) => decodeItem(item, target, request));
    const whole = items.some(isCall) ? 'tool-calls' : 'stop';
    const finishReason = status === 'completed' ? whole : (CUT_REASONS[incomplete_details?.reason ?? ''] ?? 'other');
    emit({ type: 'finish', items, finishReason, usage: finalUsage(usage, emit) });
  }

  return {
    whole: (body: WireResponse) => finish(body, body.status),
    event(data) {
      const { type, delta: text, output_index: at, item, response } = data as unknown as StreamEvent;
      switch (type) {
        case 'response.output_text.delta':
          return emit({
            type: isAside(begun.get(at), request) ? 'reasoning.delta' : 'text.delta',
            text: deltaText(text),
          });
        case 'response.reasoning_summary_text.delta':
        case 'response.reasoning_text.delta':
          return emit({ type: 'reasoning.delta', text: deltaText(text) });
        case 'response.function_call_arguments.delta': {
          const { call_id: callId = '', name = '' } = begun.get(at) ?? {};
          return emit({ type: 'tool-call.delta', callId, name, text: deltaText(text) });
        }
        case 'response.output_item.added':
          return void begun.set(at, item);
        case 'response.output_item.done':
          return void done.set(at, item);
        case 'response.completed':
        case 'response.incomplete':
        case 'response.failed':
          return finish(response, response.status ?? type.slice('response.'.length));
        case 'error':
          throw serviceError(data);
        default:
          if (!/^(response\.|keepalive)/.test(type)) noteUnknown(type);
      }
    },
  };
}
