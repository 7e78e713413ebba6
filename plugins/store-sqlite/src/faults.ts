import { ActoviqError } from '@actoviq/core';

const RESTORE = 'Restore a backup, or salvage it with the ".recover" command of the sqlite3 shell.';

/** The code of an error from SQLite or from the file system. */
const codeOf = (error: unknown): string => String((error as { code?: unknown } | null | undefined)?.code);

export const isBusy = (error: unknown): boolean => /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(codeOf(error));

export const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));

export function damaged(path: string, detail: string, cause?: unknown): ActoviqError {
  return new ActoviqError('store_corrupt', `The database "${path}" is damaged: ${detail}. ${RESTORE}`, { cause });
}

/** Names the cause and the remedy of an error from SQLite or from the file system. Any other is returned as it is. */
export function explain(cause: unknown, path: string): unknown {
  const code = codeOf(cause);
  if (!(cause instanceof Error) || !(code.startsWith('SQLITE_') || 'syscall' in cause)) return cause;
  const detail = `${cause.message}, ${code}`;

  if (isBusy(cause)) {
    const message = `Another process holds a lock on "${path}". Try again, or end that process's transaction.`;
    return new ActoviqError('store_unavailable', message, { cause, retryable: true });
  }
  if (code === 'SQLITE_NOTADB') {
    const message = `"${path}" is not a SQLite database, or its header is damaged. Choose another path, or restore a backup.`;
    return new ActoviqError('store_corrupt', message, { cause });
  }
  if (isDamage(cause)) return damaged(path, cause.message, cause);
  // SQLite reports a full disk as SHMSIZE when it is the index of the log that cannot grow.
  if (/^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)$/.test(code)) {
    const message = `The disk that holds "${path}" is full. What was stored is safe: free some space, and resume.`;
    return new ActoviqError('store_full', message, { cause });
  }
  if (code === 'SQLITE_TOOBIG') {
    return new ActoviqError('invalid_value', 'The value is too large for SQLite. Store it in parts.', { cause });
  }
  if (code.startsWith('SQLITE_IOERR')) {
    const message = `"${path}" could not be read or written (${detail}). Check the disk and its quotas.`;
    return new ActoviqError('store_unavailable', message, { cause, retryable: true });
  }
  const remedy = 'Check that the path names a file, and that this user can write to it and to its folder.';
  return new ActoviqError('store_unavailable', `Cannot use "${path}" (${detail}). ${remedy}`, { cause });
}
