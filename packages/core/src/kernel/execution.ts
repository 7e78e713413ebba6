import type { Clock } from '../contracts/clock.ts';
import type { Entry, EntryData, EntryType, LiveData, Park, RunEvent } from '../contracts/event.ts';
import type { Item } from '../contracts/item.ts';
import type { Json, JsonObject } from '../contracts/json.ts';
import type { RunInfo } from '../contracts/run.ts';
import type { Command, RunSummary } from '../contracts/store.ts';
import type { ActoviqError, SerializedError } from '../errors.ts';
import { reviveError, serializeError } from '../util/failure.ts';
import { Alarms } from './alarms.ts';
import type { Driver } from './driver.ts';
import { createEvent, eventOf, wholeTextEventOf } from './events.ts';
import type { Host } from './host.ts';
import { receiveCommands } from './inbox.ts';
import type { Journal, JournalOwner } from './journal.ts';
import { MiddlewareState } from './middleware-state.ts';
import { Replay } from './replay.ts';
import type { RunState } from './run-state.ts';
import { least } from './scope.ts';
import type { Semaphore } from './semaphore.ts';
import { type Scheduler, Task } from './task.ts';

export type Ending =
  | { readonly type: 'run.completed'; readonly value: Json | undefined }
  | { readonly type: 'run.failed' | 'run.cancelled'; readonly error: ActoviqError };

const BLANK_SUMMARY: RunSummary = { interruptions: [], unknownEffects: [] };

/** One branch's share of a park. It ends at `wakeAt`, or when its `topic` is notified. */
export type Waiting = Partial<Park> & { readonly topic?: string };

/**
 * One pass of a program from the top: its tasks, and all that is known about the run beyond its journal. It may span
 * several leases, as long as nobody else writes to the run in between.
 */
export class Execution implements Scheduler, JournalOwner {
  readonly driver: Driver;
  readonly host: Host;
  readonly clock: Clock;
  readonly state: RunState;
  readonly info: RunInfo;
  readonly alarms: Alarms;
  readonly replay: Replay;
  /** The sequence of the last outcome that was on record when this execution was made. */
  readonly replayEnd: number;
  readonly root: Task;
  readonly middlewareState: MiddlewareState;
  /** Replaced with each lease. */
  journal!: Journal;
  history: readonly Item[] = [];
  learnedSuspects: Set<string> | undefined;
  begun = false;
  /** How the run is to end. */
  ending: Ending | undefined;
  /** Why this owner must stop, leaving the run resumable. */
  halted: ActoviqError | undefined;

  /** For each name that the program polls, the run's sequence when it last did. */
  readonly polledAt = new Map<string, number>();
  /** Cancel commands stay in the inbox until the run's last commit, so that a crash cannot lose one. */
  readonly cancelCommands = new Set<string>();
  readonly childDrivers = new Map<string, Driver>();
  drivenDetached: Set<string> | undefined;
  runningChildren = 0;
  toolPermits: Semaphore | undefined;
  fanoutPermits: Semaphore | undefined;

  readonly #lastBegun: Entry | undefined;
  readonly #waiting = new Set<Waiting>();
  readonly #listeners = new Map<string, () => void>();
  #causes: WeakMap<SerializedError, unknown> | undefined;
  #working = 0;
  #liveEvents = 0;
  #liveSequence = 0;
  #liveIdStart = '';
  #checkingIdle = false;
  #onStandstill: (() => void) | undefined;
  /** Present while parked: what is to happen once the run is active again. */
  #held: (() => void)[] | undefined;

  constructor(driver: Driver, state: RunState) {
    this.driver = driver;
    this.host = driver.host;
    this.clock = driver.host.clock;
    this.state = state;
    this.info = state.spec.info;
    this.alarms = new Alarms(this.clock);
    this.replay = new Replay(this.clock);
    this.replayEnd = state.lastOutcomeSequence;
    this.#lastBegun = state.lastBegun;
    this.middlewareState = new MiddlewareState(state);
    this.root = new Task(this);
  }

  // The journal

  /** The entry that would come next. */
  draft<T extends EntryType>(type: T, key: string, data: EntryData[T]): Entry<T> {
    return { sequence: this.state.sequence + 1, time: this.clock.now(), type, key, data };
  }

  record<T extends EntryType>(type: T, key: string, data: EntryData[T], state?: JsonObject): Entry<T> {
    const draft = this.draft(type, key, data);
    const entry = (state ? { ...draft, state } : draft) as Entry;
    if (this.journal.open) {
      this.journal.append(entry);
      this.accept(entry);
    }
    return entry as Entry<T>;
  }

  accept(entry: Entry): void {
    this.state.apply(entry);
    if (entry.type === 'wait.resolved') this.notify(entry.key);
    if (!this.driver.stream && !this.host.sinks) return;
    const text = entry.type === 'items.added' && wholeTextEventOf(this.info, entry);
    if (text) this.#publishDelta(text);
    this.#publish(eventOf(this.info, entry));
  }

  /** The program has got as far as the journal had when this execution was made. */
  get hasCaughtUp(): boolean {
    const { position } = this.replay;
    const begun = this.#lastBegun;
    return (
      position >= this.replayEnd &&
      (!begun || position > begun.sequence || this.state.step(begun.key).claimedBy === this)
    );
  }

  summary(): RunSummary {
    const { unknownEffects } = this.state;
    return unknownEffects.size > 0
      ? { interruptions: [], unknownEffects: [...unknownEffects.values()] }
      : BLANK_SUMMARY;
  }

  receive(inbox: readonly Command[]): void {
    receiveCommands(this, inbox);
  }

  /** Keeps the original beside its stored form, so that in this process an error still has its cause and stack. */
  serialize(error: ActoviqError): SerializedError {
    const stored = serializeError(error);
    (this.#causes ??= new WeakMap()).set(stored, error.cause);
    return stored;
  }

  revive(stored: SerializedError, runId?: string): ActoviqError {
    return reviveError(stored, { cause: this.#causes?.get(stored), ...(runId && { runId }) });
  }

  // Events that are not journaled

  get wantsDeltas(): boolean {
    return this.driver.stream !== undefined || this.host.sinks?.wantContent === true;
  }

  /** Returns whether the reader is behind, and the writer should await the stream's `room()`. */
  emitDelta<T extends Exclude<keyof LiveData, 'diagnostic'>>(type: T, spanId: string, data: LiveData[T]): boolean {
    return this.#publishDelta(this.#liveEvent(type, spanId, data));
  }

  readonly diagnose = (code: string, message: string): void => {
    this.host.diagnose({ code, message, runId: this.info.runId });
    this.#publish(this.#liveEvent('diagnostic', this.info.runId, { code, message }));
  };

  #liveEvent<T extends keyof LiveData>(type: T, spanId: string, data: LiveData[T]): RunEvent {
    const { sequence } = this.state;
    // The engine caches the text of small numbers, so counting in two parts spares each delta a conversion.
    const count = this.#liveEvents++;
    if (count % 256 === 0 || sequence !== this.#liveSequence) {
      this.#liveSequence = sequence;
      this.#liveIdStart = `${this.info.runId}#${sequence}.${count >>> 8}.`;
    }
    const eventId = this.#liveIdStart + (count % 256);
    return createEvent(this.info, eventId, sequence, spanId, this.clock.now(), type, data as never);
  }

  #publish(event: RunEvent): void {
    this.driver.stream?.push(event);
    const { sinks } = this.host;
    if (!sinks) return;
    const introduces = /^run\.(started|resumed|failed|cancelled)/.test(event.type);
    const data = introduces ? { ...event.data, info: this.info, manifest: this.state.manifest } : event.data;
    sinks.emit({ ...event, data } as RunEvent, false, this.diagnose);
  }

  #publishDelta(event: RunEvent): boolean {
    this.host.sinks?.emit(event, true, this.diagnose);
    return this.driver.stream?.pushDelta(event) ?? false;
  }

  // Waiting and parking

  /** Waits in a way that lets the run park. */
  rest(task: Task, waiting: Waiting): Promise<void> {
    const { topic, wakeAt } = waiting;
    return task.until(true, (wake) => {
      this.#waiting.add(waiting);
      if (topic) this.#listeners.set(topic, wake);
      const alarm = wakeAt === undefined ? undefined : this.alarms.set(wakeAt, wake);
      return () => {
        this.#waiting.delete(waiting);
        if (topic) this.#listeners.delete(topic);
        this.alarms.clear(alarm);
      };
    });
  }

  notify(topic: string): void {
    this.#listeners.get(topic)?.();
  }

  get idle(): boolean {
    return this.#working === 0 && !this.root.ended;
  }

  get parked(): boolean {
    return this.#held !== undefined;
  }

  countWorking(change: 1 | -1): void {
    this.#working += change;
    if (this.#working === 0) this.#checkIdle();
  }

  whenActive(callback: () => void): void {
    if (!this.#held) return callback();
    this.#held.push(callback);
    this.driver.nudge();
  }

  /** Stops all activity, and returns what the run waits for. */
  park(): Park {
    this.#held = [];
    this.alarms.suspend();
    const waiting = [...this.#waiting];
    return {
      interruptions: waiting.flatMap(({ interruptions = [] }) => interruptions),
      wakeAt: waiting.reduce((soonest, { wakeAt }) => least(soonest, wakeAt), this.info.policy.deadlineAt),
      selfWaking: waiting.some(({ selfWaking }) => selfWaking),
      childCalls: waiting.flatMap(({ childCalls = [] }) => childCalls),
    };
  }

  activate(): void {
    const held = this.#held;
    this.#held = undefined;
    this.alarms.resume();
    if (held) for (const callback of held) callback();
  }

  /** Resolves when the run has ended, has halted, or has been idle for a macrotask. */
  standstill(): Promise<void> {
    return new Promise((resolve) => {
      this.#onStandstill = resolve;
      if (this.ending || this.halted) resolve();
      else this.#checkIdle();
    });
  }

  #checkIdle(): void {
    if (this.#checkingIdle || !this.idle || this.ending) return;
    this.#checkingIdle = true;
    this.clock.schedule(() => {
      this.#checkingIdle = false;
      if (this.idle) this.#onStandstill?.();
    }, 0);
  }

  // Stopping

  end(ending: Ending): void {
    if (this.ending || this.halted) return;
    this.ending = ending;
    if (ending.type !== 'run.completed') this.root.abort(ending.error);
    this.#onStandstill?.();
  }

  halt(error: ActoviqError): void {
    this.halted ??= error;
    this.root.abort(error);
    for (const child of this.childDrivers.values()) child.halt(error);
    this.#onStandstill?.();
  }
}
