import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { ActoviqError } from '@actoviq/core';
import type { Database } from 'better-sqlite3';
import { explain, isBusy, isDamage } from './faults.ts';
import { type DatabaseFile, pauseAfter, whenUnlocked } from './locks.ts';
import { demandKnownFormat } from './open-file.ts';

interface Write {
  readonly work: () => unknown;
  readonly queuedAt: number;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** Bounds how long one transaction keeps the event loop, and the lock, to itself. */
const MAX_GROUP = 512;

/** All access to the file. The writes of one turn of the event loop share a transaction, and so one sync to disk. */
export class Transactions {
  readonly #db: Database;
  readonly #file: DatabaseFile;
  readonly #onCommit: () => void;
  readonly #read: (work: () => unknown) => unknown;
  readonly #write: (group: readonly Write[]) => unknown[];
  #queue: Write[] = [];
  #draining: Promise<void> | undefined;
  #closed = false;
  /** Once SQLite has met damage, a further write could spread it. */
  #damage: unknown;

  constructor(db: Database, file: DatabaseFile, onCommit: () => void) {
    this.#db = db;
    this.#file = file;
    this.#onCommit = onCommit;
    const format = db.prepare<[], number>('PRAGMA user_version').pluck();
    const write = db.transaction((group: readonly Write[]) => {
      // A newer process may have migrated the file since we opened it.
      demandKnownFormat(format.get() ?? 0, file.path);
      return group.map(({ work }) => work());
    });
    this.#write = (group) => write.immediate(group);
    this.#read = db.transaction((work: () => unknown) => work());
  }

  /** Runs `work` on one snapshot of the file. */
  async read<T>(work: () => T): Promise<T> {
    try {
      return await whenUnlocked(this.#file, () => {
        if (!this.#db.open) throw this.#closedError();
        return this.#read(work) as T;
      });
    } catch (error) {
      throw this.#explain(error);
    }
  }

  /** Resolves once what `work` wrote is on disk. If it throws, it writes nothing. It may run more than once. */
  write<T>(work: () => T): Promise<T> {
    if (this.#closed) return Promise.reject(this.#closedError());
    return new Promise((resolve, reject) => {
      this.#queue.push({ work, queuedAt: performance.now(), resolve: resolve as Write['resolve'], reject });
      this.#draining ??= this.#drain();
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#draining;
    this.#db.close();
  }

  async #drain(): Promise<void> {
    while (this.#queue.length > 0) {
      await nextTurn();
      const blocked = this.#commit(this.#queue.splice(0, MAX_GROUP));
      if (!blocked) continue;
      const now = performance.now();
      const writes = [...blocked.writes, ...this.#queue];
      this.#queue = [];
      for (const write of writes) {
        if (now - write.queuedAt < this.#file.busyTimeoutMs) this.#queue.push(write);
        else write.reject(this.#explain(blocked.error));
      }
      if (this.#queue[0]) await sleep(pauseAfter(now - this.#queue[0].queuedAt));
    }
    this.#draining = undefined;
  }

  /**
   * Settles the writes in order, and returns those that a lock held back. A group that fails is halved until the write
   * at fault stands alone. Unlike savepoints, that is free when all goes well, and also covers a write that only fails
   * at the commit, by filling the disk.
   */
  #commit(group: readonly Write[]): { writes: readonly Write[]; error: unknown } | undefined {
    let results: unknown[];
    try {
      if (this.#damage) throw this.#damage;
      results = this.#write(group);
    } catch (error) {
      if (isBusy(error)) return { writes: group, error };
      if (group.length === 1) {
        group[0]?.reject(this.#explain(error));
        return undefined;
      }
      const rest = group.slice(group.length >> 1);
      const blocked = this.#commit(group.slice(0, group.length >> 1));
      return blocked ? { ...blocked, writes: [...blocked.writes, ...rest] } : this.#commit(rest);
    }
    group.forEach(({ resolve }, at) => resolve(results[at]));
    this.#onCommit();
    return undefined;
  }

  #explain(error: unknown): unknown {
    if (isDamage(error)) this.#damage = error;
    return explain(error, this.#file.path);
  }

  #closedError(): ActoviqError {
    return new ActoviqError('store_unavailable', `The connection to "${this.#file.path}" is closed. Open another.`);
  }
}
