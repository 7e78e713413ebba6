import { isActoviqError } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import type { Settings } from './options.ts';

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 5000;

/** Keeps workers that started together from asking together. */
export const jitter = (ms: number): number => Math.ceil((ms * (1 + Math.random())) / 2);

export interface Job {
  /** Resolves to how long to rest. `Infinity` rests until `wake`. */
  step(): Promise<number>;
  /** The diagnostic for a step that rejects. */
  readonly failure: { readonly code: string; readonly message: string };
}

/** Repeats a job, through any fault, until it is stopped or the runtime is closed. */
export class Loop {
  readonly done: Promise<void>;
  readonly #settings: Settings;
  #isStopped = false;
  #isWoken = false;
  #endRest: (() => void) | undefined;

  constructor(job: Job, settings: Settings) {
    this.#settings = settings;
    // On a later turn, so that the job can refer to its loop.
    this.done = Promise.resolve(job).then((started) => this.#run(started));
  }

  /** Ends the rest, or, during a step, cancels the next one. */
  wake(): void {
    this.#isWoken = true;
    this.#endRest?.();
  }

  stop(): void {
    this.#isStopped = true;
    this.wake();
  }

  async #run(job: Job): Promise<void> {
    let failures = 0;
    let reported: string | undefined;
    while (!this.#isStopped) {
      this.#isWoken = false;
      let restMs: number;
      try {
        restMs = await job.step();
        failures = 0;
        reported = undefined;
      } catch (error) {
        if (isActoviqError(error, 'runtime_closed')) return;
        const message = `${job.failure.message}, and will be tried again: ${messageOf(error)}`;
        if (message !== reported) this.#settings.onDiagnostic({ code: job.failure.code, message });
        reported = message;
        restMs = jitter(Math.min(FIRST_RETRY_MS * 2 ** failures++, LAST_RETRY_MS));
      }
      await this.#rest(restMs);
    }
  }

  /** Always yields to the event loop, so that a store which answers at once cannot starve timers and signals. */
  #rest(ms: number): Promise<void> {
    return new Promise((resolve) => {
      if (this.#isWoken || ms <= 0) {
        setImmediate(resolve);
        return;
      }
      const cancel = ms === Infinity ? undefined : this.#settings.clock.schedule(resolve, ms);
      this.#endRest = () => {
        cancel?.();
        resolve();
      };
    });
  }
}
