import { ActoviqError } from '../errors.ts';
import { Queue } from '../util/queue.ts';

export interface MemoryStoreOptions {
  /** How many finished run trees are kept. Starting the id of one that has gone starts a new run. Defaults to 100. */
  readonly maxFinishedRuns?: number;
  /** Of runs that cannot be forgotten. Defaults to 100,000. */
  readonly maxRuns?: number;
  /** Across all sessions. Defaults to 1,000,000. */
  readonly maxSessionItems?: number;
  /** Defaults to 1,000,000. */
  readonly maxRecords?: number;
  /** Defaults to 256 MiB. */
  readonly maxArtifactBytes?: number;
  readonly now?: (() => number) | undefined;
}

const DEFAULTS = { maxRuns: 100_000, maxSessionItems: 1_000_000, maxRecords: 1_000_000, maxArtifactBytes: 2 ** 28 };

type Bound = keyof typeof DEFAULTS;

/** What all the tenants of a memory store share: its clock and its bounds. */
export class Capacity {
  readonly now: () => number;
  /** Orders runs across tenants. */
  nextOrder = 0;
  readonly #options: MemoryStoreOptions;
  readonly #used = { maxRuns: 0, maxSessionItems: 0, maxRecords: 0, maxArtifactBytes: 0 };
  readonly #evictions = new Queue<() => void>();

  constructor(options: MemoryStoreOptions) {
    this.#options = options;
    this.now = options.now ?? (() => Date.now());
  }

  demandRoom(bound: Bound, amount: number): void {
    const max = this.#options[bound] ?? DEFAULTS[bound];
    if (amount <= 0 || this.#used[bound] + amount <= max) return;
    throw new ActoviqError(
      'store_full',
      `The memory store has reached ${bound} (${max}). Raise it, or use a durable store.`,
    );
  }

  count(bound: Bound, amount: number): void {
    this.#used[bound] += amount;
  }

  take(bound: Bound, amount: number): void {
    this.demandRoom(bound, amount);
    this.count(bound, amount);
  }

  /** Queues the eviction of a finished tree, and carries out the oldest if there are too many. */
  retire(evict: () => void): void {
    this.#evictions.push(evict);
    if (this.#evictions.size > (this.#options.maxFinishedRuns ?? 100)) this.#evictions.shift()?.();
  }
}
