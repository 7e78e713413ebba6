// Reads a message, streamed or whole.
import { ActoviqError, type FinishReason, isCall, type JsonObject, TextBuffer, type Usage } from '@actoviq/core';
import {
  type Decoder,
  deltaText,
  type Emit,
  endedEarly,
  invalidResponse,
  nativeOf,
  noteMissingUsage,
  serviceError,
  unknownEventNoter,
  usageWith,
} from '@actoviq/provider-kit';
import type {
  BetaMessage,
  BetaRawContentBlockDelta,
  BetaRawMessageStreamEvent,
  BetaUsage,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Target } from './catalog.ts';
import { type Block, type Draft, itemsOf } from './items.ts';

type Counts = Partial<
  Pick<BetaUsage, 'input_tokens' | 'output_tokens' | 'cache_read_input_tokens' | 'cache_creation_input_tokens'>
>;
type Facts = Partial<Pick<BetaMessage, 'stop_reason' | 'stop_details' | 'container' | 'input_transformations'>>;

const FINISH_REASONS: Readonly<Record<string, FinishReason>> = {
  end_turn: 'stop',
  stop_sequence: 'stop',
  tool_use: 'stop',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  pause_turn: 'pause',
  compaction: 'pause',
  refusal: 'content-filter',
};

function usageOf(usage: Partial<BetaUsage>): Usage {
  // Compaction is billed, and left out of the top-level counts.
  const passes: Counts[] = [usage, ...(usage.iterations ?? []).filter(({ type }) => type === 'compaction')];
  const sum = (field: keyof Counts): number => passes.reduce((total, pass) => total + (pass[field] ?? 0), 0);
  const [cachedInputTokens, cacheWriteTokens] = [sum('cache_read_input_tokens'), sum('cache_creation_input_tokens')];
  return usageWith(sum('input_tokens') + cachedInputTokens + cacheWriteTokens, sum('output_tokens'), {
    cachedInputTokens,
    cacheWriteTokens,
    reasoningTokens: usage.output_tokens_details?.thinking_tokens,
  });
}

function assignKnown<Known extends object>(known: Known, given: Known): Known {
  for (const key in given) known[key] = given[key] ?? known[key];
  return known;
}

export function messageDecoder(target: Target, emit: Emit): Decoder {
  const drafts = new Map<number, Draft>();
  const facts: Facts = {};
  const usage: Partial<BetaUsage> = {};
  const noteUnknown = unknownEventNoter(emit);
  let messageId: string | undefined;

  /** Counts are running totals, so a later one replaces an earlier one, field by field. */
  function note(
    { stop_reason, stop_details, container, input_transformations }: Facts,
    counts: object | undefined,
  ): void {
    assignKnown(facts, { stop_reason, stop_details, container, input_transformations });
    if (counts) emit({ type: 'usage', usage: usageOf(assignKnown<Partial<BetaUsage>>(usage, counts)) });
  }

  function begin(index: number, block: object): void {
    drafts.set(index, { block: block as Block, streamed: new TextBuffer() });
  }

  function extend({ block, streamed }: Draft, delta: BetaRawContentBlockDelta): void {
    switch (delta.type) {
      case 'text_delta':
        streamed.append(delta.text);
        return emit({ type: 'text.delta', text: deltaText(delta.text) });
      case 'thinking_delta':
        streamed.append(delta.thinking);
        return emit({ type: 'reasoning.delta', text: deltaText(delta.thinking) });
      case 'input_json_delta': {
        const text = deltaText(delta.partial_json);
        streamed.append(text);
        const { type, id: callId = '', name = '' } = block;
        return text && type === 'tool_use' ? emit({ type: 'tool-call.delta', callId, name, text }) : undefined;
      }
      case 'signature_delta':
        // This and a summary come whole, so a second one replaces the first.
        return void (block.signature = deltaText(delta.signature));
      case 'citations_delta':
        return void (block.citations ??= []).push(delta.citation);
      case 'compaction_delta':
        block.content = delta.content;
        if (delta.encrypted_content) block.encrypted_content = delta.encrypted_content;
        return;
      default:
        return noteUnknown((delta as { type?: unknown }).type);
    }
  }

  function finish(): void {
    const { stop_reason: stop, stop_details, container, input_transformations: changes } = facts;
    if (!stop) throw endedEarly();
    if (stop === 'server_timeout') throw serviceError('The server ran out of time.');
    if (stop === 'schema_enforcement_failed') {
      throw new ActoviqError('invalid_response', 'The model broke its schema.', { retryable: true });
    }
    const dropped = changes?.filter(({ type }) => type === 'thinking_dropped').length;
    if (dropped) {
      const message = `The model did not see ${dropped} earlier thinking blocks, because what led to them has changed.`;
      emit({ type: 'diagnostic', code: 'thinking_dropped', message });
    }
    if (usage.output_tokens === undefined) noteMissingUsage(emit);

    const items = itemsOf(drafts.values(), target);
    if (container)
      items.unshift({ type: 'provider', native: nativeOf(target, { type: 'container', id: container.id }) });
    if (stop === 'refusal')
      items.push({ type: 'refusal', text: (stop_details?.type === 'refusal' && stop_details.explanation) || '' });
    const reason = FINISH_REASONS[stop] ?? 'other';
    const finishReason = reason === 'stop' && items.some(isCall) ? 'tool-calls' : reason;
    emit({ type: 'finish', items, finishReason, usage: usageOf(usage) });
  }

  function readMessage(message: BetaMessage): void {
    // Some gateways repeat the start. The start of another message would splice two answers together.
    if (messageId !== undefined && messageId !== message.id) throw invalidResponse('starts a second message');
    messageId = message.id;
    note(message, message.usage);
    for (const [index, block] of message.content.entries()) begin(index, block);
  }

  return {
    whole(data: JsonObject) {
      readMessage(data as unknown as BetaMessage);
      finish();
    },
    event(data) {
      const event = data as unknown as BetaRawMessageStreamEvent;
      switch (event.type) {
        case 'content_block_delta':
          return extend(drafts.get(event.index) as Draft, event.delta);
        case 'content_block_start':
          // It would take the place of a block that the caller has seen.
          if (drafts.get(event.index)?.streamed.toString()) throw invalidResponse('starts a block twice');
          return begin(event.index, event.content_block);
        case 'message_start':
          return readMessage(event.message);
        case 'message_delta':
          return note({ ...event.delta, input_transformations: event.input_transformations }, event.usage);
        case 'message_stop':
          return finish();
        default:
          if (data.type !== 'content_block_stop' && data.type !== 'ping') noteUnknown(data.type);
      }
    },
  };
}
