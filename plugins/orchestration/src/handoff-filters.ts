// The kernel drops whatever a filter leaves unpaired: a call without its result, or reasoning without what it led to.
import type { Item } from '@actoviq/core';
import { demandCount } from './checks.ts';

export type HandoffFilter = (items: readonly Item[]) => readonly Item[];

const isFrom = (item: Item, role: string): boolean => item.type === 'message' && item.role === role;

/** Keeps what was said, and drops tool calls, their results, handoffs and hosted tools' items. */
export const withoutTools: HandoffFilter = (items) =>
  items.filter((item) => !('callId' in item) && item.type !== 'provider');

export const withoutReasoning: HandoffFilter = (items) => items.filter(({ type }) => type !== 'reasoning');

export const userMessagesOnly: HandoffFilter = (items) => items.filter((item) => isFrom(item, 'user'));

/** Keeps the last `count` user messages with all that followed them, and the system messages from before. */
export function lastTurns(count: number): HandoffFilter {
  demandCount('The count of lastTurns()', count ?? 0);
  return (items) => {
    const start = items.flatMap((item, at) => (isFrom(item, 'user') ? at : [])).at(-count) ?? 0;
    return items.filter((item, at) => at >= start || isFrom(item, 'system'));
  };
}

/** Applies the filters from left to right. */
export function chainFilters(...filters: readonly HandoffFilter[]): HandoffFilter {
  return (items) => filters.reduce((kept, filter) => filter(kept), items);
}
