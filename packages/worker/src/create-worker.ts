import type { Clock } from '@actoviq/core';
import type { Runtime } from '@actoviq/core/runtime';
import { demand } from './checks.ts';
import { CrashGuard } from './crash-guard.ts';
import { Loop } from './loop.ts';
import { settingsOf, type WorkerOptions } from './options.ts';
import { RunPool } from './run-pool.ts';
import { planSchedules } from './schedule.ts';
import { Scheduler } from './scheduler.ts';
import { stopOnSignals } from './signals.ts';

export interface Worker extends AsyncDisposable {
  /** Takes no more work, gives its runs `drainMs` to end or park, and closes the runtime, which hands back the rest. */
  stop(): Promise<void>;
}

function atMost(ms: number, clock: Clock, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    void work.then(clock.schedule(resolve, ms)).then(resolve);
  });
}

/** Starts at once to drive the background runs of the runtime's `agents`. Throws if an option is wrong. */
export function createWorker(runtime: Runtime, options: WorkerOptions = {}): Worker {
  demand(typeof runtime?.claim === 'function', 'createWorker needs a runtime, the result of createRuntime().');
  const settings = settingsOf(options);
  const plans = planSchedules(settings.schedules);
  const stopListening = stopOnSignals(settings.signals, stop);
  const guard = new CrashGuard(runtime, settings);
  const pool = new RunPool(runtime, guard, settings);
  const loops = [pool.loop, ...plans.map((plan) => new Loop(new Scheduler(runtime, plan, settings), settings))];
  let stopping: Promise<void> | undefined;

  async function drain(): Promise<void> {
    for (const loop of loops) loop.stop();
    await atMost(settings.drainMs, settings.clock, Promise.all([pool.drained(), ...loops.map(({ done }) => done)]));
    // While the store is still open: being handed back is no crash.
    await guard.acquitAll();
    await runtime.close();
    stopListening();
  }

  function stop(): Promise<void> {
    return (stopping ??= drain());
  }

  // The loop ends by itself when the host closes the runtime.
  void pool.loop.done.then(stop);
  return { stop, [Symbol.asyncDispose]: stop };
}
