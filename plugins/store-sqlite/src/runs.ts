import {
  type Command,
  type Commit,
  type CommitResult,
  type Entry,
  type Envelope,
  isFinished,
  type NewRun,
  type RunFilter,
  type RunRecord,
  type RunStore,
} from '@actoviq/core';
import { applyCommit } from './commit.ts';
import type { Context } from './context.ts';
import { deliverAll, type Verdict, waitingCommands } from './inbox.ts';
import { toKey } from './keys.ts';
import { findRun, insertRun, leaseRun, recordOf, type RunRow, UNFINISHED } from './run-rows.ts';
import { toLimit } from './sql.ts';

const SELECT_AHEAD = `SELECT * FROM runs INDEXED BY runs_in_line
  WHERE tenant_id = ? AND session_id = ? AND ${UNFINISHED} AND id < ? ORDER BY id`;

/** The most selective first. Without statistics, SQLite could not tell which index that is. */
const FILTERS = [
  { field: 'parentRunId', test: 'parent_run_id = :parentRunId', index: 'runs_by_parent' },
  { field: 'sessionId', test: 'session_id = :sessionId', index: 'runs_by_session' },
  { field: 'unresolved', test: 'unresolved', index: 'runs_unresolved' },
  { field: 'status', test: 'status = :status', index: 'runs_by_status' },
  { field: 'programId', test: 'program_id = :programId', index: 'runs_by_program' },
  {
    field: 'before',
    test: 'id < (SELECT id FROM runs WHERE tenant_id = :tenant AND run_id = :before)',
    index: 'runs_by_tenant',
  },
] as const;

export class SqliteRuns implements RunStore {
  readonly #context: Context;
  readonly #tenant: string;

  constructor(context: Context, tenant: string) {
    this.#context = context;
    this.#tenant = tenant;
  }

  create(run: NewRun, leaseMs?: number): Promise<RunRecord | undefined> {
    return this.#context.transactions.write(() =>
      insertRun(this.#context, this.#tenant, run, leaseMs) ? this.#record(run.header.runId) : undefined,
    );
  }

  acquire(runId: string, leaseMs: number): Promise<RunRecord | undefined> {
    return this.#context.transactions.write(() => {
      const row = this.#find(runId);
      const isFree = row && !isFinished(row.status) && (row.lease_expires_at ?? 0) <= Date.now();
      return isFree ? leaseRun(this.#context, row, leaseMs) : undefined;
    });
  }

  commit(commit: Commit): Promise<CommitResult> {
    return this.#context.transactions.write(() => applyCommit(this.#context, this.#tenant, commit));
  }

  send(envelopes: readonly Envelope[]): Promise<Verdict> {
    return this.#context.transactions.write(() => deliverAll(this.#context, this.#tenant, envelopes));
  }

  get(runId: string): Promise<RunRecord | undefined> {
    return this.#context.transactions.read(() => this.#record(runId));
  }

  read(runId: string, after = 0): Promise<readonly Entry[]> {
    const { transactions, journal } = this.#context;
    return transactions.read(() => {
      const row = this.#find(runId);
      return row ? journal.read(row.id, Math.max(after, 0), row.sequence, `the journal of run "${runId}"`) : [];
    });
  }

  inbox(runId: string): Promise<readonly Command[]> {
    return this.#context.transactions.read(() => {
      const row = this.#find(runId);
      return row ? waitingCommands(this.#context, row.id) : [];
    });
  }

  ahead(runId: string): Promise<{ first: RunRecord; previous: RunRecord } | undefined> {
    const { transactions, sql } = this.#context;
    return transactions.read(() => {
      const row = this.#find(runId);
      const first = row && sql.get<RunRow>(SELECT_AHEAD, this.#tenant, row.session_id, row.id);
      const previous = first && sql.get<RunRow>(`${SELECT_AHEAD} DESC`, this.#tenant, row.session_id, row.id);
      return previous && { first: recordOf(this.#context, first), previous: recordOf(this.#context, previous) };
    });
  }

  list(filter: RunFilter = {}): Promise<readonly RunRecord[]> {
    const { transactions, sql } = this.#context;
    return transactions.read(() => {
      const used = FILTERS.filter(({ field }) => filter[field] !== undefined && filter[field] !== false);
      const source = `SELECT * FROM runs INDEXED BY ${used[0]?.index ?? 'runs_by_tenant'}
        WHERE tenant_id = :tenant ${used.map(({ test }) => `AND ${test}`).join(' ')} ORDER BY id DESC LIMIT :limit`;
      const values = Object.fromEntries(used.map(({ field }) => [field, toKey(String(filter[field]))]));
      const rows = sql.all<RunRow>(source, { ...values, tenant: this.#tenant, limit: toLimit(filter.limit) });
      return rows.map((row) => recordOf(this.#context, row));
    });
  }

  watch(runId: string, topic: 'inbox' | 'journal', listener: () => void): () => void {
    return this.#context.watchers.watch(this.#tenant, runId, topic, listener);
  }

  #find(runId: string): RunRow | undefined {
    return findRun(this.#context, this.#tenant, runId);
  }

  #record(runId: string): RunRecord | undefined {
    const row = this.#find(runId);
    return row && recordOf(this.#context, row);
  }
}
