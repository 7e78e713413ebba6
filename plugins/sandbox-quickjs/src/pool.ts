import { ActoviqError, type ScriptEngine, type ScriptRealm } from '@actoviq/core';
import type { Limit, Limits } from './protocol.ts';
import { Thread } from './thread.ts';

export interface PoolOptions extends Limits {
  readonly maxWorkers: number;
  readonly idleMs: number;
}

interface Seat {
  readonly thread: Thread;
  /** Whose state the thread holds, and how many of its pieces. */
  owner: ScriptRealm | undefined;
  evaluated: number;
  isBusy: boolean;
  isReserved?: boolean;
  idleTimer?: NodeJS.Timeout;
}

interface Job extends PromiseWithResolvers<readonly string[]> {
  readonly realm: ScriptRealm;
  readonly pieces: readonly string[];
}

/** A realm keeps its thread this long after a run. Otherwise a crowd of scripts would be rebuilt at every call. */
export const RESERVED_MS = 25;

const closed = (): ActoviqError => new ActoviqError('cancelled', 'The script was stopped.');

function exceeded(limit: Limit, { memoryMb, stackKb, timeMs, outputChars }: Limits): ActoviqError {
  const size = {
    memory: `${memoryMb} MiB (memoryMb). Hold less data at once`,
    stack: `${stackKb} KiB (stackKb). Recurse less deeply`,
    time: `${timeMs} ms (timeMs). Look for an endless loop, or compute less`,
    output: `${outputChars} characters (outputChars). Log, pass and return less`,
  };
  return new ActoviqError('script_limit', `The script was stopped at its ${limit} limit of ${size[limit]}.`);
}

/** Shares a few threads among any number of realms. A realm that waits can lose its thread, and is then rebuilt. */
export class Pool implements ScriptEngine {
  readonly #options: PoolOptions;
  /** The least recently used comes first. */
  readonly #seats = new Set<Seat>();
  readonly #queue = new Map<ScriptRealm, Job>();
  #isClosed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  createRealm(): ScriptRealm {
    let isClosed = false;
    const realm: ScriptRealm = {
      run: (pieces) => {
        if (isClosed || this.#isClosed) return Promise.reject(closed());
        const job: Job = { realm, pieces, ...Promise.withResolvers() };
        this.#queue.set(realm, job);
        this.#dispatch();
        return job.promise;
      },
      close: () => {
        isClosed = true;
        this.#release(realm);
      },
    };
    return realm;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const job of this.#queue.values()) job.reject(closed());
    this.#queue.clear();
    for (const { thread } of this.#seats) thread.stop(closed());
    await Promise.all([...this.#seats].map(({ thread }) => thread.exited));
  }

  #release(realm: ScriptRealm): void {
    this.#queue.get(realm)?.reject(closed());
    this.#queue.delete(realm);
    for (const seat of this.#seats) {
      if (seat.owner !== realm) continue;
      seat.owner = undefined;
      if (seat.isBusy) seat.thread.stop(closed());
    }
    this.#dispatch();
  }

  #dispatch(): void {
    for (const seat of this.#freeSeats()) {
      const job = seat.owner && this.#queue.get(seat.owner);
      if (job) this.#start(seat, job);
    }
    for (const job of this.#queue.values()) {
      const free = this.#freeSeats();
      const seat =
        free.find(({ owner }) => !owner) ??
        (this.#seats.size < this.#options.maxWorkers ? this.#addSeat() : free.find(({ isReserved }) => !isReserved));
      if (!seat) return;
      this.#start(seat, job);
    }
  }

  #freeSeats(): Seat[] {
    return [...this.#seats].filter(({ isBusy, thread }) => !isBusy && !thread.isStopped);
  }

  #start(seat: Seat, job: Job): void {
    this.#queue.delete(job.realm);
    this.#run(seat, job).then(job.resolve, job.reject);
  }

  #rest(seat: Seat): void {
    seat.isBusy = false;
    seat.isReserved = true;
    // This timer holds the process, since a run in line may have nothing else to wait for.
    seat.idleTimer = setTimeout(() => {
      seat.isReserved = false;
      seat.idleTimer = setTimeout(() => seat.thread.stop(), this.#options.idleMs - RESERVED_MS).unref();
      this.#dispatch();
    }, RESERVED_MS);
    this.#dispatch();
  }

  #addSeat(): Seat {
    const seat: Seat = { thread: new Thread(this.#options), owner: undefined, evaluated: 0, isBusy: false };
    void seat.thread.exited.then(() => {
      clearTimeout(seat.idleTimer);
      this.#seats.delete(seat);
      this.#dispatch();
    });
    return seat;
  }

  async #run(seat: Seat, { realm, pieces }: Job): Promise<readonly string[]> {
    const isFresh = seat.owner !== realm;
    const unseen = pieces.slice(isFresh ? 0 : seat.evaluated);
    clearTimeout(seat.idleTimer);
    seat.owner = realm;
    seat.evaluated = pieces.length;
    seat.isBusy = true;
    this.#seats.delete(seat);
    this.#seats.add(seat);

    const result = await seat.thread.run({ isFresh, pieces: unseen });
    if (result.type !== 'done') seat.owner = undefined;
    this.#rest(seat);

    if (result.type === 'done') return result.sent;
    if (result.type === 'exceeded') throw exceeded(result.limit, this.#options);
    throw new ActoviqError('script_failed', `The script failed: ${result.message}`);
  }
}
