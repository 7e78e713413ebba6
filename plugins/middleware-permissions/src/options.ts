import {
  ActoviqError,
  type Awaitable,
  type Effect,
  type ErrorCode,
  type HookContext,
  type RunContext,
  type ToolCall,
} from '@actoviq/core';
import { describeIssues } from '@actoviq/core/util';
import * as z from 'zod';

export const LAYERS = ['organisation', 'project', 'user', 'session'] as const;

export type Layer = (typeof LAYERS)[number];

export type Mode = 'default' | 'accept-edits' | 'read-only' | 'bypass';

type OneOrMore<T> = T | readonly T[];

/** In a string, `*` stands for any text. A range includes its ends. */
export type Pattern = string | number | boolean | null | { readonly min?: number; readonly max?: number };

/** Picks the calls that meet all its conditions. */
export interface Selector<TContext = unknown> {
  /** Names, in which `*` stands for any text. */
  readonly tool?: OneOrMore<string>;
  readonly effect?: OneOrMore<Effect>;
  /** By the argument's dotted path. */
  readonly input?: { readonly [path: string]: OneOrMore<Pattern> };
  readonly when?: (call: ToolCall, context: RunContext<TContext>) => boolean;
}

/** Who must approve, and how soon. */
export interface Approvers {
  /** How many different people. Defaults to 1. */
  readonly approvals?: number;
  /** Only these count, by the `by` of their decisions. */
  readonly approvers?: readonly string[];
  /** The run's `subject.user` does not count. */
  readonly notRequester?: boolean;
  /** How long a request stays open, and an approval good. */
  readonly expiresAfterMs?: number;
}

/** What a rule or the classifier demands of a call. */
export type Risk = { readonly reason?: string } & (
  | { readonly decision: 'deny' }
  | ({ readonly decision: 'ask' } & Approvers)
);

export type Rule<TContext = unknown> = Selector<TContext> & {
  /** When it stops applying, in milliseconds since the epoch. */
  readonly until?: number;
} & (Risk | { readonly decision: 'allow'; readonly reason?: string });

type Rules<TContext> = readonly Rule<TContext>[];

export interface PermissionsOptions<TContext = unknown> {
  /** A second set of permissions in one run needs a name and a priority of its own. A call must pass both. */
  readonly name?: string;
  /** Defaults to 990: after the hooks that rewrite arguments, so that it judges those that will run. */
  readonly priority?: number;
  /** Decides the calls that no rule does. Defaults to `default`, which asks before each write. */
  readonly mode?: Mode | ((context: RunContext<TContext>) => Mode);
  /** Without it, the mode `bypass` is an error. */
  readonly allowBypass?: boolean;
  readonly rules?: Rules<TContext>;
  /** A function is called for each tool call. Return the same list while nothing has changed. */
  readonly layers?: {
    readonly [L in Layer]?: Rules<TContext> | ((context: RunContext<TContext>) => Awaitable<Rules<TContext>>);
  };
  /** What `accept-edits` lets through. Defaults to the tools whose effect is `idempotent-write`. */
  readonly edits?: Selector<TContext>;
  /** By tool: splits one call's input into several, to be judged apart. Returns nothing if it cannot. */
  readonly parts?: { readonly [tool: string]: (input: never) => readonly unknown[] | undefined };
  /** Sees each call that is not denied already. It can ask or deny, and cannot allow. */
  readonly classify?: (call: ToolCall, ctx: HookContext<TContext>) => Awaitable<Risk | undefined | void>;
  /** For each request whose rule does not say otherwise. */
  readonly approval?: Approvers;
}

export type Schemas = ReturnType<typeof createSchemas>;

const isFunction = (value: unknown): boolean => typeof value === 'function';

/** Unlike a union, these report what is wrong with the value itself. */
const oneOrMore = <T>(schema: z.ZodType<T>) =>
  z.preprocess((value) => (Array.isArray(value) ? (value as unknown[]) : [value]), z.array(schema).min(1));
const orFunction = <T>(schema: z.ZodType<T>) =>
  z.preprocess((value) => (isFunction(value) ? undefined : value), schema.optional()).optional();

export function createSchemas() {
  const name = z.string().min(1);
  const duration = z.int().positive().optional();
  const callback = z.custom(isFunction, 'Expected a function');
  const range = z
    .strictObject({ min: z.number().optional(), max: z.number().optional() })
    .refine(({ min, max }) => (min ?? max) !== undefined && (min ?? -Infinity) <= (max ?? Infinity), 'Empty range');
  // A RegExp or a Date has no keys, and so fails as an empty range.
  const pattern = z.union(
    [z.string(), z.number(), z.boolean(), z.null(), range],
    'Expected a string, number, boolean, null or { min, max }',
  );
  const input = z.record(name, oneOrMore(pattern)).optional();
  const selector = {
    tool: oneOrMore(
      z.string().regex(/^[\w*-]+$/, 'Expected a tool name, in which * may stand for any text'),
    ).optional(),
    effect: oneOrMore(z.enum(['read', 'idempotent-write', 'side-effect', 'composite'])).optional(),
    input,
    when: callback.optional(),
  };
  const approvers = z
    .strictObject({
      approvals: z.int().positive().optional(),
      approvers: z.array(name).min(1).optional(),
      notRequester: z.boolean().optional(),
      expiresAfterMs: duration,
    })
    .refine((given) => !given.approvers || (given.approvals ?? 1) <= new Set(given.approvers).size, {
      path: ['approvals'],
      error: 'More approvals than approvers',
    });
  const reason = z.string().optional();
  const ask = { decision: z.literal('ask'), reason };
  const scope = { ...selector, reason, until: z.number().optional() };
  const rules = z.array(
    z.discriminatedUnion('decision', [
      z.strictObject({ ...scope, decision: z.enum(['allow', 'deny']) }),
      approvers.safeExtend({ ...scope, ...ask }),
    ]),
  );
  const mode = z.enum(['default', 'accept-edits', 'read-only', 'bypass']);
  return {
    mode,
    rules,
    risk: z
      .discriminatedUnion('decision', [
        z.strictObject({ decision: z.literal('deny'), reason }),
        approvers.safeExtend(ask),
      ])
      .optional(),
    wish: z.strictObject({ layer: z.enum(LAYERS).default('session'), input, expiresAfterMs: duration }),
    options: z.strictObject({
      name: name.optional(),
      priority: z.number().optional(),
      mode: orFunction(mode),
      allowBypass: z.boolean().optional(),
      rules: rules.optional(),
      layers: z.strictObject(Object.fromEntries(LAYERS.map((layer) => [layer, orFunction(rules)]))).optional(),
      edits: z.strictObject(selector).optional(),
      parts: z.record(name, callback).optional(),
      classify: callback.optional(),
      approval: approvers.optional(),
    }),
  };
}

export function parse<T>(schema: z.ZodType<T>, value: unknown, what: string, code: ErrorCode): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new ActoviqError(code, `Invalid ${what}. ${describeIssues(parsed.error.issues)}.`);
}
