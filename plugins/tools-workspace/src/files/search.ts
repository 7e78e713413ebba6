import { defineTool, type FoundLine, type SearchResult, type Tool } from '@actoviq/core';
import * as z from 'zod';
import type { Locate } from '../source.ts';
import { pathField } from './target.ts';
import { clip } from './text.ts';

const DEFAULT_LIMIT = 200;
const MAX_LIMIT = 10_000;
const MAX_PATTERN_CHARS = 4096;
const LINE_CHARS = 300;
const SUFFIXES = { file: '', directory: '/', link: '@', other: '=' } as const;

const limitField = () => z.int().min(1).max(MAX_LIMIT).optional().describe(`Defaults to ${DEFAULT_LIMIT}`);
const patternField = () => z.string().min(1).max(MAX_PATTERN_CHARS);
const globField = () =>
  patternField().describe('Such as src/**/*.{ts,tsx}, relative to path. With no "/" it matches a name at any depth');

function show<T>({ found, truncated }: SearchResult<T>, format: (one: T) => string): string {
  const lines = found.map(format);
  if (truncated) lines.push('[There is more. Narrow the request, or raise limit.]');
  return lines.join('\n') || '[Nothing was found.]';
}

function formatLine({ path, line, text, matches }: FoundLine): string {
  return [path, line, clip(text, LINE_CHARS)].join(matches ? ':' : '-');
}

export const listFolder = (locate: Locate): Tool =>
  defineTool({
    name: 'list_folder',
    description: 'List what a folder holds. The name of a folder ends in "/", and that of a link in "@".',
    input: z.object({ path: pathField().optional(), limit: limitField() }),
    effect: 'read',
    async execute({ path = '.', limit = DEFAULT_LIMIT }, context) {
      const entries = await (await locate(context)).list(path);
      const page = { found: entries.slice(0, limit), truncated: entries.length > limit };
      return show(page, ({ name, kind }) => name + SUFFIXES[kind]);
    },
  });

export const glob = (locate: Locate): Tool =>
  defineTool({
    name: 'glob',
    description: 'Find files by name. An ignored folder is searched only if path names it.',
    input: z.object({ pattern: globField(), path: pathField().optional(), limit: limitField() }),
    effect: 'read',
    async execute({ pattern, path, limit = DEFAULT_LIMIT }, context) {
      const workspace = await locate(context);
      return show(await workspace.glob({ glob: pattern, path, limit, signal: context.signal }), String);
    },
  });

export const grep = (locate: Locate): Tool =>
  defineTool({
    name: 'grep',
    description: 'Find lines of text files, as path:line:text. An ignored folder is searched only if path names it.',
    input: z.object({
      pattern: patternField().describe('A regular expression, with no look-around or back-reference'),
      path: pathField().optional(),
      glob: globField().optional(),
      ignoreCase: z.boolean().optional(),
      context: z.int().min(0).max(20).optional().describe('Lines to show before and after each match'),
      filesOnly: z.boolean().optional().describe('List the files that match, and not their lines'),
      limit: limitField(),
    }),
    effect: 'read',
    async execute({ filesOnly, limit = DEFAULT_LIMIT, ...rest }, context) {
      const workspace = await locate(context);
      const query = { ...rest, limit, signal: context.signal };
      if (!filesOnly) return show(await workspace.grep(query), formatLine);
      return show(await workspace.grep({ ...query, context: 0, maxPerFile: 1 }), ({ path }) => path);
    },
  });
