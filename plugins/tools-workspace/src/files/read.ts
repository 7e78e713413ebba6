import { ActoviqError, defineTool, type Tool, toolContent, type ToolContent } from '@actoviq/core';
import * as z from 'zod';
import type { Locate } from '../source.ts';
import { notFound } from '../workspace/paths.ts';
import { markSeen, openTarget, pathField } from './target.ts';
import { clip, decode, plain } from './text.ts';

const PAGE_LINES = 2000;
/** Under the runtime's default limit on a result, so that a page is shown whole. */
const PAGE_CHARS = 40_000;
const LINE_CHARS = 10_000;
/** 5 MB once it is in base64, which is the least that providers take. */
const MAX_IMAGE_BYTES = 3_750_000;

const SIGNATURES = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^474946383[79]61/],
  ['image/webp', /^52494646.{8}57454250/],
] as const;

/** By content: a provider refuses an image whose bytes belie its type. */
function asImage(path: string, data: Uint8Array): ToolContent | undefined {
  const start = Buffer.from(data.subarray(0, 12)).toString('hex');
  const mediaType = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  if (!mediaType) return undefined;
  if (data.length <= MAX_IMAGE_BYTES) return toolContent([{ type: 'image', mediaType, data, name: path }]);
  throw new ActoviqError(
    'file_too_large',
    `The image "${path}" is over ${MAX_IMAGE_BYTES} bytes. Scale it down first.`,
  );
}

function pageOf(text: string, offset: number, limit: number): string {
  if (!text) return '[The file is empty.]';
  const lines = text.split('\n');
  if (text.endsWith('\n')) lines.pop();
  if (offset > lines.length) throw new ActoviqError('invalid_input', `The file ends at line ${lines.length}.`);
  const page: string[] = [];
  let chars = 0;
  for (const line of lines.slice(offset - 1, offset - 1 + limit)) {
    const shown = `${offset + page.length}\t${clip(line, LINE_CHARS)}`;
    if ((chars += shown.length + 1) > PAGE_CHARS) break;
    page.push(shown);
  }
  const next = offset + page.length;
  if (next <= lines.length) page.push(`[The file has ${lines.length} lines. Go on with offset ${next}.]`);
  return page.join('\n');
}

export const readFile = (locate: Locate): Tool =>
  defineTool({
    name: 'read_file',
    description: 'Read a page of a text file, each line after its number and a tab, or look at an image.',
    input: z.object({
      path: pathField(),
      offset: z.int().min(1).optional().describe('The first line, counted from 1'),
      limit: z.int().min(1).optional().describe(`How many lines. Defaults to ${PAGE_LINES}`),
    }),
    effect: 'read',
    async execute({ path, offset = 1, limit = PAGE_LINES }, context) {
      const target = await openTarget(locate, path, context);
      const { bytes } = target;
      if (!bytes) throw notFound(path);
      const shown = asImage(path, bytes) ?? pageOf(plain(decode(path, bytes)), offset, limit);
      await markSeen(target, target.hash, context);
      return shown;
    },
  });
