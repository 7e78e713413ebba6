export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

/** A property that holds `undefined` counts as absent. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export type Awaitable<T> = T | PromiseLike<T>;
