import { type Item, textMessage, textOf } from '../contracts/item.ts';
import { sliceText } from '../text.ts';

const KEPT_CHARS = 2000;

/** Shortens the messages that the model refused as too long. Sent again, they would fail every later run. */
export function withoutOverflows(history: readonly Item[]): readonly Item[] {
  if (!history.some(isOverflow)) return history;
  const items = [...history];
  let wasRefused = false;
  for (const [at, item] of [...history.entries()].reverse()) {
    if (item.type === 'error') wasRefused ||= isOverflow(item);
    else if (item.type !== 'message' || item.role === 'assistant') wasRefused = false;
    else if (wasRefused && (textOf([item]).length > KEPT_CHARS || item.content.some(({ type }) => type !== 'text'))) {
      items[at] = textMessage(
        item.role,
        `${sliceText(textOf([item]), 0, KEPT_CHARS)}\n[The rest was too long to be read.]`,
      );
    }
  }
  return items;
}

const isOverflow = (item: Item): boolean => item.type === 'error' && item.code === 'context_overflow';
