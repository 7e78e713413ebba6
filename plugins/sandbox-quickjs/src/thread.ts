import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { ActoviqError } from '@actoviq/core';
import type { Limits, Reply, Request, Result, WorkerData } from './protocol.ts';

/** QuickJS stops itself on time, except inside a few built-ins. This much later, its thread is ended. */
const GRACE_MS = 500;

/** A frame of QuickJS takes far more of the thread's stack than of its own. */
const THREAD_STACK_MB = 64;

/** A worker that holds one realm at a time. It keeps the process alive only while it runs. */
export class Thread {
  /** Resolves once the worker has gone. */
  readonly exited: Promise<unknown>;
  isStopped = false;
  readonly #worker: Worker;
  #pending: PromiseWithResolvers<Result> | undefined;
  #leftMs: number;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(limits: Limits) {
    this.#leftMs = limits.timeMs;
    this.#worker = new Worker(new URL(`./worker${extname(import.meta.url)}`, import.meta.url), {
      name: 'actoviq-quickjs',
      workerData: { quickjsLimits: limits } satisfies WorkerData,
      env: {},
      execArgv: [],
      resourceLimits: { stackSizeMb: THREAD_STACK_MB },
    });
    this.exited = new Promise((resolve) => this.#worker.once('exit', resolve));
    this.#worker.on('error', (cause: Error) => {
      this.stop(new ActoviqError('sandbox_failed', `The sandbox's worker failed: ${cause.message}`, { cause }));
    });
    this.#worker.on('message', (reply: Reply) => {
      if (this.isStopped) return;
      if (reply.type === 'ready') return this.#watch(limits.timeMs);
      if (reply.type === 'done') this.#leftMs = reply.leftMs;
      this.#worker.unref();
      this.#takePending()?.resolve(reply);
    });
  }

  run(request: Request): Promise<Result> {
    this.#pending = Promise.withResolvers();
    this.#worker.ref();
    this.#worker.postMessage(request);
    if (!request.isFresh) this.#watch(this.#leftMs);
    return this.#pending.promise;
  }

  /** A run that is under way rejects with `reason`. */
  stop(reason?: ActoviqError): void {
    this.isStopped = true;
    this.#takePending()?.reject(reason);
    void this.#worker.terminate();
  }

  #watch(leftMs: number): void {
    const pending = this.#pending;
    const expire = (): void => {
      if (this.#pending !== pending) return;
      this.#takePending()?.resolve({ type: 'exceeded', limit: 'time' });
      this.stop();
    };
    // If it was the host that stalled, the reply is waiting, and is read before an immediate runs.
    this.#watchdog = setTimeout(() => setImmediate(expire), leftMs + GRACE_MS);
  }

  #takePending(): PromiseWithResolvers<Result> | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    clearTimeout(this.#watchdog);
    return pending;
  }
}
