import type { Database, Statement } from 'better-sqlite3';
import { damaged } from './faults.ts';

/** SQLite takes only a whole number as a limit, and reads a negative one as none. */
export const toLimit = (limit = 100): number => Math.max(0, Math.min(Math.trunc(limit), Number.MAX_SAFE_INTEGER));

/** Runs statements, each prepared on first use. */
export class Sql {
  readonly #db: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(db: Database) {
    this.#db = db;
  }

  get path(): string {
    return this.#db.name;
  }

  run(source: string, ...values: unknown[]): { changes: number; lastInsertRowid: number | bigint } {
    return this.#prepare(source).run(...values);
  }

  get<Row>(source: string, ...values: unknown[]): Row | undefined {
    return this.#prepare(source).get(...values) as Row | undefined;
  }

  all<Row>(source: string, ...values: unknown[]): Row[] {
    return this.#prepare(source).all(...values) as Row[];
  }

  iterate<Row>(source: string, ...values: unknown[]): IterableIterator<Row> {
    return this.#prepare(source).iterate(...values) as IterableIterator<Row>;
  }

  /** Parses a stored column. `what` names it in the error. */
  parse<T>(json: string, what: string): T {
    try {
      return JSON.parse(json) as T;
    } catch {
      // The parser's error would quote the stored text.
      throw damaged(this.path, `${what} is not valid JSON`);
    }
  }

  #prepare(source: string): Statement {
    let statement = this.#statements.get(source);
    if (!statement) this.#statements.set(source, (statement = this.#db.prepare(source)));
    return statement;
  }
}
