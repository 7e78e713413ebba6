import { randomBytes } from 'node:crypto';
import { inspect } from 'node:util';
import { textOf } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { postgres } from '../src/index.ts';
import { linesOf } from './app/shop.ts';
import { freePort, withPostgres } from './cluster.ts';
import { altered, emptyLedger, entry, eventually, localShop, LONG_MS, lossyRelay, newRun, open } from './helpers.ts';

const SECRET = 'hunter2';
const STEP = { id: 'step', runId: 'run', epoch: 1, after: 1, entries: [entry(2)] };

async function expectRefusal(options, code, words) {
  const error = await open(options).catch((thrown) => thrown);
  expect(error).toMatchObject({ code, message: expect.stringMatching(words) });
  expect(inspect(error, { depth: 9, showHidden: true })).not.toContain(SECRET);
  return error;
}

it.for([
  [undefined, /either connectionString or pool/],
  [{ connectionString: undefined }, /check that it is set/],
  [{ connectionString: `mysql://user:${SECRET}@127.0.0.1/db` }, /must look like/],
  [{ connectionString: `postgres://user:1/${SECRET}@127.0.0.1/db` }, /percent-encoded/],
  [{ connectionString: `postgres://user:${SECRET}@127.0.0.1:port/db` }, /must look like/],
  [{ connectionString: 'postgres://unused', schema: 'a"b' }, /schema must/],
  [{ connectionString: 'postgres://unused', pollMs: 0 }, /pollMs/],
  [{ connectionString: 'postgres://unused', url: '' }, /no option "url"/],
  [{ pool: {} }, /pg.Pool/],
])('refuses bad options: %j', async ([options, words]) => {
  expect(await expectRefusal(options, 'invalid_input', words)).toBeInstanceOf(Error);
});

withPostgres((server) => {
  async function begin(level = 'READ COMMITTED') {
    const client = await server.pool.connect();
    onTestFinished(() => client.release(true));
    await client.query(`BEGIN ISOLATION LEVEL ${level}`);
    return client;
  }

  describe('opening', () => {
    it('names a wrong port, user or database, and never the password', async () => {
      const at = (parts) => ({ connectionString: altered(server.url, parts) });
      const closed = at({ password: SECRET, host: `127.0.0.1:${await freePort()}` });
      expect((await expectRefusal(closed, 'store_unavailable', /ECONNREFUSED/)).retryable).toBe(true);
      const stranger = at({ username: 'stranger', password: SECRET });
      expect((await expectRefusal(stranger, 'store_unavailable', /Check the user/)).retryable).toBeFalsy();
      await expectRefusal(at({ pathname: '/missing' }), 'store_unavailable', /Create the database/);
    });

    it('names missing rights, and needs none to create once the schema is there', async () => {
      const options = server.fresh();
      const { schema } = options;
      await server.pool.query(`CREATE ROLE ${schema} LOGIN PASSWORD '${SECRET}'`);
      onTestFinished(() => server.pool.query(`DROP OWNED BY ${schema}; DROP ROLE ${schema}`));
      const limited = { schema, connectionString: altered(server.url, { username: schema, password: SECRET }) };
      await expectRefusal(limited, 'store_unavailable', /permission denied.*CREATE/);
      await open(options);
      await server.pool.query(`GRANT USAGE ON SCHEMA ${schema} TO ${schema};
        GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${schema}`);
      expect(await (await open(limited)).runs.create(newRun('run'))).toMatchObject({ status: 'queued' });
    });

    it('migrates once when many start together', async () => {
      const options = server.fresh();
      await Promise.all(Array.from({ length: 12 }, () => open(options)));
      const { rows } = await server.pool.query(`SELECT version FROM ${options.schema}.actoviq_format`);
      expect(rows).toEqual([{ version: 1 }]);
    });

    it('refuses a newer schema, and stops writing to one that is migrated under it', async () => {
      const options = server.fresh();
      const { runs, artifacts, connection } = await open(options);
      await server.pool.query(`INSERT INTO ${options.schema}.actoviq_format VALUES (99)`);
      await expectRefusal(options, 'store_too_new', /format 99/);
      const claim = () => connection.claim({ programIds: [], limit: 1, leaseMs: 1 });
      for (const write of [() => runs.create(newRun('run')), () => artifacts.put(Uint8Array.of(1)), claim]) {
        await expect(write()).rejects.toMatchObject({ code: 'store_too_new' });
      }
    });

    it("leaves another program's schema as it was", async () => {
      const options = server.fresh();
      await server.pool.query(`CREATE SCHEMA ${options.schema}; CREATE TABLE ${options.schema}.sessions ()`);
      await expectRefusal(options, 'store_unavailable', /another program's/);
      const { rows } = await server.pool.query('SELECT tablename FROM pg_tables WHERE schemaname = $1', [
        options.schema,
      ]);
      expect(rows).toEqual([{ tablename: 'sessions' }]);
    });
  });

  describe('writing', () => {
    it('F28: saves, loads and lists U+0000, and the six characters of its escape', async () => {
      const texts = ['a\0b', String.raw`a\u0000b`];
      const { runtime, clerk } = localShop({ database: server.fresh() });
      for (const text of texts) await runtime.run(clerk, text, { sessionId: 'chat' });
      const stored = (await runtime.sessions.read('chat')).map((item) => textOf([item]));
      expect(stored).toEqual([texts[0], '1', texts[1], '3']);
      expect(await runtime.runs.list()).toHaveLength(2);
      expect(await runtime.sessions.list()).toMatchObject([{ revision: 4 }]);
    });

    it('keeps apart tenants whose names differ only in what text cannot hold', async () => {
      const { connection } = await open(server.fresh());
      const names = ['', '\0', '\u00010000', '\ud800', '\ufffd'];
      for (const tenantId of names) {
        expect(await connection.tenant(tenantId).runs.create(newRun('run'))).toMatchObject({ tenantId });
      }
    });

    it("times leases by the database's clock", async () => {
      const { runs } = await open(server.fresh());
      await runs.create(newRun('run'), LONG_MS);
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 10 * LONG_MS });
      onTestFinished(() => vi.useRealTimers());
      expect(await runs.acquire('run', LONG_MS)).toBeUndefined();
    });

    it('puts the writes of many runs in one transaction, and lets one that fails undo no other', async () => {
      const options = server.fresh();
      const { runs } = await open(options);
      await Promise.all(Array.from({ length: 50 }, (_, at) => runs.create(newRun(`${at}`))));
      const { rows } = await server.pool.query(`SELECT DISTINCT xmin::text FROM ${options.schema}.runs`);
      expect(rows).toHaveLength(1);
      const ids = ['a', randomBytes(5000).toString('hex'), 'b'];
      const answers = await Promise.all(ids.map((runId) => runs.create(newRun(runId)).catch((error) => error)));
      expect(answers).toMatchObject([{ runId: 'a' }, { code: 'invalid_value' }, { runId: 'b' }]);
    });

    it('applies once a commit whose acknowledgement was lost', async () => {
      const seen = new Set();
      const loses = (message) => {
        const type = /tool\.started|tool\.completed|run\.completed/.exec(message)?.[0];
        return Boolean(type) && !seen.has(type) && Boolean(seen.add(type));
      };
      const database = { ...server.fresh(), connectionString: await lossyRelay(server.url, loses) };
      const ledger = emptyLedger();
      const { runtime, clerk } = localShop({ database, ledger });
      expect((await runtime.run(clerk, 'use email', { runId: 'run', sessionId: 'chat' })).output).toBe('Done.');
      expect(seen.size).toBeGreaterThanOrEqual(2);
      expect(linesOf(ledger)).toEqual(['email']);
      expect(await runtime.sessions.read('chat')).toHaveLength(4);
      const sequences = (await runtime.runs.journal('run')).map(({ sequence }) => sequence);
      expect(sequences).toEqual(sequences.map((_, at) => at + 1));
    });

    it('neither repeats nor calls retryable an update of records whose acknowledgement was lost', async () => {
      const connectionString = await lossyRelay(server.url, (message) => message.includes('"swaps"'));
      const { records } = await open({ ...server.fresh(), connectionString });
      const error = await records.update(['count'], ([count = 0]) => [count + 1]).catch((thrown) => thrown);
      expect([error.code, error.retryable]).toEqual(['store_unavailable', undefined]);
      expect(await records.get('count')).toBe(1);
    });

    it('refuses a journal with a gap', async () => {
      const options = server.fresh();
      const { runs } = await open(options);
      await runs.create(newRun('run'), LONG_MS);
      await runs.commit(STEP);
      await server.pool.query(`DELETE FROM ${options.schema}.journal WHERE last = 1`);
      await expect(runs.read('run')).rejects.toMatchObject({ code: 'store_corrupt' });
    });
  });

  describe('watching', () => {
    const listeners = async ({ schema }) =>
      (await server.pool.query('SELECT pid FROM pg_stat_activity WHERE query = $1', [`LISTEN "${schema}"`])).rows;

    it('hears by NOTIFY alone', async () => {
      const options = { ...server.fresh(), pollMs: LONG_MS };
      const [watcher, writer, listener] = [await open(options), await open(options), vi.fn()];
      await writer.runs.create(newRun('run'), LONG_MS);
      watcher.runs.watch('run', 'journal', listener);
      // The one look that it takes once it is listening.
      await eventually(() => expect(listener).toHaveBeenCalledTimes(1));
      await writer.runs.commit(STEP);
      await eventually(() => expect(listener).toHaveBeenCalledTimes(2));
    });

    it('finds a change that had no notice, and listens again after losing its connection', async () => {
      const options = { ...server.fresh(), pollMs: 20 };
      const [{ runs }, listener] = [await open(options), vi.fn()];
      await runs.create(newRun('run'), LONG_MS);
      runs.watch('run', 'inbox', listener);
      await eventually(async () => expect(await listeners(options)).toHaveLength(1));
      const [{ pid }] = await listeners(options);
      await server.pool.query('SELECT pg_terminate_backend($1)', [pid]);
      expect(listener).not.toHaveBeenCalled();
      await server.pool.query(`INSERT INTO ${options.schema}.inbox (owner, command_id, body) VALUES (1, 'id', '{}')`);
      await eventually(() => expect(listener).toHaveBeenCalled());
      await eventually(async () => expect((await listeners(options)).filter((row) => row.pid !== pid)).toHaveLength(1));
    });
  });

  describe("in the host's transaction", () => {
    it.for([
      ['COMMIT', 'READ COMMITTED', ['completed']],
      ['COMMIT', 'SERIALIZABLE', ['completed']],
      ['ROLLBACK', 'READ COMMITTED', []],
    ])('a submitted run follows the %s (%s)', async ([end, level, statuses]) => {
      const { runtime, store, clerk } = localShop({ database: server.fresh() });
      const client = await begin(level);
      const inside = createRuntime({ store: store.within(client), agents: [clerk] });
      await inside.submit(clerk, 'Hello', { sessionId: 'chat' });
      await expect(inside.run(clerk, 'Hello')).rejects.toThrow(/cannot be driven inside a transaction/);
      await inside.close();
      expect(await runtime.claim(5)).toEqual([]);
      await client.query(end);
      const results = await Promise.all((await runtime.claim(5)).map(({ result }) => result));
      expect(results.map(({ status }) => status)).toEqual(statuses);
    });

    it('holds back later runs of its session, in order, and nothing else', async () => {
      const options = server.fresh();
      const { runs } = await open(options);
      const client = await begin();
      const inside = await postgres(options).within(client).open();
      await inside.tenant('tenant').runs.create(newRun('first', { sessionId: 'chat' }));
      const later = Promise.all(['second', 'third'].map((id) => runs.create(newRun(id, { sessionId: 'chat' }))));
      await runs.create(newRun('free', { sessionId: 'other' }));
      const impatient = (await open({ ...options, pool: server.pool, connectionString: undefined, timeoutMs: 30 }))
        .runs;
      await expect(impatient.create(newRun('late', { sessionId: 'chat' }))).rejects.toMatchObject({ retryable: true });
      expect(await runs.list({ sessionId: 'chat' })).toEqual([]);
      await client.query('COMMIT');
      await later;
      expect((await runs.list({ sessionId: 'chat' })).map(({ runId }) => runId)).toEqual(['third', 'second', 'first']);
    });
  });
});
