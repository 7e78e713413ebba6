import type { StoreConnection } from '@actoviq/core';
import type { Database } from 'better-sqlite3';
import { artifactStore } from './artifacts.ts';
import { claimRuns } from './claim.ts';
import type { Context } from './context.ts';
import { toKey } from './keys.ts';
import type { DatabaseFile } from './locks.ts';
import { Log } from './log.ts';
import { recordStore } from './records.ts';
import { SqliteRuns } from './runs.ts';
import { SqliteSessions } from './sessions.ts';
import { Sql } from './sql.ts';
import { Transactions } from './transactions.ts';
import { Watchers } from './watchers.ts';

export function connect(db: Database, file: DatabaseFile): StoreConnection {
  const sql = new Sql(db);
  const watchers = new Watchers(sql);
  const transactions = new Transactions(db, file, () => watchers.announce());
  const context: Context = {
    sql,
    transactions,
    watchers,
    journal: new Log(sql, 'journal'),
    sessionItems: new Log(sql, 'session_items'),
  };
  return {
    tenant(tenantId) {
      const tenant = toKey(tenantId);
      return {
        runs: new SqliteRuns(context, tenant),
        sessions: new SqliteSessions(context, tenant),
        artifacts: artifactStore(context, tenant),
        records: recordStore(context, tenant),
      };
    },
    claim: (claim) => claimRuns(context, claim),
    close() {
      watchers.close();
      return transactions.close();
    },
  };
}
