import type { Task } from '../kernel/task.ts';

type Stage = 'waiting' | 'undecided' | 'running';

/** A write's place in line, held until its task ends. Writes run in call order, unless their concurrency keys differ. */
export class Ticket {
  readonly #line: Ticket[];
  readonly #task: Task;
  #stage: Stage = 'waiting';
  #key: string | undefined;
  #watchers: Set<() => void> | undefined;

  constructor(line: Ticket[], task: Task) {
    this.#line = line;
    this.#task = task;
    line.push(this);
    task.defer(() => {
      if (line.at(-1) === this) line.pop();
      else line.splice(line.indexOf(this), 1);
      this.moveTo('waiting');
    });
  }

  moveTo(stage: Stage): void {
    this.#stage = stage;
    if (this.#watchers) for (const wake of this.#watchers) wake();
  }

  /**
   * Returns nothing if the write may run at once. One that a person has approved does not wait for earlier ones that
   * they left undecided.
   */
  awaitTurn(key: string | undefined, isApproved: boolean): Promise<void> | undefined {
    const hasLearnedKey = key !== this.#key;
    this.#key = key;
    const blocker = this.#line.length > 1 ? this.#findBlocker(isApproved) : undefined;
    if (hasLearnedKey || !blocker) this.moveTo(blocker ? 'waiting' : 'running');
    if (!blocker) return undefined;
    const moved = this.#task.until(true, (wake) => {
      (blocker.#watchers ??= new Set()).add(wake);
      return () => blocker.#watchers?.delete(wake);
    });
    return moved.then(() => this.awaitTurn(key, isApproved));
  }

  /** For a write whose turn came in an earlier execution. */
  resume(key: string | undefined): void {
    this.#key = key;
    this.moveTo('running');
  }

  /** The nearest one ahead, so that each write that ends wakes one other. Or one behind that has overtaken. */
  #findBlocker(isApproved: boolean): Ticket | undefined {
    const place = this.#line.indexOf(this);
    const conflicts = (other: Ticket): boolean =>
      other.#stage === 'undecided'
        ? !isApproved
        : other.#key === undefined || this.#key === undefined || other.#key === this.#key;
    return (
      this.#line.findLast((other, at) => at < place && conflicts(other)) ??
      this.#line.find((other, at) => at > place && other.#stage === 'running' && conflicts(other))
    );
  }
}
