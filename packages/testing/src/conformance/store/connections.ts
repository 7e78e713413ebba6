import { expect } from 'vitest';
import type { Cases } from './fixture.ts';
import { entries, entry, LONG_MS, message, messageFor, newRun, said } from './samples.ts';

export const CONNECTION_CASES: Cases = {
  async 'finishes the writes it has accepted on close, and can be closed twice'(fixture) {
    const { connection, runs, sessions, records } = fixture;
    await fixture.start('run');
    const writes = Promise.all([
      runs.commit({ id: 'id', runId: 'run', epoch: 1, after: 1, entries: [entry(2)] }),
      runs.send([messageFor('run', 'id')]),
      sessions.append('chat', said('a'), 0),
      records.update(['key'], () => [1]),
    ]);
    await connection.close();
    await connection.close();

    const next = await fixture.reconnect();
    expect(await next.record('run')).toMatchObject({ status: 'running', epoch: 1 });
    expect(await next.runs.read('run')).toEqual(entries(0, 2));
    expect(await next.runs.inbox('run')).toEqual([message('id')]);
    expect(await next.sessions.read('chat')).toEqual(said('a'));
    expect(await next.records.get('key')).toBe(1);
    await writes;
  },

  async 'lets exactly one of several rivals create, lease, commit, send and append'(fixture) {
    const rivals = [fixture, fixture, await fixture.reconnect(), await fixture.reconnect()];
    const expectOneWinner = async (attempt: (rival: typeof fixture, at: number) => Promise<unknown>): Promise<void> => {
      const answers = await Promise.allSettled(rivals.map(attempt));
      expect(answers.filter((answer) => answer.status === 'fulfilled' && answer.value)).toHaveLength(1);
    };
    await expectOneWinner(({ runs }) => runs.create(newRun('run')));
    await expectOneWinner(({ runs }) => runs.acquire('run', LONG_MS));
    await expectOneWinner(async ({ runs }, at) =>
      runs.commit({ id: `${at}`, runId: 'run', epoch: 1, after: 1, entries: [entry(2)] }),
    );
    await expectOneWinner(async ({ runs }) => (await runs.send([messageFor('run', 'id')])) === 'sent');
    await expectOneWinner(({ sessions }) => sessions.append('chat', said('a'), 0));
    expect(await fixture.runs.read('run')).toEqual(entries(0, 2));
    expect(await fixture.runs.inbox('run')).toEqual([message('id')]);
    expect(await fixture.sessions.read('chat')).toEqual(said('a'));
  },
};
