import type { Awaitable } from './json.ts';

/**
 * Runs untrusted JavaScript under limits on memory, stack, time and output, away from the host's event loop. It is a
 * `Service`, so a runtime opens it once and closes it.
 */
export interface ScriptSandbox {
  open(): Awaitable<ScriptEngine>;
  /** Stops every realm, and resolves once all that they held is released. */
  close(engine: ScriptEngine): Awaitable<void>;
}

export interface ScriptEngine {
  createRealm(): ScriptRealm;
}

/**
 * One script's world: the language's built-ins, in UTC, and the global function `send(jsonText)`. There is no other
 * way out, and nothing is shared with another realm. Between runs it must not keep the process alive.
 */
export interface ScriptRealm {
  /**
   * `pieces` is all of the realm's code so far: it only grows. Evaluates those that are new, each until no promise job
   * is left, and resolves to what the last one sent. Runs must not overlap, and each must add a piece.
   *
   * Between runs a sandbox may forget the realm's state and later evaluate every piece again, so they must be
   * deterministic. Time and output are counted over all pieces, once each.
   *
   * Rejects with `script_limit` at a limit, `script_failed` if a piece throws, and `cancelled` once closed.
   */
  run(pieces: readonly string[]): Promise<readonly string[]>;
  /** Stops the realm at once, even in an endless loop. */
  close(): void;
}
