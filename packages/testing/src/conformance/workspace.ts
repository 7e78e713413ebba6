import type { Awaitable, Workspace } from '@actoviq/core';
import { expect } from 'vitest';
import { type Cases, describeCases, type Skippable } from './suite.ts';

export interface WorkspaceSubject extends Skippable {
  /** Makes an empty workspace. Each case gets a new one. */
  readonly open: () => Awaitable<Workspace>;
}

const FILES = {
  'README.md': '\uFEFFTitle\r\nneedle one\r\n',
  'src/a.ts': 'first\nNeedle two\nlast\n',
  'src/deep/b é.ts': 'needle three\nneedle four',
  'src/.hidden.ts': '--flag\n',
  'logo.bin': '\0needle',
};
const limit = 100;

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const textAt = async (workspace: Workspace, path: string): Promise<string> =>
  new TextDecoder().decode(await workspace.read(path));
const refused = (work: Promise<unknown>, code: string): Promise<void> => expect(work).rejects.toMatchObject({ code });

async function filled(subject: WorkspaceSubject, check: (workspace: Workspace) => Promise<void>): Promise<void> {
  const workspace = await subject.open();
  for (const [path, text] of Object.entries(FILES)) await workspace.write(path, encode(text));
  await check(workspace);
}

const CASES: Cases<WorkspaceSubject> = {
  'gives back the bytes that were written': (subject) =>
    filled(subject, async (workspace) => {
      const bytes = Uint8Array.from({ length: 256 }, (_, at) => at);
      await workspace.write('new/folder/bytes', bytes);
      expect([...((await workspace.read('new/folder/bytes')) ?? [])]).toEqual([...bytes]);
      expect(await workspace.read('missing')).toBeUndefined();
    }),

  'gives one path for all spellings': (subject) =>
    filled(subject, async (workspace) => {
      for (const path of ['./src/a.ts', 'src//a.ts', 'src/deep/../a.ts']) {
        expect(await workspace.resolve(path)).toBe('src/a.ts');
      }
      for (const path of ['', '.', 'src/..']) expect(await workspace.resolve(path)).toBe('.');
      expect(await workspace.resolve('..new/')).toBe('..new');
    }),

  'lets no path leave the root': (subject) =>
    filled(subject, async (workspace) => {
      for (const path of ['..', '../beside', 'src/../../beside', `${workspace.root ?? ''}/src`]) {
        await refused(workspace.read(path), 'outside_workspace');
        await refused(workspace.write(path, encode('')), 'outside_workspace');
        await refused(workspace.list(path), 'outside_workspace');
        await refused(workspace.glob({ path, limit }), 'outside_workspace');
        await refused(workspace.grep({ path, pattern: 'a', limit }), 'outside_workspace');
      }
    }),

  'replaces only what the writer has seen': (subject) =>
    filled(subject, async (workspace) => {
      await refused(workspace.write('src/a.ts', encode('new')), 'workspace_conflict');
      await refused(workspace.write('src/a.ts', encode('new'), encode('other')), 'workspace_conflict');
      await refused(workspace.write('missing', encode('new'), encode('')), 'workspace_conflict');
      expect(await textAt(workspace, 'src/a.ts')).toBe(FILES['src/a.ts']);
    }),

  'lets one of several racing writers win': (subject) =>
    filled(subject, async (workspace) => {
      const race = ['0', '1', '2'].map((text) => workspace.write('src/a.ts', encode(text), encode(FILES['src/a.ts'])));
      const outcomes = await Promise.allSettled(race);
      const winners = outcomes.flatMap(({ status }, at) => (status === 'fulfilled' ? String(at) : []));
      expect(winners).toEqual([await textAt(workspace, 'src/a.ts')]);
      expect(await workspace.list('src')).toHaveLength(3);
    }),

  'keeps files and folders apart': (subject) =>
    filled(subject, async (workspace) => {
      await refused(workspace.read('src'), 'not_a_file');
      await refused(workspace.write('src', encode('')), 'not_a_file');
      await refused(workspace.write('README.md/inner', encode('')), 'not_a_folder');
      await refused(workspace.list('README.md'), 'not_a_folder');
      await refused(workspace.list('missing'), 'path_not_found');
      await refused(workspace.glob({ path: 'missing', limit }), 'path_not_found');
    }),

  'lists a folder': (subject) =>
    filled(subject, async (workspace) => {
      expect(await workspace.list('src')).toEqual([
        { name: '.hidden.ts', kind: 'file' },
        { name: 'a.ts', kind: 'file' },
        { name: 'deep', kind: 'directory' },
      ]);
    }),

  'finds files by glob': (subject) =>
    filled(subject, async (workspace) => {
      const find = async (glob: string, path?: string) => (await workspace.glob({ glob, path, limit })).found;
      expect(await find('*.ts')).toEqual(['src/.hidden.ts', 'src/a.ts', 'src/deep/b é.ts']);
      expect(await find('./src/*.ts')).toEqual(['src/.hidden.ts', 'src/a.ts']);
      expect(await find('deep/**', 'src')).toEqual(['src/deep/b é.ts']);
      expect(await find('**/*.{md,bin}')).toEqual(['README.md', 'logo.bin']);
      expect(await find('*.none')).toEqual([]);
    }),

  'finds lines of text files': (subject) =>
    filled(subject, async (workspace) => {
      const find = async (pattern: string, query = {}) =>
        (await workspace.grep({ pattern, limit, ...query })).found.map(
          ({ path, line, text, matches }) => `${path}:${line}${matches ? ':' : '-'}${text}`,
        );
      expect(await find('needle', { maxPerFile: 1 })).toEqual([
        'README.md:2:needle one',
        'src/deep/b é.ts:1:needle three',
      ]);
      expect(await find('^Title$')).toEqual(['README.md:1:Title']);
      expect(await find('--flag', { glob: '*.ts' })).toEqual(['src/.hidden.ts:1:--flag']);
      expect(await find('needle', { path: 'src/a.ts', glob: '*.ts', ignoreCase: true, context: 1 })).toEqual([
        'src/a.ts:1-first',
        'src/a.ts:2:Needle two',
        'src/a.ts:3-last',
      ]);
      await refused(find('('), 'invalid_pattern');
    }),

  'says when there is more': (subject) =>
    filled(subject, async (workspace) => {
      expect(await workspace.glob({ limit: 4 })).toMatchObject({ found: { length: 4 }, truncated: true });
      expect((await workspace.glob({ limit: 5 })).truncated).toBe(false);
      expect(await workspace.grep({ pattern: 'needle', limit: 2 })).toMatchObject({
        found: { length: 2 },
        truncated: true,
      });
    }),
};

export function describeWorkspace(name: string, subject: WorkspaceSubject): void {
  describeCases(name, 'a workspace', CASES, subject);
}
