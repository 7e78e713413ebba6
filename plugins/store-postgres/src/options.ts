import { ActoviqError } from '@actoviq/core';
import type { Pool } from 'pg';
import { BAD_URL } from './faults.ts';

export type PostgresOptions = (
  | { readonly connectionString: string; readonly pool?: undefined }
  | { /** The host's own. The store never ends it. */ readonly pool: Pool; readonly connectionString?: undefined }
) & {
  /** Holds the store's tables, and is created on first use. Defaults to `actoviq`. */
  readonly schema?: string;
  /** A direct connection string to LISTEN on, when the other leads to a pooler. `false` leaves it all to polling. */
  readonly listen?: string | false;
  /** How often watched runs are checked for a change whose notice was missed. Defaults to 1,000. */
  readonly pollMs?: number;
  /** How long to wait for a lock and, on the store's own pool, for a connection or an answer. Defaults to 30,000. */
  readonly timeoutMs?: number;
};

export type Settings = PostgresOptions & Required<Pick<PostgresOptions, 'schema' | 'pollMs' | 'timeoutMs'>>;

const NAMES = ['connectionString', 'pool', 'schema', 'listen', 'pollMs', 'timeoutMs'];
const MAX_TIMER_MS = 2 ** 31 - 1;

/** An unescaped / ? or # in a password. Its parts would be read as a port and a database, and quoted in errors. */
const CUT_PASSWORD = /^\w+:\/\/[^/?#]*:[^/?#]*[/?#][^=]*@/;

export function refuse(message: string): never {
  throw new ActoviqError('invalid_input', message);
}

function checkedUrl(given: unknown): string {
  const url = typeof given === 'string' ? given.trim() : '';
  return /^postgres(ql)?:\/\/./i.test(url) && !CUT_PASSWORD.test(url) ? url : refuse(BAD_URL);
}

export function settingsOf(options: PostgresOptions): Settings {
  if (typeof options !== 'object' || !options || (options.pool === undefined) === !options.connectionString) {
    refuse('postgres() needs either connectionString or pool. If it comes from the environment, check that it is set.');
  }
  const { pool, connectionString, schema = 'actoviq', listen, pollMs = 1000, timeoutMs = 30_000 } = options;
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown) refuse(`postgres() has no option "${unknown}". Its options are ${NAMES.join(', ')}.`);
  if (pool !== undefined && typeof pool?.totalCount !== 'number') {
    refuse('pool must be a pg.Pool. To use a client that is in a transaction, call within(client).');
  }
  if (!/^(?!pg_)[a-z_][a-z\d_]{0,62}$/.test(schema)) {
    refuse('schema must be up to 63 lower-case letters, digits and underscores, and not begin with a digit or "pg_".');
  }
  for (const [name, ms] of Object.entries({ pollMs, timeoutMs })) {
    if (!(ms >= 1 && ms <= MAX_TIMER_MS)) refuse(`${name} must be from 1 to ${MAX_TIMER_MS} milliseconds.`);
  }
  const source = pool ? { pool } : { connectionString: checkedUrl(connectionString) };
  return { ...source, schema, pollMs, timeoutMs, listen: listen ? checkedUrl(listen) : listen };
}
