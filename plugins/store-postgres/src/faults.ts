import { ActoviqError, isActoviqError } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { FORMAT } from './format/migrations.ts';

export const BAD_URL =
  'The connection string must look like postgres://user:password@host:5432/database, with any of @ / ? # % in the password percent-encoded.';

const RIGHTS =
  'The role needs CREATE on the database, or to own the schema; once it is set up, USAGE and rights to its tables.';

/** Faults that trying again will not mend, by SQLSTATE or by the code of Node's error. */
const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/^28/, "Check the user, the password and the server's pg_hba.conf."],
  [/^3D000$/, 'Create the database, or correct its name.'],
  [/^42501$/, RIGHTS],
  [/^(42P07|42723)$/, "The schema holds another program's objects. Give Actoviq its own, with the schema option."],
  [/^25P02$/, 'Roll the transaction back.'],
  [/CERT|TLS|SSL/, "Check sslmode, and the server's certificate."],
];

/** Lost connections, rollbacks, exhausted resources, lock timeouts, restarts, and a standby during a failover. */
const PASSING = /^(08|40|53|55P03|57|58|25006)/;

const codeOf = (error: unknown): string => (Object(error) as { code?: string }).code ?? '';

/** The server refused the statement and rolled it back. After any other fault, it may have been applied. */
export const wasRolledBack = (error: unknown): boolean =>
  /^(22|23|40P01|53200|54)/.test(codeOf((Object(error) as Error).cause));

/** For a write with no id, which would be applied twice if it was sent again after its answer was lost. */
export function forbidRetry(error: unknown): never {
  if (!isActoviqError(error) || !error.retryable || !error.cause || wasRolledBack(error)) throw error;
  const message = `PostgreSQL did not confirm the update (${messageOf(error.cause)}), and may have applied it. Read it before you try again.`;
  throw new ActoviqError('store_unavailable', message, { cause: error.cause });
}

export function tooNew(version: number | string): ActoviqError {
  const message = `The schema is in format ${version}, and this version reads up to ${FORMAT}. Upgrade @actoviq/store-postgres.`;
  return new ActoviqError('store_too_new', message);
}

export const damaged = (detail: string): ActoviqError =>
  new ActoviqError('store_corrupt', `The database is damaged: ${detail}. Restore a backup.`);

export function contended(timeoutMs: number): ActoviqError {
  const message = `Another transaction has held this run, session or record for ${timeoutMs} ms. Try again, or end it.`;
  return new ActoviqError('store_unavailable', message, { retryable: true });
}

/** Names the cause and the remedy of an error from `pg`. */
export function explain(cause: unknown): ActoviqError {
  const code = codeOf(cause);
  // These errors can hold the whole URL, so they are not kept as the cause.
  if (code === 'ERR_INVALID_URL' || cause instanceof URIError) return new ActoviqError('invalid_input', BAD_URL);

  const detail = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
  if (code === 'AV001') return tooNew(detail);
  if (code === 'AV002') {
    const message = `Only submitting works at isolation level "${detail}". Use "read committed" for the store's connections.`;
    return new ActoviqError('store_unavailable', message);
  }
  if (code === '53100') {
    return new ActoviqError('store_full', "PostgreSQL's disk is full. Free some space, and resume.", { cause });
  }
  if (/^XX00[12]$/.test(code)) return damaged(detail);
  if (/^(22|54)/.test(code)) {
    return new ActoviqError('invalid_value', `A name or value does not fit in PostgreSQL (${detail}).`, { cause });
  }
  const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1];
  const isFromServer = 'severity' in (Object(cause) as object);
  // The driver's complaints about a missing password or TLS have no code.
  if (remedy || (isFromServer ? !PASSING.test(code) : /SASL|SSL/.test(detail))) {
    const message = `Cannot use PostgreSQL (${detail}). ${remedy ?? 'Check the connection string and the schema.'}`;
    return new ActoviqError('store_unavailable', message, { cause });
  }
  const message = `PostgreSQL is unavailable (${detail}). Check that it is running at that address, and try again.`;
  return new ActoviqError('store_unavailable', message, { cause, retryable: true });
}
