// Replaces a file so that a reader, or a crash, finds all of the old bytes or all of the new.
import { randomUUID } from 'node:crypto';
import { constants, readFileSync, renameSync, type Stats, statSync } from 'node:fs';
import { access, mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

async function writeDraft(draft: string, bytes: Uint8Array, old: Stats | undefined): Promise<void> {
  const file = await open(draft, 'wx', old ? 0o600 : 0o666);
  try {
    await file.writeFile(bytes);
    if (old && process.getuid?.() === 0) await file.chown(old.uid, old.gid);
    if (old) await file.chmod(old.mode & 0o777);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Makes a rename last through a power cut. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

function holds(file: string, bytes: Uint8Array | undefined): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || !bytes) return !stats && !bytes;
  return stats.isFile() && stats.size === bytes.length && readFileSync(file).equals(bytes);
}

/** Resolves to false, having changed nothing, unless the file holds `replaces`. */
export async function replaceFile(
  file: string,
  old: Stats | undefined,
  bytes: Uint8Array,
  replaces: Uint8Array | undefined,
): Promise<boolean> {
  const folder = dirname(file);
  const draft = join(folder, `.actoviq-${randomUUID()}.tmp`);
  // A rename would replace a read-only file.
  if (old) await access(file, constants.W_OK);
  else await mkdir(folder, { recursive: true });
  try {
    await writeDraft(draft, bytes, old);
    // Both synchronous, so that no other write of this process comes between the check and the rename.
    if (!holds(file, replaces)) return false;
    renameSync(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  await syncFolder(folder);
  return true;
}
