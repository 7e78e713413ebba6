// The two tools that write. They have no concurrency key, as two paths can name one file, so calls run in order.
import { ActoviqError, defineTool, type Tool, type ToolContext } from '@actoviq/core';
import * as z from 'zod';
import type { Locate } from '../source.ts';
import { notAFile, notFound } from '../workspace/paths.ts';
import { hashOf, markSeen, openTarget, pathField, recordKey, type Target } from './target.ts';
import { decode, inStyleOf, replaceText } from './text.ts';

/** Stored before a write, so that a later attempt can tell from the file's content whether it landed. */
type Attempt = { readonly before: string | null; readonly after: string; readonly output: string };

type Revise = (old: string | undefined) => { readonly text: string; readonly output: string };

const textField = (): z.ZodString =>
  z.string().refine((text) => text.isWellFormed() && !text.includes('\0'), 'Expected no NUL or lone surrogate');

async function demandFresh({ path, hash, seenKey }: Target, { records }: ToolContext): Promise<void> {
  const seen = await records.get(seenKey);
  if (hash === null || seen === hash) return;
  const problem = seen ? 'has changed since you read it' : 'has not been read in this run';
  throw new ActoviqError('stale_read', `"${path}" ${problem}. Read it, and then try again.`);
}

async function change(locate: Locate, given: string, context: ToolContext, revise: Revise): Promise<string> {
  if (given.endsWith('/')) throw notAFile(given);
  const target = await openTarget(locate, given, context);
  const { workspace, path, bytes, hash } = target;
  const attemptKey = recordKey(context, 'attempt', context.operationId);
  const earlier = (await context.records.get(attemptKey)) as Attempt | undefined;
  if (earlier?.after === hash) {
    await markSeen(target, hash, context);
    return earlier.output;
  }
  if (earlier && earlier.before !== hash) {
    const message = `This change was interrupted, and "${path}" has been changed since.`;
    throw new ActoviqError('workspace_conflict', `${message} Read it to see whether it holds the change.`);
  }

  const old = bytes && decode(path, bytes);
  const { text, output } = revise(old);
  if (text === old) return `${path} holds this already.`;
  await demandFresh(target, context);
  const revised = new TextEncoder().encode(text);
  const attempt: Attempt = { before: hash, after: hashOf(revised), output };
  await context.records.update([attemptKey], () => [attempt]);
  context.signal.throwIfAborted();
  await workspace.write(path, revised, bytes);
  await markSeen(target, attempt.after, context);
  return output;
}

export const writeFile = (locate: Locate): Tool =>
  defineTool({
    name: 'write_file',
    description: 'Create a text file, with its folders, or replace one that you have read.',
    input: z.object({ path: pathField(), content: textField() }),
    effect: 'idempotent-write',
    execute: ({ path, content }, context) =>
      change(locate, path, context, (old) => ({
        text: inStyleOf(old ?? '', content),
        output: `${old === undefined ? 'Created' : 'Replaced'} ${path}.`,
      })),
  });

export const editFile = (locate: Locate): Tool =>
  defineTool({
    name: 'edit_file',
    description: 'Replace text in a file that you have read. The file keeps its own line endings.',
    input: z.object({
      path: pathField(),
      oldText: textField().describe(
        'The exact text, without line numbers. It must occur once, unless replaceAll is set',
      ),
      newText: textField(),
      replaceAll: z.boolean().optional(),
    }),
    effect: 'idempotent-write',
    execute: ({ path, oldText, newText, replaceAll = false }, context) =>
      change(locate, path, context, (old) => {
        if (old === undefined) throw notFound(path);
        const [text, count] = replaceText(old, oldText, newText, replaceAll);
        return { text, output: `Made ${count} replacement${count === 1 ? '' : 's'} in ${path}.` };
      }),
  });
