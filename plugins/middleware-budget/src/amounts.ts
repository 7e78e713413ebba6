import type { Caps } from './options.ts';

export const MEASURES = ['tokens', 'usd', 'toolCalls', 'subagents'] as const;

export type Measure = (typeof MEASURES)[number];

/** Whole numbers, so that sums do not drift: `usd` counts billionths of a dollar. */
export type Amounts = { readonly [M in Measure]?: number };

const NANO = 1e9;

export const toAmounts = ({ tokens, usd, toolCalls, subagents }: Caps): Amounts => ({
  tokens,
  usd: usd && Math.round(usd * NANO),
  toolCalls,
  subagents,
});

export const inUserUnits = (measure: Measure, amount: number): number => (measure === 'usd' ? amount / NANO : amount);

/** A price is in dollars for a million tokens. Rounding it first keeps 0.07 from costing 70.00000000000001. */
export const nanoPerToken = (price: number): number => Math.round(price * NANO) / 1e6;

export const hasCaps = (caps: Caps): boolean => MEASURES.some((measure) => caps[measure] !== undefined);

/** Leaves out what comes to zero, to keep the records small. */
export function add(base: Amounts, change: Amounts, times = 1): Amounts {
  const sum = (a = 0, b = 0): number | undefined => a + b * times || undefined;
  return {
    tokens: sum(base.tokens, change.tokens),
    usd: sum(base.usd, change.usd),
    toolCalls: sum(base.toolCalls, change.toolCalls),
    subagents: sum(base.subagents, change.subagents),
  };
}

export function tighter(a: Amounts, b: Amounts): Amounts {
  const capped = MEASURES.filter((measure) => (a[measure] ?? b[measure]) !== undefined);
  return Object.fromEntries(
    capped.map((measure) => [measure, Math.min(a[measure] ?? Infinity, b[measure] ?? Infinity)]),
  );
}
