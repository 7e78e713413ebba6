import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFinished } from '@actoviq/core';
import type { Runtime } from '@actoviq/core/runtime';
import { createApp } from './app.ts';
import { check, type Verdict, type Violation } from './check.ts';
import { seededRandom } from './random.ts';
import { EVERY } from './unfinished.ts';
import type { WorkerOptions } from './worker.ts';
import { World } from './world.ts';

export interface RoundOptions {
  /** An empty folder, for the database and the record of effects. */
  readonly folder: string;
  readonly kills: number;
  /** Fixes each process's lifetime and its draws. The operating system still decides how they interleave. */
  readonly seed: string;
  /** Declares a side effect to be idempotent, to show that the checker can fail. */
  readonly misdeclare?: boolean;
}

const PROCESSES = 3;
const MAX_LIFE_MS = 700;

/** With no more kills, runs that have not moved for this long are stuck. */
const PATIENCE_MS = 15_000;

/** Runs a worker until `meanwhile` resolves, and then kills it. Resolves to whether it lived that long. */
async function withWorker(options: WorkerOptions, meanwhile: () => Promise<unknown>): Promise<boolean> {
  const worker: ChildProcess = fork(join(import.meta.dirname, 'worker.ts'), [JSON.stringify(options)], {
    execArgv: ['--conditions=@actoviq/source'],
    // Starting up is most of a worker's life.
    env: { ...process.env, NODE_COMPILE_CACHE: join(options.folder, 'cache') },
  });
  const exited = once(worker, 'exit');
  try {
    await Promise.race([exited, once(worker, 'message').then(meanwhile)]);
  } finally {
    worker.kill('SIGKILL');
    await exited;
  }
  return worker.signalCode === 'SIGKILL';
}

async function untilQuiet({ runs }: Runtime): Promise<void> {
  let entries = 0;
  for (let movedAt = Date.now(); Date.now() - movedAt < PATIENCE_MS; await sleep(250)) {
    const all = await runs.list({ limit: EVERY });
    if (all.every(({ status }) => isFinished(status))) return;
    const now = all.reduce((sum, { sequence }) => sum + sequence, 0);
    if (now > entries) [entries, movedAt] = [now, Date.now()];
  }
}

/** Kills workers at random, lets one more finish their work, and checks the outcome. */
export async function runRound({ folder, kills, seed, misdeclare = false }: RoundOptions): Promise<Verdict> {
  const world = new World(folder);
  const random = seededRandom(seed);
  const crashes: Violation[] = [];
  let started = 0;

  async function runWorker(draining: boolean, meanwhile: () => Promise<unknown>): Promise<void> {
    const number = started++;
    if (await withWorker({ folder, seed, number, misdeclare, draining }, meanwhile)) return;
    crashes.push({ kind: 'broken run', detail: `worker ${number} died by itself, of the error that it printed` });
  }

  async function keepKilling(): Promise<void> {
    while (started < kills) {
      const lifeMs = random.below(MAX_LIFE_MS);
      await runWorker(false, () => sleep(lifeMs));
    }
  }

  await Promise.all(Array.from({ length: PROCESSES }, keepKilling));
  const { runtime } = createApp(world, random);
  try {
    await runWorker(true, () => untilQuiet(runtime));
    const { counts, violations } = await check(world, runtime);
    return { counts: { kills, ...counts }, violations: [...crashes, ...violations] };
  } finally {
    await runtime.close();
  }
}
