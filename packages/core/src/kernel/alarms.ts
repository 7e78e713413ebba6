import type { Clock } from '../contracts/clock.ts';
import { Heap, type HeapNode } from '../util/heap.ts';

export type Alarm = HeapNode;

/** All the deadlines of one execution, on one timer. They ring only while the run's lease is held. */
export class Alarms {
  readonly #heap = new Heap();
  readonly #clock: Clock;
  #running = false;
  #armedFor = Infinity;
  #disarm: (() => void) | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get isDue(): boolean {
    return (this.#heap.first?.rank ?? Infinity) <= this.#clock.now();
  }

  set(at: number, ring: () => void): Alarm {
    return this.add({ rank: at, index: -1, run: ring });
  }

  add(alarm: Alarm): Alarm {
    this.#heap.add(alarm);
    this.#arm();
    return alarm;
  }

  clear(alarm: Alarm | undefined): void {
    if (alarm) this.#heap.remove(alarm);
  }

  resume(): void {
    this.#running = true;
    this.#arm();
  }

  suspend(): void {
    this.#running = false;
    this.#armedFor = Infinity;
    this.#disarm?.();
  }

  /** A timer that is set too early is left alone: it is cheaper to wake for nothing than to move it at each step. */
  #arm(): void {
    const at = this.#heap.first?.rank ?? Infinity;
    if (!this.#running || at >= this.#armedFor) return;
    this.#disarm?.();
    this.#armedFor = at;
    this.#disarm = this.#clock.schedule(() => this.#ring(), at - this.#clock.now());
  }

  #ring(): void {
    const now = this.#clock.now();
    for (let due; this.#running && (due = this.#heap.first) && due.rank <= now;) {
      this.#heap.remove(due);
      due.run();
    }
    this.#armedFor = Infinity;
    this.#arm();
  }
}
