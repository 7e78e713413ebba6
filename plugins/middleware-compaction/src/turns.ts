import { type CallItem, isCall, isResult, type Item, type ResultItem } from '@actoviq/core';

/** A message from outside, or all that the model said in one go with the results of its calls. It is never split. */
export interface Turn {
  readonly from: number;
  readonly to: number;
}

export interface Exchange {
  readonly call: CallItem;
  readonly result: ResultItem | undefined;
}

/** Splits the items from `start` on, which must be where a turn begins. */
export function turnsOf(items: readonly Item[], start = 0): Turn[] {
  /** A result may come late, after another message. No turn begins between it and its call. */
  const answeredAt = new Map<number, number>();
  const calledAt = new Map<string, number>();
  for (let at = start; at < items.length; at++) {
    const item = items[at] as Item;
    if (isCall(item)) calledAt.set(item.callId, at);
    else if (isResult(item)) answeredAt.set(calledAt.get(item.callId) ?? at, at);
  }

  const starts: number[] = [];
  let isSpeaking = false;
  let boundUntil = -1;
  for (let at = start; at < items.length; at++) {
    const item = items[at] as Item;
    const follows = isResult(item) || item.type === 'error';
    const isModel = !follows && (item.type !== 'message' || item.role === 'assistant');
    if (at === start || (at > boundUntil && !follows && !(isModel && isSpeaking))) starts.push(at);
    isSpeaking = isModel;
    boundUntil = Math.max(boundUntil, answeredAt.get(at) ?? -1);
  }
  return starts.map((from, index) => ({ from, to: starts[index + 1] ?? items.length }));
}

/** Pairs each call with its result. Some servers use the same ids in every turn, so the nearest call is taken. */
export function exchangesOf(items: readonly Item[]): Exchange[] {
  const exchanges: { call: CallItem; result: ResultItem | undefined }[] = [];
  const latest = new Map<string, (typeof exchanges)[number]>();
  for (const item of items) {
    if (isCall(item)) {
      const exchange = { call: item, result: undefined };
      exchanges.push(exchange);
      latest.set(item.callId, exchange);
    } else if (isResult(item)) {
      const exchange = latest.get(item.callId);
      if (exchange) exchange.result ??= item;
    }
  }
  return exchanges;
}
