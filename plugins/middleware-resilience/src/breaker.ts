import { ActoviqError, type Clock, isActoviqError, type Model, type ModelResponse } from '@actoviq/core';
import { nameOf } from './fitness.ts';
import type { Settings } from './options.ts';

/** A fault of the service, as against one of a single request, key or account. */
export const isOutage = (error: unknown): boolean =>
  isActoviqError(error) && /^(model_overloaded|model_unavailable|model_timeout|stream_incomplete)$/.test(error.code);

/** Spares a model that is down, and its callers, further requests. */
export class Breaker {
  readonly #settings: Settings['breaker'];
  /** Only the models whose latest attempt failed. */
  readonly #circuits = new Map<string, { failures: number; retryAt: number }>();

  constructor(settings: Settings['breaker']) {
    this.#settings = settings;
  }

  /** Throws `circuit_open`, except for one probe after each cooldown. A probe that is lost thus blocks nothing. */
  admit(model: Model, clock: Clock): void {
    const circuit = this.#circuits.get(nameOf(model));
    if (!circuit || circuit.failures < this.#settings.failures) return;
    const now = clock.now();
    const retryAfterMs = circuit.retryAt - now;
    if (retryAfterMs > 0) {
      throw new ActoviqError(
        'circuit_open',
        `"${nameOf(model)}" has failed ${circuit.failures} times in a row. Try again in ${retryAfterMs} ms, or add a fallback.`,
        { retryAfterMs },
      );
    }
    circuit.retryAt = now + this.#settings.cooldownMs;
  }

  async watch(model: Model, attempt: Promise<ModelResponse>, clock: Clock): Promise<ModelResponse> {
    const name = nameOf(model);
    try {
      const response = await attempt;
      this.#circuits.delete(name);
      return response;
    } catch (error) {
      if (isOutage(error)) {
        const failures = (this.#circuits.get(name)?.failures ?? 0) + 1;
        this.#circuits.set(name, { failures, retryAt: clock.now() + this.#settings.cooldownMs });
      }
      throw error;
    }
  }
}
