import type { Settlement } from '../contracts/event.ts';
import { type Item, textOf } from '../contracts/item.ts';
import type { CallUsage, RunResult, RunUsage } from '../contracts/run.ts';
import type { ActoviqError, SerializedError } from '../errors.ts';
import { reviveError } from '../util/failure.ts';
import { fromJson } from '../util/json.ts';
import type { RunState } from './run-state.ts';
import { closedTranscriptOf, transcriptOf } from './transcript.ts';

function totalUsage(calls: readonly CallUsage[]): RunUsage {
  const usage = {
    inputTokens: 0,
    outputTokens: 0,
    cachedInputTokens: 0,
    cacheWriteTokens: 0,
    reasoningTokens: 0,
    totalTokens: 0,
    calls: [...calls],
  };
  for (const call of calls) {
    usage.inputTokens += call.inputTokens;
    usage.outputTokens += call.outputTokens;
    usage.cachedInputTokens += call.cachedInputTokens ?? 0;
    usage.cacheWriteTokens += call.cacheWriteTokens ?? 0;
    usage.reasoningTokens += call.reasoningTokens ?? 0;
  }
  usage.totalTokens = usage.inputTokens + usage.outputTokens;
  return usage;
}

function lastAnswer(items: readonly Item[]): string {
  const message = items.findLast((item) => item.type === 'message' && item.role === 'assistant');
  return message ? textOf([message]) : '';
}

/** An error that carries what the run had done. */
export function runError(state: RunState, error: SerializedError, cause?: unknown): ActoviqError {
  return reviveError(error, {
    cause,
    runId: state.spec.info.runId,
    items: closedTranscriptOf(state),
    usage: totalUsage(state.calls),
    unknownEffects: [...state.unknownEffects.values()],
  });
}

/** The result of a run that is at rest. Throws the error of one that failed or was cancelled. */
export function runResult(state: RunState, cause?: unknown): RunResult {
  const { end } = state;
  if (end && end.type !== 'run.completed') throw runError(state, end.data.error, cause);
  // An interrupted run goes on from what the memory store holds, so the caller gets copies.
  const items = end ? closedTranscriptOf(state) : structuredClone(transcriptOf(state));
  const output = fromJson(end?.data.value);
  return {
    status: end ? 'completed' : 'interrupted',
    runId: state.spec.info.runId,
    output,
    text: typeof output === 'string' ? output : lastAnswer(items),
    items,
    usage: totalUsage(state.calls.concat(state.parked?.childCalls ?? [])),
    interruptions: state.parked ? structuredClone(state.parked.interruptions) : [],
    unknownEffects: [...state.unknownEffects.values()],
  } as RunResult;
}

/** Detached descendants that were still going when this run last heard of them. */
export function outlivingOf(state: RunState): string[] {
  const own = [...state.children.values()].filter(({ data }) => data.detached).map(({ data }) => data.runId);
  return [...own, ...[...state.settlements.values()].flatMap(({ outliving }) => outliving)];
}

export function settlementOf(state: RunState, end = state.end?.data): Settlement {
  return {
    ...end,
    runId: state.spec.info.runId,
    calls: [...state.calls],
    unknownEffects: [...state.unknownEffects.values()],
    outliving: outlivingOf(state),
  };
}
