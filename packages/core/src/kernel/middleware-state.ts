import type { Json, JsonObject } from '../contracts/json.ts';
import { cached } from '../util/cached.ts';
import { fromJson, toJson } from '../util/json.ts';
import type { RunState } from './run-state.ts';

interface Change {
  readonly value: Json | undefined;
  /** Counts the changes to one middleware's state. */
  readonly version: number;
}

/** The JSON that each middleware keeps for a run: what is journaled, under changes that wait for their step. */
export class MiddlewareState {
  readonly #journaled: RunState;
  #latest: Map<string, Change & { committedVersion: number }> | undefined;
  #pendingByStep: Map<string, Map<string, Change>> | undefined;

  constructor(journaled: RunState) {
    this.#journaled = journaled;
  }

  get(name: string): Json | undefined {
    const { middlewareState } = this.#journaled;
    const journaled = Object.hasOwn(middlewareState, name) ? middlewareState[name] : undefined;
    const latest = this.#latest?.get(name);
    return fromJson(latest ? latest.value : journaled) as Json | undefined;
  }

  set(stepKey: string, name: string, given: Json): void {
    const value = toJson(given, `The state of middleware "${name}"`);
    this.#latest ??= new Map();
    this.#pendingByStep ??= new Map();
    const { version = 0, committedVersion = 0 } = this.#latest.get(name) ?? {};
    const change = { value, version: version + 1, committedVersion };
    this.#latest.set(name, change);
    cached(this.#pendingByStep, stepKey, () => new Map<string, Change>()).set(name, change);
  }

  /** What to commit with a step: the values as it left them, unless a later change has been committed already. */
  takeChanges(stepKey: string): JsonObject | undefined {
    const pending = this.#pendingByStep?.get(stepKey);
    if (!pending) return undefined;
    this.#pendingByStep?.delete(stepKey);
    const changes: [string, Json | undefined][] = [];
    for (const [name, { value, version }] of pending) {
      const latest = this.#latest?.get(name);
      if (!latest || latest.committedVersion > version) continue;
      latest.committedVersion = version;
      changes.push([name, value]);
    }
    return Object.fromEntries(changes);
  }
}
