import type { Awaitable } from '../contracts/json.ts';

export function ignore(): void {}

/** Stops a promise that nobody awaits from becoming an unhandled rejection. Whoever does await it still sees it. */
export function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(ignore);
  return promise;
}

/** Lets a hot path skip the cost of `await` when a value is already there. */
export function isPending<T>(value: Awaitable<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === 'function';
}
