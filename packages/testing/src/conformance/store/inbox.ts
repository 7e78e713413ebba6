import type { Command } from '@actoviq/core';
import { expect } from 'vitest';
import { type Cases, stored, withFrozenClock } from './fixture.ts';
import { message, messageFor } from './samples.ts';

const WAKING: readonly Command[] = [
  { type: 'decision', id: 'decision', key: 'step', value: { decision: 'approve' }, by: 'reviewer' },
  { type: 'message', id: 'message', name: 'steer' },
  { type: 'cancel', id: 'cancel', reason: 'Enough.' },
  { type: 'wake', id: 'wake', child: 'child' },
  {
    type: 'child-settled',
    id: 'settled',
    settlement: { runId: 'child', calls: [], unknownEffects: [], outliving: [] },
  },
];

export const INBOX_CASES: Cases = {
  async 'F31: keeps commands in order with the clock frozen'({ runs, start, commit }) {
    await withFrozenClock(async () => {
      await start('run');
      expect(await runs.send([messageFor('run', 'z'), messageFor('run', 'b')])).toBe('sent');
      expect(await runs.send([messageFor('run', 'm'), messageFor('run', 'a')])).toBe('sent');
    });
    expect(await runs.inbox('run')).toEqual(['z', 'b', 'm', 'a'].map(message));
    expect((await commit('run', { consume: ['b'] })).inbox).toEqual(['z', 'm', 'a'].map(message));
  },

  async 'delivers none if an inbox has ever held one of the ids'({ runs, start, commit }) {
    for (const runId of ['run', 'other']) await start(runId);
    await runs.send([messageFor('run', 'waiting'), messageFor('run', 'consumed')]);
    await commit('run', { consume: ['consumed'] });
    for (const id of ['waiting', 'consumed']) {
      expect(await runs.send([messageFor('other', 'new'), messageFor('run', id)])).toBe('duplicate');
    }
    expect(await runs.inbox('run')).toEqual([message('waiting')]);
    expect(await runs.inbox('other')).toEqual([]);
    // An id counts only in its own inbox, and only once delivered.
    expect(await runs.send([messageFor('other', 'waiting'), messageFor('other', 'new')])).toBe('sent');
  },

  async 'delivers none if a run is finished or missing'({ runs, start, release }) {
    await start('open');
    for (const status of ['completed', 'failed', 'cancelled'] as const) {
      await start(status);
      await release(status, status);
      expect(await runs.send([messageFor('open', 'id'), messageFor(status, 'id')])).toBe('closed');
    }
    expect(await runs.send([messageFor('open', 'id'), messageFor('missing', 'id')])).toBe('closed');
    expect(await runs.inbox('open')).toEqual([]);
  },

  async 'reports a duplicate before a closed run'({ runs, start, commit }) {
    await start('run');
    await runs.send([messageFor('run', 'id')]);
    await commit('run', { consume: ['id'], release: { status: 'completed' } });
    expect(await runs.send([messageFor('missing', 'new'), messageFor('run', 'id')])).toBe('duplicate');
  },

  async 'queues a waiting run on any command but a comment'({ runs, start, release, record, tick }) {
    for (const command of WAKING) {
      const runId = command.type;
      await start(runId);
      await release(runId, 'waiting', 4_000_000_000_000);
      await tick(runId);
      const parked = await record(runId);
      const comment: Command = { type: 'comment', id: 'comment', text: 'A note.' };
      await runs.send([{ runId, command: comment }]);
      expect(stored(await record(runId))).toEqual(stored(parked));

      await runs.send([{ runId, command }]);
      const woken = await record(runId);
      expect([woken.status, woken.wakeAt, woken.epoch]).toEqual(['queued', undefined, 1]);
      expect(woken.updatedAt).toBeGreaterThan(parked.updatedAt);
      expect(await runs.inbox(runId)).toEqual([comment, command]);
    }
  },

  async 'leaves a running run and its lease alone'({ runs, start, record, tick }) {
    await start('run');
    await tick('run');
    const before = stored(await record('run'));
    await runs.send([messageFor('run', 'id')]);
    expect(stored(await record('run'))).toEqual(before);
  },

  async 'loses no wake that races with parking'({ start, release, record, reconnect }) {
    const other = await reconnect();
    const ids = Array.from({ length: 20 }, (_, at) => `run-${at}`);
    for (const runId of ids) await start(runId);
    await Promise.all(ids.flatMap((runId) => [release(runId, 'waiting'), other.runs.send([messageFor(runId, 'id')])]));
    for (const runId of ids) expect((await record(runId)).status).not.toBe('waiting');
  },
};
