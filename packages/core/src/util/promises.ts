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

// An async function costs about a kilobyte a call, which is most of what a turn allocates. The two helpers below
// chain work that is usually done at once, and make a promise only when it is not.

export function andThen<T, U>(value: Awaitable<T>, next: (value: T) => Awaitable<U>): Awaitable<U> {
  return isPending(value) ? value.then(next) : next(value);
}

/** Like `then` with both its handlers, for a `body` that may also return or throw at once. */
export function whenDone<T, U>(
  body: () => Awaitable<T>,
  onValue: (value: T) => Awaitable<U>,
  onError: (error: unknown) => Awaitable<U>,
): Awaitable<U> {
  let value: Awaitable<T>;
  try {
    value = body();
  } catch (error) {
    return onError(error);
  }
  return isPending(value) ? value.then(onValue, onError) : onValue(value);
}

export const identity = <T>(value: T): T => value;
