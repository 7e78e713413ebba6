import type { RunRecord } from '@actoviq/core';
import type { Runtime } from '@actoviq/core/runtime';

export const EVERY = Number.MAX_SAFE_INTEGER;

/** Three readings, so it can miss a run that is on the move. */
export async function unfinishedRuns({ runs }: Runtime): Promise<RunRecord[]> {
  const statuses = ['queued', 'running', 'waiting'] as const;
  return (await Promise.all(statuses.map((status) => runs.list({ status, limit: EVERY })))).flat();
}
