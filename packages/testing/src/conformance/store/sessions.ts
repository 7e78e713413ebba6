import { type Item, runRecordPrefix, type SessionFilter, type SessionInfo, type SessionStore } from '@actoviq/core';
import { expect } from 'vitest';
import { type Cases, eventually, rejectsWith, withFrozenClock } from './fixture.ts';
import { AWKWARD_TEXTS, entry, idsOf, messageFor, newRun, RESOLVED, said, UNRESOLVED } from './samples.ts';

const INFO = {
  title: 'Title',
  tags: ['a', 'b'],
  archived: true,
  start: 1,
  checkpoints: { first: { from: 0, to: 1 } },
  metadata: { kept: false },
} satisfies SessionInfo;

const listed = async (sessions: SessionStore, filter?: SessionFilter): Promise<string[]> =>
  (await sessions.list(filter)).map(({ sessionId }) => sessionId);

export const SESSION_CASES: Cases = {
  async 'creates a session at revision 0, and counts its items'({ sessions }) {
    expect(await sessions.get('chat')).toBeUndefined();
    expect(await sessions.read('chat')).toEqual([]);
    expect(await sessions.append('chat', [], 0)).toBe(0);
    const { createdAt } = (await sessions.get('chat')) ?? {};
    expect(createdAt).toBeTypeOf('number');
    expect(await sessions.append('chat', said('a', 'b'), 0)).toBe(2);
    expect(await sessions.append('chat', said('c'), 2, INFO)).toBe(3);
    const updatedAt: unknown = expect.any(Number);
    expect(await sessions.get('chat')).toEqual({ ...INFO, sessionId: 'chat', revision: 3, createdAt, updatedAt });
  },

  async 'refuses any other revision with session_conflict, writing nothing'({ sessions }) {
    await rejectsWith(sessions.append('chat', said('a'), 1), 'session_conflict');
    expect(await sessions.get('chat')).toBeUndefined();
    await sessions.append('chat', said('a'), 0);
    const before = await sessions.get('chat');
    for (const revision of [0, 2])
      await rejectsWith(sessions.append('chat', said('b'), revision, INFO), 'session_conflict');
    expect(await sessions.get('chat')).toEqual(before);
    expect(await sessions.read('chat')).toEqual(said('a'));
  },

  async 'F31: keeps the order of items with the clock frozen, and gives the last two oldest first'({ sessions }) {
    const items: Item[] = [
      ...said('Where is my order?'),
      { type: 'tool-call', callId: 'call', name: 'find', arguments: '{}' },
      { type: 'tool-result', callId: 'call', name: 'find', status: 'ok', output: null },
    ];
    await withFrozenClock(async () => {
      for (const [at, item] of items.entries()) await sessions.append('chat', [item], at);
      expect(await sessions.read('chat')).toEqual(items);
      expect(await sessions.read('chat', -2)).toEqual(items.slice(1));
    });
  },

  async 'reads any range, counting negative positions from the end'({ sessions }) {
    const items = said(...Array.from({ length: 200 }, (_, at) => `${at}`));
    await sessions.append('chat', items.slice(0, 3), 0);
    await sessions.append('chat', items.slice(3, 199), 3);
    await sessions.append('chat', items.slice(199), 199);
    const positions = [undefined, -300, -70, -1, 0, 2, 3, 66, 67, 68, 199, 200, 300];
    for (const from of positions) {
      for (const to of positions) expect(await sessions.read('chat', from, to)).toEqual(items.slice(from, to));
    }
  },

  async 'replaces the given fields on update, and adds to the checkpoints'({ sessions }) {
    await rejectsWith(sessions.update('chat', INFO), 'session_not_found');
    await sessions.append('chat', said('a'), 0, INFO);
    const before = await sessions.get('chat');
    const change = { tags: ['c'], archived: false, metadata: { added: true } };
    const second = { from: 1, to: 1 };
    await eventually(async () => {
      await sessions.update('chat', { ...change, title: undefined, checkpoints: { second } });
      expect((await sessions.get('chat'))?.updatedAt).toBeGreaterThan(before?.updatedAt ?? Infinity);
    });
    const expected = { ...before, ...change, checkpoints: { ...INFO.checkpoints, second }, updatedAt: 0 };
    expect({ ...(await sessions.get('chat')), updatedAt: 0 }).toEqual(expected);
    await sessions.append('chat', [], 1, { checkpoints: { first: second } });
    expect((await sessions.get('chat'))?.checkpoints).toEqual({ first: second, second });
    expect(await sessions.read('chat')).toEqual(said('a'));
  },

  async 'F31: lists the most recently created sessions first with the clock frozen, 100 to a page'({ sessions }) {
    const ids = Array.from({ length: 105 }, (_, at) => `chat-${(at * 37) % 105}`);
    await withFrozenClock(async () => {
      for (const sessionId of ids) await sessions.append(sessionId, [], 0);
    });
    await sessions.append('chat-0', said('Being used does not move it.'), 0);
    ids.reverse();
    expect(await listed(sessions)).toEqual(ids.slice(0, 100));
    expect(await listed(sessions, { limit: 200 })).toEqual(ids);
    expect(await listed(sessions, { before: ids[9], limit: 3 })).toEqual(ids.slice(10, 13));
    expect(await listed(sessions, { before: 'missing' })).toEqual([]);
  },

  async 'lists archived sessions in place of the others, and by tag'({ sessions }) {
    await sessions.append('tagged', [], 0, { tags: ['other', 'urgent'] });
    await sessions.append('archived', [], 0, { tags: ['urgent'], archived: true });
    await sessions.append('lookalike', [], 0, { title: 'urgent', tags: ['urgently'] });
    expect(await listed(sessions)).toEqual(['lookalike', 'tagged']);
    expect(await listed(sessions, { tag: 'urgent', limit: 1 })).toEqual(['tagged']);
    expect(await sessions.list({ archived: true })).toEqual([await sessions.get('archived')]);
    await sessions.update('archived', { archived: false });
    expect(await listed(sessions, { tag: 'urgent' })).toEqual(['archived', 'tagged']);
  },

  async 'purges a session with its runs and their descendants, and nothing else'({ runs, sessions, ...run }) {
    await run.start('kept', { sessionId: 'other' });
    await run.start('root', { sessionId: 'chat' });
    await run.start('child', { parentRunId: 'root', rootRunId: 'root' });
    await run.start('grandchild', { parentRunId: 'child', rootRunId: 'root' });
    await runs.send([messageFor('child', 'id')]);
    await run.commit('child', { consume: ['id'], entries: [entry(2)] });
    for (const runId of ['grandchild', 'child', 'root']) await run.release(runId, 'completed');
    for (const sessionId of ['other', 'chat']) await sessions.append(sessionId, said(sessionId), 0, { title: 'Old' });

    await sessions.purge('chat');
    await sessions.purge('missing');
    expect(idsOf(await runs.list())).toEqual(['kept']);
    expect(await listed(sessions)).toEqual(['other']);
    expect(await sessions.read('other')).toEqual(said('other'));

    // Whatever takes the names inherits nothing.
    await sessions.append('chat', said('new'), 0);
    expect(await sessions.read('chat')).toEqual(said('new'));
    expect((await sessions.get('chat'))?.title).toBeUndefined();
    for (const runId of ['root', 'child']) await runs.create(newRun(runId));
    expect(await runs.read('child')).toEqual([entry(1)]);
    expect(await runs.send([messageFor('child', 'id')])).toBe('sent');
  },

  async "purges the records of the session's root runs, and no others"({ sessions, records, forTenant, ...run }) {
    const [purged = '', ...kept] = ['root', 'root/x', 'rooted'].map((runId) => `${runRecordPrefix(runId)}key`);
    const theirs = forTenant('other').records;
    await records.update([purged, ...kept], () => [1, 1, 1]);
    await theirs.update([purged], () => [1]);
    await run.start('root', { sessionId: 'chat' });
    await run.release('root', 'completed');
    expect(await records.get(purged)).toBe(1);

    await sessions.purge('chat');
    expect((await records.list('')).map(({ key }) => key)).toEqual(kept);
    expect(await theirs.get(purged)).toBe(1);
  },

  async 'refuses to purge with session_busy while a run is unfinished or unresolved'({ runs, sessions, ...run }) {
    await run.start('root', { sessionId: 'chat' });
    await rejectsWith(sessions.purge('chat'), 'session_busy');
    await run.start('child', { parentRunId: 'root', rootRunId: 'root' });
    await run.commit('root', { sessionItems: said('a'), release: { status: 'completed' } });
    await rejectsWith(sessions.purge('chat'), 'session_busy');
    await run.commit('child', { summary: UNRESOLVED, release: { status: 'failed' } });
    await rejectsWith(sessions.purge('chat'), 'session_busy');
    expect(idsOf(await runs.list())).toEqual(['child', 'root']);
    expect(await sessions.read('chat')).toEqual(said('a'));

    await run.commit('child', { summary: RESOLVED });
    await sessions.purge('chat');
    expect(await sessions.get('chat')).toBeUndefined();
  },

  async 'F28: gives back any string in items and descriptions'({ sessions }) {
    const metadata = Object.fromEntries(AWKWARD_TEXTS.map((text) => [text, text]));
    const info = { title: AWKWARD_TEXTS.join(), tags: AWKWARD_TEXTS, metadata };
    await sessions.append('chat', said(...AWKWARD_TEXTS), 0, info);
    expect(await sessions.read('chat')).toEqual(said(...AWKWARD_TEXTS));
    expect(await sessions.list()).toMatchObject([info]);
  },
};
