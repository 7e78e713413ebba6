import type { HookContext } from '@actoviq/core';

/** What is journaled for a run. */
export type State = {
  /** Digests of the latest turns, newest first. */
  readonly turns?: readonly string[];
  /** At index `n`: how many turns in a row have equalled the one `n + 1` before them. */
  readonly streaks?: readonly number[];
  /** The models whose unfitness has been reported. */
  readonly unfit?: readonly string[];
};

export const stateOf = (ctx: Pick<HookContext, 'state'>): State => (ctx.state.get() ?? {}) as State;
