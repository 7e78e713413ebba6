import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ActoviqError, type FileQuery, type FoundLine, type SearchResult, type TextQuery } from '@actoviq/core';
import { byPlace, globMatcher, resultOf } from './matching.ts';
import { compareText } from './paths.ts';
import { sieveOf } from './sieve.ts';

/** ripgrep gives base64 for what is not UTF-8. */
type Data = { readonly text: string } | { readonly bytes: string };

interface Message {
  readonly type: string;
  readonly data: { readonly path: Data; readonly lines: Data; readonly line_number: number };
}

const ALWAYS = ['--no-config', '--no-messages', '--hidden', '--glob=!.git', '--path-separator=/'];
const MAX_ERROR_CHARS = 2000;

const textOf = (data: Data): string => ('text' in data ? data.text : Buffer.from(data.bytes, 'base64').toString());

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/**
 * Has ripgrep skip files that the glob cannot match. Its `--glob` would also bring back files that are ignored, while
 * a file type, which is quickest but sees only names, and an ignore file give way to the workspace's own rules.
 */
async function narrowed<T>(glob: string | undefined, search: (args: string[]) => Promise<T>): Promise<T> {
  const sieve = glob && sieveOf(glob);
  if (!sieve) return search([]);
  if (!sieve.includes('/')) return search([`--type-add=wanted:${sieve}`, '--type=wanted']);
  const file = join(tmpdir(), `actoviq-${randomUUID()}.ignore`);
  await writeFile(file, `*\n!*/\n!**/${sieve}\n`, { flag: 'wx' });
  return search(['--ignore-file', file]).finally(() => rm(file, { force: true }));
}

/** Gives each record of the output to `pick`, and stops ripgrep once more than the limit are kept. */
async function collect<T>(
  root: string,
  { path = '.', limit, signal }: FileQuery,
  args: readonly string[],
  separator: string,
  pick: (record: string) => T | undefined,
): Promise<T[]> {
  // It looks for its binary as it loads.
  const { rgPath } = await import('@vscode/ripgrep');
  // The flag would also apply a `.gitignore` from above the repository, such as a home folder's `*`.
  const ignoring = isInRepository(root) ? [] : ['--no-require-git'];
  const child = spawn(rgPath, [...ALWAYS, ...ignoring, ...args, '--', ...(path === '.' ? [] : [`./${path}`])], {
    cwd: root,
    signal,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const found: T[] = [];
  let pending = '';
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (errors = (errors + text).slice(0, MAX_ERROR_CHARS)));
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    const records = chunk.split(separator);
    records[0] = pending + records[0];
    pending = records.pop() ?? '';
    for (const record of records) {
      const kept = pick(record);
      if (kept === undefined || found.push(kept) <= limit) continue;
      child.stdout.destroy();
      child.kill();
      return;
    }
  });
  const [code, endedBy] = (await once(child, 'close')) as [number | null, string | null];
  if (found.length > limit) return found;
  if (endedBy) throw new ActoviqError('search_failed', `ripgrep was ended by ${endedBy}.`);
  // A file that cannot be read gives this code too, but no message.
  if (code === 2 && errors && !errors.includes('No files were searched')) {
    throw new ActoviqError('invalid_pattern', errors.trim());
  }
  return found;
}

const withoutDot = (path: string): string => (path.startsWith('./') ? path.slice(2) : path);

/** The query's `path` must have been resolved. */
export async function findFiles(root: string, query: FileQuery): Promise<SearchResult<string>> {
  const isWanted = globMatcher(query.glob, query.path ?? '.');
  const pick = (record: string): string | undefined => {
    const path = withoutDot(record);
    return isWanted(path) ? path : undefined;
  };
  const found = await narrowed(query.glob, (filter) =>
    collect(root, query, [...filter, '--files', '--null'], '\0', pick),
  );
  return resultOf(found, query.limit, compareText);
}

/** The query's `path` must have been resolved. */
export async function findLines(root: string, query: TextQuery): Promise<SearchResult<FoundLine>> {
  const { pattern, ignoreCase, context = 0, limit, maxPerFile = limit + 1 } = query;
  const isWanted = globMatcher(query.glob, query.path ?? '.');
  const args = ['--json', '--crlf', `--context=${context}`, `--max-count=${maxPerFile}`, '--regexp', pattern];
  if (ignoreCase) args.push('--ignore-case');
  const pick = (record: string): FoundLine | undefined => {
    const { type, data } = JSON.parse(record) as Message;
    if (type !== 'match' && type !== 'context') return undefined;
    const path = withoutDot(textOf(data.path));
    const text = textOf(data.lines).replace(/\r?\n$/, '');
    return isWanted(path) ? { path, line: data.line_number, text, matches: type === 'match' } : undefined;
  };
  const found = await narrowed(query.glob, (filter) => collect(root, query, [...filter, ...args], '\n', pick));
  return resultOf(found, limit, byPlace);
}
