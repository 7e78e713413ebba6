import { isActoviqError, type RunRecord } from '@actoviq/core';
import type { RunHandle, Runtime } from '@actoviq/core/runtime';
import { messageOf } from '@actoviq/core/util';
import type { CrashGuard } from './crash-guard.ts';
import { type Job, jitter, Loop } from './loop.ts';
import type { Settings } from './options.ts';

const FIRST_POLL_MS = 4;

/** Claims as many runs as it has room for, and sees each to its next rest. */
export class RunPool implements Job {
  readonly failure = { code: 'claim_failed', message: 'Claiming runs failed' };
  readonly loop: Loop;
  readonly #runtime: Runtime;
  readonly #settings: Settings;
  readonly #guard: CrashGuard;
  readonly #active = new Set<Promise<void>>();
  #idleMs = FIRST_POLL_MS;

  constructor(runtime: Runtime, guard: CrashGuard, settings: Settings) {
    this.#guard = guard;
    this.#runtime = runtime;
    this.#settings = settings;
    this.loop = new Loop(this, settings);
  }

  async step(): Promise<number> {
    const { concurrency, pollMs } = this.#settings;
    const room = concurrency - this.#active.size;
    if (room === 0) return Infinity;
    // A handle does not name its tenant, so it is matched to its run by position.
    const admitted = new Set<RunRecord>();
    const handles = await this.#runtime.claim(room, async (run) => {
      admitted.add(run);
      const admission = await this.#guard.admit(run);
      if (admission !== 'drive') admitted.delete(run);
      return admission;
    });
    for (const [index, run] of [...admitted].entries()) {
      const work: Promise<void> = this.#see(handles[index] as RunHandle).then(async () => {
        await this.#guard.acquit(run);
        this.#active.delete(work);
        this.loop.wake();
      });
      this.#active.add(work);
    }
    // Work comes in bursts, so look again soon after finding some.
    this.#idleMs = Math.min(handles.length > 0 ? FIRST_POLL_MS : this.#idleMs * 2, pollMs);
    return jitter(this.#idleMs);
  }

  /** Resolves once the loop has ended and every run it claimed is at rest. */
  async drained(): Promise<void> {
    await this.loop.done;
    await Promise.all(this.#active);
  }

  async #see(handle: RunHandle): Promise<void> {
    const { runId } = handle;
    // Nobody reads its events, so they must not pile up.
    handle.detach();
    try {
      await handle.result;
    } catch (error) {
      if (isActoviqError(error, 'runtime_closed') || isActoviqError(error, 'cancelled')) return;
      const cause = isActoviqError(error) ? `${error.code}: ${error.message}` : messageOf(error);
      this.#settings.onDiagnostic({ code: 'run_stopped', message: `Run "${runId}" stopped with ${cause}`, runId });
    }
  }
}
