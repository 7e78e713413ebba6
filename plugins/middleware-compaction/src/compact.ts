// Makes room, by the cheapest means that is enough: prune old results, cut recent ones, summarise.
import { isActoviqError, isResult, type Model } from '@actoviq/core';
import {
  type Checkpoint,
  type Context,
  extendDigest,
  isNote,
  leaveNote,
  recordsOf,
  updateState,
} from './checkpoint.ts';
import type { Settings } from './options.ts';
import { ledgerOf, pinsOf } from './pins.ts';
import { project } from './projection.ts';
import { summarise } from './summary.ts';
import { CHARS_PER_TOKEN, itemsTokens, textOfResult, textTokens } from './tokens.ts';
import { turnsOf } from './turns.ts';
import type { View } from './view.ts';

/** Every compaction loses the prompt cache. A step that ends this far below the threshold spares the next step. */
const ENOUGH = 0.75;
/** Shares of the room: the least that is worth a lost cache, a summary's length, and a piece of the transcript. */
const WORTHWHILE = 0.1;
const SUMMARY_SHARE = 0.08;
const PIECE_SHARE = 0.6;
const MAX_SUMMARY_TOKENS = 2000;
/** Cut results are first measured with this in place of their ids, which are as long. */
const ANY_ID = `sha256-${'0'.repeat(64)}`;

export type Reason = 'threshold' | 'overflow' | 'demand';

export interface Need {
  readonly reason: Reason;
  readonly model: Model;
  /** How many estimated tokens a request may hold. */
  readonly room: number;
  /** Tells apart the compactions of one model call, in the keys of their steps. */
  readonly round: number;
}

/** Where the turns begin that stay whole. The latest always does, so no call is parted from a result still to come. */
function recentFrom({ history, checkpoint }: View, budget: number): number {
  let start = history.length;
  for (const { from, to } of turnsOf(history, checkpoint.summarised).reverse()) {
    budget -= itemsTokens(history.slice(from, to));
    if (budget < 0 && start < history.length) break;
    start = from;
  }
  return start;
}

/** The length to cut the recent results to, so that together they fit the budget. Nothing, if they already do. */
function clipFor({ history }: View, from: number, budget: number): number | undefined {
  const texts = history.slice(from).filter(isResult).map(textOfResult);
  const sizes = texts.map((text) => textTokens(text)).sort((a, b) => a - b);
  for (const [index, size] of sizes.entries()) {
    const share = budget / (sizes.length - index);
    if (size > share) {
      const charsPerToken = Math.min(
        CHARS_PER_TOKEN,
        ...texts.map((text) => (text.length + 1) / (textTokens(text) + 1)),
      );
      return Math.floor(share * charsPerToken);
    }
    budget -= size;
  }
  return undefined;
}

async function withSummary(ctx: Context, view: View, draft: Checkpoint, need: Need, settings: Settings) {
  const { summarised: from, pruned: to } = draft;
  const model = settings.model ? ctx.resolveModel(settings.model) : need.model;
  const { scale } = view.calibration(need.model);
  const window = Math.min(model.capabilities.contextWindow ?? Infinity, settings.contextWindow ?? Infinity) / scale;
  const room = model === need.model || window === Infinity ? Math.min(need.room, window) : window;
  const items = view.history.slice(from, to);
  // The range is in the key, so that an answer from before a crash is only used for the items that it was given.
  const summary = await summarise(ctx.scope(`${need.round}/summary-${from}-${to}`), {
    model,
    focus: settings.focus,
    earlier: draft.summary,
    items,
    pieceTokens: Math.floor(room * PIECE_SHARE),
    summaryTokens: Math.min(MAX_SUMMARY_TOKENS, Math.floor(Math.min(room, need.room) * SUMMARY_SHARE)),
  });
  const approved = new Set(recordsOf(ctx).flatMap((record) => record.approved ?? []));
  const ledger = ledgerOf(view.history.slice(0, to), approved);
  return { ...draft, summarised: to, summary, ledger };
}

/** Stores the cut results before the checkpoint that refers to them. */
async function adopt(ctx: Context, view: View, draft: Checkpoint, round: number): Promise<void> {
  const { history, checkpoint: before } = view;
  const digests = [
    history.slice(before.summarised, draft.summarised).reduce(extendDigest, before.digests[0]),
    history.slice(before.length).reduce(extendDigest, before.digests[1]),
  ] as const;
  const checkpoint = { ...draft, digests };
  await view.show(ctx, checkpoint);
  updateState(ctx, { checkpoint });
  // An overflow is not passed on: a false one would cramp the session for good.
  const models = Object.fromEntries(Object.entries(view.models).map(([name, { scale }]) => [name, { scale }]));
  await leaveNote(ctx, `${round}/note`, { checkpoint, models });
}

/** Resolves to whether the view has changed. */
export async function compact(ctx: Context, view: View, need: Need, settings: Settings): Promise<boolean> {
  const { reason, room, round } = need;
  const { history } = view;
  const trigger = room * settings.threshold;
  const measure = async (draft: Checkpoint) => view.tokensWith(await project(history, draft, () => ANY_ID));
  const isUrgent = reason !== 'threshold' || view.tokens > room;
  const leastGain = isUrgent ? 1 : room * WORTHWHILE;

  const recentBudget = (reason === 'demand' ? Math.min(room, view.tokens) : room) * settings.keepRecent;
  const pruned = recentFrom(view, recentBudget);
  const taskAt = ctx.history.filter((item) => !isNote(item)).length;
  const pins = pinsOf(history, taskAt, settings);
  let draft: Checkpoint = { ...view.checkpoint, length: history.length, pruned, clip: undefined, ...pins };
  let tokens = await measure(draft);

  if (tokens > trigger * ENOUGH) {
    draft = { ...draft, clip: clipFor(view, pruned, trigger / 2) };
    tokens = await measure(draft);
  }

  if ((reason === 'demand' || tokens > trigger * ENOUGH) && pruned > draft.summarised) {
    const gain = tokens - (await measure({ ...draft, summarised: pruned }));
    if (gain >= leastGain) {
      try {
        draft = await withSummary(ctx, view, draft, need, settings);
        tokens = await measure(draft);
      } catch (error) {
        if (reason === 'demand' || tokens > room || !isActoviqError(error)) throw error;
        ctx.diagnose('compaction_failed', `The request still fits, and goes without a new summary: ${error.message}`);
      }
    }
  }

  const hasNewSummary = draft.summarised > view.checkpoint.summarised;
  if (!hasNewSummary && view.tokens - tokens < leastGain) return false;
  await adopt(ctx, view, draft, round);
  return true;
}
