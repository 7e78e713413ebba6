import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describeWorkspace } from '@actoviq/testing/conformance';
import fc from 'fast-check';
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

  it('heeds no .gitignore from above its repository', async () => {
    const home = folder({
      '.gitignore': '*',
      'repo/.git/HEAD': '',
      'repo/.gitignore': 'b',
      'repo/in/a': '',
      'repo/in/b': '',
    });
    expect((await localWorkspace(join(home, 'repo')).glob({ path: 'in', limit })).found).toEqual(['in/a']);
    expect((await localWorkspace(join(home, 'repo/in')).glob({ limit })).found).toEqual(['a']);
  });
});

describe('a glob', () => {
  const names = ['(auth)', 'auth', '[id]', '[...slug]', '[user-id]', 'i', 'é', '😀', 'a+', 'aa', 'a (1)', 'a.b'];
  const files = Object.fromEntries(
    names.flatMap((name) => [
      [`${name}/x`, ''],
      [`x/${name}`, ''],
    ]),
  );

  it.for([
    ['(auth)/*', ['(auth)/x']],
    ['\\(auth\\)/*', ['(auth)/x']],
    ['* (1)', ['x/a (1)']],
    ['[a]+', ['x/a+']],
    ['[...slug]/*', ['[...slug]/x']],
    ['[user-id]/*', ['[user-id]/x']],
    ['[id]/*', ['[id]/x', 'i/x']],
    ['x/?', ['x/i', 'x/é']],
    ['x/[!i]', ['x/é']],
  ])('%s finds names as people write them', async ([glob, found]) => {
    expect((await localWorkspace(folder(files)).glob({ glob, limit })).found).toEqual(found);
  });

  it('finds on disk what it finds in memory', async () => {
    const workspaces = [localWorkspace(folder(files)), memoryWorkspace(files)];
    const piece = fc.constantFrom(
      '?',
      '*',
      'a',
      '[a-i]',
      '[!a]',
      '[^i]',
      '[id]',
      '[user-id]',
      '{a,a.b}',
      '(auth)',
      '+',
    );
    const shape = fc.constantFrom('N', 'x/N', 'N/*', '**/N', 'N/**');
    const property = fc.asyncProperty(
      fc.string({ unit: piece, minLength: 1, maxLength: 2 }),
      shape,
      async (name, form) => {
        const [disk, memory] = await Promise.all(
          workspaces.map((one) => one.glob({ glob: form.replace('N', name), limit: 99 })),
        );
        expect(disk).toEqual(memory);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe('a Windows path', () => {
  it('may use either separator', () => expect(normalize('src\\a\\..\\b.ts', true)).toBe('src/b.ts'));

  it.for(['..\\up', 'C:\\x', 'C:x', '\\\\server\\share', 'a.txt:stream', 'NUL', 'src\\con.txt', '.git.\\x', '.. \\x'])(
    'is refused as %s',
    (path) => expect(() => normalize(path, true)).toThrow('within the workspace'),
  );
});
