import { type CallItem, isCall, isResult, type Item, type ResultItem } from '../contracts/item.ts';
import { resultOf } from '../util/results.ts';
import type { RunState } from './run-state.ts';
import { fateOf, fingerprintOf } from './unknown-effect.ts';

export const MAY_HAVE_HAPPENED =
  'The call was interrupted while it ran. It may have happened: check before trying it again.';

/**
 * The run's conversation. Results follow their calls in call order, whenever they arrived, and `fill` supplies those
 * that never did.
 */
export function transcriptOf(state: RunState, fill?: (call: CallItem) => ResultItem | undefined): Item[] {
  const slots: (Item | { readonly type: 'unanswered'; readonly call: CallItem })[] = [];
  const slotOfResult = new Map<string, number>();
  for (const batch of state.batches) {
    let unanswered: CallItem[] = [];
    for (const item of batch) {
      if (isCall(item)) {
        unanswered.push(item);
        slotOfResult.delete(item.callId);
      } else if (isResult(item)) {
        const slot = slotOfResult.get(item.callId);
        if (slot !== undefined) {
          slots[slot] = item;
          continue;
        }
        unanswered = unanswered.filter((call) => call.callId !== item.callId);
      }
      slots.push(item);
    }
    for (const call of unanswered) slotOfResult.set(call.callId, slots.push({ type: 'unanswered', call }) - 1);
  }

  const items: Item[] = [];
  for (const slot of slots) {
    const item = slot.type === 'unanswered' ? fill?.(slot.call) : slot;
    if (item) items.push(item);
  }
  return items;
}

/** The conversation of a run that is ending: each call has a result that says what really became of it. */
export function closedTranscriptOf(state: RunState): Item[] {
  const inFlight = new Map(
    [...state.intents].map(([key, intent]) => [intent.append && intent.callId, { key, intent }]),
  );
  return transcriptOf(state, (call) => {
    const { key, intent } = inFlight.get(call.callId) ?? {};
    const fate = key && intent && fateOf(state, key, intent);
    if (fate && fate.decision === 'committed') return resultOf(call, 'ok', 'The call took effect.');
    if (!intent || fate || intent.effect === 'read') {
      return resultOf(call, 'not-run', 'The call was interrupted, and changed nothing.');
    }
    const result = resultOf(call, 'unknown', MAY_HAVE_HAPPENED);
    return intent.effect === 'side-effect'
      ? { ...result, fingerprint: fingerprintOf(intent.name, intent.input) }
      : result;
  });
}
