import { toKey } from './keys.ts';
import type { Sql } from './sql.ts';

const POLL_MS = 20;

/** Tells listeners of new rows in one table. Its cost follows the rows that were added, not the number of listeners. */
class Tail {
  readonly #sql: Sql;
  readonly #selectEnd: string;
  readonly #selectRuns: string;
  readonly #listeners = new Map<string, Set<() => void>>();
  /** The last row that has been announced. */
  #seen: number | undefined;

  constructor(sql: Sql, table: 'inbox' | 'journal') {
    this.#sql = sql;
    this.#selectEnd = `SELECT coalesce(max(id), 0) AS id FROM ${table}`;
    this.#selectRuns = `SELECT tenant_id AS tenant, run_id AS run FROM runs
      WHERE id IN (SELECT owner FROM ${table} WHERE id > ? AND id <= ?)`;
  }

  get isWatched(): boolean {
    return this.#listeners.size > 0;
  }

  add(name: string, listener: () => void): () => void {
    const isFirst = !this.isWatched;
    const listeners = this.#listeners.get(name) ?? new Set();
    const own = (): void => listener();
    this.#listeners.set(name, listeners.add(own));
    if (isFirst) {
      this.#seen = undefined;
      this.announce();
    }
    return () => {
      if (listeners.delete(own) && listeners.size === 0) this.#listeners.delete(name);
    };
  }

  /** Returns false if the file could not be read. A watch is only a hint: the next real call reports the fault. */
  announce(): boolean {
    if (!this.isWatched) return true;
    try {
      const end = this.#sql.get<{ id: number }>(this.#selectEnd)?.id ?? 0;
      if (end > (this.#seen ?? end)) {
        for (const { tenant, run } of this.#sql.all<{ tenant: string; run: string }>(this.#selectRuns, this.#seen, end))
          for (const listener of this.#listeners.get(nameOf(tenant, run)) ?? []) queueMicrotask(listener);
      }
      this.#seen = end;
      return true;
    } catch {
      return false;
    }
  }
}

const nameOf = (tenant: string, run: string): string => `${tenant.length}:${tenant}${run}`;

/** Hears of this connection's commits at once, and polls for those of others while anyone is watching. */
export class Watchers {
  readonly #sql: Sql;
  readonly #tails: { readonly inbox: Tail; readonly journal: Tail };
  #timer: NodeJS.Timeout | undefined;
  #dataVersion: number | undefined;
  #closed = false;

  constructor(sql: Sql) {
    this.#sql = sql;
    this.#tails = { inbox: new Tail(sql, 'inbox'), journal: new Tail(sql, 'journal') };
  }

  watch(tenant: string, runId: string, topic: 'inbox' | 'journal', listener: () => void): () => void {
    const remove = this.#tails[topic].add(nameOf(tenant, toKey(runId)), listener);
    if (!this.#closed) this.#timer ??= setInterval(() => this.#poll(), POLL_MS).unref();
    return () => {
      remove();
      if (!this.#tails.inbox.isWatched && !this.#tails.journal.isWatched) this.#stopPolling();
    };
  }

  announce(): boolean {
    return this.#tails.inbox.announce() && this.#tails.journal.announce();
  }

  close(): void {
    this.#closed = true;
    this.#stopPolling();
  }

  #poll(): void {
    try {
      const version = this.#sql.get<{ data_version: number }>('PRAGMA data_version')?.data_version;
      if (version !== this.#dataVersion && this.announce()) this.#dataVersion = version;
    } catch {
      // The next poll tries again.
    }
  }

  #stopPolling(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
