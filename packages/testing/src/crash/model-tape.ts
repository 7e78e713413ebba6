import type { ModelEvent } from '@actoviq/core';
import { canonical } from '../harness/diff.ts';
import type { ModelAttempt } from '../harness/intercept.ts';

interface Take {
  readonly events: ModelEvent[];
  failure?: { readonly error: unknown };
}

export type Player = (attempt: ModelAttempt, stream: () => AsyncIterable<ModelEvent>) => AsyncIterable<ModelEvent>;

/** Keeps what models said in the run with no crash, so that the same request gets the same response after one. */
export class ModelTape {
  /** The attempts at each request, in order. */
  readonly #takes = new Map<string, Take[]>();

  recorder(): Player {
    const takes = this.#takes;
    return async function* (attempt, stream) {
      const take: Take = { events: [] };
      const key = keyOf(attempt);
      takes.set(key, [...(takes.get(key) ?? []), take]);
      try {
        for await (const event of stream()) {
          take.events.push(event);
          yield event;
        }
      } catch (error) {
        take.failure = { error };
        throw error;
      }
    };
  }

  /** A request that is not on the tape goes to the model. */
  player(): Player {
    const takes = this.#takes;
    const played = new Map<string, number>();
    return async function* (attempt, stream) {
      const key = keyOf(attempt);
      const count = played.get(key) ?? 0;
      played.set(key, count + 1);
      const take = takes.get(key)?.[count] ?? takes.get(key)?.at(-1);
      yield* take?.events ?? stream();
      if (take?.failure) throw take.failure.error;
    };
  }
}

const keyOf = ({ started, model, request }: ModelAttempt): string => canonical([started.spanId, model, request]);
