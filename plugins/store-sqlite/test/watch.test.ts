import { expect, it, onTestFinished, vi } from 'vitest';
import { sqlite } from '../src/index.ts';
import { scratchPath } from './scratch.ts';

const newRun = (runId) => ({ header: { runId, programId: 'p', rootRunId: runId, mode: 'background' }, entries: [] });
const commentOn = (runId) => [{ runId, command: { type: 'comment', id: 'id', text: '' } }];

it('polls with one timer, only while someone watches, and calls only the listeners concerned', async () => {
  const store = sqlite({ path: scratchPath() });
  const [near, far] = [await store.open(), await store.open()];
  onTestFinished(() => Promise.all([near.close(), far.close()]));
  const { runs } = near.tenant('t');
  const ids = Array.from({ length: 1000 }, (_, at) => `${at}`);
  await Promise.all([...ids.map((id) => runs.create(newRun(id))), far.tenant('other').runs.create(newRun('3'))]);

  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const heard = [];
  const stops = ids.map((id) => runs.watch(id, 'inbox', () => heard.push(id)));
  expect(vi.getTimerCount()).toBe(1);

  await runs.send(commentOn('1'));
  await far.tenant('t').runs.send(commentOn('2'));
  await far.tenant('other').runs.send(commentOn('3'));
  expect(heard).toEqual(['1']);
  await vi.advanceTimersByTimeAsync(100);
  expect(heard).toEqual(['1', '2']);

  for (const stop of stops) stop();
  expect(vi.getTimerCount()).toBe(0);
});
