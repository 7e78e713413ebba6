import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineAgent, defineProgram, defineTool } from '@actoviq/core';
import { scriptedModel } from '@actoviq/testing';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { connect } from '../src/connection.ts';
import { sqlite } from '../src/index.ts';
import { openFile } from '../src/open-file.ts';
import { ledgerOf } from './app/shop.ts';
import { approve, crash, localShop } from './processes.ts';
import { scratchPath } from './scratch.ts';

function openRaw(path) {
  const db = new Sqlite(path);
  onTestFinished(() => db.close());
  return db;
}

describe('a locked database', () => {
  it('is waited for with the event loop free, and can be read meanwhile', async () => {
    const path = scratchPath();
    const { runtime, clerk } = localShop({ path });
    await runtime.run(clerk, 'Hello.');
    const rival = openRaw(path).exec('BEGIN IMMEDIATE');

    // The lock is ours, so a store that blocked the event loop could never see it go.
    const running = runtime.run(clerk, 'use email');
    await sleep(100);
    expect(await runtime.runs.list()).toHaveLength(1);
    expect(ledgerOf(path)).toEqual([]);
    rival.exec('COMMIT');
    expect((await running).output).toBe('Done.');
  });

  it('fails with a retryable store_unavailable after busyTimeoutMs, on opening and on writing', async () => {
    const path = scratchPath();
    const store = sqlite({ path, busyTimeoutMs: 20 });
    const busy = { code: 'store_unavailable', retryable: true, message: expect.stringMatching(/holds a lock/) };
    const rival = openRaw(path).exec('BEGIN EXCLUSIVE');
    await expect(store.open()).rejects.toMatchObject(busy);
    rival.exec('COMMIT');

    const connection = await store.open();
    onTestFinished(() => connection.close());
    const { records } = connection.tenant('t');
    rival.exec('BEGIN IMMEDIATE');
    await expect(records.update(['refused'], () => [1])).rejects.toMatchObject(busy);
    rival.exec('COMMIT');
    await records.update(['kept'], () => [1]);
    expect(await records.list('')).toEqual([{ key: 'kept', value: 1 }]);
  });

  it('stops an owner that cannot write for a whole lease, before its next effect, and the run resumes', async () => {
    const path = scratchPath();
    const effects = [];
    const program = defineProgram({
      id: 'two-steps',
      async run(_input, ctx) {
        const reconcile = () => ({ status: 'committed', output: 1 });
        await ctx.operation('first', () => rival.exec('BEGIN IMMEDIATE') && effects.push('first'), { reconcile });
        return ctx.operation('second', () => effects.push('second'));
      },
    });
    const { runtime } = localShop({ path, store: sqlite({ path, busyTimeoutMs: 20 }), leaseMs: 1000 });
    await runtime.runs.list();
    const rival = openRaw(path);
    await expect(runtime.run(program, null, { runId: 'run' })).rejects.toMatchObject({ code: 'store_unavailable' });
    expect(effects).toEqual(['first']);
    rival.exec('COMMIT');
    expect((await runtime.resume('run', [], { agent: program }).result).output).toBe(2);
    expect(effects).toEqual(['first', 'second']);
  });
});

describe('a full disk', () => {
  const onSmallDisk = (disk, ...command) => [
    '--map-root-user',
    '--mount',
    'sh',
    '-c',
    'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"',
    disk,
    ...command,
  ];
  const canMount = spawnSync('unshare', onSmallDisk(tmpdir(), 'true')).status === 0;

  it.runIf(canMount)('gives store_full, stays readable, and resumes with no repeat (on a private tmpfs)', () => {
    const disk = dirname(scratchPath());
    const app = join(import.meta.dirname, 'app/full-disk.ts');
    expect(JSON.parse(execFileSync('unshare', onSmallDisk(disk, process.execPath, app, disk)))).toEqual({
      code: 'store_full',
      newFileCode: 'store_full',
      listed: 1,
      output: 'found',
      effects: 1,
    });
  });

  it('refuses only the write that does not fit, and not those committed with it', async () => {
    const file = { path: scratchPath(), busyTimeoutMs: 0 };
    const connection = connect((await openFile(file)).exec('PRAGMA max_page_count = 100'), file);
    onTestFinished(() => connection.close());
    const { records } = connection.tenant('t');
    const values = { a: 1, b: 'x'.repeat(2 ** 20), c: 1 };
    const writes = Object.entries(values).map(([key, value]) =>
      records.update([`${key}1`, `${key}2`], () => [0, value]),
    );
    expect((await Promise.allSettled(writes)).map(({ reason }) => reason?.code)).toEqual([
      undefined,
      'store_full',
      undefined,
    ]);
    expect((await records.list('')).map(({ key }) => key)).toEqual(['a1', 'a2', 'c1', 'c2']);
  });
});

describe('damaged rows', () => {
  it.for(['{"interru', 'null', '{"interruptions":7}', '{"interruptions":[null],"unknownEffects":[]}'])(
    'a run whose summary is %s is listed, holds its session and resumes',
    async (summary) => {
      const path = scratchPath();
      const { runtime, clerk } = localShop({ path });
      const { interruptions } = await runtime.run(clerk, 'use refund', { runId: 'run', sessionId: 'chat' });
      const db = openRaw(path);
      db.prepare('UPDATE runs SET summary = ?').run(summary);

      const [listed] = await runtime.runs.list();
      expect(listed.interruptions).toEqual(interruptions);
      await expect(runtime.run(clerk, 'Hello?', { sessionId: 'chat' })).rejects.toMatchObject({ code: 'session_busy' });
      expect((await runtime.resume('run', approve(listed)).result).output).toBe('Done.');
      expect(ledgerOf(path)).toEqual(['refund']);
      expect(db.prepare("SELECT summary FROM runs WHERE run_id = 'run'").pluck().get()).toBeNull();
    },
  );

  it('a damaged summary does not let an unknown effect be purged', async () => {
    const path = scratchPath();
    await crash(
      path,
      { after: 'fax' },
      { run: 'clerk', input: 'use fax', options: { runId: 'run', sessionId: 'chat' } },
    );
    const { runtime } = localShop({ path });
    await runtime.runs.cancel('run');
    openRaw(path).exec("UPDATE runs SET summary = '?'");

    expect(await runtime.runs.list({ unresolved: true })).toMatchObject([{ runId: 'run' }]);
    await expect(runtime.sessions.purge('chat')).rejects.toMatchObject({ code: 'session_busy' });
    const { unknownEffects } = await runtime.resume('run').result.catch((error) => error);
    await runtime.runs.decide('run', [{ id: unknownEffects[0].id, decision: 'committed' }]);
    await runtime.sessions.purge('chat');
    expect(await runtime.runs.list()).toEqual([]);
  });

  it.for([
    "UPDATE journal SET batch = '[{' WHERE id = 2",
    "UPDATE journal SET batch = '{}' WHERE id = 2",
    'DELETE FROM journal WHERE id = 2',
    'DELETE FROM journal WHERE id = (SELECT max(id) FROM journal)',
  ])('a journal is never replayed in part: %s', async (sql) => {
    const path = scratchPath();
    const { runtime, clerk } = localShop({ path });
    await runtime.run(clerk, 'use email', { runId: 'run' });
    openRaw(path).exec(sql);
    const damage = { code: 'store_corrupt', message: expect.stringContaining('the journal of run "run"') };
    await expect(localShop({ path }).runtime.resume('run').result).rejects.toMatchObject(damage);
    expect((await runtime.run(clerk, 'Hello.')).status).toBe('completed');
  });
});

describe('the file', () => {
  it('is synced at every commit, through a write-ahead log', async () => {
    const db = await openFile({ path: scratchPath(), busyTimeoutMs: 0 });
    expect(['journal_mode', 'synchronous'].map((name) => db.pragma(name, { simple: true }))).toEqual(['wal', 2]);
    db.close();
  });

  it('takes concurrent writes in one transaction', async () => {
    const path = scratchPath();
    const connection = await sqlite({ path }).open();
    onTestFinished(() => connection.close());
    const { records } = connection.tenant('t');
    const before = statSync(`${path}-wal`).size;
    await Promise.all(Array.from({ length: 100 }, (_, at) => records.update([`${at}`], () => [at])));
    // A transaction for each would add at least a page for each.
    expect(statSync(`${path}-wal`).size - before).toBeLessThan(10 * 2048);
  });

  it('stays under a megabyte after 200 turns of a kilobyte, session included', async () => {
    const path = scratchPath();
    const { runtime } = localShop({ path });
    const echo = defineTool({
      name: 'echo',
      description: 'Echo.',
      input: z.object({}),
      execute: () => 'x'.repeat(1024),
    });
    const model = scriptedModel(({ items }) => (items.length < 400 ? { calls: [{ name: 'echo' }] } : 'Done.'));
    const agent = defineAgent({ id: 'agent', model, tools: [echo], limits: { maxTurns: 201 } });
    expect((await runtime.run(agent, 'Go.', { sessionId: 'chat' })).items).toHaveLength(402);
    await runtime.close();
    expect(statSync(path).size).toBeLessThan(1_000_000);
  });

  it('keeps no trace of a purged session', async () => {
    const path = scratchPath();
    const { runtime, clerk } = localShop({ path });
    for (const sessionId of ['secret', 'public']) await runtime.run(clerk, `${sessionId} `.repeat(999), { sessionId });
    await runtime.sessions.purge('secret');
    await runtime.close();
    expect(['secret', 'public'].map((word) => readFileSync(path).includes(word))).toEqual([false, true]);
  });
});
