import type { StoreConnection } from '@actoviq/core';
import type { ClientConfig } from 'pg';
import { artifactStore } from './artifacts.ts';
import { type Database, toLimit } from './database.ts';
import { FORMAT } from './format/migrations.ts';
import { toKey } from './keys.ts';
import { RecordUpdates } from './record-updates.ts';
import { recordStore } from './records.ts';
import { recordOf, type RunRow } from './run-rows.ts';
import { runStore } from './runs.ts';
import { sessionStore } from './sessions.ts';
import { Watchers } from './watchers.ts';
import { Writer } from './writer.ts';

interface ConnectionOptions {
  readonly timeoutMs: number;
  readonly pollMs: number;
  readonly listenOn?: ClientConfig;
  /** Called once, after the last write. */
  readonly release?: () => Promise<void>;
}

export function connect(database: Database, options: ConnectionOptions): StoreConnection {
  const watchers = new Watchers(database, options.pollMs, options.listenOn);
  const writer = new Writer(database, options.timeoutMs, watchers.announce);
  const context = { database, writer, watchers };
  const updates = new RecordUpdates(context);
  let closing: Promise<void> | undefined;
  return {
    tenant(tenantId) {
      const tenant = toKey(tenantId);
      return {
        runs: runStore(context, tenant),
        sessions: sessionStore(context, tenant),
        artifacts: artifactStore(context, tenant),
        records: recordStore(context, updates, tenant),
      };
    },
    claim: ({ programIds, limit, leaseMs }) =>
      writer.accept(async () => {
        const source = `SELECT run FROM ${database.schema}.claim_runs(${FORMAT}, $1, $2, $3) AS run WHERE run IS NOT NULL`;
        const rows = await database.rows<{ run: RunRow }>(source, programIds.map(toKey), toLimit(limit), leaseMs);
        return rows.map(({ run }) => recordOf(run));
      }),
    close() {
      watchers.close();
      return (closing ??= writer.close().then(options.release));
    },
  };
}
