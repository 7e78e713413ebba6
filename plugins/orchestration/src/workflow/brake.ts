import { ActoviqError, type ProgramContext } from '@actoviq/core';

/** `hold` says that an effect is beginning, so that the step must be left to end by itself. It throws if it is too late. */
export type Stoppable<T> = (ctx: ProgramContext, key: string, hold: () => void) => Promise<T>;

const stopped = (): ActoviqError => new ActoviqError('cancelled', 'The step was stopped, because a sibling failed.');

/**
 * Stops the branches of a fail-fast group. Waits, reads and children are cancelled at once. A write in flight is left to
 * finish, since aborting it would leave an effect that is unknown and cannot be compensated.
 */
export class Brake {
  /** Pulling it fails the run, which withdraws whatever is still open. */
  readonly endsRun: boolean;
  /** This one, and those of the groups around it. */
  readonly #chain: readonly Brake[];
  readonly #stops = new Set<() => void>();
  #isPulled = false;

  constructor(outer: Brake | undefined, endsRun = false) {
    this.endsRun = endsRun;
    this.#chain = outer ? [this, ...outer.#chain] : [this];
  }

  pull(): void {
    this.#isPulled = true;
    for (const stop of this.#stops) stop();
  }

  /** The step gets a composite of its own: ending it withdraws what it started, and a replay still meets every branch. */
  guard<T>(ctx: ProgramContext, key: string, name: string, body: Stoppable<T>): Promise<T> {
    return ctx.operation(key, (step) => this.watch(step.ctx, 'do', body), { effect: 'composite', name });
  }

  /** Gives the step up when the brake is pulled, but withdraws nothing. */
  watch<T>(ctx: ProgramContext, key: string, body: Stoppable<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#chain.some((brake) => brake.#isPulled)) throw stopped();
      let isStopped = false;
      const stop = (): void => {
        isStopped = true;
        reject(stopped());
      };
      const release = (): void => {
        for (const brake of this.#chain) brake.#stops.delete(stop);
      };
      const hold = (): void => {
        if (isStopped) throw stopped();
        release();
      };
      for (const brake of this.#chain) brake.#stops.add(stop);
      const step = body(ctx, key, hold);
      step.then(release, release);
      step.then(resolve, reject);
    });
  }
}
