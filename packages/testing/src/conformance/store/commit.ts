import type { Commit } from '@actoviq/core';
import { expect } from 'vitest';
import { type Cases, type Fixture, rejectsWith, stored } from './fixture.ts';
import {
  AWKWARD_TEXTS,
  entries,
  entry,
  LONG_MS,
  message,
  messageFor,
  newRun,
  RESOLVED,
  said,
  UNRESOLVED,
} from './samples.ts';

/** Uses every part of a commit, on the runs that `setStage` makes. */
const EVERYTHING = {
  entries: [entry(2)],
  leaseMs: 2 * LONG_MS,
  consume: ['first'],
  children: [newRun('child', { parentRunId: 'run' })],
  send: [messageFor('neighbour', 'hello')],
  sessionItems: said('item'),
  summary: UNRESOLVED,
} satisfies Partial<Commit>;

async function setStage({ runs, start, tick }: Fixture): Promise<void> {
  await start('run', { sessionId: 'chat' });
  await start('neighbour');
  await runs.send([messageFor('run', 'first'), messageFor('run', 'second')]);
  await tick('run');
}

/** All that `EVERYTHING` can change. */
async function survey({ runs, sessions }: Fixture): Promise<unknown> {
  return {
    runs: (await runs.list()).map(stored),
    journal: await runs.read('run'),
    inboxes: [await runs.inbox('run'), await runs.inbox('neighbour')],
    session: await sessions.get('chat'),
  };
}

async function expectNoChange(fixture: Fixture, attempt: () => Promise<void>): Promise<void> {
  const before = await survey(fixture);
  await attempt();
  expect(await survey(fixture)).toEqual(before);
}

export const COMMIT_CASES: Cases = {
  async 'applies every part of a commit'(fixture) {
    const { runs, sessions, commit, record } = fixture;
    await setStage(fixture);
    expect(await commit('run', EVERYTHING)).toEqual({ applied: true, inbox: [message('second')] });
    const run = await record('run');
    expect(run).toMatchObject({ ...UNRESOLVED, sequence: 2, epoch: 1, leaseExpiresAt: run.updatedAt + 2 * LONG_MS });
    expect(run.updatedAt).toBeGreaterThan(run.createdAt);
    expect(await runs.read('run')).toEqual(entries(0, 2));
    expect(await runs.inbox('run')).toEqual([message('second')]);
    expect(await record('child')).toMatchObject({ status: 'queued', epoch: 0, sequence: 1, parentRunId: 'run' });
    expect(await runs.inbox('neighbour')).toEqual([message('hello')]);
    expect(await sessions.read('chat')).toEqual(said('item'));
  },

  async 'answers a repeat of the last commit as applied, and applies nothing'(fixture) {
    await setStage(fixture);
    const commit: Commit = {
      ...EVERYTHING,
      id: 'once',
      runId: 'run',
      epoch: 1,
      after: 1,
      release: { status: 'queued' },
    };
    const answer = await fixture.runs.commit(commit);
    // Its answer was lost, and the run has a new owner by the time that it is sent again.
    await fixture.runs.acquire('run', LONG_MS);
    await expectNoChange(fixture, async () => expect(await fixture.runs.commit(commit)).toEqual(answer));
    await fixture.commit('run');
    await rejectsWith(fixture.runs.commit(commit), 'lease_lost');
  },

  async 'refuses any other epoch with lease_lost, writing nothing'(fixture) {
    await setStage(fixture);
    await fixture.expire('run');
    await fixture.runs.acquire('run', LONG_MS);
    await expectNoChange(fixture, async () => {
      for (const epoch of [1, 3]) await rejectsWith(fixture.commit('run', { ...EVERYTHING, epoch }), 'lease_lost');
      await rejectsWith(fixture.commit('run', { ...EVERYTHING, epoch: 1, after: 0 }), 'lease_lost');
    });
  },

  async 'refuses any other sequence with journal_conflict, writing nothing'(fixture) {
    await setStage(fixture);
    await expectNoChange(fixture, async () => {
      for (const after of [0, 2])
        await rejectsWith(fixture.commit('run', { ...EVERYTHING, after }), 'journal_conflict');
    });
  },

  async 'refuses a missing run with run_not_found'({ runs }) {
    await rejectsWith(runs.commit({ id: 'id', runId: 'missing', epoch: 0, after: 0, entries: [] }), 'run_not_found');
  },

  async 'writes nothing when commands in the inbox stop a release'(fixture) {
    await setStage(fixture);
    await expectNoChange(fixture, async () => {
      for (const status of ['waiting', 'completed', 'failed', 'cancelled'] as const) {
        const answer = await fixture.commit('run', { ...EVERYTHING, id: 'same', release: { status } });
        expect(answer).toEqual({ applied: false, inbox: [message('second')] });
      }
    });
    const answer = await fixture.commit('run', { consume: ['first', 'second'], release: { status: 'completed' } });
    expect(answer).toEqual({ applied: true, inbox: [] });
    expect((await fixture.record('run')).status).toBe('completed');
  },

  async 'releases a run as queued whatever its inbox holds'(fixture) {
    await setStage(fixture);
    const inbox = [message('first'), message('second')];
    expect(await fixture.release('run', 'queued')).toEqual({ applied: true, inbox });
    expect((await fixture.record('run')).status).toBe('queued');
  },

  async 'ends the lease on release, and keeps a wake time only while waiting'({ start, commit, record }) {
    for (const status of ['queued', 'waiting', 'completed', 'failed', 'cancelled'] as const) {
      await start(status);
      await commit(status, { leaseMs: LONG_MS, release: { status, wakeAt: 4_000_000_000_000 } });
      const { leaseExpiresAt, wakeAt, ...run } = await record(status);
      expect(run).toMatchObject({ status, epoch: 1 });
      expect([leaseExpiresAt, wakeAt]).toEqual([undefined, status === 'waiting' ? 4_000_000_000_000 : undefined]);
    }
  },

  async 'renews a lease only on request, and only while the run is running'({ runs, record, commit, ...run }) {
    await run.start('run');
    await run.expire('run');
    const { leaseExpiresAt } = await record('run');
    await commit('run');
    expect(await record('run')).toMatchObject({ leaseExpiresAt });
    await commit('run', { leaseMs: LONG_MS });
    expect(await runs.acquire('run', LONG_MS)).toBeUndefined();
    await run.release('run', 'waiting');
    await commit('run', { leaseMs: LONG_MS });
    const parked = await record('run');
    expect([parked.status, parked.leaseExpiresAt]).toEqual(['waiting', undefined]);
  },

  async 'keeps a summary until a commit replaces it'({ runs, start, commit, release, record }) {
    const summary = { ...UNRESOLVED, interruptions: UNRESOLVED.unknownEffects };
    await start('run');
    await commit('run', { summary });
    await release('run', 'waiting');
    expect(await runs.acquire('run', LONG_MS)).toMatchObject(summary);
    await commit('run', { summary: RESOLVED });
    expect(await record('run')).toMatchObject(RESOLVED);
  },

  async 'takes a correction to a finished run'({ runs, start, commit, release, record }) {
    await start('run');
    await release('run', 'cancelled');
    expect((await commit('run', { entries: [entry(2)] })).applied).toBe(true);
    expect(await record('run')).toMatchObject({ status: 'cancelled', sequence: 2 });
    expect(await runs.read('run')).toEqual(entries(0, 2));
  },

  async 'leaves a child that exists as it is'({ runs, start, commit }) {
    await start('run');
    await start('child', { parentRunId: 'run' });
    const before = stored(await runs.get('child'));
    await commit('run', { children: [{ ...newRun('child'), entries: entries(0, 2) }, newRun('sibling')] });
    expect(stored(await runs.get('child'))).toEqual(before);
    expect(await runs.read('child')).toEqual([entry(1)]);
    expect(await runs.read('sibling')).toEqual([entry(1)]);
  },

  async 'skips what it cannot send, and delivers the rest'({ runs, start, commit, release, record }) {
    for (const runId of ['run', 'parked', 'done']) await start(runId);
    await runs.send([messageFor('parked', 'old')]);
    await commit('parked', { consume: ['old'], release: { status: 'waiting' } });
    await release('done', 'completed');
    const send = [messageFor('parked', 'old'), messageFor('done', 'x'), messageFor('missing', 'x')];
    expect((await commit('run', { send: [...send, messageFor('parked', 'new')] })).applied).toBe(true);
    expect(await runs.inbox('parked')).toEqual([message('new')]);
    expect((await record('parked')).status).toBe('queued');
    expect(await runs.inbox('done')).toEqual([]);
  },

  async "appends to the run's session, creating it if need be"({ sessions, start, commit }) {
    await start('run', { sessionId: 'chat' });
    await commit('run');
    expect(await sessions.get('chat')).toBeUndefined();
    await commit('run', { sessionItems: said('a', 'b') });
    await sessions.append('chat', said('c'), 2, { title: 'Kept' });
    await commit('run', { sessionItems: said('d') });
    expect(await sessions.read('chat')).toEqual(said('a', 'b', 'c', 'd'));
    expect(await sessions.get('chat')).toMatchObject({ revision: 4, title: 'Kept' });
  },

  async 'lets one refusal among concurrent commits undo no other'({ runs, start }) {
    const ids = Array.from({ length: 20 }, (_, at) => `run-${at}`);
    for (const runId of ids) await start(runId);
    const isStale = (at: number): boolean => at % 3 === 1;
    const answers = await Promise.allSettled(
      ids.map(async (runId, at) =>
        runs.commit({ id: 'id', runId, epoch: isStale(at) ? 0 : 1, after: 1, entries: [entry(2)] }),
      ),
    );
    for (const [at, runId] of ids.entries()) {
      expect(answers[at]?.status).toBe(isStale(at) ? 'rejected' : 'fulfilled');
      expect(await runs.read(runId)).toEqual(entries(0, isStale(at) ? 1 : 2));
    }
  },

  async 'F28: gives back any string in entries, commands and summaries'({ runs, start, commit, record }) {
    const written = AWKWARD_TEXTS.map((text, at) => entry(at + 2, text));
    const commands = AWKWARD_TEXTS.map((text, at) => ({ type: 'comment' as const, id: `${at}`, text }));
    const interruptions = UNRESOLVED.unknownEffects.map((effect) => ({ ...effect, input: AWKWARD_TEXTS }));
    await start('run');
    await commit('run', { entries: written, summary: { interruptions, unknownEffects: [] } });
    await runs.send(commands.map((command) => ({ runId: 'run', command })));
    expect(await runs.read('run', 1)).toEqual(written);
    expect(await runs.inbox('run')).toEqual(commands);
    expect((await record('run')).interruptions).toEqual(interruptions);
    expect((await runs.list())[0]?.interruptions).toEqual(interruptions);
  },
};
