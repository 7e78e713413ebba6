import type { Claim, RunRecord } from '@actoviq/core';
import type { Context } from './context.ts';
import { toKey } from './keys.ts';
import { leaseRun, type RunRow, UNFINISHED } from './run-rows.ts';
import { toLimit } from './sql.ts';

// These use partial indexes, so that runs which have finished, are asleep or wait for a person are never looked at.
const SLEEPERS = 'runs INDEXED BY runs_sleeping';
const HAS_OVERSLEPT = "mode = 'background' AND wake_at <= ? AND NOT overdue";
const SELECT_DUE = `SELECT * FROM runs INDEXED BY runs_active
  WHERE mode = 'background' AND (status IN ('queued', 'running') OR overdue)
    AND coalesce(lease_expires_at, 0) <= :now
    AND program_id IN (SELECT value FROM json_each(:programIds))
    AND NOT EXISTS (
      SELECT 1 FROM runs AS other INDEXED BY runs_in_line
      WHERE other.tenant_id = runs.tenant_id AND other.session_id = runs.session_id AND other.${UNFINISHED}
        AND other.id < runs.id)
  ORDER BY id LIMIT :limit`;

export async function claimRuns(context: Context, claim: Claim): Promise<readonly RunRecord[]> {
  const { sql, transactions } = context;
  const programIds = JSON.stringify(claim.programIds.map(toKey));
  const due = (limit: number): RunRow[] => sql.all(SELECT_DUE, { programIds, limit: toLimit(limit), now: Date.now() });

  // Idle workers ask all the time, and must not compete for the write lock.
  const hasWork = await transactions.read(
    () => sql.get(`SELECT 1 FROM ${SLEEPERS} WHERE ${HAS_OVERSLEPT}`, Date.now()) ?? due(1)[0],
  );
  if (!hasWork) return [];
  return transactions.write(() => {
    sql.run(`UPDATE ${SLEEPERS} SET overdue = 1 WHERE ${HAS_OVERSLEPT}`, Date.now());
    return due(claim.limit).map((row) => leaseRun(context, row, claim.leaseMs));
  });
}
