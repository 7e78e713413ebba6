// Reads a recording: what today's code must do, and what it is to be told, in which order.
import type { Decision, Entry, Json, RunSpec } from '@actoviq/core';
import { fromJson } from '@actoviq/core/util';
import { type Fact, factOf, idOf, isApproval, stepOf, VALUE, WAIT } from './facts.ts';
import type { Recording } from './recording.ts';

export type Outcome = Entry<`${'model' | 'operation'}.${'completed' | 'failed'}` | 'tool.completed'>;

export type Cue = { readonly runId: string; readonly key: string; readonly time: number } & (
  | { readonly type: 'outcome' }
  | { readonly type: 'decision'; readonly decision: Decision }
  | { readonly type: 'message'; readonly name: string; readonly value: unknown }
  | { readonly type: 'cancel'; readonly reason: string }
);

/** The time of a message that a run finds before it has done anything. */
export const AT_THE_START = -1;

export const specOf = (journal: readonly Entry[]): RunSpec => (journal[0] as Entry<'run.created'>).data;

/** Hooks make these steps once for each attempt, and a replay makes one attempt. */
export const isPerAttempt = (key: string): boolean => key.includes('/~attempt-');

/** A child's id is its parent's, and the key of the step that started it. */
function parentOf(runId: string): { runId: string; key: string } {
  const colon = runId.lastIndexOf(':');
  return { runId: runId.slice(0, colon), key: runId.slice(colon + 1).replace(/%(25|3A|40)/g, decodeURIComponent) };
}

/** A replay turns waits, times and random numbers into operations, so the recording must be read likewise. */
function asReplayed(journal: readonly Entry[]): Entry[] {
  const opened = new Map<string, Entry>();
  const started = (entry: Entry, name: string, input?: unknown): Entry =>
    ({ ...entry, type: 'operation.started', data: { name, effect: 'read', input } }) as Entry;

  return journal.flatMap((entry): Entry | Entry[] => {
    const { type, key, data } = entry;
    const opening = opened.get(key);
    if (type === 'wait.opened' || type === 'operation.started') opened.set(key, entry);
    if (type === 'operation.completed' && !opening) return [started(entry, VALUE), entry];
    if (isApproval(key)) return entry;
    if (type === 'wait.opened') {
      return started(entry, WAIT, data.interruption ?? { kind: data.child ? 'child' : 'timer' });
    }
    if (opening?.type !== 'wait.opened') return entry;
    if (type === 'wait.resolved') return { ...entry, type: 'operation.completed' };
    const wasWithdrawn = type !== 'wait.failed' || (data.error.code === 'cancelled' && !opening.data.child);
    return wasWithdrawn ? [] : { ...entry, type: 'operation.failed', data };
  });
}

export class Script {
  /** In the order of the journals. Of a step's attempts, the first counts. */
  readonly facts = new Map<string, Fact>();
  /** Of the steps that reach outside the run. */
  readonly outcomes = new Map<string, Outcome>();
  readonly cues: readonly Cue[];
  readonly #rootId: string;
  readonly #journals: ReadonlyMap<string, readonly Entry[]>;
  /** By run: the prefixes of the races that it holds, each with that of the branch that won. */
  readonly #races = new Map<string, (readonly [race: string, winner: string])[]>();

  constructor({ journals }: Recording) {
    this.#journals = new Map(journals.map((journal) => [specOf(journal).info.runId, asReplayed(journal)]));
    for (const [runId, journal] of this.#journals) this.#read(runId, journal);
    this.#rootId = specOf(journals[0] ?? []).info.runId;
    this.cues = this.#cuesOf(this.#rootId).cues.sort((a, b) => a.time - b.time);
  }

  /** Whether the step may have got further, or less far, with no change to the code. */
  mayDiffer(runId: string, key: string): boolean {
    return isPerAttempt(key) || this.#hasLost(runId, key) || this.#wasCutShort(runId);
  }

  /** It was stopped from outside, so its journal may lack its last moves. */
  #wasCutShort(runId: string): boolean {
    const journal = this.#journals.get(runId);
    if (!journal) return this.#wasCutShort(parentOf(runId).runId);
    const last = journal.findLast(({ type }) => type.startsWith('run.'));
    if (last?.type === 'run.failed') return last.data.error.code === 'run_timeout';
    return last?.type !== 'run.completed' && last?.type !== 'run.parked';
  }

  /** The branches that lost a race are told nothing, so that they lose it again. */
  #hasLost(runId: string, key: string): boolean {
    if (this.#races.get(runId)?.some(([race, winner]) => key.startsWith(race) && !key.startsWith(winner))) return true;
    const parent = parentOf(runId);
    return runId !== this.#rootId && this.#hasLost(parent.runId, parent.key);
  }

  #read(runId: string, journal: readonly Entry[]): void {
    const outside = new Set<string>();
    const races: [string, string][] = [];
    this.#races.set(runId, races);
    for (const entry of journal) {
      const { type, key, data } = entry;
      const fact = factOf(runId, entry);
      const isTimeout = type === 'run.failed' && data.error.code === 'run_timeout';
      if (!fact || isTimeout || this.facts.has(idOf(fact))) continue;
      this.facts.set(idOf(fact), fact);
      if (type === 'model.started' || ('effect' in data && data.effect !== 'composite')) outside.add(key);
      else if (outside.has(key)) this.outcomes.set(stepOf(runId, key), entry as Outcome);
      else if (type === 'operation.completed') {
        const { winner } = Object(data.value) as { winner?: Json };
        if (typeof winner === 'string') races.push([`${key}/`, `${key}/${winner}/`]);
      }
    }
  }

  /** A child's cues come as early as they can, except its last, which waits until its parent had heard of its end. */
  #cuesOf(runId: string): { cues: Cue[]; latest: Cue | undefined } {
    const cues: Cue[] = [];
    const lastOfChild = new Map<string, Cue | undefined>();
    /** The latest cue that moves this run. */
    let latest: Cue | undefined;
    let time = 0;

    for (const entry of this.#journals.get(runId) ?? []) {
      const { type, key, data } = entry;
      const place = { runId, key, time: (time = Math.max(time, entry.time)) };
      if (this.#hasLost(runId, key)) continue;
      if (this.outcomes.get(stepOf(runId, key)) === entry && !isPerAttempt(key)) {
        cues.push((latest = { ...place, type: 'outcome' }));
      } else if (type === 'wait.resolved' && isApproval(key)) {
        cues.push((latest = { ...place, type: 'decision', decision: fromJson(data.value) as Decision }));
      } else if (type === 'wait.resolved' && data.took) {
        // `receive` does not wait, so its messages must be there before the run moves on to it.
        const { name } = data.took;
        const messages = (fromJson(data.value) as unknown[]).map((value): Cue => ({
          ...place,
          time: latest?.time ?? AT_THE_START,
          type: 'message',
          name,
          value,
        }));
        cues.splice(latest ? cues.indexOf(latest) : 0, 0, ...messages);
      } else if (type === 'child.started') {
        const theirs = this.#cuesOf(data.runId);
        for (const cue of theirs.cues) cues.push(cue);
        if (!data.detached) lastOfChild.set(data.runId, theirs.latest);
      } else if (type === 'child.settled') {
        const last = lastOfChild.get(data.runId);
        if (!last) continue;
        cues.splice(cues.indexOf(last), 1);
        cues.push((latest = { ...last, time: Math.max(time, last.time) }));
      } else if (type === 'run.cancelled' && (runId === this.#rootId || !this.#wasCutShort(parentOf(runId).runId))) {
        // Told its last outcome, a child might complete before the cancel reaches it.
        if (latest && runId !== this.#rootId) cues.splice(cues.indexOf(latest), 1);
        cues.push((latest = { ...place, type: 'cancel', reason: data.error.message }));
      }
    }
    return { cues, latest };
  }
}
