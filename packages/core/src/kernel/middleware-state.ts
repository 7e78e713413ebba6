import type { Json, JsonObject } from '../contracts/json.ts';
import { cached } from '../util/cached.ts';
import { fromJson, toJson } from '../util/json.ts';
import type { RunState } from './run-state.ts';

/** The JSON that each middleware keeps for a run: what is journaled, under changes that wait for their step. */
export class MiddlewareState {
  readonly #journaled: RunState;
  #latest: Map<string, Json | undefined> | undefined;
  #changedBy: Map<string, Set<string>> | undefined;

  constructor(journaled: RunState) {
    this.#journaled = journaled;
  }

  get(name: string): Json | undefined {
    const { middlewareState } = this.#journaled;
    const journaled = Object.hasOwn(middlewareState, name) ? middlewareState[name] : undefined;
    return fromJson(this.#latest?.has(name) ? this.#latest.get(name) : journaled) as Json | undefined;
  }

  set(stepKey: string, name: string, value: Json): void {
    (this.#latest ??= new Map()).set(name, toJson(value, `The state of middleware "${name}"`));
    this.#changedBy ??= new Map();
    cached(this.#changedBy, stepKey, () => new Set<string>()).add(name);
  }

  /** What to commit with a step. It is the latest value, so that parallel steps may finish in any order. */
  takeChanges(stepKey: string): JsonObject | undefined {
    const names = this.#changedBy?.get(stepKey);
    if (!names) return undefined;
    this.#changedBy?.delete(stepKey);
    return Object.fromEntries([...names].map((name) => [name, this.#latest?.get(name)]));
  }
}
