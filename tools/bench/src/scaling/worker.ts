// One sample of one scenario at one size, in a process of its own.
import { memoryStore } from '@actoviq/core/runtime';
import { profiled, readJob, report, type Sample, stopwatch } from '../sample/meter.ts';
import type { Scenario } from './scenarios.ts';
import { append, fork, load, send } from './sessions.ts';
import { http, middleware, resume, runs, tools } from './runs.ts';
import { noReader, slowReader } from './streams.ts';
import type { Trial } from './trial.ts';

export interface ScalingTask {
  readonly scenario: Scenario;
  readonly size: number;
}

const TRIALS: Record<Scenario['trial'], Trial> = {
  append,
  load,
  fork,
  send,
  resume,
  http,
  slowReader,
  noReader,
  tools,
  middleware,
  runs,
};

const { task, directory, baseURL, profile } = readJob<ScalingTask>();
const { scenario } = task;

async function measure(name: string, size: number, profileFile?: string): Promise<Sample> {
  const path = `${directory}/${name}.db`;
  const store = scenario.sqlite ? (await import('@actoviq/store-sqlite')).sqlite({ path }) : memoryStore();
  const work = await TRIALS[scenario.trial]({ size, store, baseURL });
  return profiled(profileFile, async () => {
    const elapsed = stopwatch();
    const { overheadMs = 0, ...outcome } = await work();
    const { cpuMs, wallMs } = elapsed();
    return { ...outcome, cpuMs: cpuMs - overheadMs, wallMs };
  });
}

// Otherwise compiling would inflate the small size's figure, and hide growth.
await measure('warm-up', scenario.sizes[0]);
report(await measure('timed', task.size, profile));
