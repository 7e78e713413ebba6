// Makes one stored item fit to send, whatever is around it.
import {
  type CallItem,
  isCall,
  isResult,
  type Item,
  type MediaPart,
  type MessageItem,
  type Native,
  type Part,
  type ProviderItem,
  type ReasoningItem,
  type ResultItem,
  type TextPart,
} from '@actoviq/core';
import { isObject, parseJson } from './wire.ts';

export type SendablePart = TextPart | MediaPart;

/** Its `content` is all that the model should see, and begins with the status unless that is `ok`. */
export type SendableResult = ResultItem & { readonly content: readonly SendablePart[] };

/** Any `native` on it is the target's own, and reasoning always has one. */
export type SendableItem =
  | (MessageItem & { readonly content: readonly SendablePart[] })
  | CallItem
  | SendableResult
  | ReasoningItem
  | ProviderItem;

export interface ItemRules {
  /** Whether this native data may go to the target. If not, reasoning and provider items are left out whole. */
  owns(native: Native): boolean;
  /** Whether the target can take this media, by kind, type and size. */
  accepts(part: MediaPart): boolean;
}

const text = (value: string): TextPart => ({ type: 'text', text: value });

export const isMedia = (part: Part): part is MediaPart => part.type !== 'text' && part.type !== 'artifact';

export const describeMedia = ({ type, mediaType, data }: MediaPart): string =>
  `this ${type} (${mediaType}, ${data ? `${Math.floor(data.length * 0.75)} bytes` : 'by URL'})`;

function withOwnNative<T extends { readonly native?: Native }>(holder: T, rules: ItemRules): T {
  return holder.native && !rules.owns(holder.native) ? { ...holder, native: undefined } : holder;
}

function sendableParts(parts: readonly Part[], rules: ItemRules, allowsMedia: boolean): SendablePart[] {
  return parts.flatMap((part) => {
    if (part.type === 'artifact') {
      const isNamed = parts.some((other) => other.type === 'text' && other.text.includes(part.artifactId));
      return isNamed ? [] : text(`[Artifact ${part.artifactId}: ${part.name ?? part.mediaType}]`);
    }
    if (isMedia(part) && !(allowsMedia && rules.accepts(part))) {
      return text(`[Left out: the model cannot take ${describeMedia(part)}.]`);
    }
    return withOwnNative(part, rules);
  });
}

/** Gives `undefined` for an item that is not sent. Never changes `stored`. */
export function sendable(stored: Item, rules: ItemRules, allowsMedia: boolean): SendableItem | undefined {
  if (isResult(stored)) {
    const { status, output, content = [text(typeof output === 'string' ? output : JSON.stringify(output))] } = stored;
    const parts = sendableParts(content, rules, allowsMedia);
    return { ...stored, content: status === 'ok' ? parts : [text(`[status: ${status}]`), ...parts] };
  }
  if (stored.type === 'error') return undefined;
  const item = withOwnNative(stored, rules);
  if (isCall(item)) {
    // Servers check the calls in a history too, and one that was cut off or misnamed would fail every later request.
    const name = item.name.replace(/[^\w-]/g, '_').slice(0, 64) || '_';
    return { ...item, name, arguments: isObject(parseJson(item.arguments)) ? item.arguments : '{}' };
  }
  if (item.type === 'refusal') return { ...item, type: 'message', role: 'assistant', content: [text(item.text)] };
  if (item.type !== 'message') return item.native && item;
  const content = sendableParts(item.content, rules, allowsMedia && item.role === 'user');
  const isSaid = item.role !== 'assistant' || content.some((part) => part.native || (part as TextPart).text);
  return isSaid && content.length > 0 ? { ...item, content } : undefined;
}
