import type { Commit, Envelope, NewRun } from '@actoviq/core';
import { digest } from '@actoviq/core/util';
import { toKey, toOptionalKey } from './keys.ts';
import { additionOf } from './log.ts';

export type Topic = 'inbox' | 'journal';

/** One element of the argument of `write_batch`. Names are keys, and values are JSON text, so `jsonb` accepts both. */
export interface Write {
  readonly tenant: string;
  /** The names that no other transaction may be writing to meanwhile. */
  readonly locks: readonly string[];
  readonly notices?: readonly string[];
  readonly request: { readonly type: string; readonly [field: string]: unknown };
}

/** Any role in the database can listen, so a notice holds no name. */
export const noticeOf = (tenant: string, run: string, topic: Topic): string => digest([tenant, run, topic]);

export const runLock = (runId: string): string => `run ${toKey(runId)}`;

export const sessionLock = (sessionId: string): string => `session ${toKey(sessionId)}`;

/** A run gets its id under its session's lock, so no run can later appear ahead of one that is already visible. */
const sessionLocksOf = ({ header }: NewRun): string[] =>
  header.sessionId === undefined ? [] : [sessionLock(header.sessionId)];

const encodeRun = ({ header, entries }: NewRun): object => ({
  run: toKey(header.runId),
  program: toKey(header.programId),
  root: toKey(header.rootRunId),
  parent: toOptionalKey(header.parentRunId),
  session: toOptionalKey(header.sessionId),
  mode: header.mode,
  entries: additionOf(entries),
});

export const createWrite = (tenant: string, run: NewRun, leaseMs: number | undefined): Write => ({
  tenant,
  locks: [...sessionLocksOf(run), runLock(run.header.runId)],
  request: { type: 'create', ...encodeRun(run), leaseMs },
});

export const sendWrite = (tenant: string, envelopes: readonly Envelope[]): Required<Write> => ({
  tenant,
  locks: envelopes.map(({ runId }) => runLock(runId)),
  notices: envelopes.map(({ runId }) => noticeOf(tenant, toKey(runId), 'inbox')),
  request: {
    type: 'send',
    send: envelopes.map(({ runId, command }) => ({
      run: toKey(runId),
      id: toKey(command.id),
      body: JSON.stringify(command),
      wakes: command.type !== 'comment',
    })),
  },
});

export function commitWrite(tenant: string, commit: Commit): Write {
  const { runId, entries, consume = [], children = [], sessionItems, summary, release } = commit;
  const run = toKey(runId);
  const sending = sendWrite(tenant, commit.send ?? []);
  return {
    tenant,
    // Sorted, so that two runs which send to each other do not each take one lock and miss the other.
    locks: [runLock(runId), ...sending.locks, ...children.flatMap(sessionLocksOf)].sort(),
    notices: entries.length > 0 || release ? [noticeOf(tenant, run, 'journal'), ...sending.notices] : sending.notices,
    request: {
      ...sending.request,
      type: 'commit',
      id: toKey(commit.id),
      run,
      epoch: commit.epoch,
      after: commit.after,
      entries: additionOf(entries),
      leaseMs: commit.leaseMs,
      consume: consume.map(toKey),
      children: children.map(encodeRun),
      items: sessionItems && additionOf(sessionItems),
      summary:
        summary && JSON.stringify({ interruptions: summary.interruptions, unknownEffects: summary.unknownEffects }),
      unresolved: summary && summary.unknownEffects.length > 0,
      status: release?.status,
      wakeAt: release?.wakeAt,
    },
  };
}
