import type { RunHeader, RunRecord, RunStatus, RunSummary } from '@actoviq/core';
import { parse } from './database.ts';
import { fromKey, fromOptionalKey } from './keys.ts';

export interface RunRow {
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
  read_at: number;
  summary: string | null;
}

export function recordOf(row: RunRow): RunRecord {
  const summary: RunSummary =
    row.summary === null
      ? { interruptions: [], unknownEffects: [] }
      : parse(row.summary, `the summary of run "${row.run_id}"`);
  return {
    ...summary,
    runId: fromKey(row.run_id),
    programId: fromKey(row.program_id),
    rootRunId: fromKey(row.root_run_id),
    parentRunId: fromOptionalKey(row.parent_run_id),
    sessionId: fromOptionalKey(row.session_id),
    mode: row.mode,
    tenantId: fromKey(row.tenant_id),
    status: row.status,
    sequence: row.sequence,
    epoch: row.epoch,
    leaseExpiresAt: row.lease_expires_at ?? undefined,
    wakeAt: row.wake_at ?? undefined,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    readAt: row.read_at,
  };
}
