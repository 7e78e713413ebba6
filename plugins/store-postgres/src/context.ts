import type { Database } from './database.ts';
import type { Watchers } from './watchers.ts';
import type { Writer } from './writer.ts';

/** What the parts of a connection share. */
export interface Context {
  readonly database: Database;
  readonly writer: Writer;
  readonly watchers: Watchers;
}
