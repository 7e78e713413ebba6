// What the searches of both workspaces share.
import { posix } from 'node:path';
import { ActoviqError, type FoundLine, type SearchResult } from '@actoviq/core';
import picomatch from 'picomatch';
import { compareText, normalize } from './paths.ts';

/** A glob becomes a regular expression, which backtracks at each wildcard. */
const MAX_WILDCARDS = 8;
/** picomatch would read these as syntax, but names hold them: `app/(auth)`, `Report (1).pdf`. */
const LITERALS = '()|+"';

/** Escapes each of `literals` that is not escaped already. */
function compile(glob: string, literals: string): RegExp {
  const escaped = glob.replace(/\\?./gs, (piece) => (literals.includes(piece) ? `\\${piece}` : piece));
  return picomatch.makeRe(escaped, { dot: true, noextglob: true, posix: true, windows: false });
}

/** Tests the paths of files at or under `base`. */
export function globMatcher(glob: string | undefined, base: string): (path: string) => boolean {
  if (!glob) return () => true;
  if (glob.split(/\*+/).length > MAX_WILDCARDS + 1) {
    throw new ActoviqError('invalid_pattern', `A glob may have at most ${MAX_WILDCARDS} wildcards.`);
  }
  const normal = normalize(glob, false);
  const usual = compile(normal, LITERALS);
  // Brackets are a class, or part of a name such as `[...slug]`.
  const verbatim = normal.includes('[') ? compile(normal, `${LITERALS}[]`) : undefined;
  const matches = (path: string): boolean => usual.test(path) || verbatim?.test(path) === true;
  if (!glob.includes('/')) return (path) => matches(path.slice(path.lastIndexOf('/') + 1));
  const skipped = base === '.' ? 0 : base.length + 1;
  return (path) => matches(path === base ? posix.basename(path) : path.slice(skipped));
}

export const byPlace = (a: FoundLine, b: FoundLine): number => compareText(a.path, b.path) || a.line - b.line;

export function resultOf<T>(found: readonly T[], limit: number, order: (a: T, b: T) => number): SearchResult<T> {
  return { found: found.slice(0, limit).sort(order), truncated: found.length > limit };
}
