import { type CallItem, isCall, isResult, type Item, type ResultItem } from '../contracts/item.ts';
import { resultOf } from '../util/results.ts';
import type { RunState } from './run-state.ts';
import { fateKey, fateOf } from './unknown-effect.ts';

export const MAY_HAVE_HAPPENED =
  'The call was interrupted while it ran. It may have happened: check before trying it again.';

export const withReason = (reason: string): string => `${MAY_HAVE_HAPPENED} Its error was: ${reason}`;

/**
 * The run's conversation. Results follow their calls in call order, whenever they arrived, and `fill` supplies those
 * that never did.
 */
export function transcriptOf(state: RunState, fill?: (call: CallItem) => ResultItem | undefined): Item[] {
  const items: (Item | undefined)[] = [];
  /** For each call, the place that is kept for its result. */
  const places: { readonly call: CallItem; readonly at: number }[] = [];
  const placeOf = new Map<string, number | undefined>();
  for (const batch of state.batches) {
    let answered: Set<string> | undefined;
    for (const item of batch) {
      const at = isResult(item) ? placeOf.get(item.callId) : undefined;
      items[at ?? items.length] = item;
      if (isCall(item)) placeOf.set(item.callId, undefined);
      else if (isResult(item) && at === undefined) (answered ??= new Set()).add(item.callId);
    }
    for (const call of batch) {
      if (!isCall(call) || answered?.has(call.callId)) continue;
      const at = items.push(undefined) - 1;
      places.push({ call, at });
      placeOf.set(call.callId, at);
    }
  }
  for (const { call, at } of places) items[at] ??= fill?.(call);
  return items.filter((item) => item !== undefined);
}

/** The conversation of a run that is ending: each call has a result that says what really became of it. */
export function closedTranscriptOf(state: RunState): Item[] {
  return transcriptOf(state, (call) => {
    const [key, intent] = [...state.intents].find(([, { append, callId }]) => append && callId === call.callId) ?? [];
    const fate = key && intent && fateOf(state, key, intent);
    if (fate && fate.decision === 'committed') return resultOf(call, 'ok', 'The call took effect.');
    if (!intent || fate || intent.effect === 'read') {
      return resultOf(call, 'not-run', 'The call was interrupted, and changed nothing.');
    }
    const result = resultOf(call, 'unknown', MAY_HAVE_HAPPENED);
    const fingerprint = key && state.suspects.get(fateKey(key, intent));
    return fingerprint ? { ...result, fingerprint } : result;
  });
}
