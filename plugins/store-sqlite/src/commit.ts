import { ActoviqError, type Commit, type CommitResult } from '@actoviq/core';
import type { Context } from './context.ts';
import { consumeCommand, deliver, waitingCommands } from './inbox.ts';
import { fromKey, toKey } from './keys.ts';
import { insertRun, type RunRow, writeSummary } from './run-rows.ts';
import { addToSession } from './sessions.ts';

// Every step of every run passes through these two, so they read and change no more than they must.
const SELECT = `SELECT id, epoch, sequence, session_id, last_commit_id IS ? AS is_repeat,
    EXISTS (SELECT 1 FROM inbox INDEXED BY inbox_waiting WHERE owner = runs.id AND body IS NOT NULL) AS has_commands
  FROM runs WHERE tenant_id = ? AND run_id = ?`;
const ADVANCE = `UPDATE runs SET sequence = ?, last_commit_id = ?, updated_at = ?,
    lease_expires_at = iif(status = 'running', coalesce(?, lease_expires_at), NULL)
  WHERE id = ?`;
const RELEASE = 'UPDATE runs SET status = ?, wake_at = ?, overdue = 0, lease_expires_at = NULL WHERE id = ?';

type Head = Pick<RunRow, 'id' | 'epoch' | 'sequence' | 'session_id'> & { is_repeat: number; has_commands: number };

export function applyCommit(context: Context, tenant: string, commit: Commit): CommitResult {
  const { sql, journal } = context;
  const { runId, after, entries, leaseMs, consume = [], children = [], send = [], summary, release } = commit;
  const commitId = toKey(commit.id);
  const run = sql.get<Head>(SELECT, commitId, tenant, toKey(runId));
  if (!run)
    throw new ActoviqError('run_not_found', `There is no run "${runId}". Check the id, the tenant and the store.`);

  const consumed = new Set(consume);
  const inbox = run.has_commands ? waitingCommands(context, run.id).filter(({ id }) => !consumed.has(id)) : [];
  if (run.is_repeat) return { applied: true, inbox };
  if (commit.epoch !== run.epoch) throw new ActoviqError('lease_lost', `Run "${runId}" has passed to another owner.`);
  if (after !== run.sequence)
    throw new ActoviqError('journal_conflict', `Run "${runId}" has changed since it was read.`);
  if (release && release.status !== 'queued' && inbox.length > 0) return { applied: false, inbox };

  const now = Date.now();
  sql.run(ADVANCE, after + entries.length, commitId, now, leaseMs === undefined ? null : now + leaseMs, run.id);
  // Watchers follow the journal's rows, so a release writes one even if it has no entries.
  if (entries.length > 0 || release) journal.append(run.id, after, entries);
  if (summary) writeSummary(context, run.id, summary);
  if (release) sql.run(RELEASE, release.status, release.status === 'waiting' ? (release.wakeAt ?? null) : null, run.id);
  for (const id of consume) consumeCommand(context, run.id, id);
  if (commit.sessionItems && run.session_id !== null) {
    addToSession(context, tenant, fromKey(run.session_id), commit.sessionItems);
  }
  for (const child of children) insertRun(context, tenant, child);
  for (const envelope of send) deliver(context, tenant, envelope);
  return { applied: true, inbox: send.length > 0 ? waitingCommands(context, run.id) : inbox };
}
