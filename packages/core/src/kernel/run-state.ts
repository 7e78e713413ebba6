import type { Entry, EntryData, Intent, Manifest, RunSpec, Settlement } from '../contracts/event.ts';
import type { Item } from '../contracts/item.ts';
import type { Json, JsonObject } from '../contracts/json.ts';
import type { CallUsage, UnknownEffect } from '../contracts/run.ts';
import type { RunStore } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import { cached } from '../util/cached.ts';
import { Queue } from '../util/queue.ts';

/** The `by` of a decision that a `reconcile` function made. */
export const BY_RECONCILE = 'reconcile';

/** What the journal says about one step. */
export interface StepHistory {
  readonly key: string;
  /** The entry that began its latest attempt. */
  opened: Entry | undefined;
  /** The entry that has undone that attempt. */
  setback: Entry<'attempt.failed' | 'model.reset' | 'message.received'> | undefined;
  outcome: Entry | undefined;

  // What this process knows of the step, beyond the journal.
  /** The execution whose program has reached it. */
  claimedBy: object | undefined;
  /** Until it has its outcome. */
  task: { readonly ended: boolean } | undefined;
  parsedInput: unknown;
}

const emptyHistory = (key: string): StepHistory => ({
  key,
  claimedBy: undefined,
  task: undefined,
  parsedInput: undefined,
  opened: undefined,
  setback: undefined,
  outcome: undefined,
});

/** The fold of a journal. Everything that the kernel knows about a run is here, live and after a restart alike. */
export class RunState {
  readonly spec: RunSpec;
  manifest: Manifest;
  sequence = 1;
  lastOutcomeSequence = 0;
  /** The entry of the step that began last. */
  lastBegun: Entry | undefined;
  workedMs = 0;
  hasWaited = false;
  started: EntryData['run.started'] | undefined;
  parked: EntryData['run.parked'] | undefined;
  end: Entry<'run.completed' | 'run.failed' | 'run.cancelled'> | undefined;
  middlewareState: JsonObject = {};

  readonly steps = new Map<string, StepHistory>();
  /** Attempts with no outcome, by key. */
  readonly intents = new Map<string, Intent>();
  readonly openWaits = new Map<string, EntryData['wait.opened']>();
  /** This run's by key, and its settled children's by id. */
  readonly unknownEffects = new Map<string, UnknownEffect>();
  /** Fingerprints of calls that need approval to be made again, under the keys of their unknown effects. */
  readonly suspects = new Map<string, string>();
  readonly unread = new Map<string, Queue<Entry<'message.received'>>>();
  /** The waits that have used up messages, oldest first. */
  readonly takings: Entry<'wait.resolved'>[] = [];
  /** By run id, until they settle. */
  readonly children = new Map<string, Entry<'child.started'>>();
  readonly settlements = new Map<string, Settlement>();
  readonly calls: CallUsage[] = [];
  /** The conversation as it was added, beginning with the input. */
  readonly batches: (readonly Item[])[];

  constructor(spec: RunSpec) {
    this.spec = spec;
    this.manifest = spec.manifest;
    this.batches = [spec.append ? (spec.input as unknown as Item[]) : []];
  }

  step(key: string): StepHistory {
    return cached(this.steps, key, emptyHistory);
  }

  apply(entry: Entry): void {
    if (entry.sequence !== this.sequence + 1) throw corrupt(this.spec.info.runId, `lacks entry ${this.sequence + 1}`);
    this.sequence = entry.sequence;
    this.parked = undefined;
    if (entry.state) this.middlewareState = { ...this.middlewareState, ...entry.state };
    const { key } = entry;

    switch (entry.type) {
      case 'model.started':
        return this.#open(entry);
      case 'model.completed':
        if (entry.data.append) this.batches.push(entry.data.items);
        this.#bill(entry.data.calls);
        return this.#settle(entry);
      case 'model.failed':
        this.#bill(entry.data.calls);
        return this.#settle(entry);
      case 'model.reset':
        this.step(key).setback = entry;
        return this.#bill(entry.data.calls);

      case 'tool.started':
      case 'operation.started':
        this.intents.set(key, entry.data);
        return this.#open(entry);
      case 'tool.completed': {
        const { result, append, review } = entry.data;
        if (append) this.batches.push([review ? withheld(result) : result]);
        this.intents.delete(key);
        return this.#settle(entry);
      }
      case 'operation.completed':
      case 'operation.failed':
        this.intents.delete(key);
        return this.#settle(entry);
      case 'attempt.failed':
        this.intents.delete(key);
        this.step(key).setback = entry;
        return;
      case 'effect.unknown':
        return this.#suspect(key, entry.data);

      case 'wait.opened':
        this.openWaits.set(key, entry.data);
        this.hasWaited = true;
        return this.#open(entry);
      case 'wait.resolved': {
        const { took, value } = entry.data;
        for (let count = took?.count ?? 0; took && count > 0; count--) this.unread.get(took.name)?.shift();
        if (took) this.takings.push(entry);
        const wasUnknown = this.unknownEffects.delete(key);
        if (wasUnknown && (value as { by?: Json }).by === BY_RECONCILE) this.suspects.delete(key);
        this.openWaits.delete(key);
        return this.#settle(entry);
      }
      case 'wait.failed':
        this.openWaits.delete(key);
        return this.#settle(entry);
      case 'message.received':
        return this.#receive(entry);

      case 'child.started':
        this.children.set(entry.data.runId, entry);
        return entry.data.detached ? this.#settle(entry) : this.#open(entry);
      case 'child.settled':
        this.children.delete(entry.data.runId);
        this.settlements.set(entry.data.runId, entry.data);
        this.#bill(entry.data.calls);
        for (const effect of entry.data.unknownEffects) this.#suspect(effect.id, effect);
        return this.step(key).outcome ? undefined : this.#settle(entry);

      case 'items.added':
        if (key === 'input') this.batches[0] = entry.data.items;
        else this.batches.push(entry.data.items);
        return this.#settle(entry);
      case 'custom':
        // No program waits for it, so it does not count as the last outcome.
        this.step(key).outcome = this.lastBegun = entry;
        return;
      case 'comment.added':
        return;

      case 'run.started':
        this.started = entry.data;
        return;
      case 'run.resumed':
        this.manifest = entry.data.manifest ?? this.manifest;
        return;
      case 'run.parked':
        this.parked = entry.data;
        this.workedMs = entry.data.workedMs;
        return;
      case 'run.completed':
      case 'run.failed':
      case 'run.cancelled':
        this.end = entry;
        return this.openWaits.clear();
      default:
        throw new ActoviqError(
          'store_too_new',
          `A newer Actoviq wrote "${entry.type}" to this run. Upgrade to read it.`,
        );
    }
  }

  #open(entry: Entry): void {
    const step = this.step(entry.key);
    step.opened = this.lastBegun = entry;
    step.setback = undefined;
  }

  #settle(entry: Entry): void {
    this.step(entry.key).outcome = entry;
    this.lastOutcomeSequence = entry.sequence;
  }

  /** A message with a key is one that the step of that key has given back, and goes first in line again. */
  #receive(entry: Entry<'message.received'>): void {
    const queue = cached(this.unread, entry.data.name, () => new Queue<typeof entry>());
    const behind = entry.key ? queue.toArray().map(() => queue.shift() as typeof entry) : [];
    if (entry.key) this.step(entry.key).setback = entry;
    for (const message of [entry, ...behind]) queue.push(message);
  }

  #bill(calls: readonly CallUsage[]): void {
    for (const call of calls) this.calls.push(call);
  }

  #suspect(key: string, effect: UnknownEffect): void {
    this.unknownEffects.set(key, effect);
    this.suspects.set(key, effect.fingerprint);
  }
}

type ToolResult = EntryData['tool.completed']['result'];

/** Stands in for a result until `afterToolCall` hooks, which may redact it, have seen it. */
export function withheld({ content: _content, ...result }: ToolResult): ToolResult {
  return { ...result, output: 'The call has ended, but its result was not released.' };
}

function corrupt(runId: string, problem: string): ActoviqError {
  return new ActoviqError('store_corrupt', `The journal of run "${runId}" ${problem}. Restore it from a backup.`);
}

export function runNotFound(runId: string): ActoviqError {
  return new ActoviqError('run_not_found', `There is no run "${runId}". Check the id, the tenant and the store.`);
}

export function foldJournal(runId: string, entries: readonly Entry[]): RunState {
  const [first] = entries;
  if (!first) throw runNotFound(runId);
  if (first.type !== 'run.created') throw corrupt(runId, 'lacks its first entry');
  const state = new RunState(first.data);
  for (const entry of entries) if (entry !== first) state.apply(entry);
  return state;
}

export async function loadState(runs: RunStore, runId: string): Promise<RunState> {
  return foldJournal(runId, await runs.read(runId));
}
