// What stays in view however old it is. None of it is left to the summariser's judgement.
import { isCall, isResult, type Item, sliceText } from '@actoviq/core';
import { approvalKey, type Checkpoint } from './checkpoint.ts';
import type { Settings } from './options.ts';
import { textOfResult } from './tokens.ts';
import { type Exchange, exchangesOf, turnsOf } from './turns.ts';

/** Older decisions are counted by tool, or a long run's approvals alone would fill the window. */
const DECISIONS_IN_FULL = 20;
const DECISION_CHARS = 200;
const DOUBT_CHARS = 1000;

export const INTERRUPTED = 'Interrupted before a result was recorded. It may have happened.';

export const shorten = (text: string, chars: number): string =>
  text.length > chars ? `${sliceText(text, 0, chars)}… [${text.length} characters in all]` : text;

const isFromUser = (item: Item | undefined): boolean => item?.type === 'message' && item.role === 'user';

/** The turns that hold a system message, the run's task, the latest message, the plan or what the host has pinned. */
export function pinsOf(
  history: readonly Item[],
  taskAt: number,
  { pin, planTools }: Settings,
): Pick<Checkpoint, 'pinned' | 'uncut'> {
  const plans = new Map<string, number>();
  const chosen = new Set([history.findLastIndex(isFromUser)]);
  for (let at = taskAt; isFromUser(history[at]); at++) chosen.add(at);
  const pinnedCalls = new Set<string>();
  for (const [at, item] of history.entries()) {
    const answersPinned = isResult(item) && pinnedCalls.delete(item.callId);
    if (answersPinned || (item.type === 'message' && item.role === 'system') || pin?.(item)) {
      chosen.add(at);
      if (isCall(item)) pinnedCalls.add(item.callId);
    }
    if (item.type === 'tool-result' && item.status === 'ok' && planTools.includes(item.name)) plans.set(item.name, at);
  }
  for (const at of plans.values()) chosen.add(at);

  const pinned: number[] = [];
  for (const { from, to } of turnsOf(history)) {
    let isPinned = false;
    for (let at = from; at < to; at++) isPinned ||= chosen.has(at);
    if (isPinned) for (let at = from; at < to; at++) pinned.push(at);
  }
  // The other results of such a turn may be of any size.
  return { pinned, uncut: pinned.filter((at) => chosen.has(at)) };
}

function lineOf(verdict: string, { call, result }: Exchange, chars: number): string {
  const outcome = result ? `${result.status}: ${shorten(textOfResult(result), DECISION_CHARS)}` : INTERRUPTED;
  // One line each, so that a result cannot pass for an entry of its own.
  return `- ${verdict}: ${call.name} ${shorten(call.arguments, chars)} -> ${outcome}`.replace(/\s+/g, ' ');
}

/** Lists the open calls, unknown effects, approvals and refusals among items that a summary replaces. */
export function ledgerOf(items: readonly Item[], approved: ReadonlySet<string>): string {
  const doubts = new Set<string>();
  const decisions: { readonly verdict: string; readonly exchange: Exchange }[] = [];
  for (const exchange of exchangesOf(items)) {
    const { status = 'unknown' } = exchange.result ?? {};
    if (status === 'unknown') doubts.add(lineOf('May have happened', exchange, DOUBT_CHARS));
    if (status === 'denied') decisions.push({ verdict: 'Refused', exchange });
    else if (approved.has(approvalKey(exchange.call))) decisions.push({ verdict: 'Approved', exchange });
  }
  for (const item of items) {
    if (item.type === 'error' && item.fingerprint) doubts.add(`- ${item.message} (${item.fingerprint})`);
  }

  const older = decisions.slice(0, -DECISIONS_IN_FULL);
  const tallies = Map.groupBy(older, ({ verdict, exchange }) => `${verdict} earlier: ${exchange.call.name}`);
  const lines = [
    ...doubts,
    ...[...tallies].map(([what, { length }]) => `- ${what}, ${length} times`),
    ...decisions.slice(older.length).map(({ verdict, exchange }) => lineOf(verdict, exchange, DECISION_CHARS)),
  ];
  return lines.length > 0 ? `<ledger>\n${lines.join('\n')}\n</ledger>` : '';
}
