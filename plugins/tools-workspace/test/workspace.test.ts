import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describeWorkspace } from '@actoviq/testing/conformance';
import { describe, expect, it } from 'vitest';
import { localWorkspace, memoryWorkspace } from '../src/index.ts';
import { normalize } from '../src/workspace/paths.ts';
import { folder } from './support.ts';

describeWorkspace('localWorkspace', { open: () => localWorkspace(folder()) });
describeWorkspace('memoryWorkspace', { open: () => memoryWorkspace() });

const limit = 10;

describe('localWorkspace', () => {
  it('follows no link out of the root', async () => {
    const base = folder({ 'work/in': '', 'work-beside/private': 'needle' });
    const links = { folder: '../work-beside', file: '../work-beside/private', dangling: '../work-beside/new' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(base, 'work', name));
    const workspace = localWorkspace(join(base, 'work'));
    for (const path of ['folder/private', 'folder/new/deep', 'file', 'dangling', 'dangling/inner']) {
      await expect(workspace.read(path)).rejects.toMatchObject({ code: 'outside_workspace' });
      await expect(workspace.write(path, Buffer.from('x'))).rejects.toMatchObject({ code: 'outside_workspace' });
      await expect(workspace.grep({ path, pattern: 'n', limit })).rejects.toMatchObject({ code: 'outside_workspace' });
    }
    expect((await workspace.grep({ pattern: 'needle', limit })).found).toEqual([]);
    expect((await workspace.glob({ limit })).found).toEqual(['in']);
    expect(readdirSync(join(base, 'work-beside'))).toEqual(['private']);
  });

  it('writes through a link within the root, and keeps the mode', async () => {
    const root = folder({ 'run.sh': 'old' });
    chmodSync(join(root, 'run.sh'), 0o750);
    symlinkSync('run.sh', join(root, 'link'));
    await localWorkspace(root).write('link', Buffer.from('new'), Buffer.from('old'));
    expect(readFileSync(join(root, 'run.sh'), 'utf8')).toBe('new');
    expect(lstatSync(join(root, 'run.sh')).mode & 0o777).toBe(0o750);
    expect(lstatSync(join(root, 'link')).isSymbolicLink()).toBe(true);
  });

  it('opens no pipe, and writes nothing of git', async () => {
    const root = folder();
    execFileSync('/bin/sh', ['-c', 'mkfifo pipe'], { cwd: root });
    await expect(localWorkspace(root).read('pipe')).rejects.toMatchObject({ code: 'not_a_file' });
    await expect(localWorkspace(root).write('.git/config', Buffer.from(''))).rejects.toThrow('belongs to git');
  });

  it('skips what is ignored, whatever the glob, unless the path names it', async () => {
    const files = { '.gitignore': 'out\nskip.ts', 'out/a.ts': '', 'skip.ts': '', 'a.ts': '', '.git/HEAD': '' };
    const workspace = localWorkspace(folder(files));
    expect((await workspace.glob({ glob: '**/*', limit })).found).toEqual(['.gitignore', 'a.ts']);
    expect((await workspace.glob({ glob: '*.ts', limit })).found).toEqual(['a.ts']);
    expect((await workspace.glob({ path: 'out', limit })).found).toEqual(['out/a.ts']);
  });
});

describe('a Windows path', () => {
  it('may use either separator', () => expect(normalize('src\\a\\..\\b.ts', true)).toBe('src/b.ts'));

  it.for(['..\\up', 'C:\\x', 'C:x', '\\\\server\\share', 'a.txt:stream', 'NUL', 'src\\con.txt', '.git.\\x', '.. \\x'])(
    'is refused as %s',
    (path) => expect(() => normalize(path, true)).toThrow('within the workspace'),
  );
});
