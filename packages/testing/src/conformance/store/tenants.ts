import { expect } from 'vitest';
import { type Cases, rejectsWith } from './fixture.ts';
import { entry, idsOf, LONG_MS, message, messageFor, newRun, said, SIMILAR_NAMES, UNRESOLVED } from './samples.ts';

export const TENANT_CASES: Cases = {
  async "shows nothing of one tenant's to another"({ forTenant, ...own }) {
    await own.start('run', { sessionId: 'chat', parentRunId: 'parent' });
    await own.commit('run', { sessionItems: said('secret'), summary: UNRESOLVED });
    await own.runs.send([messageFor('run', 'secret')]);
    await own.records.update(['key'], () => ['secret']);
    const artifactId = await own.artifacts.put(new Uint8Array([1]));

    const { runs, sessions, artifacts, records } = forTenant('other');
    const lookUps = [runs.get('run'), sessions.get('chat'), artifacts.get(artifactId), records.get('key')];
    expect(await Promise.all(lookUps)).toEqual([undefined, undefined, undefined, undefined]);
    const filters = [
      {},
      { sessionId: 'chat' },
      { parentRunId: 'parent' },
      { unresolved: true },
      { programId: 'program' },
    ];
    const lists = [runs.read('run'), runs.inbox('run'), sessions.read('chat'), sessions.list(), records.list('')];
    expect((await Promise.all([...lists, ...filters.map((filter) => runs.list(filter))])).flat()).toEqual([]);
  },

  async "lets no tenant change another's data"({ forTenant, ...own }) {
    await own.runs.create(newRun('open'));
    await own.start('done', { sessionId: 'chat' });
    await own.commit('done', { sessionItems: said('mine'), release: { status: 'completed' } });
    await own.records.update(['key'], () => ['mine']);
    const artifactId = await own.artifacts.put(new Uint8Array([1]));

    const { runs, sessions, artifacts, records, start, commit } = forTenant('other');
    expect(await runs.acquire('open', LONG_MS)).toBeUndefined();
    expect(await runs.send([messageFor('open', 'sent')])).toBe('closed');
    await rejectsWith(runs.commit({ id: 'id', runId: 'open', epoch: 0, after: 1, entries: [] }), 'run_not_found');
    await rejectsWith(sessions.update('chat', { title: 'Theirs' }), 'session_not_found');
    await start('parent of nothing', { sessionId: 'chat' });
    await own.start('stranger', { parentRunId: 'parent of nothing' });
    await commit('parent of nothing', { send: [messageFor('open', 'committed')], release: { status: 'completed' } });
    await sessions.purge('chat');
    await artifacts.delete(await artifacts.put(new Uint8Array([1])));
    await records.update(['key'], () => [undefined]);

    expect(idsOf(await own.runs.list())).toEqual(['stranger', 'done', 'open']);
    expect(await own.runs.inbox('open')).toEqual([]);
    expect(await own.sessions.read('chat')).toEqual(said('mine'));
    expect(await own.artifacts.get(artifactId)).toEqual(new Uint8Array([1]));
    expect(await own.records.get('key')).toBe('mine');
  },

  async 'lets tenants use the same names, each with its own session order'({ connection, forTenant }) {
    for (const tenantId of SIMILAR_NAMES) {
      const { runs, sessions, records } = forTenant(tenantId);
      const run = { ...newRun('run', { sessionId: 'chat' }), entries: [entry(1, tenantId)] };
      expect(await runs.create(run)).toMatchObject({ tenantId });
      expect(await runs.send([messageFor('run', 'id')])).toBe('sent');
      await sessions.append('chat', said(tenantId), 0);
      await records.update(['key'], () => [tenantId]);
    }
    for (const tenantId of SIMILAR_NAMES) {
      const { runs, sessions, records } = forTenant(tenantId);
      expect(await runs.read('run')).toEqual([entry(1, tenantId)]);
      expect(await runs.inbox('run')).toEqual([message('id')]);
      expect(await runs.ahead('run')).toBeUndefined();
      expect(await sessions.read('chat')).toEqual(said(tenantId));
      expect(await records.get('key')).toBe(tenantId);
    }
    const leases = await connection.claim({ programIds: ['program'], limit: 100, leaseMs: LONG_MS });
    expect(leases.map(({ tenantId }) => tenantId)).toEqual(SIMILAR_NAMES);
  },

  async 'keeps similar names apart, wherever the tenant ends and the name begins'({ runs, sessions, forTenant }) {
    for (const name of SIMILAR_NAMES) {
      expect(await runs.create(newRun(name))).toMatchObject({ runId: name });
      expect(await sessions.append(name, said(name), 0)).toBe(1);
    }
    for (const joint of ['', ':', '/', ' ']) {
      await forTenant(`a${joint}b`).start('c');
      expect(await forTenant('a').runs.get(`b${joint}c`)).toBeUndefined();
    }
  },
};
