import type { Claim, RunRecord } from '@actoviq/core';
import { expect } from 'vitest';
import { type Cases, type Fixture, stored, withFrozenClock } from './fixture.ts';
import { idsOf, LONG_MS, messageFor, newRun } from './samples.ts';

const claim = ({ connection }: Fixture, fields?: Partial<Claim>): Promise<readonly RunRecord[]> =>
  connection.claim({ programIds: ['program'], limit: 100, leaseMs: LONG_MS, ...fields });

export const CLAIM_CASES: Cases = {
  async 'leases runs that are queued, due or abandoned, oldest first'(fixture) {
    const { runs, start, release, record, expire } = fixture;
    for (const runId of ['due', 'abandoned', 'woken', 'live', 'asleep', 'parked', 'done']) await start(runId);
    await runs.create(newRun('queued'));
    const { readAt } = await record('due');
    await release('due', 'waiting', readAt);
    await release('asleep', 'waiting', readAt + LONG_MS);
    await release('parked', 'waiting');
    await release('woken', 'waiting');
    await release('done', 'completed');
    await runs.send([messageFor('woken', 'id')]);
    await expire('abandoned');

    const leases = await claim(fixture);
    expect(idsOf(leases)).toEqual(['due', 'abandoned', 'woken', 'queued']);
    expect(leases.map(({ epoch }) => epoch)).toEqual([2, 2, 2, 1]);
    for (const lease of leases) {
      const { status, leaseExpiresAt, updatedAt, wakeAt } = lease;
      expect([status, leaseExpiresAt, wakeAt]).toEqual(['running', updatedAt + LONG_MS, undefined]);
      expect(stored(await record(lease.runId))).toEqual(stored(lease));
    }
    expect(await claim(fixture)).toEqual([]);
  },

  async 'leaves a due run waiting until it is leased, and lets it sleep again'(fixture) {
    const { start, release, record } = fixture;
    for (const runId of ['first', 'second']) await start(runId);
    const { readAt } = await record('first');
    await release('first', 'waiting', readAt);
    await release('second', 'waiting', readAt - LONG_MS);
    expect(idsOf(await claim(fixture, { limit: 1 }))).toEqual(['first']);
    expect(await record('second')).toMatchObject({ status: 'waiting', wakeAt: readAt - LONG_MS });
    await release('first', 'waiting', readAt + LONG_MS);
    expect(idsOf(await claim(fixture))).toEqual(['second']);
  },

  async 'leases only background runs of the given programs'(fixture) {
    const { runs } = fixture;
    for (const mode of ['foreground', 'attached'] as const) await runs.create(newRun(mode, { mode }));
    for (const programId of ['a', 'b', 'c']) await runs.create(newRun(programId, { programId }));
    expect(await claim(fixture, { programIds: [] })).toEqual([]);
    expect(idsOf(await claim(fixture, { programIds: ['program', 'c', 'a'], limit: 2 }))).toEqual(['a', 'c']);
  },

  async 'F31: takes the oldest of any tenant with the clock frozen, up to the limit'(fixture) {
    await withFrozenClock(async () => {
      for (const name of ['z', 'a', 'm']) await fixture.forTenant(name).runs.create(newRun(name));
    });
    expect(await claim(fixture, { limit: 2 })).toMatchObject([{ tenantId: 'z' }, { tenantId: 'a' }]);
    expect(await claim(fixture, { limit: 2 })).toMatchObject([{ tenantId: 'm' }]);
  },

  async 'passes over a run that has an unfinished one ahead in its session'(fixture) {
    const { runs, start, release } = fixture;
    await start('foreground', { sessionId: 'chat', mode: 'foreground', programId: 'another' });
    for (const runId of ['first', 'second']) await runs.create(newRun(runId, { sessionId: 'chat' }));
    await runs.create(newRun('free', { sessionId: 'other' }));
    expect(idsOf(await claim(fixture, { limit: 1 }))).toEqual(['free']);
    await release('foreground', 'waiting');
    expect(await claim(fixture)).toEqual([]);
    await release('foreground', 'failed');
    expect(idsOf(await claim(fixture))).toEqual(['first']);
    await release('first', 'completed');
    expect(idsOf(await claim(fixture))).toEqual(['second']);
  },

  async 'gives each run to one of several workers'(fixture) {
    const ids = Array.from({ length: 12 }, (_, at) => `run-${at}`);
    for (const runId of ids) await fixture.runs.create(newRun(runId));
    const workers = [fixture, await fixture.reconnect(), await fixture.reconnect()];
    const leases = await Promise.all(workers.map((worker) => claim(worker, { limit: 5 })));
    expect(idsOf([...leases.flat(), ...(await claim(fixture))]).sort()).toEqual(ids.sort());
  },
};
