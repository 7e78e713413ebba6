import type { Awaitable, Decision, ErrorCode, Interruption, Item } from '@actoviq/core';
import type { Runnable, RunOptions, RuntimeOptions } from '@actoviq/core/runtime';

type WithoutId<D> = D extends unknown ? Omit<D, 'id'> : never;

/** A decision, without the id of the interruption that it answers. */
export type Answer = WithoutId<Decision>;

/** How a run came out, as far as its user can tell. */
export interface Outcome {
  readonly status: 'completed' | 'failed' | 'cancelled' | 'interrupted';
  readonly output?: unknown;
  readonly error?: { readonly code: ErrorCode; readonly message: string };
  /** What an interrupted run waits for. */
  readonly waitsFor?: readonly string[];
  readonly items: readonly Item[];
  readonly session?: readonly Item[];
}

export interface CrashTestOptions<TWorld> {
  /** Makes what outlives a process, such as a fake payment service. Each crash point gets a new one. */
  readonly world: () => Awaitable<TWorld>;
  /** Makes the agent or program. It is called for each process, so what it keeps in memory dies in a crash. */
  readonly agent: (world: TWorld) => Runnable;
  readonly input?: unknown;
  /** Lists what has been done to the world, in any order. After a crash it must hold the same, as often. */
  readonly effects: (world: TWorld) => Awaitable<Iterable<unknown>>;
  /** Answers an interruption as a person would. Returning nothing leaves it open. */
  readonly decide?: (interruption: Interruption, world: TWorld) => Awaitable<Answer | undefined>;
  /** Options for each process's runtime. */
  readonly runtime?: (world: TWorld) => Omit<RuntimeOptions, 'store' | 'clock'>;
  /** Options for the run, such as its `context`, `sessionId` and `policy`. */
  readonly run?: (world: TWorld) => RunOptions;
  /** What the session holds before the run. */
  readonly history?: readonly Item[];
  /** Picks what must be the same after a crash, to leave out times, random numbers and the like. */
  readonly compare?: (outcome: Outcome) => unknown;
  /** The run is meant to fail, with this code. */
  readonly failsWith?: ErrorCode;
  /** Releases a world. */
  readonly dispose?: (world: TWorld) => Awaitable<void>;
  /** Tries only the crash point with this number, for debugging. */
  readonly only?: number;
  /** How much real time working code gets before it counts as hung, and virtual time moves on. Defaults to 5,000. */
  readonly patienceMs?: number;
}

export interface CrashPoint {
  /** Counts from 1, in the order that the run meets them. */
  readonly number: number;
  /** Such as `after tool "refund" (1/call-0)`. */
  readonly name: string;
}

export interface CrashProblem {
  readonly point: CrashPoint;
  readonly kind: 'repeated-effect' | 'lost-effect' | 'lost-result' | 'different-outcome' | 'stuck';
  readonly message: string;
}

export interface CrashReport {
  /** Every point at which the run was killed. */
  readonly points: readonly CrashPoint[];
  readonly problems: readonly CrashProblem[];
  /** Of the run with no crash. */
  readonly outcome: Outcome;
  readonly effects: readonly unknown[];
}
