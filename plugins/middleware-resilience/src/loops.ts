import { ActoviqError, type CallItem, type Hooks, isCall, type Turn } from '@actoviq/core';
import { digest } from '@actoviq/core/util';
import type { Settings } from './options.ts';
import { stateOf } from './state.ts';

/** The most turns that a cycle may span and still be seen. */
const LONGEST_CYCLE = 4;

function inputOf(call: CallItem): unknown {
  try {
    return JSON.parse(call.arguments);
  } catch {
    return call.arguments;
  }
}

/** The same for turns that differ only in ids, spacing and order. A changed result is progress, so it counts. */
function digestOf(calls: readonly CallItem[], { results }: Turn): string {
  const digests = calls.map((call) => {
    const result = results.find(({ callId }) => callId === call.callId);
    return digest([call.name, inputOf(call), result?.status, result?.content ?? result?.output]);
  });
  return digests.length === 1 ? digests.join() : digest(digests.sort());
}

export function detectLoops({ nudgeAfter, stopAfter, ignore }: Settings['loops']): Hooks['afterTurn'] {
  return (turn, ctx) => {
    const calls = turn.response.items.filter(isCall).filter(({ name }) => !ignore.includes(name));
    if (calls.length === 0) return undefined;
    const state = stateOf(ctx);
    const { turns = [] } = state;
    const latest = digestOf(calls, turn);
    const streaks = turns.map((earlier, at) => (earlier === latest ? (state.streaks?.[at] ?? 0) + 1 : 0));
    ctx.state.set({ ...state, turns: [latest, ...turns].slice(0, LONGEST_CYCLE), streaks });

    // Whole only on the turn that completes a cycle, so each count is met once.
    const repeats = 1 + Math.max(0, ...streaks.map((streak, at) => streak / (at + 1)));
    if (repeats < nudgeAfter) return undefined;
    const names = [...new Set(calls.map(({ name }) => `"${name}"`))].join(', ');
    if (repeats >= stopAfter) {
      throw new ActoviqError(
        'loop_detected',
        `"${turn.agentId}" made the same calls (${names}) with the same results ${stopAfter} times, despite a nudge. ` +
          'If a tool is meant to be polled, list it under loops.ignore.',
      );
    }
    if (repeats > nudgeAfter) return undefined;
    ctx.emit('nudge', 'resilience.nudge', { repeats });
    return {
      continue: `You have made the same calls (${names}) ${repeats} times and got the same results. Try something else, or say what is in your way.`,
    };
  };
}
