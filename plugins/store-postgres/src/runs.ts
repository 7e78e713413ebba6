import { ActoviqError, type Command, type RunRecord, type RunStore } from '@actoviq/core';
import type { Context } from './context.ts';
import { parse, toLimit } from './database.ts';
import { toKey, toOptionalKey } from './keys.ts';
import { JOURNAL, readLog } from './log.ts';
import { commitWrite, createWrite, runLock, sendWrite, type Write } from './requests.ts';
import { recordOf, type RunRow } from './run-rows.ts';

const REFUSALS = {
  run_not_found: (runId: string) => `There is no run "${runId}". Check the id, the tenant and the store.`,
  lease_lost: (runId: string) => `Run "${runId}" has passed to another owner.`,
  journal_conflict: (runId: string) => `Run "${runId}" has changed since it was read.`,
};

type CommitAnswer = keyof typeof REFUSALS | { applied: boolean; inbox: string[] };

const commandOf = (body: string): Command => parse(body, 'a command');

export function runStore({ database, writer, watchers }: Context, tenant: string): RunStore {
  const { schema } = database;
  const ownRuns = `SELECT *, ${schema}.now_ms() AS read_at FROM ${schema}.runs WHERE tenant_id = $1`;
  const columnOf = (column: string): string =>
    `(SELECT ${column} FROM ${schema}.runs WHERE run_id = $2 AND tenant_id = $1)`;
  const inLine = `${ownRuns} AND session_id = ${columnOf('session_id')}
    AND status IN ('queued', 'running', 'waiting') AND id < ${columnOf('id')} ORDER BY id`;

  const select = async (source: string, ...values: unknown[]): Promise<RunRecord[]> =>
    (await database.rows<RunRow>(source, tenant, ...values)).map(recordOf);
  const write = <T>(change: Write): Promise<T> => writer.accept(() => writer.send<T>(change));
  const writeRun = async (change: Write): Promise<RunRecord | undefined> => {
    const row = await write<RunRow | null>(change);
    return row ? recordOf(row) : undefined;
  };

  return {
    create: async (run, leaseMs) => writeRun(createWrite(tenant, run, leaseMs)),
    acquire: async (runId, leaseMs) =>
      writeRun({ tenant, locks: [runLock(runId)], request: { type: 'acquire', run: toKey(runId), leaseMs } }),
    async commit(commit) {
      const answer = await write<CommitAnswer>(commitWrite(tenant, commit));
      if (typeof answer === 'string') throw new ActoviqError(answer, REFUSALS[answer](commit.runId));
      return { applied: answer.applied, inbox: answer.inbox.map(commandOf) };
    },
    send: async (envelopes) => write(sendWrite(tenant, envelopes)),
    get: async (runId) => (await select(`${ownRuns} AND run_id = $2`, toKey(runId)))[0],
    read: (runId, after = 0) =>
      readLog(database, JOURNAL, { tenant, key: toKey(runId), from: Math.max(after, 0), to: Infinity }),
    async inbox(runId) {
      const source = `SELECT body FROM ${schema}.inbox WHERE owner = ${columnOf('id')} AND body IS NOT NULL ORDER BY id`;
      return (await database.rows<{ body: string }>(source, tenant, toKey(runId))).map(({ body }) => commandOf(body));
    },
    async ahead(runId) {
      const source = `(${inLine} LIMIT 1) UNION ALL (${inLine} DESC LIMIT 1) ORDER BY id`;
      const [first, previous] = await select(source, toKey(runId));
      return first && previous && { first, previous };
    },
    // Each statement is planned for its values, so the tests that do not apply cost nothing.
    list: ({ before, status, sessionId, parentRunId, programId, unresolved, limit } = {}) =>
      select(
        `${ownRuns} AND ($2::text IS NULL OR id < ${columnOf('id')})
          AND ($3::text IS NULL OR status = $3) AND ($4::text IS NULL OR session_id = $4)
          AND ($5::text IS NULL OR parent_run_id = $5) AND ($6::text IS NULL OR program_id = $6)
          AND (NOT $7 OR unresolved)
        ORDER BY id DESC LIMIT $8`,
        ...[before, status, sessionId, parentRunId, programId].map(toOptionalKey),
        Boolean(unresolved),
        toLimit(limit),
      ),
    watch: (runId, topic, listener) => watchers.watch(tenant, toKey(runId), topic, listener),
  };
}
