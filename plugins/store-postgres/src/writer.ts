import { ActoviqError } from '@actoviq/core';
import type { Database } from './database.ts';
import { contended, wasRolledBack } from './faults.ts';
import { FORMAT } from './format/migrations.ts';
import type { Write } from './requests.ts';

interface Pending {
  readonly json: string;
  readonly lockCount: number;
  readonly queuedAt: number;
  readonly resolve: (answer: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** The server's table of locks is shared, and holds 6,400 by default. */
const MAX_BATCH_LOCKS = 256;
const MAX_BATCH_CHARS = 4 * 2 ** 20;

/** Short, and uneven so that rivals fall out of step. */
const pauseAfter = (waitedMs: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, Math.random() * Math.min(2 + waitedMs / 20, 25)));

/** Sends one batch at a time. The writes that gather meanwhile share the next round trip, and its sync to disk. */
export class Writer {
  readonly #database: Database;
  readonly #timeoutMs: number;
  readonly #onNotice: (notice: string) => void;
  readonly #accepted = new Set<Promise<unknown>>();
  #queue: Pending[] = [];
  #isDraining = false;
  #isClosed = false;

  constructor(database: Database, timeoutMs: number, onNotice: (notice: string) => void) {
    this.#database = database;
    this.#timeoutMs = timeoutMs;
    this.#onNotice = onNotice;
  }

  /** Every change goes through here, so that `close` can wait for all of its steps. */
  async accept<T>(change: () => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new ActoviqError('store_unavailable', 'The connection is closed. Open another.');
    const changing = change();
    this.#accepted.add(changing);
    try {
      return await changing;
    } finally {
      this.#accepted.delete(changing);
    }
  }

  /** Resolves to the answer once it is durable. Call it inside `accept`. */
  async send<T>(write: Write): Promise<T> {
    const answer = await new Promise((resolve, reject) => {
      const lockCount = Math.max(write.locks.length, 1);
      this.#queue.push({ json: JSON.stringify(write), lockCount, queuedAt: performance.now(), resolve, reject });
      if (!this.#isDraining) void this.#drain();
    });
    write.notices?.forEach(this.#onNotice);
    return answer as T;
  }

  /** Repeats a read and the write that depends on it, until no other process has come between them. */
  async untilFresh<T>(attempt: () => Promise<T | 'stale'>): Promise<T> {
    const startedAt = performance.now();
    for (;;) {
      const answer = await attempt();
      if (answer !== 'stale') return answer;
      const waitedMs = performance.now() - startedAt;
      if (waitedMs >= this.#timeoutMs) throw contended(this.#timeoutMs);
      await pauseAfter(waitedMs);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#accepted);
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    let locked: Pending[] = [];
    while (this.#queue.length + locked.length > 0) {
      if (this.#queue.length === 0) await pauseAfter(performance.now() - (locked[0]?.queuedAt ?? 0));
      await new Promise((resolve) => setImmediate(resolve));
      // Those that were locked out go first, to keep their order, and take no room from the others.
      const refused = await this.#apply([...locked, ...this.#takeBatch()]);
      locked = [];
      for (const write of refused) {
        if (performance.now() - write.queuedAt < this.#timeoutMs) locked.push(write);
        else write.reject(contended(this.#timeoutMs));
      }
    }
    this.#isDraining = false;
  }

  #takeBatch(): Pending[] {
    let locks = 0;
    let chars = 0;
    const full = this.#queue.findIndex(({ json, lockCount }) => {
      locks += lockCount;
      chars += json.length;
      return locks > MAX_BATCH_LOCKS || chars > MAX_BATCH_CHARS;
    });
    return this.#queue.splice(0, full < 0 ? Infinity : Math.max(full, 1));
  }

  /**
   * Settles the writes, and returns those that were locked out. A batch that the server rolls back is halved until the
   * write at fault stands alone. One whose answer is lost is never sent again from here, as it may have been applied.
   */
  async #apply(batch: readonly Pending[]): Promise<Pending[]> {
    try {
      const [row] = await this.#database.query<{ answers: string }>(
        `SELECT ${this.#database.schema}.write_batch(${FORMAT}, $1)::text AS answers`,
        `[${batch.map(({ json }) => json).join()}]`,
      );
      const answers = JSON.parse(row?.answers ?? '') as unknown[];
      for (const [at, write] of batch.entries()) if (answers[at] !== 'locked') write.resolve(answers[at]);
      return batch.filter((_write, at) => answers[at] === 'locked');
    } catch (error) {
      if (batch.length > 1 && wasRolledBack(error)) {
        const half = batch.length >> 1;
        return [...(await this.#apply(batch.slice(0, half))), ...(await this.#apply(batch.slice(half)))];
      }
      for (const write of batch) write.reject(error);
      return [];
    }
  }
}
