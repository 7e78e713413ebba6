// What is stored: in the run's state for its own restarts, and as notes in its session for the runs that follow.
import type { CallItem, HookContext, Item, ProgramContext } from '@actoviq/core';
import { digest } from '@actoviq/core/util';

/** Says how to project a history. Positions count its items, without notes. This is a stored format. */
export type Checkpoint = {
  /** How many items there were. Later ones are shown as they are. */
  readonly length: number;
  /** The items before this position are replaced by `summary` and `ledger`. */
  readonly summarised: number;
  /** Of the items up to `summarised` and up to `length`. A filter or a restore may since have changed them. */
  readonly digests: readonly [summarised: string, all: string];
  readonly summary: string;
  readonly ledger: string;
  /** Long results before this position are cut to a stub. */
  readonly pruned: number;
  /** Results from there up to `length` are cut to this many characters. */
  readonly clip?: number;
  /** The items that are shown wherever they are, and those of them that are never cut. */
  readonly pinned: readonly number[];
  readonly uncut: readonly number[];
};

/** What a model's responses have taught us. */
export type Calibration = {
  /** Real tokens for each estimated one. */
  readonly scale: number;
  /** It refused a request of this many tokens. */
  readonly overflowedAt?: number;
};

export type State = {
  readonly checkpoint?: Checkpoint;
  readonly models?: { readonly [model: string]: Calibration };
  /** The calls that a person approved, which their results do not show. */
  readonly approved?: readonly string[];
};

/** A program has no state: what it learns lives in the session alone. */
export type Context = ProgramContext & Partial<Pick<HookContext, 'state'>>;

export const WHOLE: Checkpoint = {
  length: 0,
  summarised: 0,
  digests: ['', ''],
  summary: '',
  ledger: '',
  pruned: 0,
  pinned: [],
  uncut: [],
};

/** No provider has this name, so none sends a note. */
const NOTE = '@actoviq/middleware-compaction';

export const isNote = (item: Item): boolean => item.type === 'provider' && item.native.provider === NOTE;

export const approvalKey = ({ name, callId }: Pick<CallItem, 'name' | 'callId'>): string => `${name} ${callId}`;

export const stateOf = (ctx: Context): State => (ctx.state?.get() ?? {}) as State;

export const updateState = (ctx: Context, change: State): void => ctx.state?.set({ ...stateOf(ctx), ...change });

/** A note is an item of the session, so it is forked, restored and purged with what it describes. */
export async function leaveNote(ctx: Context, key: string, data: State): Promise<void> {
  if (ctx.sessionId !== undefined) await ctx.append(key, [{ type: 'provider', native: { provider: NOTE, data } }]);
}

/** The run's own state, and then the notes of the runs before it, newest first. */
export function recordsOf(ctx: Context): State[] {
  const notes = ctx.history.flatMap((item) => (isNote(item) && 'native' in item ? (item.native?.data as State) : []));
  return [stateOf(ctx), ...notes.reverse()];
}

export const extendDigest = (before: string, item: Item): string => digest([before, item]);

/** The newest checkpoint that was made for these very items or, if only its summary was, that part of it. */
export function findCheckpoint(records: readonly State[], items: readonly Item[]): Checkpoint {
  const digests = [''];
  const digestUpTo = (end: number): string | undefined => {
    for (const item of items.slice(digests.length - 1, end)) digests.push(extendDigest(digests.at(-1) as string, item));
    return digests[end];
  };
  for (const { checkpoint } of records) {
    if (!checkpoint) continue;
    const { summarised, length } = checkpoint;
    const [ofSummarised, ofAll] = checkpoint.digests;
    if (digestUpTo(length) === ofAll) return checkpoint;
    if (summarised > 0 && digestUpTo(summarised) === ofSummarised) {
      return { ...checkpoint, length: summarised, pruned: summarised, digests: [ofSummarised, ofSummarised] };
    }
  }
  return WHOLE;
}
