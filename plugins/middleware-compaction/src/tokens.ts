// Estimates that need no tokeniser. Reported usage corrects them: see `View.observe`.
import type { Item, Part, ResultItem } from '@actoviq/core';

export const CHARS_PER_TOKEN = 4;
const ITEM_TOKENS = 4;
const MEDIA_TOKENS = 1500;
/** For audio and documents, whose cost grows with their length. */
const BASE64_PER_TOKEN = 100;

/** Scripts beyond Latin take about a token for each character. */
export function textTokens(text = ''): number {
  const narrow = text.replace(/[\u0250-\uffff]+/g, '').length;
  return Math.ceil(narrow / CHARS_PER_TOKEN) + text.length - narrow;
}

export const jsonTokens = (value: unknown): number => textTokens(JSON.stringify(value));

export function textOfResult({ output, content }: ResultItem): string {
  if (content) return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  return typeof output === 'string' ? output : JSON.stringify(output);
}

function partTokens(part: Part): number {
  if (part.type === 'text') return textTokens(part.text);
  if (part.type === 'artifact') return jsonTokens(part);
  if (part.type === 'image') return MEDIA_TOKENS;
  return Math.max(MEDIA_TOKENS, Math.ceil((part.data?.length ?? 0) / BASE64_PER_TOKEN));
}

const partsTokens = (parts: readonly Part[]): number => parts.reduce((sum, part) => sum + partTokens(part), 0);

export function itemTokens(item: Item): number {
  switch (item.type) {
    case 'message':
      return ITEM_TOKENS + partsTokens(item.content);
    case 'tool-call':
    case 'handoff-call':
      return 2 * ITEM_TOKENS + textTokens(item.name) + textTokens(item.arguments);
    case 'tool-result':
    case 'handoff-result':
      return 2 * ITEM_TOKENS + (item.content ? partsTokens(item.content) : textTokens(textOfResult(item)));
    case 'reasoning':
    case 'refusal':
      return ITEM_TOKENS + textTokens(item.text);
    case 'provider':
      return jsonTokens(item.native.data);
    case 'error':
      return 0;
  }
}

export const itemsTokens = (items: readonly Item[]): number => items.reduce((sum, item) => sum + itemTokens(item), 0);
