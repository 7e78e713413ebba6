import type { Store, StoreConnection } from '@actoviq/core';
import pg from 'pg';
import { connect } from './connection.ts';
import { Database } from './database.ts';
import { isUpToDate, migrate } from './migrate.ts';
import { type PostgresOptions, refuse, type Settings, settingsOf } from './options.ts';

export interface PostgresStore extends Store {
  /**
   * The same store, on a client that is in the host's transaction. A run that is submitted through it exists only if
   * that transaction commits. It refuses to drive a run, whose effects would start before their intents were durable.
   */
  within(client: pg.ClientBase): Store;
}

/** A durable store in PostgreSQL, which any number of machines can share. Touches nothing until it is opened. */
export function postgres(options: PostgresOptions): PostgresStore {
  const settings = settingsOf(options);
  return {
    durable: true,
    open: () => open(settings),
    within(client) {
      if (typeof client?.query !== 'function' || 'totalCount' in client) {
        refuse('within() needs the client that is in the transaction, as from pool.connect().');
      }
      return { durable: true, open: () => openWithin(settings, client) };
    },
  };
}

function configOf(connectionString: string | undefined, { timeoutMs }: Settings): pg.ClientConfig {
  return { connectionString, keepAlive: true, connectionTimeoutMillis: timeoutMs, query_timeout: timeoutMs };
}

async function open(settings: Settings): Promise<StoreConnection> {
  const { connectionString, schema, listen } = settings;
  // The pool replaces an idle connection that fails. With no handler, that would end the process.
  const pool =
    settings.pool ??
    new pg.Pool({ ...configOf(connectionString, settings), allowExitOnIdle: true }).on('error', () => {});
  const release = settings.pool ? undefined : () => pool.end();
  const database = new Database(pool, schema);
  try {
    await migrate(database);
  } catch (error) {
    await release?.();
    throw error;
  }
  const listenOn = listen === false ? undefined : listen ? configOf(listen, settings) : pool.options;
  return connect(database, { ...settings, listenOn, release });
}

async function openWithin(settings: Settings, client: pg.ClientBase): Promise<StoreConnection> {
  const database = new Database(client, settings.schema);
  if (!(await isUpToDate(database))) {
    // On another connection, so that the host's transaction neither holds the migration's locks nor rolls it back.
    await (await open(settings)).close();
    // A transaction that keeps its snapshot learns of a new schema only when it first locks some table.
    await database.query('SELECT FROM pg_catalog.pg_proc LIMIT 0');
  }
  const connection = connect(database, settings);
  const refuseLease = async (): Promise<never> =>
    refuse('A run cannot be driven inside a transaction. Use submit() here, and drive it after the commit.');
  return {
    ...connection,
    claim: refuseLease,
    tenant(tenantId) {
      const { runs, ...others } = connection.tenant(tenantId);
      const create: typeof runs.create = (run, leaseMs) => (leaseMs === undefined ? runs.create(run) : refuseLease());
      return { ...others, runs: { ...runs, create, acquire: refuseLease } };
    },
  };
}
