import { Queue } from '../util/queue.ts';
import type { Task } from './task.ts';

/** It has no `wake` once it has given up. */
interface Waiter {
  wake: (() => void) | undefined;
}

export class Semaphore {
  #free: number;
  #waiters: Queue<Waiter> | undefined;

  constructor(permits: number) {
    this.#free = permits;
  }

  /** Returns nothing when a permit was free. A task that is aborted while it waits takes none. */
  acquire(task: Task, idle: boolean): Promise<void> | undefined {
    if (this.#free > 0) {
      this.#free--;
      return undefined;
    }
    return task.until(idle, (wake) => this.#enqueue(wake));
  }

  /** Waits for a permit, whatever becomes of the caller meanwhile. */
  async acquireRegardless(): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((wake) => this.#enqueue(wake));
  }

  #enqueue(wake: () => void): () => void {
    const waiter: Waiter = { wake };
    (this.#waiters ??= new Queue()).push(waiter);
    return () => (waiter.wake = undefined);
  }

  release(): void {
    for (let waiter; (waiter = this.#waiters?.shift());) if (waiter.wake) return waiter.wake();
    this.#free++;
  }
}
