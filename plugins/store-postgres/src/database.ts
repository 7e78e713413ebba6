import type { ClientBase, Pool } from 'pg';
import { damaged, explain } from './faults.ts';

export const toLimit = (limit = 100): number => Math.max(0, Math.min(Math.trunc(limit), Number.MAX_SAFE_INTEGER));

/** Parses a stored column. `what` names it in the error. */
export function parse<T>(json: string, what: string): T {
  try {
    return JSON.parse(json) as T;
  } catch {
    // The parser's error would quote the stored text.
    throw damaged(`${what} is not valid JSON`);
  }
}

/** Runs statements that each stand alone. None is prepared by name, which a transaction pooler would not follow. */
export class Database {
  readonly #source: Pool | ClientBase;
  /** Of the schema, and of its channel for notices. It has been checked to need no escaping. */
  readonly name: string;
  /** The name, quoted. */
  readonly schema: string;

  constructor(source: Pool | ClientBase, name: string) {
    this.#source = source;
    this.name = name;
    this.schema = `"${name}"`;
  }

  async query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    try {
      return (await this.#source.query(text, values)).rows as Row[];
    } catch (error) {
      throw explain(error);
    }
  }

  /** Rows travel as JSON, so that a host's own type parsers cannot change them. */
  async rows<Row>(select: string, ...values: unknown[]): Promise<Row[]> {
    const rows = await this.query<{ json: string }>(`SELECT to_json(r)::text AS json FROM (${select}) r`, ...values);
    return rows.map(({ json }) => JSON.parse(json) as Row);
  }
}
