import { type Command, type Envelope, isFinished, type RunStatus } from '@actoviq/core';
import type { Context } from './context.ts';
import { toKey } from './keys.ts';

const SELECT_WAITING =
  'SELECT body FROM inbox INDEXED BY inbox_waiting WHERE owner = ? AND body IS NOT NULL ORDER BY id';
const SELECT_ADDRESSEE = `SELECT id, status, EXISTS (SELECT 1 FROM inbox WHERE owner = runs.id AND command_id = ?) AS known
  FROM runs WHERE tenant_id = ? AND run_id = ?`;

interface Addressee {
  id: number;
  status: RunStatus;
  known: number;
}

export type Verdict = 'sent' | 'duplicate' | 'closed';

export function waitingCommands({ sql }: Context, owner: number): Command[] {
  return sql.all<{ body: string }>(SELECT_WAITING, owner).map(({ body }) => sql.parse(body, 'a command'));
}

export function consumeCommand({ sql }: Context, owner: number, commandId: string): void {
  sql.run('UPDATE inbox SET body = NULL WHERE owner = ? AND command_id = ?', owner, toKey(commandId));
}

function addresseeOf({ sql }: Context, tenant: string, { runId, command }: Envelope): Addressee | undefined {
  return sql.get(SELECT_ADDRESSEE, toKey(command.id), tenant, toKey(runId));
}

function verdictOf(run: Addressee | undefined): Verdict {
  if (run?.known) return 'duplicate';
  return run && !isFinished(run.status) ? 'sent' : 'closed';
}

/** Skips a duplicate, and a command for a finished or missing run. */
export function deliver(context: Context, tenant: string, envelope: Envelope): void {
  const { sql } = context;
  const { command } = envelope;
  const run = addresseeOf(context, tenant, envelope);
  if (!run || verdictOf(run) !== 'sent') return;
  const body = JSON.stringify(command);
  sql.run('INSERT INTO inbox (owner, command_id, body) VALUES (?, ?, ?)', run.id, toKey(command.id), body);
  if (run.status !== 'waiting' || command.type === 'comment') return;
  sql.run("UPDATE runs SET status = 'queued', wake_at = NULL, updated_at = ? WHERE id = ?", Date.now(), run.id);
}

export function deliverAll(context: Context, tenant: string, envelopes: readonly Envelope[]): Verdict {
  const verdicts = envelopes.map((envelope) => verdictOf(addresseeOf(context, tenant, envelope)));
  if (verdicts.includes('duplicate')) return 'duplicate';
  if (verdicts.includes('closed')) return 'closed';
  for (const envelope of envelopes) deliver(context, tenant, envelope);
  return 'sent';
}
