// Small things that every codec needs.
import {
  type Citation,
  type JsonObject,
  type MediaPart,
  type ModelRequest,
  type Native,
  type ReasoningEffort,
  textOf,
  type TextPart,
  type Usage,
} from '@actoviq/core';
import type { Emit } from './exchange.ts';
import { invalidResponse } from './failure.ts';
import type { SendableItem, SendablePart } from './sendable.ts';
import { isObject } from './wire.ts';

export const nativeOf = ({ provider, model }: Omit<Native, 'data'>, data: object): Native => ({
  provider,
  model,
  data: data as JsonObject,
});

export const textOfParts = (parts: readonly SendablePart[], separator = '\n'): string =>
  parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join(separator);

export const mediaOf = (parts: readonly SendablePart[]): MediaPart[] => parts.filter((part) => part.type !== 'text');

export function mediaKindOf(mediaType: string): MediaPart['type'] {
  const [kind] = mediaType.split('/');
  return kind === 'image' || kind === 'audio' ? kind : 'document';
}

/** Items are JSON, which has no `undefined`. */
export const withCitations = (text: string, citations: readonly Citation[]): TextPart =>
  citations.length > 0
    ? { type: 'text', text, citations: JSON.parse(JSON.stringify(citations)) as Citation[] }
    : { type: 'text', text };

/** Details that are zero or unknown are left out. */
export const usageWith = (inputTokens: number, outputTokens: number, details: Partial<Usage>): Usage => ({
  inputTokens,
  outputTokens,
  ...Object.fromEntries(Object.entries(details).filter(([, count]) => count)),
});

/** A server that reports no usage leaves budgets blind, so that is said. */
export const noteMissingUsage = (emit: Emit): void =>
  emit({ type: 'diagnostic', code: 'usage_missing', message: 'The server reported no token usage.' });

/** Kinds of event are an open set, so one that is not known is passed over. That is said once for each response. */
export function unknownEventNoter(emit: Emit): (kind: unknown) => void {
  let isNoted = false;
  return (kind) => {
    if (isNoted) return;
    isNoted = true;
    const name = typeof kind === 'string' && /^[\w.-]{1,64}$/.test(kind) ? ` "${kind}"` : '';
    emit({ type: 'diagnostic', code: 'unknown_event', message: `Passed over an event of an unknown kind${name}.` });
  };
}

export function deltaText(text: unknown): string {
  if (typeof text !== 'string') throw invalidResponse('has a delta with no text');
  return text;
}

/** Lays a caller's fields over ours. Objects merge, and `null` takes a field away. */
export function overlay(fields: JsonObject, given: JsonObject): JsonObject {
  const merged = { ...fields };
  for (const [key, value] of Object.entries(given)) {
    const ours = merged[key];
    if (value !== undefined)
      merged[key] = isObject(ours) && isObject(value) ? overlay(ours, value) : (value ?? undefined);
  }
  return merged;
}

/** For an API with one place for system text: system messages that lead the history join the instructions. */
export function liftSystem({ instructions, items }: ModelRequest): Pick<ModelRequest, 'instructions' | 'items'> {
  const leading = items.findIndex((item) => item.type !== 'message' || item.role !== 'system');
  if (leading <= 0) return { instructions, items };
  const passages = items.slice(0, leading).map((item) => textOf([item]));
  return { instructions: [instructions, ...passages].filter(Boolean).join('\n\n'), items: items.slice(leading) };
}

/** For such an API: the parts of a user's message, or of a later system message, which is sent as one. Never empty. */
export function hostParts({ role, content }: SendableItem & { type: 'message' }): readonly SendablePart[] {
  if (role === 'system') return [{ type: 'text', text: `<system>\n${textOfParts(content)}\n</system>` }];
  const parts = withoutBlanks(content);
  return parts.length > 0 ? parts : [{ type: 'text', text: '[Empty message]' }];
}

export const withoutBlanks = (parts: readonly SendablePart[]): SendablePart[] =>
  parts.filter((part) => part.type !== 'text' || /\S/.test(part.text));

/** A user's message to put before a history that begins with the model, as a trimmed one may. */
export const OPENING = '[The conversation continues.]';

/** An effort in tokens, for models that take only a budget. */
export const THINKING_BUDGETS: Readonly<Record<ReasoningEffort, number>> = {
  none: 0,
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 32_768,
};
