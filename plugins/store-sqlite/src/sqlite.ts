import { resolve } from 'node:path';
import { ActoviqError, type Store } from '@actoviq/core';
import { connect } from './connection.ts';
import { openFile } from './open-file.ts';

export interface SqliteOptions {
  /** The database file, on a local disk. It is created on first use, with its folder. */
  readonly path: string;
  /** How long a call waits for another process's lock before it fails with `store_unavailable`. Defaults to 5,000. */
  readonly busyTimeoutMs?: number;
}

/** A durable store in one SQLite file, which several processes can share. Touches nothing until it is opened. */
export function sqlite(options: SqliteOptions): Store {
  const { path, busyTimeoutMs = 5000, ...others } = options ?? {};
  const name = typeof path === 'string' ? path.trim() : '';
  const [unknown] = Object.keys(others);
  if (name === '') refuse("sqlite() needs the path of a file, as in sqlite({ path: 'agents.db' }).");
  if (name === ':memory:') refuse('sqlite() needs a file. To keep runs in memory, leave out the store.');
  if (unknown) refuse(`sqlite() has no option "${unknown}". Its options are path and busyTimeoutMs.`);
  if (!(busyTimeoutMs >= 0)) refuse('busyTimeoutMs must be a number of milliseconds, 0 or more.');

  // Now, so that a later change of working directory cannot move the store.
  const file = { path: resolve(name), busyTimeoutMs };
  return { durable: true, open: async () => connect(await openFile(file), file) };
}

function refuse(message: string): never {
  throw new ActoviqError('invalid_input', message);
}
