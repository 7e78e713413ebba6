// Turns stored history into what every API demands: each call answered once, directly after its turn, under an id
// of its own. Stored items never change, and a longer history begins with the same wire form as a shorter one.
import { type CallItem, isCall, isResult, type Item, type Part } from '@actoviq/core';
import { unsupported } from './capabilities.ts';
import type { Emit } from './exchange.ts';
import { describeMedia, isMedia, type ItemRules, sendable, type SendableItem } from './sendable.ts';
import { byIdentity } from './wire.ts';

/** All that an item's wire form may depend on besides the item. */
export interface Place {
  /** For a call or result: the id to send. */
  readonly callId?: string;
  /** For a result: the call that it answers. */
  readonly call?: CallItem;
  /** Reasoning comes before the item in its turn. */
  readonly followsReasoning?: boolean;
}

export interface HistoryRules<Wire> extends ItemRules {
  /** The call ids that the target takes. Others become nine letters and digits, which every target takes. */
  readonly callIdPattern: RegExp;
  /** Called once for each item and place. */
  encode(item: SendableItem, place: Place): Wire;
}

/** One message from the host, or all that the model said in one go and the results of its calls. */
export interface Turn<Wire> {
  readonly isModel: boolean;
  readonly said: readonly Wire[];
  readonly results: readonly Wire[];
}

interface Entry<Wire> {
  readonly item: SendableItem | undefined;
  readonly media: readonly Part[];
  place?: Place;
  wire?: Wire;
}

interface Slot {
  readonly stored: Item;
  result?: Slot;
  /** The service has refused this item's media, so sending it again would fail every later request. */
  isRefused?: boolean;
}

interface Draft {
  readonly isModel: boolean;
  readonly slots: Slot[];
}

const NO_RESULT = 'Interrupted before a result was recorded. It may have happened.';

/** Groups items into turns and gives each call its result. A result that has no call is dropped. */
function arrange(items: readonly Item[]): Draft[] {
  const drafts: Draft[] = [];
  /** Latest turn first, since some servers give every turn the same ids. */
  const unanswered: Slot[] = [];
  let unseen: Slot[] = [];
  let speaking: Draft | undefined;
  let calls = 0;

  for (const stored of items) {
    const slot: Slot = { stored };
    if (stored.type === 'error') {
      if (/^(invalid_media|request_too_large)$/.test(stored.code)) for (const sent of unseen) sent.isRefused = true;
    } else if (isResult(stored)) {
      const at = unanswered.findIndex((call) => (call.stored as CallItem).callId === stored.callId);
      if (at < 0) continue;
      for (const call of unanswered.splice(at, 1)) call.result = slot;
      unseen.push(slot);
      speaking = undefined;
    } else if (stored.type === 'message' && stored.role !== 'assistant') {
      drafts.push({ isModel: false, slots: [slot] });
      unseen.push(slot);
      speaking = undefined;
    } else {
      if (!speaking) {
        drafts.push((speaking = { isModel: true, slots: [] }));
        unseen = [];
        calls = 0;
      }
      speaking.slots.push(slot);
      if (isCall(stored)) unanswered.splice(calls++, 0, slot);
    }
  }
  return drafts;
}

/**
 * Makes the function that encodes histories for one model. Media that the model cannot take is refused in the newest
 * message, where the caller can still mend it, and anywhere else becomes a note.
 */
export function historyEncoder<Wire>(rules: HistoryRules<Wire>): (items: readonly Item[], emit: Emit) => Turn<Wire>[] {
  const entries = (allowsMedia: boolean): ((stored: Item) => Entry<Wire>) =>
    byIdentity((stored) => ({
      item: sendable(stored, rules, allowsMedia),
      media: (('content' in stored && stored.content) || []).filter(
        (part) => isMedia(part) && !(allowsMedia && rules.accepts(part)),
      ),
    }));
  const [withMedia, withoutMedia] = [entries(true), entries(false)];
  const entryOf = ({ stored, isRefused }: Slot): Entry<Wire> => (isRefused ? withoutMedia : withMedia)(stored);

  return (items, emit) => {
    const turns: Turn<Wire>[] = [];
    const usedIds = new Set<string>();
    let spareIds = 0;

    function encode(slot: Slot, place: Place): Wire {
      const entry = entryOf(slot);
      const { item, place: was, media } = entry;
      const [leftOut] = media;
      if (leftOut && isMedia(leftOut)) {
        if (slot.stored === items.at(-1) && item?.type === 'message') unsupported(describeMedia(leftOut));
        if (!was) emit({ type: 'diagnostic', code: 'media_left_out', message: `Left out ${describeMedia(leftOut)}.` });
      }
      if (
        !was ||
        was.callId !== place.callId ||
        was.call !== place.call ||
        was.followsReasoning !== place.followsReasoning
      ) {
        entry.wire = rules.encode(item as SendableItem, (entry.place = place));
      }
      return entry.wire as Wire;
    }

    for (const { isModel, slots } of arrange(items)) {
      const said: Wire[] = [];
      const results: Wire[] = [];
      let followsReasoning = false;
      // Reasoning is refused unless what it led to comes after it.
      let kept = 0;
      for (const slot of slots) {
        const { item } = entryOf(slot);
        if (!item) continue;
        let callId: string | undefined;
        if (isCall(item)) {
          callId = item.callId;
          if (!rules.callIdPattern.test(callId)) callId = '';
          while (!callId || usedIds.has(callId)) callId = `c${String(++spareIds).padStart(8, '0')}`;
          usedIds.add(callId);
          const missing = {
            type: 'tool-result',
            callId,
            name: item.name,
            status: 'unknown',
            output: NO_RESULT,
          } as const;
          results.push(encode(slot.result ?? { stored: missing }, { callId, call: item }));
        }
        said.push(encode(slot, { callId, followsReasoning }));
        if (item.type === 'reasoning') followsReasoning = true;
        else kept = said.length;
      }
      said.length = kept;
      if (kept > 0) turns.push({ isModel, said, results });
    }
    return turns;
  };
}
