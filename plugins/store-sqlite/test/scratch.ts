import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A path for a database, in a folder that goes with the test. */
export function scratchPath() {
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-sqlite-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'agents.db');
}
