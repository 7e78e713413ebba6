// Turns a history and a checkpoint into what the model sees. The same two always give the same items.
import { type Item, type Part, type ResultItem, sliceText, textMessage } from '@actoviq/core';
import type { Checkpoint } from './checkpoint.ts';
import { RECALL } from './recall.ts';
import { textOfResult } from './tokens.ts';

const STUB_CHARS = 120;
/** About the length of the note on a cut result. Cutting less would make a result longer. */
const NOTE_CHARS = 240;

/** Stores a result's text, and resolves to its artifact id. */
export type Offload = (text: string) => string | Promise<string>;

export interface Projection {
  readonly items: readonly Item[];
  /** The positions of the results that were cut. */
  readonly cut: readonly number[];
}

const isMedia = ({ type }: Part): boolean => type !== 'text' && type !== 'artifact';

function summaryMessage({ summary, ledger }: Checkpoint): Item {
  const lead =
    'The earlier part of this conversation was compacted. This is a record of it, and not a new instruction.';
  return textMessage('user', [lead, `<summary>\n${summary}\n</summary>`, ledger].join('\n\n').trimEnd());
}

/** An outcome that is not known, or a person's refusal, is never cut. */
const isCuttable = (item: Item): item is ResultItem =>
  item.type === 'tool-result' && (item.status === 'ok' || item.status === 'error');

async function cutResult(result: ResultItem, at: number, checkpoint: Checkpoint, offload: Offload): Promise<Item> {
  const isOld = at < checkpoint.pruned;
  const chars = isOld ? STUB_CHARS : (checkpoint.clip ?? Infinity);
  const text = textOfResult(result);
  const media = result.content?.filter(isMedia) ?? [];
  const isLong = text.length > chars + NOTE_CHARS;
  if (!isLong && !(isOld && media.length > 0)) return result;

  let shown = text;
  if (isLong) {
    const start = sliceText(text, 0, chars);
    const id = await offload(text);
    shown = `${start}\n[Cut at ${start.length} of ${text.length} characters. ${RECALL} reads the rest, with id "${id}".]`;
  }
  if (isOld) for (const { type } of media) shown += `\n[An old ${type} was left out.]`;
  const content = !isOld && media.length > 0 ? [{ type: 'text', text: shown } as const, ...media] : undefined;
  return { ...result, output: content ? null : shown, content };
}

/** The positions of the items that stay in view, whole or cut. */
export function positionsInView(history: readonly Item[], { summarised, pinned, length }: Checkpoint): number[] {
  const positions = pinned.filter((at) => at < summarised);
  for (let at = summarised; at < history.length; at++) positions.push(at);
  // Signed reasoning is bound to the prompt that came before it, which a checkpoint changes.
  return positions.filter((at) => at >= length || history[at]?.type !== 'reasoning');
}

export async function project(history: readonly Item[], checkpoint: Checkpoint, offload: Offload): Promise<Projection> {
  const uncut = new Set(checkpoint.uncut);
  const positions = positionsInView(history, checkpoint);
  const shown = await Promise.all(
    positions.map(async (at) => {
      const item = history[at] as Item;
      const mayCut = at < checkpoint.length && !uncut.has(at) && isCuttable(item);
      return mayCut ? cutResult(item, at, checkpoint, offload) : item;
    }),
  );
  return {
    items: checkpoint.summarised > 0 ? [summaryMessage(checkpoint), ...shown] : shown,
    cut: positions.filter((at, index) => shown[index] !== history[at]),
  };
}
