// Reads a candidate, streamed or whole.
import {
  ActoviqError,
  type Citation,
  type FinishReason,
  isCall,
  type Item,
  TextBuffer,
  type TextPart,
  type Usage,
} from '@actoviq/core';
import {
  type Decoder,
  deltaText,
  type Emit,
  invalidResponse,
  mediaKindOf,
  nativeOf,
  noteMissingUsage,
  unknownEventNoter,
  usageWith,
} from '@actoviq/provider-kit';
import type {
  FunctionCall,
  GenerateContentResponse,
  GenerateContentResponseUsageMetadata,
  GroundingMetadata,
  Part,
} from '@google/genai';
import { addPartial, type Arguments, newArguments } from './arguments.ts';
import type { Target } from './catalog.ts';
import { cite } from './grounding.ts';

type Chunk = Pick<GenerateContentResponse, 'candidates' | 'promptFeedback' | 'usageMetadata'>;

/** A part, with the text or the arguments that later chunks added to it. */
interface Draft {
  readonly part: Part;
  readonly text?: TextBuffer;
  readonly args?: Arguments;
}

const BLOCKED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII|ARMOR|LANGUAGE|ESCALATION|PUP_/;
const MISSHAPEN = /MALFORMED|UNEXPECTED_TOOL_CALL/;
/** Every chunk has a count. A new one is passed on when it has grown by this much, so that a cut is billed closely. */
const USAGE_STEP = 1.1;

const outputOf = ({ candidatesTokenCount = 0, thoughtsTokenCount = 0 }: GenerateContentResponseUsageMetadata): number =>
  candidatesTokenCount + thoughtsTokenCount;

function usageOf(usage: GenerateContentResponseUsageMetadata): Usage {
  const { promptTokenCount = 0, toolUsePromptTokenCount = 0, cachedContentTokenCount, thoughtsTokenCount } = usage;
  return usageWith(promptTokenCount + toolUsePromptTokenCount, outputOf(usage), {
    cachedInputTokens: cachedContentTokenCount,
    reasoningTokens: thoughtsTokenCount,
  });
}

function finishReasonOf(reason: string): FinishReason {
  // Some compatible servers have a reason for calls, which Gemini lacks.
  if (reason === 'STOP' || reason === 'FUNCTION_CALL') return 'stop';
  if (reason === 'MAX_TOKENS' || reason === 'CONTINUATION') return 'length';
  if (MISSHAPEN.test(reason)) {
    throw new ActoviqError('invalid_response', `The model stopped with ${reason}.`, { retryable: true });
  }
  if (reason === 'MISSING_THOUGHT_SIGNATURE') {
    throw new ActoviqError('invalid_request', 'The history lacks a thought signature. Do not strip native data.');
  }
  return BLOCKED.test(reason) ? 'content-filter' : 'other';
}

function itemOf({ part, text, args }: Draft, target: Target): Item {
  const { functionCall, inlineData, thought, thoughtSignature } = part;
  const origin = { ...(thoughtSignature && { thoughtSignature }), ...(functionCall?.id && { id: functionCall.id }) };
  const native = nativeOf(target, origin);
  const tag = Object.keys(origin).length > 0 && { native };
  if (functionCall) {
    const { id: callId = '', name = '' } = functionCall;
    return { type: 'tool-call', callId, name, arguments: JSON.stringify(args), ...tag };
  }
  if (text && thought) return { type: 'reasoning', text: text.toString(), native };
  if (text) return { type: 'message', role: 'assistant', content: [{ type: 'text', text: text.toString(), ...tag }] };
  if (!inlineData || thought) return { type: 'provider', native: nativeOf(target, part) };
  const { mimeType: mediaType = '', data = '' } = inlineData;
  const type = mediaKindOf(mediaType);
  return { type: 'message', role: 'assistant', content: [{ type, mediaType, data }] };
}

export function candidateDecoder(target: Target, emit: Emit): Decoder {
  const drafts: Draft[] = [];
  const recited: Citation[] = [];
  const noteUnknown = unknownEventNoter(emit);
  let openCall: Draft | undefined;
  let grounding: GroundingMetadata | undefined;
  let usage: GenerateContentResponseUsageMetadata | undefined;
  let billed = -1;
  let reason: string | undefined;
  let explanation: string | undefined;
  let isPromptBlocked = false;

  /** A signature must go back on its own part, so signed text is never joined to other text. */
  function addText(part: Part): void {
    const { thought, thoughtSignature } = part;
    const text = deltaText(part.text);
    if (text) emit({ type: thought ? 'reasoning.delta' : 'text.delta', text });
    else if (!thoughtSignature) return;
    let draft = drafts.at(-1);
    if (!draft?.text || thoughtSignature || draft.part.thoughtSignature || !draft.part.thought !== !thought) {
      drafts.push((draft = { part, text: new TextBuffer() }));
    }
    draft.text?.append(text);
  }

  function addCall(part: Part, { name, args, partialArgs = [], willContinue }: FunctionCall): void {
    if (name) drafts.push((openCall = { part, args: Object.assign(newArguments(), args) }));
    if (!openCall?.args) throw invalidResponse('has a call with no name');
    openCall.part.thoughtSignature ??= part.thoughtSignature;
    for (const partial of partialArgs) addPartial(openCall.args, partial);
    if (willContinue) return;
    const { id: callId = '', name: called = '' } = openCall.part.functionCall ?? {};
    emit({ type: 'tool-call.delta', callId, name: called, text: JSON.stringify(openCall.args) });
    openCall = undefined;
  }

  function read({ candidates, promptFeedback, usageMetadata }: Chunk): void {
    if (usageMetadata?.promptTokenCount !== undefined) {
      usage = usageMetadata;
      if (outputOf(usage) > billed * USAGE_STEP) {
        billed = outputOf(usage);
        emit({ type: 'usage', usage: usageOf(usage) });
      }
    }
    if (promptFeedback?.blockReason) {
      [reason, explanation, isPromptBlocked] = [promptFeedback.blockReason, promptFeedback.blockReasonMessage, true];
    }
    const candidate = candidates?.[0];
    if (!candidate && !usageMetadata && !promptFeedback) noteUnknown(undefined);
    if (!candidate || candidate.index) return;
    for (const part of candidate.content?.parts ?? []) {
      if (part.functionCall) addCall(part, part.functionCall);
      else if (part.text !== undefined) addText(part);
      else if (Object.keys(part).length > 0) drafts.push({ part });
    }
    reason = candidate.finishReason ?? reason;
    explanation = candidate.finishMessage ?? explanation;
    if (candidate.groundingMetadata) grounding = { ...grounding, ...candidate.groundingMetadata };
    // The Gemini API and Vertex name this list differently.
    const quoted = candidate.citationMetadata as Record<string, { uri?: string; title?: string }[]> | undefined;
    if (quoted)
      for (const { uri, title } of quoted.citationSources ?? quoted.citations ?? []) recited.push({ url: uri, title });
  }

  function groundedItems(): Item[] {
    const items = drafts.map((draft) => itemOf(draft, target));
    if (!grounding && recited.length === 0) return items;
    const textIn = (item: Item): TextPart[] =>
      item.type === 'message' ? item.content.filter((part) => part.type === 'text').filter(({ text }) => text) : [];
    const cited = cite(items.flatMap(textIn), grounding ?? {}, recited);
    return [
      ...items.map((item) => (textIn(item).length > 0 ? { ...item, content: cited.splice(0, 1) } : item)),
      ...(grounding ? [{ type: 'provider', native: nativeOf(target, { groundingMetadata: grounding }) } as const] : []),
    ];
  }

  function finish(): void {
    if (usage) emit({ type: 'usage', usage: usageOf(usage) });
    if (!reason) return;
    let finishReason = isPromptBlocked ? 'content-filter' : finishReasonOf(reason);
    const items = groundedItems();
    if (finishReason === 'content-filter') {
      items.push({ type: 'refusal', text: [`Blocked for ${reason}.`, explanation].filter(Boolean).join(' ') });
    }
    // Arguments that were still coming read as whole JSON, and must not be run.
    if (finishReason === 'stop' && items.some(isCall)) finishReason = openCall ? 'other' : 'tool-calls';
    if (!usage) noteMissingUsage(emit);
    emit({ type: 'finish', items, finishReason, usage: usageOf(usage ?? {}) });
  }

  return {
    event: read,
    end: finish,
    whole(body: Chunk) {
      read(body);
      finish();
    },
  };
}
