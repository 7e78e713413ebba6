import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { ActoviqError } from '@actoviq/core';
import type { Database } from 'better-sqlite3';
import { damaged, explain } from './faults.ts';
import { type DatabaseFile, whenUnlocked } from './locks.ts';
import { APPLICATION_ID, MIGRATIONS } from './migrations.ts';

const OLDEST_NODE = 22;

/** Checking every page takes time in proportion. In a larger file, damage is found by the call that meets it. */
const MAX_CHECKED_BYTES = 8 * 2 ** 20;

// A turn's entries take a few kilobytes, and rows of that size leave the default 4 KB pages half empty.
// With pages half the size, it takes twice as many to checkpoint at the usual 4 MB.
const SETTINGS = `
  PRAGMA page_size = 2048;
  PRAGMA journal_mode = WAL;
  PRAGMA wal_autocheckpoint = 2000;
  PRAGMA synchronous = FULL;
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY;
  PRAGMA journal_size_limit = ${16 * 2 ** 20};`;

export function demandKnownFormat(version: number, path: string): void {
  if (version <= MIGRATIONS.length) return;
  throw new ActoviqError(
    'store_too_new',
    `"${path}" is in format ${version}, and this version reads up to ${MIGRATIONS.length}. Upgrade @actoviq/store-sqlite.`,
  );
}

/** Call it in a transaction, as another process may be migrating. Throws unless the file is blank or ours. */
function formatOf(db: Database): number {
  const owner = db.pragma('application_id', { simple: true });
  const version = db.pragma('user_version', { simple: true }) as number;
  const isBlank = owner === 0 && version === 0 && !db.prepare('SELECT 1 FROM sqlite_schema').get();
  if (!isBlank && owner !== APPLICATION_ID) {
    throw new ActoviqError('store_corrupt', `"${db.name}" is another program's database. Give Actoviq its own file.`);
  }
  demandKnownFormat(version, db.name);
  return version;
}

/** Only reads. */
function vet(db: Database): void {
  db.transaction(() => {
    formatOf(db);
    const bytes = db.prepare('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size').pluck().get();
    if (Number(bytes) > MAX_CHECKED_BYTES) return;
    const verdict = String(db.pragma('quick_check(1)', { simple: true }));
    if (verdict !== 'ok') throw damaged(db.name, verdict.replace(/^\*.*\n/, ''));
  })();
}

function migrate(db: Database): void {
  if (db.transaction(formatOf)(db) === MIGRATIONS.length) return;
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(formatOf(db))) db.exec(migration);
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`);
  }).immediate();
}

/** SQLite would let every user read the conversations. It gives its side files the same mode as this one. */
function createPrivately(path: string): void {
  // Closing any descriptor of a file drops this process's locks on it, so one that exists must not be opened here.
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  closeSync(openSync(path, 'a', 0o600));
}

/** Opens the file in the current format. One that is refused is left exactly as it was. */
export async function openFile(file: DatabaseFile): Promise<Database> {
  const { path } = file;
  const { node } = process.versions;
  // On an older Node, loading better-sqlite3 crashes the process.
  if (Number.parseInt(node, 10) < OLDEST_NODE) {
    const message = `@actoviq/store-sqlite needs Node ${OLDEST_NODE} or later, and this is Node ${node}. Upgrade Node.`;
    throw new ActoviqError('unsupported_runtime', message);
  }
  const { default: Sqlite } = await import('better-sqlite3');

  const attempt = (): Database => {
    // On closing, a writable connection would fold a leftover log into the file, and a read-only one would leave a new
    // log behind.
    const probe = new Sqlite(path, { timeout: 0, readonly: existsSync(`${path}-wal`) });
    try {
      vet(probe);
    } finally {
      probe.close();
    }
    const db = new Sqlite(path, { timeout: 0 });
    try {
      migrate(db.exec(SETTINGS));
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  };

  try {
    createPrivately(path);
    return await whenUnlocked(file, attempt);
  } catch (error) {
    throw explain(error, path);
  }
}
