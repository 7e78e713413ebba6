import { ActoviqError, type ErrorCode, type MediaPart, type ModelPrice } from '@actoviq/core';
import { describeIssues } from '@actoviq/core/util';
import * as z from 'zod';
import type { Payer } from './accounts.ts';

export interface Caps {
  /** Input and output together. */
  readonly tokens?: number;
  readonly usd?: number;
  readonly toolCalls?: number;
  readonly subagents?: number;
}

/** The caps at the top hold for all time. Days and months are those of UTC. */
export interface WindowedCaps extends Caps {
  readonly daily?: Caps;
  readonly monthly?: Caps;
}

type PerPayer = WindowedCaps | ((payer: Payer) => WindowedCaps);

/** The caps at the top hold for each run, together with all its descendants. */
export interface BudgetOptions extends Caps {
  /** A second budget in one run needs a name and a priority of its own. Each name has its own ledger. */
  readonly name?: string;
  /** Defaults to 1,000: last, so that it sees the request that is really sent. */
  readonly priority?: number;
  readonly tenant?: PerPayer;
  readonly user?: PerPayer;
  readonly session?: PerPayer;
  /** For each child run, together with its own descendants. */
  readonly child?: Caps;
  /** `park` asks the host for a top-up. Defaults to `fail`. */
  readonly onExceeded?: 'fail' | 'park';
  /** By `'provider/id'`. They replace the models' own. */
  readonly prices?: { readonly [model: string]: ModelPrice };
  /** The output ceiling of a request that sets none. Defaults to 16,384. */
  readonly maxOutputTokens?: number;
  /** A ceiling is not shrunk below this. Defaults to 256, or 2,048 for a request that asks for reasoning. */
  readonly minOutputTokens?: number;
  /** What is reserved for each image, recording or document. */
  readonly mediaTokens?: { readonly [T in MediaPart['type']]?: number };
}

export type Schemas = ReturnType<typeof createSchemas>;

export function createSchemas() {
  const count = z.int().nonnegative().optional();
  const positive = z.int().positive().optional();
  const dollars = z.number().nonnegative();
  const caps = z.strictObject({ tokens: count, usd: dollars.optional(), toolCalls: count, subagents: count });
  const windowed = caps.extend({ daily: caps.optional(), monthly: caps.optional() });
  const perPayer = z.preprocess((value) => (typeof value === 'function' ? {} : value), windowed.optional());
  const tier = z.strictObject({
    input: dollars,
    output: dollars,
    cachedInput: dollars.optional(),
    cacheWrite: dollars.optional(),
  });
  const price = tier.extend({ above: tier.extend({ inputTokens: z.int().nonnegative() }).optional() });
  return {
    caps,
    windowed,
    cost: caps.pick({ tokens: true, usd: true }),
    named: caps.extend({ name: z.string().min(1) }),
    options: caps.extend({
      name: z
        .string()
        .regex(/^[\w-]+$/)
        .optional(),
      priority: z.number().optional(),
      tenant: perPayer.optional(),
      user: perPayer.optional(),
      session: perPayer.optional(),
      child: caps.optional(),
      onExceeded: z.enum(['fail', 'park']).optional(),
      prices: z.record(z.string().regex(/.\/./), price, 'Give prices under "provider/id"').optional(),
      maxOutputTokens: positive,
      minOutputTokens: positive,
      mediaTokens: z.strictObject({ image: count, audio: count, document: count }).optional(),
    }),
  };
}

export function parse<T>(schema: z.ZodType<T>, value: unknown, what: string, code: ErrorCode): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ActoviqError(code, `Invalid ${what}. ${describeIssues(parsed.error.issues)}.`);
}
