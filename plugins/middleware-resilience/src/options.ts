import {
  ActoviqError,
  type Awaitable,
  type ErrorCode,
  type Model,
  type ModelCall,
  type ModelRef,
  type RetryPolicy,
  type RunContext,
} from '@actoviq/core';
import * as z from 'zod';

/** One model, or a list from which the cheapest that can take the request is chosen. */
export type Route = ModelRef | readonly ModelRef[];

export interface ProviderLimits {
  /** Requests in flight at once. */
  readonly concurrency?: number;
  readonly requestsPerMinute?: number;
  /** Input and output together. */
  readonly tokensPerMinute?: number;
  /** How long a request may queue before it fails with `rate_limited`. Defaults to 300,000. */
  readonly maxWaitMs?: number;
}

export interface ResilienceOptions<TContext = unknown> {
  /** Tried in order, once the kernel's retries of the model before have failed. */
  readonly fallback?: readonly ModelRef[];
  /** The errors that lead to the next model. Defaults to outages, rate limits and exhausted quotas. */
  readonly fallbackOn?: readonly ErrorCode[];
  /** By task: a call's purpose or, for an agent's turn, the run's `metadata.task`, and failing that `turn`. */
  readonly route?:
    | { readonly [task: string]: Route }
    | ((call: ModelCall, context: RunContext<TContext>) => Awaitable<Route | undefined>);
  /** After `failures` (5) attempts in a row have met an outage, a model is left alone for `cooldownMs` (30,000). */
  readonly breaker?: false | { readonly failures?: number; readonly cooldownMs?: number };
  /** By provider name. They hold for all the runs in this process that share this middleware. */
  readonly providers?: { readonly [provider: string]: ProviderLimits };
  /** For `read` and `idempotent-write` tools. Defaults to three attempts at an error that `isTransient`. */
  readonly toolRetries?: false | Partial<RetryPolicy>;
  /** Counts how often the same calls have got the same results. The defaults are 3 and 5. */
  readonly loops?:
    | false
    | { readonly nudgeAfter?: number; readonly stopAfter?: number; readonly ignore?: readonly string[] };
}

const isFunction = (value: unknown): boolean => typeof value === 'function';

const isModel = (value: unknown): boolean =>
  typeof value === 'string' ? /^[^/\s]+\/\S/.test(value) : typeof (value as Model | null)?.stream === 'function';

const isRoute = (value: unknown): boolean =>
  Array.isArray(value) ? value.length > 0 && value.every(isModel) : isModel(value);

function schema() {
  const count = z.int().positive();
  // Timers overflow past this.
  const ms = count.max(2 ** 31 - 1);
  const model = z.custom<ModelRef>(isModel, 'expected a model or "provider/id"');
  const route = z.custom<Route>(isRoute, 'expected a model, "provider/id" or a list of them');
  return z.strictObject({
    fallback: z.array(model).default([]),
    fallbackOn: z.array(z.string()).optional(),
    route: z.record(z.string(), route).optional(),
    breaker: z.strictObject({ failures: count.default(5), cooldownMs: ms.default(30_000) }).prefault({}),
    providers: z
      .record(
        z.string().regex(/^[^/]+$/, "expected a provider's name, without a model"),
        z.strictObject({
          concurrency: count.default(Infinity),
          requestsPerMinute: count.default(Infinity),
          tokensPerMinute: count.default(Infinity),
          maxWaitMs: ms.default(300_000),
        }),
      )
      .default({}),
    toolRetries: z
      .strictObject({
        maxAttempts: count.default(3),
        initialDelayMs: ms.default(500),
        maxDelayMs: ms.default(30_000),
        when: z.custom<RetryPolicy['when']>(isFunction, 'expected a function').optional(),
      })
      .prefault({}),
    loops: z
      .strictObject({
        nudgeAfter: count.min(2).default(3),
        stopAfter: count.default(5),
        ignore: z.array(z.string()).default([]),
      })
      .refine(({ nudgeAfter, stopAfter }) => stopAfter > nudgeAfter, {
        path: ['stopAfter'],
        error: 'expected more than nudgeAfter',
      })
      .prefault({}),
  });
}

export type Settings = z.output<ReturnType<typeof schema>>;

/** Checks the options and fills in their defaults. One that is `false` or a function is the caller's to read. */
export function settingsOf(options: ResilienceOptions<never>): Settings {
  const { route, breaker, toolRetries, loops } = options;
  const { data, error } = schema().safeParse({
    ...options,
    route: isFunction(route) ? undefined : route,
    breaker: breaker === false ? undefined : breaker,
    toolRetries: toolRetries === false ? undefined : toolRetries,
    loops: loops === false ? undefined : loops,
  });
  if (data) return data;
  throw new ActoviqError('invalid_definition', `The options of resilience() are invalid:\n${z.prettifyError(error)}`);
}
