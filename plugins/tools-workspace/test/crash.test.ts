import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { folder } from './support.ts';

const host = (...args) =>
  promisify(execFile)(process.execPath, [join(import.meta.dirname, 'fixtures/host.ts'), ...args]);

/** Resolves to what the resumed run printed, and to a reader of the workspace. */
async function killAndResume(task, dies, meanwhile = {}) {
  const base = folder({ 'work/a.txt': 'x' });
  await expect(host(base, task, dies)).rejects.toMatchObject({ signal: 'SIGKILL' });
  for (const [path, text] of Object.entries<string>(meanwhile)) writeFileSync(join(base, 'work', path), text);
  const { stdout } = await host(base, task);
  return { stdout, read: (path) => readFileSync(join(base, 'work', path), 'utf8') };
}

describe('after SIGKILL', () => {
  it.for(['before', 'after'])('an edit that died %s its write is made once', async (dies) => {
    const { stdout, read } = await killAndResume('edit', dies);
    expect(stdout).toContain('Made 1 replacement');
    expect(read('a.txt')).toBe('xy');
  });

  it('an edit leaves alone a file that has been changed since', async () => {
    const { stdout, read } = await killAndResume('edit', 'after', { 'a.txt': 'xy, by a person' });
    expect(stdout).toContain('was interrupted');
    expect(read('a.txt')).toBe('xy, by a person');
  });

  it.for(['background', 'runner'])('a %s job re-attaches, and is not started again', async (task) => {
    const { stdout, read } = await killAndResume(task, 'after', { go: '' });
    expect(stdout).toContain('built');
    expect(read('starts')).toBe('once\n');
  });
});
