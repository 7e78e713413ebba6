import { ActoviqError, type ProgramContext } from '@actoviq/core';

/** `hold` says that an effect has begun, so that the step must be left to end by itself. */
export type Stoppable<T> = (ctx: ProgramContext, key: string, hold: () => void) => Promise<T>;

const stopped = (): ActoviqError => new ActoviqError('cancelled', 'The step was stopped, because a sibling failed.');

/**
 * Stops the branches of a fail-fast group. Waits, reads and children are cancelled at once. A write in flight is left to
 * finish, since aborting it would leave an effect that is unknown and cannot be compensated.
 */
export class Brake {
  readonly #outer: Brake | undefined;
  readonly #stops = new Set<() => void>();
  #isPulled = false;

  constructor(outer: Brake | undefined) {
    this.#outer = outer;
  }

  pull(): void {
    this.#isPulled = true;
    for (const stop of this.#stops) stop();
  }

  /** Each step is a composite of its own: ending it withdraws what it started, and a replay still meets every branch. */
  guard<T>(ctx: ProgramContext, key: string, name: string, body: Stoppable<T>): Promise<T> {
    return ctx.operation(key, (step) => this.#untilPulled(step.ctx, body), { effect: 'composite', name });
  }

  #chain(): Brake[] {
    return this.#outer ? [this, ...this.#outer.#chain()] : [this];
  }

  #untilPulled<T>(ctx: ProgramContext, body: Stoppable<T>): Promise<T> {
    const brakes = this.#chain();
    if (brakes.some((brake) => brake.#isPulled)) throw stopped();
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(stopped());
      const release = (): void => brakes.forEach((brake) => brake.#stops.delete(stop));
      for (const brake of brakes) brake.#stops.add(stop);
      body(ctx, 'do', release).finally(release).then(resolve, reject);
    });
  }
}
