import type { Delta, RunEvent } from '../contracts/event.ts';
import type { Awaitable } from '../contracts/json.ts';
import { ActoviqError } from '../errors.ts';
import { TextBuffer } from '../text.ts';
import { Queue } from '../util/queue.ts';

type DeltaEvent = RunEvent & { readonly data: Delta & { readonly callId?: string } };

/** Consecutive deltas of one stream, held as one event. */
class MergedDeltas {
  readonly text = new TextBuffer();
  readonly key: string;
  readonly first: DeltaEvent;

  constructor(key: string, first: DeltaEvent) {
    this.key = key;
    this.first = first;
  }
}

/** Turns an event into what a reader wants, or into nothing to skip it. If it throws, reading ends with that error. */
export type Selector<T> = (event: RunEvent) => T | undefined;

const DONE = { done: true, value: undefined } as const;

/**
 * The events of a run tree, for one reader. Lifecycle events are always kept. Once `capacity` events wait, deltas
 * merge; and if there is a reader, the model's stream is asked to wait for it.
 */
export class EventStream {
  capacity = 256;
  #queue = new Queue<RunEvent | MergedDeltas>();
  readonly #merging = new Map<string, MergedDeltas>();
  #hasReader = false;
  #detached = false;
  #end: { readonly error?: unknown } | undefined;
  /** Set while the reader waits on an empty queue. */
  #wakeReader: (() => void) | undefined;
  #writers: (() => void)[] = [];

  push(event: RunEvent): void {
    if (this.#detached) return;
    this.#queue.push(event);
    this.#wakeReader?.();
  }

  /** Returns whether the writer should await `room()` before it goes on. */
  pushDelta(event: RunEvent): boolean {
    const isFull = this.#queue.size >= this.capacity;
    if (isFull || this.#merging.size > 0) this.#merge(event as DeltaEvent, isFull);
    else this.push(event);
    return this.#hasReader && this.#queue.size >= this.capacity;
  }

  room(): Promise<void> {
    return new Promise((resolve) => this.#writers.push(resolve));
  }

  /** The reader gets what is buffered, and then the error, if there is one. */
  close(error?: unknown): void {
    this.#end ??= { error };
    this.#wakeReader?.();
  }

  /** Drops what is buffered and all that follows. */
  detach(): void {
    this.#detached = true;
    this.#end = {};
    this.#queue = new Queue();
    this.#merging.clear();
    this.#releaseWriters();
    this.#wakeReader?.();
  }

  read<T>(select: Selector<T>, onLeave: () => void): AsyncIterableIterator<T> {
    if (this.#hasReader) {
      throw new ActoviqError('stream_taken', 'A run has one reader. Read its events, its text or its partial output.');
    }
    this.#hasReader = true;
    let waiting: Promise<IteratorResult<T>>;
    let resolve: (result: Awaitable<IteratorResult<T>>) => void;
    const wait = (given: typeof resolve): void => void (resolve = given);
    const take = (): Awaitable<IteratorResult<T>> | undefined => {
      try {
        return this.#take(select);
      } catch (error) {
        this.#wakeReader = undefined;
        this.detach();
        return Promise.reject(error);
      }
    };
    const wake = (): void => {
      const result = take();
      if (!result) return;
      this.#wakeReader = undefined;
      resolve(result);
    };
    const next = (): Promise<IteratorResult<T>> => {
      if (this.#wakeReader) return waiting.then(next);
      const result = take();
      if (result) return Promise.resolve(result);
      this.#wakeReader = wake;
      return (waiting = new Promise(wait));
    };
    const leave = (): Promise<IteratorResult<T>> => {
      if (!this.#end) onLeave();
      this.detach();
      return Promise.resolve(DONE);
    };
    const iterator = { next, return: leave, [Symbol.asyncIterator]: () => iterator };
    return iterator;
  }

  #take<T>(select: Selector<T>): IteratorResult<T> | undefined {
    for (let next; (next = this.#queue.shift());) {
      if (this.#writers.length > 0 && this.#queue.size <= this.capacity / 2) this.#releaseWriters();
      const value = select(next instanceof MergedDeltas ? this.#unmerge(next) : next);
      if (value !== undefined) return { done: false, value };
    }
    if (this.#end?.error) throw this.#end.error;
    return this.#end && DONE;
  }

  #merge(event: DeltaEvent, isFull: boolean): void {
    const key = `${event.type} ${event.data.attempt} ${event.data.callId} ${event.spanId}`;
    let merged = this.#merging.get(key);
    if (!merged) {
      if (!isFull) return this.push(event);
      this.#merging.set(key, (merged = new MergedDeltas(key, event)));
      this.#queue.push(merged);
    }
    merged.text.append(event.data.text);
  }

  #unmerge({ key, first, text }: MergedDeltas): RunEvent {
    this.#merging.delete(key);
    return { ...first, data: { ...first.data, text: text.toString() } } as RunEvent;
  }

  #releaseWriters(): void {
    for (const wake of this.#writers.splice(0)) wake();
  }
}
