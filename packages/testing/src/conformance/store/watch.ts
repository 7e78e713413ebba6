import { expect, vi } from 'vitest';
import { type Cases, eventually, type Fixture } from './fixture.ts';
import { entry, messageFor } from './samples.ts';

/** A store may need a moment to begin listening, and the contract lets it miss a call. So `change` is repeated. */
async function expectCall(
  { runs }: Fixture,
  topic: 'inbox' | 'journal',
  change: (round: number) => Promise<unknown>,
): Promise<void> {
  const listener = vi.fn();
  const stop = runs.watch('run', topic, listener);
  let round = 0;
  await eventually(async () => {
    if (listener.mock.calls.length === 0) await change(++round);
    expect(listener).toHaveBeenCalled();
  }).finally(stop);
}

async function expectEveryKindOfCall(
  watcher: Fixture,
  { runs, start, commit, release, record }: Fixture,
): Promise<void> {
  for (const runId of ['run', 'sender']) await start(runId);
  await expectCall(watcher, 'inbox', (round) => runs.send([messageFor('run', `sent-${round}`)]));
  await expectCall(watcher, 'inbox', (round) => commit('sender', { send: [messageFor('run', `committed-${round}`)] }));
  await expectCall(watcher, 'journal', async () =>
    commit('run', { entries: [entry((await record('run')).sequence + 1)] }),
  );
  await expectCall(watcher, 'journal', () => release('run', 'queued'));
}

export const WATCH_CASES: Cases = {
  'tells of commands, entries and releases': (fixture) => expectEveryKindOfCall(fixture, fixture),

  "tells of another connection's commands, entries and releases": async (fixture) =>
    expectEveryKindOfCall(fixture, await fixture.reconnect()),

  async 'stops each watch on its own'(fixture) {
    const { runs, start } = fixture;
    const [stopped, twice] = [vi.fn(), vi.fn()];
    await start('run');
    const stops = [stopped, twice].map((listener) => runs.watch('run', 'inbox', listener));
    const stopLast = runs.watch('run', 'inbox', twice);
    for (const stop of [...stops, ...stops]) stop();
    await expectCall(fixture, 'inbox', (round) => runs.send([messageFor('run', `${round}`)]));
    stopLast();
    expect(twice).toHaveBeenCalled();
    expect(stopped).not.toHaveBeenCalled();
  },
};
