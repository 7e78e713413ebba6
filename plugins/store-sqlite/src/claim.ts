import type { Claim, RunRecord } from '@actoviq/core';
import type { Context } from './context.ts';
import { toKey } from './keys.ts';
import { leaseRun, type RunRow, UNFINISHED } from './run-rows.ts';
import { toLimit } from './sql.ts';

const IS_WANTED = `mode = 'background' AND program_id IN (SELECT value FROM json_each(:programIds))
  AND NOT EXISTS (
    SELECT 1 FROM runs AS other INDEXED BY runs_in_line
    WHERE other.tenant_id = runs.tenant_id AND other.session_id = runs.session_id AND other.${UNFINISHED}
      AND other.id < runs.id)`;

// One index for each way to be due, so that runs which have finished, or wait for a person, are never looked at.
const SELECT_DUE = `SELECT * FROM runs WHERE id IN (
    SELECT id FROM (
      SELECT id FROM runs INDEXED BY runs_active
      WHERE status IN ('queued', 'running') AND coalesce(lease_expires_at, 0) <= :now AND ${IS_WANTED}
      ORDER BY id LIMIT :limit)
    UNION ALL
    SELECT id FROM runs INDEXED BY runs_sleeping WHERE wake_at <= :now AND ${IS_WANTED})
  ORDER BY id LIMIT :limit`;

export async function claimRuns(context: Context, claim: Claim): Promise<readonly RunRecord[]> {
  const { sql, transactions } = context;
  const programIds = JSON.stringify(claim.programIds.map(toKey));
  const due = (limit: number): RunRow[] => sql.all(SELECT_DUE, { programIds, limit: toLimit(limit), now: Date.now() });
  // Idle workers ask all the time, and must not compete for the write lock.
  if ((await transactions.read(() => due(1))).length === 0) return [];
  return transactions.write(() => due(claim.limit).map((row) => leaseRun(context, row, claim.leaseMs)));
}
