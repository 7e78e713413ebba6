import {
  ActoviqError,
  type Item,
  runRecordPrefix,
  type SessionFilter,
  type SessionInfo,
  type SessionRecord,
  type SessionStore,
} from '@actoviq/core';
import { disownArtifacts } from './artifacts.ts';
import type { Context } from './context.ts';
import { fromKey, toKey, toOptionalKey } from './keys.ts';
import { deleteRecordsUnder } from './records.ts';
import { UNFINISHED } from './run-rows.ts';
import { toLimit } from './sql.ts';

interface SessionRow {
  id: number;
  session_id: string;
  revision: number;
  created_at: number;
  updated_at: number;
  info: string;
}

const GROW = `INSERT INTO sessions (tenant_id, session_id, revision, created_at, updated_at)
  VALUES (:tenant, :session, :added, :now, :now)
  ON CONFLICT DO UPDATE SET revision = revision + :added, updated_at = :now
  RETURNING id, revision`;

// `instr` spares us parsing most sessions that lack the tag.
const LIST = `SELECT * FROM sessions INDEXED BY sessions_by_tenant
  WHERE tenant_id = :tenant AND archived = :archived AND instr(info, :tag)
    AND id < iif(:before IS NULL, 9e18, (SELECT id FROM sessions WHERE tenant_id = :tenant AND session_id = :before))
  ORDER BY id DESC`;

const WITH_FAMILY = `WITH RECURSIVE family AS (
  SELECT id, run_id, ${UNFINISHED} OR unresolved AS busy FROM runs INDEXED BY runs_by_session
  WHERE tenant_id = :tenant AND session_id = :session
  UNION
  SELECT runs.id, runs.run_id, ${UNFINISHED} OR unresolved FROM family CROSS JOIN runs INDEXED BY runs_by_parent
  WHERE tenant_id = :tenant AND parent_run_id = family.run_id)`;

/** Creates the session if need be, and returns its new revision. */
export function addToSession(context: Context, tenant: string, sessionId: string, items: readonly Item[]): number {
  const values = { tenant, session: toKey(sessionId), added: items.length, now: Date.now() };
  const { id, revision } = context.sql.get(GROW, values) as Pick<SessionRow, 'id' | 'revision'>;
  if (items.length > 0) context.sessionItems.append(id, revision - items.length, items);
  return revision;
}

/** As `Array.prototype.slice` reads a position. */
const positionIn = (length: number, at: number): number => (at < 0 ? Math.max(length + at, 0) : Math.min(at, length));

export class SqliteSessions implements SessionStore {
  readonly #context: Context;
  readonly #tenant: string;

  constructor(context: Context, tenant: string) {
    this.#context = context;
    this.#tenant = tenant;
  }

  append(sessionId: string, items: readonly Item[], expectedRevision: number, info?: SessionInfo): Promise<number> {
    return this.#context.transactions.write(() => {
      const found = this.#find(sessionId)?.revision ?? 0;
      if (found !== expectedRevision) {
        const message = `Session "${sessionId}" is at revision ${found}, not ${expectedRevision}.`;
        throw new ActoviqError('session_conflict', message);
      }
      const revision = addToSession(this.#context, this.#tenant, sessionId, items);
      if (info) this.#update(sessionId, info);
      return revision;
    });
  }

  read(sessionId: string, from = 0, to = Infinity): Promise<readonly Item[]> {
    const { transactions, sessionItems } = this.#context;
    return transactions.read(() => {
      const row = this.#find(sessionId);
      if (!row) return [];
      const { id, revision } = row;
      return sessionItems.read(id, positionIn(revision, from), positionIn(revision, to), `session "${sessionId}"`);
    });
  }

  get(sessionId: string): Promise<SessionRecord | undefined> {
    return this.#context.transactions.read(() => {
      const row = this.#find(sessionId);
      return row && this.#recordOf(row);
    });
  }

  update(sessionId: string, info: SessionInfo): Promise<void> {
    return this.#context.transactions.write(() => this.#update(sessionId, info));
  }

  list({ archived, tag, before, limit }: SessionFilter = {}): Promise<readonly SessionRecord[]> {
    const { transactions, sql } = this.#context;
    return transactions.read(() => {
      const records: SessionRecord[] = [];
      const rows = sql.iterate<SessionRow>(LIST, {
        tenant: this.#tenant,
        archived: archived ? 1 : 0,
        tag: tag === undefined ? '' : JSON.stringify(tag),
        before: toOptionalKey(before),
      });
      for (const row of rows) {
        if (records.length >= toLimit(limit)) break;
        const record = this.#recordOf(row);
        if (tag === undefined || record.tags?.includes(tag)) records.push(record);
      }
      return records;
    });
  }

  purge(sessionId: string): Promise<void> {
    const { transactions, sql } = this.#context;
    return transactions.write(() => {
      const names = { tenant: this.#tenant, session: toKey(sessionId) };
      const busy = sql.get<{ run_id: string }>(`${WITH_FAMILY} SELECT run_id FROM family WHERE busy`, names);
      if (busy) {
        const message = `Run "${fromKey(busy.run_id)}" is unfinished, or has unknown effects. Settle it first.`;
        throw new ActoviqError('session_busy', message);
      }
      const deletion = `${WITH_FAMILY} DELETE FROM runs WHERE id IN (SELECT id FROM family) RETURNING run_id`;
      for (const { run_id } of sql.all<{ run_id: string }>(deletion, names)) {
        deleteRecordsUnder(this.#context, this.#tenant, runRecordPrefix(fromKey(run_id)));
        disownArtifacts(this.#context, this.#tenant, { runId: fromKey(run_id) });
      }
      disownArtifacts(this.#context, this.#tenant, { sessionId });
      sql.run('DELETE FROM sessions WHERE tenant_id = :tenant AND session_id = :session', names);
    });
  }

  #update(sessionId: string, info: SessionInfo): void {
    const row = this.#find(sessionId);
    if (!row) throw new ActoviqError('session_not_found', `There is no session "${sessionId}".`);
    const old = this.#infoOf(row);
    const given = Object.fromEntries(Object.entries(info).filter(([, value]) => value !== undefined)) as SessionInfo;
    const checkpoints = given.checkpoints ? { ...old.checkpoints, ...given.checkpoints } : old.checkpoints;
    const merged = { ...old, ...given, checkpoints };
    const source = 'UPDATE sessions SET info = ?, archived = ?, updated_at = ? WHERE id = ?';
    this.#context.sql.run(source, JSON.stringify(merged), merged.archived ? 1 : 0, Date.now(), row.id);
  }

  #find(sessionId: string): SessionRow | undefined {
    const source = 'SELECT * FROM sessions WHERE tenant_id = ? AND session_id = ?';
    return this.#context.sql.get(source, this.#tenant, toKey(sessionId));
  }

  #infoOf(row: SessionRow): SessionInfo {
    return this.#context.sql.parse(row.info, `the description of session "${row.session_id}"`);
  }

  #recordOf(row: SessionRow): SessionRecord {
    const { revision, created_at: createdAt, updated_at: updatedAt } = row;
    return { ...this.#infoOf(row), sessionId: fromKey(row.session_id), revision, createdAt, updatedAt };
  }
}
