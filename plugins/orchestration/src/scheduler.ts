import { cached, Queue } from '@actoviq/core/util';
import { demand, demandCount } from './checks.ts';

/** How many of a task's dependencies must complete. `settled` waits for them all, however they end. */
export type Join = 'all' | 'any' | 'settled' | number;

/** A task is `blocked` when a failure keeps its join from being met, and `skipped` when only skips do. */
export type TaskStatus = 'completed' | 'failed' | 'skipped' | 'blocked';

export interface ScheduledTask {
  readonly id: string;
  /** Tasks that have been added already, so there can be no cycle. */
  readonly after?: readonly string[];
  readonly join?: Join;
  /** Tasks that share a domain never run together. */
  readonly domains?: readonly string[];
  /** It only waits, as for a person, and so does not count toward `concurrency`. */
  readonly onlyWaits?: boolean;
  /** A rejection stops the scheduler: no further task starts. */
  run(): Promise<TaskStatus>;
}

interface Slot {
  readonly task: ScheduledTask;
  readonly dependants: Slot[];
  /** Dependencies that have not ended, and completions that are still needed. */
  pending: number;
  needed: number;
  sawFailure: boolean;
  isDecided: boolean;
  status?: TaskStatus;
}

/**
 * Starts each task as soon as its dependencies and its domains allow. It stores nothing: a replay hands the tasks their
 * outcomes in the same order, and so makes the same choices.
 */
export class Scheduler {
  readonly #slots = new Map<string, Slot>();
  readonly #ready = new Queue<Slot>();
  readonly #held = new Set<string>();
  readonly #waiters = new Map<string, Queue<Slot>>();
  /** Domains that have been given up, and whose waiters go first. */
  readonly #freed: string[] = [];
  readonly #concurrency: number;
  #running = 0;
  /** Those of the running tasks that count toward the concurrency. */
  #working = 0;
  #failure: { readonly error: unknown } | undefined;
  #onIdle: (() => void) | undefined;

  constructor({ concurrency }: { readonly concurrency?: number | undefined } = {}) {
    demandCount('concurrency', concurrency);
    this.#concurrency = concurrency ?? Infinity;
  }

  /** A running task may add more. */
  add(task: ScheduledTask): void {
    const { id, after = [], join = 'all' } = task;
    demand(!this.#slots.has(id), `Two tasks have the id "${id}".`);
    const sources = after.map((source) => {
      const slot = this.#slots.get(source);
      demand(slot, `Task "${id}" comes after "${source}", which has not been added.`);
      return slot;
    });
    const needed = typeof join === 'number' ? join : { all: after.length, any: 1, settled: 0 }[join];
    const slot = { task, dependants: [], pending: after.length, needed, sawFailure: false, isDecided: false };
    this.#slots.set(id, slot);
    for (const source of sources) {
      if (source.status) count(slot, source.status);
      else source.dependants.push(slot);
    }
    const status = this.#decide(slot);
    if (status) this.#end(slot, status);
    if (this.#onIdle) queueMicrotask(() => this.#advance());
  }

  statusOf(id: string): TaskStatus | undefined {
    return this.#slots.get(id)?.status;
  }

  /** Settles once no task is running. It rejects as the first task to reject did. */
  async run(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      this.#advance();
    });
    this.#onIdle = undefined;
    if (this.#failure) throw this.#failure.error;
  }

  /** Queues a task whose join is met, or gives the status of one whose join never can be. */
  #decide(slot: Slot): TaskStatus | undefined {
    const { task, needed, pending, sawFailure } = slot;
    const isMet = task.join === 'settled' ? pending === 0 : needed <= 0;
    if (slot.isDecided || !(isMet || needed > pending)) return undefined;
    slot.isDecided = true;
    if (!isMet) return sawFailure ? 'blocked' : 'skipped';
    this.#ready.push(slot);
    return undefined;
  }

  #end(first: Slot, status: TaskStatus): void {
    first.status = status;
    const ended = [first];
    for (const source of ended) {
      for (const slot of source.dependants) {
        count(slot, source.status);
        const ruledOut = this.#decide(slot);
        if (!ruledOut) continue;
        slot.status = ruledOut;
        ended.push(slot);
      }
    }
  }

  #next(): Slot | undefined {
    for (let domain; (domain = this.#freed.at(-1)) !== undefined; this.#freed.pop()) {
      const waiter = this.#held.has(domain) ? undefined : this.#waiters.get(domain)?.shift();
      if (waiter) return waiter;
    }
    return this.#ready.shift();
  }

  #advance(): void {
    for (let slot; !this.#failure && this.#working < this.#concurrency && (slot = this.#next());) {
      const busy = slot.task.domains?.find((domain) => this.#held.has(domain));
      if (busy === undefined) void this.#start(slot);
      else cached(this.#waiters, busy, () => new Queue<Slot>()).push(slot);
    }
    if (this.#running === 0) this.#onIdle?.();
  }

  async #start(slot: Slot): Promise<void> {
    const { domains = [], onlyWaits } = slot.task;
    this.#running++;
    if (!onlyWaits) this.#working++;
    for (const domain of domains) this.#held.add(domain);
    try {
      this.#end(slot, await slot.task.run());
    } catch (error) {
      this.#failure ??= { error };
    }
    for (const domain of domains) {
      this.#held.delete(domain);
      this.#freed.push(domain);
    }
    this.#running--;
    if (!onlyWaits) this.#working--;
    this.#advance();
  }
}

function count(slot: Slot, status: TaskStatus | undefined): void {
  slot.pending--;
  if (status === 'completed') slot.needed--;
  else if (status !== 'skipped') slot.sawFailure = true;
}
