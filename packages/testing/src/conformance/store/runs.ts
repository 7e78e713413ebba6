import { expect } from 'vitest';
import { type Cases, stored, TENANT, withFrozenClock } from './fixture.ts';
import { entries, entry, idsOf, LONG_MS, newRun, RESOLVED, UNRESOLVED } from './samples.ts';

export const RUN_CASES: Cases = {
  async 'stores a run as queued, with its header and entries'({ runs, record }) {
    const { header } = newRun('run', { rootRunId: 'root', parentRunId: 'parent', sessionId: 'chat', mode: 'attached' });
    const created = await runs.create({ header, entries: entries(0, 3) });
    const { createdAt, readAt } = await record('run');
    const times = { createdAt, updatedAt: createdAt };
    const expected = { ...header, ...RESOLVED, ...times, tenantId: TENANT, status: 'queued', sequence: 3, epoch: 0 };
    expect(stored(created)).toEqual(expected);
    expect(stored(await runs.get('run'))).toEqual(expected);
    expect(readAt).toBeGreaterThanOrEqual(createdAt);
    expect(await runs.read('run')).toEqual(entries(0, 3));
  },

  async 'stores a run as running under epoch 1 when given a lease'({ runs, record }) {
    const created = await runs.create(newRun('run'), LONG_MS);
    const found = await record('run');
    expect(found).toMatchObject({ status: 'running', epoch: 1, leaseExpiresAt: found.updatedAt + LONG_MS });
    expect([found.parentRunId, found.sessionId, found.wakeAt]).toEqual([undefined, undefined, undefined]);
    expect(stored(created)).toEqual(stored(found));
  },

  async 'changes nothing when an id is taken'({ runs }) {
    const first = await runs.create(newRun('run'));
    const rival = { ...newRun('run', { programId: 'rival' }), entries: entries(0, 2) };
    expect(await runs.create(rival, LONG_MS)).toBeUndefined();
    expect(stored(await runs.get('run'))).toEqual(stored(first));
    expect(await runs.read('run')).toEqual([entry(1)]);
  },

  async 'has nothing for a missing run'({ runs }) {
    expect(await runs.get('missing')).toBeUndefined();
    expect(await runs.acquire('missing', LONG_MS)).toBeUndefined();
    expect(await runs.ahead('missing')).toBeUndefined();
    expect(await runs.read('missing')).toEqual([]);
    expect(await runs.inbox('missing')).toEqual([]);
  },

  async 'leases a queued, waiting or abandoned run, each time under the next epoch'({ runs, record, ...run }) {
    await runs.create(newRun('run'));
    expect(await runs.acquire('run', LONG_MS)).toMatchObject({ status: 'running', epoch: 1, sequence: 1 });
    await run.release('run', 'waiting', (await record('run')).readAt + LONG_MS);
    const woken = await runs.acquire('run', LONG_MS);
    expect([woken?.status, woken?.epoch, woken?.wakeAt]).toEqual(['running', 2, undefined]);

    await run.expire('run');
    const abandoned = await record('run');
    expect(abandoned.status).toBe('running');
    const lease = await runs.acquire('run', LONG_MS);
    const found = await record('run');
    expect(stored(lease)).toEqual(stored(found));
    expect(found).toMatchObject({
      epoch: 3,
      createdAt: abandoned.createdAt,
      leaseExpiresAt: found.updatedAt + LONG_MS,
    });
    expect(found.updatedAt).toBeGreaterThan(abandoned.updatedAt);
  },

  async 'does not lease a run that is under a live lease, or finished'({ runs, start, release, record }) {
    for (const status of ['completed', 'failed', 'cancelled'] as const) {
      await start(status);
      expect(await runs.acquire(status, LONG_MS)).toBeUndefined();
      await release(status, status);
      expect(await runs.acquire(status, LONG_MS)).toBeUndefined();
      expect(await record(status)).toMatchObject({ status, epoch: 1 });
    }
  },

  async 'reads the entries after any sequence'({ runs, start, commit }) {
    await start('run');
    await commit('run', { entries: entries(1, 4) });
    await commit('run', { release: { status: 'queued' } });
    await commit('run', { entries: entries(4, 300) });
    await commit('run', { entries: entries(300, 301) });
    for (const after of [0, 1, 2, 3, 4, 5, 67, 68, 69, 299, 300, 301]) {
      expect(await runs.read('run', after)).toEqual(entries(after, 301));
    }
    expect(await runs.read('run', 400)).toEqual([]);
  },

  async 'finds the oldest and the newest unfinished run ahead in a session'({ runs, start, release }) {
    const aheadOf = async (runId: string) => {
      const ahead = await runs.ahead(runId);
      return ahead && idsOf([ahead.first, ahead.previous]);
    };
    await start('elsewhere', { sessionId: 'other' });
    for (const runId of ['alone', 'also alone']) await start(runId);
    for (const runId of ['e', 'd', 'c', 'b', 'a']) await start(runId, { sessionId: 'chat' });
    expect(await aheadOf('also alone')).toBeUndefined();
    expect(await aheadOf('e')).toBeUndefined();
    expect(await aheadOf('d')).toEqual(['e', 'e']);
    expect(await aheadOf('a')).toEqual(['e', 'b']);

    await release('e', 'completed');
    await release('d', 'waiting');
    await release('c', 'queued');
    await release('b', 'cancelled');
    expect(await aheadOf('d')).toBeUndefined();
    expect(await aheadOf('a')).toEqual(['d', 'c']);
    // A finished run keeps its place.
    expect(await aheadOf('b')).toEqual(['d', 'c']);
  },

  async 'F31: lists runs newest first with the clock frozen, 100 to a page'({ runs }) {
    const ids = Array.from({ length: 105 }, (_, at) => `run-${(at * 37) % 105}`);
    await withFrozenClock(async () => {
      for (const runId of ids) await runs.create(newRun(runId));
    });
    ids.reverse();
    expect(idsOf(await runs.list())).toEqual(ids.slice(0, 100));
    expect(idsOf(await runs.list({ limit: 200 }))).toEqual(ids);
    expect(idsOf(await runs.list({ before: ids[9], limit: 3 }))).toEqual(ids.slice(10, 13));
    expect(await runs.list({ before: 'missing' })).toEqual([]);
  },

  async 'lists the runs that pass every filter'({ runs, start, commit, record }) {
    await start('a', { sessionId: 'chat' });
    await start('b', { parentRunId: 'a', programId: 'helper' });
    await start('c', { sessionId: 'chat', programId: 'helper' });
    await commit('a', { summary: UNRESOLVED, release: { status: 'failed' } });
    expect(idsOf(await runs.list({ status: 'running' }))).toEqual(['c', 'b']);
    expect(idsOf(await runs.list({ sessionId: 'chat' }))).toEqual(['c', 'a']);
    expect(idsOf(await runs.list({ parentRunId: 'a' }))).toEqual(['b']);
    expect(idsOf(await runs.list({ programId: 'helper' }))).toEqual(['c', 'b']);
    expect(idsOf(await runs.list({ programId: 'helper', sessionId: 'chat', status: 'running' }))).toEqual(['c']);
    expect(idsOf(await runs.list({ programId: 'helper', before: 'c' }))).toEqual(['b']);
    expect(idsOf(await runs.list({ unresolved: false, sessionId: undefined }))).toEqual(['c', 'b', 'a']);
    expect((await runs.list({ unresolved: true })).map(stored)).toEqual([stored(await record('a'))]);
    await commit('a', { summary: RESOLVED });
    expect(await runs.list({ unresolved: true })).toEqual([]);
  },
};
