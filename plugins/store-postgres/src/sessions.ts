import { ActoviqError, runRecordPrefix, type SessionInfo, type SessionRecord, type SessionStore } from '@actoviq/core';
import type { Context } from './context.ts';
import { parse, toLimit } from './database.ts';
import { fromKey, toKey, toOptionalKey } from './keys.ts';
import { additionOf, ITEMS, readLog } from './log.ts';
import { sessionLock } from './requests.ts';

interface SessionRow {
  session_id: string;
  revision: number;
  created_at: number;
  updated_at: number;
  info: string;
}

const infoOf = (json: string): SessionInfo => parse(json, "a session's description");

const recordOf = (row: SessionRow): SessionRecord => ({
  ...infoOf(row.info),
  sessionId: fromKey(row.session_id),
  revision: row.revision,
  createdAt: row.created_at,
  updatedAt: row.updated_at,
});

/** Merged here, because PostgreSQL's JSON functions refuse some strings. It is stored only if `was` still holds. */
function describe(info: SessionInfo, was = '{}'): object {
  const old = infoOf(was);
  const given = Object.fromEntries(Object.entries(info).filter(([, value]) => value !== undefined)) as SessionInfo;
  const checkpoints = given.checkpoints ? { ...old.checkpoints, ...given.checkpoints } : old.checkpoints;
  const merged = { ...old, ...given, checkpoints };
  return { was, info: JSON.stringify(merged), archived: Boolean(merged.archived), tags: merged.tags?.map(toKey) ?? [] };
}

export function sessionStore({ database, writer }: Context, tenant: string): SessionStore {
  const { schema } = database;
  const own = `FROM ${schema}.sessions WHERE tenant_id = $1`;
  const find = async (sessionId: string): Promise<SessionRow | undefined> =>
    (await database.rows<SessionRow>(`SELECT * ${own} AND session_id = $2`, tenant, toKey(sessionId)))[0];

  /** `prepare` reads what the write depends on, and runs again if that has changed. */
  const change = <T>(type: 'session' | 'purge', sessionId: string, prepare: () => Promise<object>): Promise<T> =>
    writer.accept(() =>
      writer.untilFresh<T>(async () => {
        const request = { type, session: toKey(sessionId), ...(await prepare()) };
        return writer.send({ tenant, locks: [sessionLock(sessionId)], request });
      }),
    );

  return {
    async append(sessionId, items, expectedRevision, info) {
      const addition = additionOf(items);
      const found = await change<number>('session', sessionId, async () => ({
        items: addition,
        revision: expectedRevision ?? null,
        description: info && describe(info, (await find(sessionId))?.info),
      }));
      if (found === expectedRevision) return found + addition.count;
      const message = `Session "${sessionId}" is at revision ${found}, not ${expectedRevision}.`;
      throw new ActoviqError('session_conflict', message);
    },
    read: (sessionId, from = 0, to = Infinity) => readLog(database, ITEMS, { tenant, key: toKey(sessionId), from, to }),
    async get(sessionId) {
      const row = await find(sessionId);
      return row && recordOf(row);
    },
    async update(sessionId, info) {
      await change('session', sessionId, async () => {
        const row = await find(sessionId);
        if (!row) throw new ActoviqError('session_not_found', `There is no session "${sessionId}".`);
        return { items: additionOf([]), description: describe(info, row.info) };
      });
    },
    async list({ archived, tag, before, limit } = {}) {
      const source = `SELECT * ${own} AND archived = $2 AND ($3::text IS NULL OR $3 = ANY (tags))
        AND ($4::text IS NULL OR id < (SELECT id ${own} AND session_id = $4)) ORDER BY id DESC LIMIT $5`;
      const values = [Boolean(archived), toOptionalKey(tag), toOptionalKey(before), toLimit(limit)];
      return (await database.rows<SessionRow>(source, tenant, ...values)).map(recordOf);
    },
    async purge(sessionId) {
      const { busy } = await change<{ busy?: string }>('purge', sessionId, async () => {
        const source = `SELECT run_id FROM ${schema}.family_of($1, $2)`;
        const family = await database.rows<{ run_id: string }>(source, tenant, toKey(sessionId));
        return { prefixes: Object.fromEntries(family.map(({ run_id }) => [run_id, runRecordPrefix(fromKey(run_id))])) };
      });
      if (busy === undefined) return;
      const message = `Run "${fromKey(busy)}" is unfinished, or has unknown effects. Settle it first.`;
      throw new ActoviqError('session_busy', message);
    },
  };
}
