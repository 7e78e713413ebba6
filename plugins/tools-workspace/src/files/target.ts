import { createHash } from 'node:crypto';
import { type RunContext, runRecordPrefix, type Workspace } from '@actoviq/core';
import * as z from 'zod';
import type { Locate } from '../source.ts';

/** A file as a call finds it. */
export interface Target {
  readonly workspace: Workspace;
  readonly path: string;
  readonly bytes: Uint8Array | undefined;
  readonly hash: string | null;
  /** The key of the record that holds the hash of what this run last read or wrote there. */
  readonly seenKey: string;
}

export const pathField = (): z.ZodString => z.string().describe("Relative to the workspace's root");

export const hashOf = (content: Uint8Array | string): string =>
  createHash('sha256').update(content).digest('base64url');

/** Records outlast a crash, and go when the run does. */
export const recordKey = ({ rootRunId }: RunContext, ...names: string[]): string =>
  `${runRecordPrefix(rootRunId)}workspace/${hashOf(JSON.stringify(names))}`;

export async function openTarget(locate: Locate, given: string, context: RunContext): Promise<Target> {
  const workspace = await locate(context);
  const path = await workspace.resolve(given);
  const bytes = await workspace.read(path);
  const seenKey = recordKey(context, 'seen', context.runId, workspace.id, path);
  return { workspace, path, bytes, hash: bytes ? hashOf(bytes) : null, seenKey };
}

export const markSeen = ({ seenKey }: Target, hash: string | null, { records }: RunContext): Promise<void> =>
  records.update([seenKey], () => [hash]);
