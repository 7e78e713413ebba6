import { damaged } from './faults.ts';
import type { Sql } from './sql.ts';

/**
 * A row for each value is slow to write, and one row for a huge append is slow to read the end of. Part of the stored
 * format: `read` counts on no row holding more.
 */
const MAX_BATCH = 64;

/** Append-only lists, one for each owner, kept as rows of consecutive values. */
export class Log<T> {
  readonly #sql: Sql;
  readonly #insert: string;
  readonly #select: string;

  constructor(sql: Sql, table: 'journal' | 'session_items') {
    this.#sql = sql;
    this.#insert = `INSERT INTO ${table} (owner, last, batch) VALUES (?, ?, ?)`;
    this.#select = `SELECT last, batch FROM ${table} WHERE owner = ? AND last > ? AND last < ? ORDER BY last, id`;
  }

  /** Adds to a list that holds `length` values. Writes a row even if there are none to add. */
  append(owner: number, length: number, values: readonly T[]): void {
    let at = 0;
    do {
      const batch = values.slice(at, at + MAX_BATCH);
      at += batch.length;
      this.#sql.run(this.#insert, owner, length + at, JSON.stringify(batch));
    } while (at < values.length);
  }

  /** The values from position `from` up to `to`, all of which must exist. `what` names the list in an error. */
  read(owner: number, from: number, to: number, what: string): T[] {
    const values: T[] = [];
    if (from >= to) return values;
    const rows = this.#sql.all<{ last: number; batch: string }>(this.#select, owner, from, to + MAX_BATCH);
    for (const { last, batch: json } of rows) {
      const batch = this.#sql.parse<T[] | null>(json, `part of ${what}`);
      if (!Array.isArray(batch)) break;
      const first = last - batch.length;
      const next = from + values.length;
      if (first > next) break;
      values.push(...batch.slice(next - first, to - first));
      if (last >= to) break;
    }
    if (values.length < to - from) throw damaged(this.#sql.path, `${what} has a gap after ${from + values.length}`);
    return values;
  }
}
