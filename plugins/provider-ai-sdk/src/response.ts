// Reads the parts of an AI SDK stream.
import {
  type Citation,
  type FinishReason,
  isCall,
  type Item,
  type Json,
  type Native,
  TextBuffer,
  type Usage,
} from '@actoviq/core';
import {
  type Emit,
  endedEarly,
  mediaKindOf,
  nativeOf,
  noteMissingUsage,
  parseJson,
  serviceError,
  unknownEventNoter,
  usageWith,
  withCitations,
} from '@actoviq/provider-kit';
import type {
  LanguageModelV4Citation,
  LanguageModelV4File,
  LanguageModelV4FinishReason,
  LanguageModelV4Source,
  LanguageModelV4StreamPart,
  LanguageModelV4Usage,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import type { AssistantPart } from './prompt.ts';

/** Text or reasoning that is being streamed. */
interface Passage {
  readonly type: 'passage';
  readonly isReasoning: boolean;
  readonly text: TextBuffer;
  citations?: readonly LanguageModelV4Citation[];
  metadata?: SharedV4ProviderMetadata;
}

const sourceOf = (source: LanguageModelV4Source): Citation =>
  source.sourceType === 'url' ? { url: source.url, title: source.title } : { sourceId: source.id, title: source.title };

const usageOf = ({ inputTokens: input, outputTokens: output }: LanguageModelV4Usage): Usage =>
  usageWith(input.total ?? 0, output.total ?? 0, {
    cachedInputTokens: input.cacheRead,
    cacheWriteTokens: input.cacheWrite,
    reasoningTokens: output.reasoning,
  });

function finishReasonOf({ unified, raw }: LanguageModelV4FinishReason, hasCalls: boolean): FinishReason {
  // Some providers report a stream that just closed as `other`, with no reason of the service's.
  if (unified === 'interrupted' || (unified === 'other' && !raw)) throw endedEarly();
  if (unified === 'error') throw serviceError(`The model stopped with "${raw ?? unified}".`);
  if (raw === 'pause_turn') return 'pause';
  if (unified !== 'stop' && unified !== 'tool-calls') return unified;
  return hasCalls ? 'tool-calls' : 'stop';
}

function fileItem({ mediaType, data: file }: LanguageModelV4File): Item {
  const type = mediaKindOf(mediaType);
  const base64 = (data: string | Uint8Array): string =>
    typeof data === 'string' ? data : btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
  const source = file.type === 'url' ? { url: file.url.href } : { data: base64(file.data) };
  return { type: 'message', role: 'assistant', content: [{ type, mediaType, ...source }] };
}

/** Makes the function that reads each part. It emits `finish` for a whole response, and throws for a failed one. */
export function partDecoder(origin: Omit<Native, 'data'>, emit: Emit): (part: LanguageModelV4StreamPart) => void {
  const drafts: (Item | Passage)[] = [];
  const [texts, thoughts] = [new Map<string, Passage>(), new Map<string, Passage>()];
  const callNames = new Map<string, string>();
  const sources: Citation[] = [];
  const noteUnknown = unknownEventNoter(emit);

  /** Items are JSON, and a provider's metadata may hold `undefined`. */
  const keep = (data: object): Native => nativeOf(origin, JSON.parse(JSON.stringify(data)) as object);
  const tagged = (providerOptions: SharedV4ProviderMetadata | undefined): { native: Native } | undefined =>
    providerOptions && { native: keep({ providerOptions }) };
  const addOpaque = (part: AssistantPart): void => void drafts.push({ type: 'provider', native: keep(part) });

  function passageOf(isReasoning: boolean, id: string, metadata: SharedV4ProviderMetadata | undefined): Passage {
    const open = isReasoning ? thoughts : texts;
    let passage = open.get(id);
    if (!passage) {
      open.set(id, (passage = { type: 'passage', isReasoning, text: new TextBuffer() }));
      drafts.push(passage);
    }
    if (metadata) passage.metadata = metadata;
    return passage;
  }

  function itemsOf(draft: Item | Passage): Item[] {
    if (draft.type !== 'passage') return [draft];
    const { isReasoning, metadata, citations = [] } = draft;
    const text = draft.text.toString();
    if (!text && !metadata) return [];
    if (isReasoning) return [{ type: 'reasoning', text, native: keep({ providerOptions: metadata }) }];
    const spans = citations.map(({ source, startIndex: start, endIndex: end, citedText: quote }) => ({
      ...sourceOf(source),
      start,
      end,
      quote,
    }));
    // Sources belong to the whole answer. Its first text gets them, unless it names its own.
    const loose = sources.splice(0);
    const part = { ...withCitations(text, spans.length > 0 ? spans : loose), ...tagged(metadata) };
    return [{ type: 'message', role: 'assistant', content: [part] }];
  }

  return (part) => {
    switch (part.type) {
      case 'raw':
      case 'ping':
      case 'response-metadata':
      case 'tool-input-end':
        return;
      case 'text-delta':
      case 'reasoning-delta': {
        const isReasoning = part.type === 'reasoning-delta';
        passageOf(isReasoning, part.id, part.providerMetadata).text.append(part.delta);
        return part.delta
          ? emit({ type: isReasoning ? 'reasoning.delta' : 'text.delta', text: part.delta })
          : undefined;
      }
      case 'text-start':
      case 'reasoning-start':
        return void passageOf(part.type === 'reasoning-start', part.id, part.providerMetadata);
      case 'text-end':
        passageOf(false, part.id, part.providerMetadata).citations = part.citations;
        return void texts.delete(part.id);
      case 'reasoning-end':
        passageOf(true, part.id, part.providerMetadata);
        return void thoughts.delete(part.id);
      case 'tool-input-start':
        if (!part.providerExecuted) callNames.set(part.id, part.toolName);
        return;
      case 'tool-input-delta': {
        const name = callNames.get(part.id);
        return name ? emit({ type: 'tool-call.delta', callId: part.id, name, text: part.delta }) : undefined;
      }
      case 'tool-call': {
        const { type, toolCallId, toolName, input, providerExecuted, providerMetadata: providerOptions } = part;
        if (providerExecuted) {
          return addOpaque({
            type,
            toolCallId,
            toolName,
            input: parseJson(input) ?? {},
            providerExecuted,
            providerOptions,
          });
        }
        return void drafts.push({
          type,
          callId: toolCallId,
          name: toolName,
          arguments: input,
          ...tagged(providerOptions),
        });
      }
      case 'tool-result': {
        const { type, toolCallId, toolName, result, isError, preliminary, providerMetadata: providerOptions } = part;
        const output = { type: isError ? 'error-json' : 'json', value: result as Json & object } as const;
        return preliminary ? undefined : addOpaque({ type, toolCallId, toolName, output, providerOptions });
      }
      case 'custom':
        return addOpaque({ type: 'custom', kind: part.kind, providerOptions: part.providerMetadata });
      case 'file':
        return void drafts.push(fileItem(part));
      case 'source':
        return void sources.push(sourceOf(part));
      case 'stream-start':
        for (const warning of part.warnings) {
          emit({
            type: 'diagnostic',
            code: 'provider_warning',
            message: Object.values(warning).filter(Boolean).join(': '),
          });
        }
        return;
      case 'error':
        throw part.error;
      case 'finish': {
        const usage = usageOf(part.usage);
        emit({ type: 'usage', usage });
        const items = drafts.flatMap(itemsOf);
        const finishReason = finishReasonOf(part.finishReason, items.some(isCall));
        if (part.usage.outputTokens.total === undefined) noteMissingUsage(emit);
        return emit({ type: 'finish', items, finishReason, usage });
      }
      default:
        return noteUnknown(part.type);
    }
  };
}
