import type { Clock } from '../contracts/clock.ts';
import { Heap } from '../util/heap.ts';

/** A program whose steps never leave the microtask queue would otherwise starve timers and I/O. */
const STEPS_BETWEEN_BREATHS = 1024;

/**
 * Hands a program its outcomes in journal order. Recorded ones go out one to a macrotask, so that each branch has
 * run as far as it can, and asked for what it needs next, before a later outcome is given.
 */
export class Replay {
  /** The sequence of the latest outcome handed over. */
  position = 0;
  readonly #clock: Clock;
  readonly #waiting = new Heap();
  #draining = false;
  #liveSteps = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Returns nothing when the outcome may be handed over at once. */
  turnOf(sequence: number, alone: boolean): Promise<void> | undefined {
    if (!alone && !this.#draining && ++this.#liveSteps % STEPS_BETWEEN_BREATHS !== 0) {
      this.position = Math.max(this.position, sequence);
      return undefined;
    }
    this.begin();
    return new Promise((resolve) => this.#waiting.add({ rank: sequence, index: -1, run: resolve }));
  }

  /** Holds live outcomes back until no recorded one is waiting. */
  begin(): void {
    if (this.#draining) return;
    this.#draining = true;
    this.#clock.schedule(() => this.#handOver(), 0);
  }

  #handOver(): void {
    this.#draining = false;
    const next = this.#waiting.first;
    if (!next) return;
    this.#waiting.remove(next);
    this.position = Math.max(this.position, next.rank);
    next.run();
    this.begin();
  }
}
