import { posix } from 'node:path';
import { runInNewContext } from 'node:vm';
import { ActoviqError, type FileQuery, type FoundLine, type TextQuery, type Workspace } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { byPlace, globMatcher, resultOf } from './matching.ts';
import { compareText, conflict, normalize, notAFile, notAFolder, notFound } from './paths.ts';

/** A pattern can backtrack for years, and does so on the event loop. */
const MAX_GREP_MS = 5000;

function linesIn(path: string, bytes: Uint8Array | undefined, regex: RegExp, query: TextQuery): FoundLine[] {
  if (!bytes?.length || bytes.includes(0)) return [];
  const { context = 0, limit, maxPerFile = limit + 1 } = query;
  const lines = new TextDecoder()
    .decode(bytes)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  const hits = new Set(lines.flatMap((text, at) => (regex.test(text) ? at : [])).slice(0, maxPerFile));
  const around = (hit: number): number[] => Array.from({ length: 2 * context + 1 }, (_, step) => hit - context + step);
  return [...new Set([...hits].flatMap(around))].flatMap((at) => {
    const text = lines[at];
    return text === undefined ? [] : { path, line: at + 1, text, matches: hits.has(at) };
  });
}

/** Files that live in this process, for tests and scratch work. No command can run in them. */
export function memoryWorkspace(initial: { readonly [path: string]: string | Uint8Array } = {}): Workspace {
  const files = new Map<string, Uint8Array>();
  const folders = new Map([['.', new Set<string>()]]);

  function fileAt(given: string): string {
    const path = normalize(given);
    if (folders.has(path)) throw notAFile(given);
    for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above)) {
      if (files.has(above)) throw notAFolder(given);
    }
    return path;
  }

  function store(path: string, bytes: Uint8Array): void {
    files.set(path, new Uint8Array(bytes));
    for (let entry = path; entry !== '.'; entry = posix.dirname(entry)) {
      const folder = posix.dirname(entry);
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(entry));
    }
  }

  function select(query: FileQuery): string[] {
    const base = normalize(query.path ?? '.');
    if (!files.has(base) && !folders.has(base)) throw notFound(base);
    const isUnder = (path: string): boolean => base === '.' || path === base || path.startsWith(`${base}/`);
    return [...files.keys()].filter(isUnder).filter(globMatcher(query.glob, base)).sort(compareText);
  }

  function findLines(paths: readonly string[], query: TextQuery): FoundLine[] {
    const regex = new RegExp(query.pattern, query.ignoreCase ? 'iu' : 'u');
    const found: FoundLine[] = [];
    for (const path of paths) {
      for (const line of linesIn(path, files.get(path), regex, query)) if (found.push(line) > query.limit) return found;
    }
    return found;
  }

  for (const [path, content] of Object.entries(initial)) store(fileAt(path), Buffer.from(content));

  return {
    id: 'memory',
    resolve: async (path) => normalize(path),
    read: async (path) => files.get(fileAt(path))?.slice(),

    async write(given, bytes, replaces) {
      const path = fileAt(given);
      const old = files.get(path);
      if (old && replaces ? Buffer.compare(old, replaces) !== 0 : old !== replaces) throw conflict(given);
      store(path, bytes);
    },

    async list(given) {
      const path = normalize(given);
      const entries = folders.get(path);
      if (!entries) throw files.has(path) ? notAFolder(given) : notFound(given);
      return [...entries]
        .sort(compareText)
        .map((entry) => ({ name: posix.basename(entry), kind: files.has(entry) ? 'file' : 'directory' }));
    },

    glob: async (query) => resultOf(select(query), query.limit, compareText),

    async grep(query) {
      const paths = select(query);
      const search = (): FoundLine[] => findLines(paths, query);
      try {
        const found = runInNewContext('search()', { search }, { timeout: MAX_GREP_MS }) as FoundLine[];
        return resultOf(found, query.limit, byPlace);
      } catch (error) {
        throw new ActoviqError('invalid_pattern', `The pattern cannot be used: ${messageOf(error)}`);
      }
    },
  };
}
