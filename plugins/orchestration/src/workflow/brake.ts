import { ActoviqError, type OperationContext, type ProgramContext } from '@actoviq/core';

/** `hold` says that an effect is beginning, so that the step must be left to end by itself. It throws if it is too late. */
export type Stoppable<T> = (ctx: ProgramContext, key: string, hold: () => void) => Promise<T>;

const stopped = (): ActoviqError => new ActoviqError('cancelled', 'The step was stopped, because a sibling failed.');

/** The key of a step inside its guard. */
const INNER = 'do';

/** The `operationId`s of the guards whose step has its intent on record. */
async function begunGuards({ runs, runId }: ProgramContext): Promise<Set<string>> {
  const guards = new Map<string, string>();
  const begun = new Set<string>();
  for (const { type, key, data } of await runs.journal(runId)) {
    if (type !== 'operation.started' && type !== 'tool.started') continue;
    const guard = guards.get(key);
    if (guard) begun.add(guard);
    guards.set(`${key}/${INNER}`, data.operationId);
  }
  return begun;
}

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
  #begun: Promise<Set<string>> | undefined;

  constructor(outer: Brake | undefined, endsRun = false) {
    this.endsRun = endsRun;
    this.#chain = outer ? [this, ...outer.#chain] : [this];
  }

  pull(): void {
    this.#isPulled = true;
    for (const stop of this.#stops) stop();
  }

  /** The step gets a composite of its own: ending it withdraws what it started, and a replay still meets every branch. */
  guard<T>(ctx: ProgramContext, key: string, name: string, body: Stoppable<T>, writes = false): Promise<T> {
    const run = (step: OperationContext) =>
      this.watch(step.ctx, INNER, body, writes ? this.#lookBack(step) : undefined);
    return ctx.operation(key, run, { effect: 'composite', name });
  }

  /** A write that an earlier execution began has not called `hold` in this one. Only the journal tells of it. */
  #lookBack({ ctx, operationId }: OperationContext): (() => Promise<boolean>) | undefined {
    const isResumed = ctx.isSettled('entered');
    void ctx.now('entered');
    if (!isResumed) return undefined;
    const hasBegun = async () => (await (this.#begun ??= begunGuards(ctx))).has(operationId);
    return () => ctx.operation('begun', hasBegun, { effect: 'read' });
  }

  /** Gives the step up when the brake is pulled, but withdraws nothing. */
  watch<T>(ctx: ProgramContext, key: string, body: Stoppable<T>, hasBegun?: () => Promise<boolean>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#chain.some((brake) => brake.#isPulled)) throw stopped();
      let isStopped = false;
      let isHeld = false;
      const giveUp = (): void => {
        if (isHeld) return;
        isStopped = true;
        reject(stopped());
      };
      const stop = (): void => {
        release();
        if (hasBegun) hasBegun().then((begun) => begun || giveUp(), giveUp);
        else giveUp();
      };
      const release = (): void => {
        for (const brake of this.#chain) brake.#stops.delete(stop);
      };
      const hold = (): void => {
        if (isStopped) throw stopped();
        isHeld = true;
        release();
      };
      for (const brake of this.#chain) brake.#stops.add(stop);
      const step = body(ctx, key, hold);
      step.then(release, release);
      step.then(resolve, reject);
    });
  }
}
