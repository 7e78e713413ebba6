import type { Entry, Item } from '@actoviq/core';
import type { Log } from './log.ts';
import type { Sql } from './sql.ts';
import type { Transactions } from './transactions.ts';
import type { Watchers } from './watchers.ts';

/** What the parts of a connection share. `sql` and the logs may be used only inside `transactions`. */
export interface Context {
  readonly sql: Sql;
  readonly transactions: Transactions;
  readonly watchers: Watchers;
  readonly journal: Log<Entry>;
  readonly sessionItems: Log<Item>;
}
