import {
  isFinished,
  type NewRun,
  type RunHeader,
  type RunRecord,
  type RunStatus,
  type RunSummary,
  type UnknownEffect,
} from '@actoviq/core';
import type { Context } from './context.ts';
import { fromKey, fromOptionalKey, toKey, toOptionalKey } from './keys.ts';

export interface RunRow {
  id: number;
  tenant_id: string;
  run_id: string;
  program_id: string;
  root_run_id: string;
  parent_run_id: string | null;
  session_id: string | null;
  mode: RunHeader['mode'];
  status: RunStatus;
  sequence: number;
  epoch: number;
  lease_expires_at: number | null;
  wake_at: number | null;
  created_at: number;
  updated_at: number;
  summary: string | null;
}

/** Spelled as in the partial indexes, or SQLite would not use them. */
export const UNFINISHED = "status IN ('queued', 'running', 'waiting')";

const BLANK: RunSummary = Object.freeze({ interruptions: [], unknownEffects: [] });

const INSERT = `INSERT INTO runs (tenant_id, run_id, program_id, root_run_id, parent_run_id, session_id, mode, status,
    sequence, epoch, lease_expires_at, created_at, updated_at)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`;
const LEASE = `UPDATE runs SET status = 'running', epoch = ?, lease_expires_at = ?, wake_at = NULL, updated_at = ?
  WHERE id = ?`;

export function findRun({ sql }: Context, tenant: string, runId: string): RunRow | undefined {
  return sql.get('SELECT * FROM runs WHERE tenant_id = ? AND run_id = ?', tenant, toKey(runId));
}

/** Returns false if the id is taken. */
export function insertRun({ sql, journal }: Context, tenant: string, run: NewRun, leaseMs?: number): boolean {
  const { header, entries } = run;
  const now = Date.now();
  const isLeased = leaseMs !== undefined;
  const { changes, lastInsertRowid } = sql.run(
    INSERT,
    tenant,
    toKey(header.runId),
    toKey(header.programId),
    toKey(header.rootRunId),
    toOptionalKey(header.parentRunId),
    toOptionalKey(header.sessionId),
    header.mode,
    isLeased ? 'running' : 'queued',
    entries.length,
    isLeased ? 1 : 0,
    isLeased ? now + leaseMs : null,
    now,
    now,
  );
  if (changes > 0) journal.append(Number(lastInsertRowid), 0, entries);
  return changes > 0;
}

export function leaseRun(context: Context, row: RunRow, leaseMs: number): RunRecord {
  const updatedAt = Date.now();
  const lease = { epoch: row.epoch + 1, leaseExpiresAt: updatedAt + leaseMs, updatedAt };
  const record = recordOf(context, row);
  context.sql.run(LEASE, lease.epoch, lease.leaseExpiresAt, updatedAt, row.id);
  // The new owner replaces the summary only if its own differs from the one it is given.
  if (!parseSummary(row.summary)) writeSummary(context, row.id, record);
  return { ...record, ...lease, status: 'running', wakeAt: undefined, readAt: updatedAt };
}

export function writeSummary({ sql }: Context, id: number, { interruptions, unknownEffects }: RunSummary): void {
  const isBlank = interruptions.length + unknownEffects.length === 0;
  const json = isBlank ? null : JSON.stringify({ interruptions, unknownEffects });
  sql.run('UPDATE runs SET unresolved = ?, summary = ? WHERE id = ?', Number(unknownEffects.length > 0), json, id);
}

const isListOfObjects = (list: unknown): boolean =>
  Array.isArray(list) && list.every((value) => typeof value === 'object' && value !== null);

/** Returns nothing if it is damaged. */
function parseSummary(json: string | null): RunSummary | undefined {
  if (json === null) return BLANK;
  try {
    const summary = JSON.parse(json) as RunSummary;
    return isListOfObjects(summary.interruptions) && isListOfObjects(summary.unknownEffects) ? summary : undefined;
  } catch {
    return undefined;
  }
}

/** A parked run's last entry says what it waits for. Anything more takes the kernel's fold, which the next lease brings. */
function salvageSummary({ journal }: Context, { id, run_id, status, sequence }: RunRow): RunSummary {
  if (isFinished(status) || sequence === 0) return BLANK;
  const [last] = journal.read(id, sequence - 1, sequence, `the journal of run "${run_id}"`);
  if (last?.type !== 'run.parked') return BLANK;
  const { interruptions } = last.data;
  const unknownEffects = interruptions.filter((open): open is UnknownEffect => open.kind === 'unknown-effect');
  return { interruptions, unknownEffects };
}

export function recordOf(context: Context, row: RunRow): RunRecord {
  const { interruptions, unknownEffects } = parseSummary(row.summary) ?? salvageSummary(context, row);
  return {
    runId: fromKey(row.run_id),
    programId: fromKey(row.program_id),
    rootRunId: fromKey(row.root_run_id),
    parentRunId: fromOptionalKey(row.parent_run_id),
    sessionId: fromOptionalKey(row.session_id),
    mode: row.mode,
    tenantId: fromKey(row.tenant_id),
    interruptions,
    unknownEffects,
    status: row.status,
    sequence: row.sequence,
    epoch: row.epoch,
    leaseExpiresAt: row.lease_expires_at ?? undefined,
    wakeAt: row.wake_at ?? undefined,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    readAt: Date.now(),
  };
}
