// Runs one case of the model suite against a server of its own.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import {
  type ActoviqError,
  isActoviqError,
  type Model,
  type ModelCapabilities,
  type ModelContext,
  type ModelEvent,
  type ModelRequest,
  type ModelResponse,
  textMessage,
} from '@actoviq/core';
import { modelServer } from '../server/model-server.ts';
import type { ModelServer, ServerScript } from '../server/types.ts';

export interface ModelSubject {
  /** Makes a model that can take tools, output schemas and images, short of what `capabilities` turns off. */
  readonly model: (given: { baseURL: string; apiKey: string; capabilities?: Partial<ModelCapabilities> }) => Model;
  /** For a protocol that `modelServer` does not speak. */
  readonly serve?: (script: ServerScript) => Promise<ModelServer>;
}

export interface Trial {
  readonly server: ModelServer;
  /** All that the model has yielded. */
  readonly events: readonly ModelEvent[];
  /** Expects a whole response. */
  readonly ask: (request?: Partial<ModelRequest>, context?: Partial<ModelContext>) => Promise<ModelResponse>;
  /** Expects a typed error, and no `finish`. */
  readonly fail: (request?: Partial<ModelRequest>) => Promise<ActoviqError>;
}

/** It looks like no vendor's key, so only a provider that knows its own key can keep it out of errors. */
export const API_KEY = 'conformance.0123456789';

export const QUESTION = textMessage('user', 'What is the weather?');

export function trial(
  script: ServerScript,
  check: (trial: Trial) => Promise<void>,
  capabilities?: Partial<ModelCapabilities>,
): (subject: ModelSubject) => Promise<void> {
  return async ({ model: make, serve = modelServer }) => {
    const server = await serve(script);
    const events: ModelEvent[] = [];
    try {
      const model = make({ baseURL: server.url, apiKey: API_KEY, capabilities });
      const ask: Trial['ask'] = async (request, context) => {
        const given = { signal: new AbortController().signal, keepAlive() {}, ...context };
        for await (const event of model.stream({ items: [QUESTION], ...request }, given)) events.push(event);
        const last = events.at(-1);
        assert(last?.type === 'finish', 'The stream must throw, or end with finish.');
        return last;
      };
      const fail: Trial['fail'] = async (request) => {
        const error: unknown = await ask(request).catch((thrown: unknown) => thrown);
        assert(isActoviqError(error), `Expected an ActoviqError, but got ${inspect(error)}`);
        assert(!events.some(({ type }) => type === 'finish'), 'A failed attempt must not finish.');
        assert(!inspect(error, { depth: null }).includes(API_KEY), 'The error holds the API key.');
        return error;
      };
      await check({ server, events, ask, fail });
    } finally {
      await server.close();
    }
  };
}
