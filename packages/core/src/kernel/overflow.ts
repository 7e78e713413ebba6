import { type Item, textMessage, textOf } from '../contracts/item.ts';
import { sliceText } from '../text.ts';

/** A shorter message cannot be what filled the window. */
const MAX_INNOCENT_CHARS = 16_000;
const PREVIEW_CHARS = 2000;

/** Shortens the messages that the model refused as too long. Sent again, they would fail every later run. */
export function withoutOverflows(history: readonly Item[]): readonly Item[] {
  if (!history.some(isOverflow)) return history;
  const items = [...history];
  let wasRefused = false;
  for (const [at, item] of [...history.entries()].reverse()) {
    if (item.type === 'error') wasRefused ||= isOverflow(item);
    else if (item.type !== 'message' || item.role === 'assistant') wasRefused = false;
    else if (
      wasRefused &&
      (textOf([item]).length > MAX_INNOCENT_CHARS || item.content.some(({ type }) => type !== 'text'))
    ) {
      items[at] = textMessage(
        item.role,
        `${sliceText(textOf([item]), 0, PREVIEW_CHARS)}\n[The rest was too long to be read.]`,
      );
    }
  }
  return items;
}

const isOverflow = (item: Item): boolean => item.type === 'error' && item.code === 'context_overflow';
