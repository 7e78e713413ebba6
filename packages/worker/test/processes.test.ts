import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { expect, test, vi } from 'vitest';
import { job, poison } from './app/jobs.ts';

vi.setConfig({ testTimeout: 60_000 });

const until = (check) => vi.waitFor(check, { timeout: 45_000, interval: 20 });
const lines = (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []);

function fleet({ onTestFinished }) {
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-worker-'));
  const path = join(folder, 'runs.db');
  const runtime = createRuntime({ store: sqlite({ path }) });
  onTestFinished(async () => {
    await runtime.close();
    rmSync(folder, { recursive: true });
  });
  function start(options, env = {}) {
    const main = join(import.meta.dirname, 'app/main.ts');
    const child = spawn(
      process.execPath,
      ['--conditions=@actoviq/source', main, JSON.stringify({ path, ...options })],
      {
        env: { ...process.env, ...env },
        stdio: 'inherit',
      },
    );
    const closed = once(child, 'close').then(([, signal]) => signal);
    const kill = (signal) => (child.kill(signal), closed);
    onTestFinished(() => kill('SIGKILL'));
    return { kill, closed };
  }
  const statusOf = async (runId) => (await runtime.runs.get(runId)).status;
  return { runtime, start, statusOf, log: join(folder, 'log') };
}

test.concurrent('another worker finishes the run of a killed one, and repeats no effect', async (context) => {
  const { runtime, start, statusOf, log } = fleet(context);
  const runId = await runtime.submit(job, { log, ms: 60_000 });
  const first = start({ leaseMs: 1000 });
  await until(async () => {
    const entries = await runtime.runs.journal(runId);
    expect(entries.map(({ type }) => type)).toContain('operation.completed');
  });
  await first.kill('SIGKILL');
  start({}, { HURRY: '1' });
  await until(async () => expect(await statusOf(runId)).toBe('completed'));
  expect(lines(log)).toEqual([runId]);
});

test.concurrent('SIGTERM lets a short run finish, hands a long one back, takes no other, and ends the process', async (context) => {
  const { runtime, start, statusOf, log } = fleet(context);
  const runIds = [];
  for (const ms of [700, 60_000, 0]) runIds.push(await runtime.submit(job, { log, ms }));
  const worker = start({ concurrency: 2, drainMs: 2000 });
  await until(() => expect(lines(`${log}.held`)).toHaveLength(2));
  expect(await worker.kill('SIGTERM')).toBe('SIGTERM');
  expect(await Promise.all(runIds.map(statusOf))).toEqual(['completed', 'queued', 'queued']);
});

test.concurrent('three processes fire each tick once', async (context) => {
  const { start, log } = fleet(context);
  const schedule = { id: 'beat', cron: '* * * * * *', input: { log }, overlap: 'allow', missed: 'all' };
  const workers = [1, 2, 3].map(() => start({ schedule }));
  await until(() => expect(lines(log).length).toBeGreaterThanOrEqual(3));
  await Promise.all(workers.map(({ kill }) => kill('SIGTERM')));
  const times = lines(log)
    .toSorted()
    .map((runId) => Date.parse(runId.slice('beat@'.length)));
  expect(times).toEqual(times.map((_, index) => times[0] + index * 1000));
});

test.concurrent('a run that keeps killing its worker is set aside, and its neighbour is not', async (context) => {
  const { runtime, start, statusOf, log } = fleet(context);
  const culprit = await runtime.submit(poison, { log: `${log}.poison` });
  const neighbour = await runtime.submit(job, { log, ms: 60_000 });
  const options = { leaseMs: 1000, maxCrashes: 2 };
  expect(await start(options).closed).toBe('SIGKILL');
  await until(async () => {
    for (const run of await runtime.runs.list()) expect(run.leaseExpiresAt).toBeLessThan(run.readAt);
  });
  expect(await start(options).closed).toBe('SIGKILL');
  start(options, { HURRY: '1' });
  await until(async () => expect(await statusOf(culprit)).toBe('waiting'));
  // Its effect may have been cut off, and would then wait for a person too.
  await until(async () => {
    const { status, unknownEffects } = await runtime.runs.get(neighbour);
    expect(status === 'completed' || unknownEffects.length > 0).toBe(true);
  });
  expect(lines(`${log}.poison`)).toHaveLength(2);
  await runtime.runs.cancel(culprit);
  expect(await statusOf(culprit)).toBe('cancelled');
});
