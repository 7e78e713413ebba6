/** The runtime's only source of time, so that tests can replace it. */
export interface Clock {
  now(): number;
  /** Calls back once, on a later task. Returns a function that cancels the call. */
  schedule(callback: () => void, delayMs: number): () => void;
}
