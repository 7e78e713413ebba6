// What a model call may cost, and what it did cost.
import { isActoviqError, type ModelCall, type ModelPrice, type Usage } from '@actoviq/core';
import { type Amounts, nanoPerToken } from './amounts.ts';
import type { Claim } from './ledger.ts';
import type { BudgetOptions } from './options.ts';

const FREE: ModelPrice = { input: 0, output: 0 };
const LEAST_OUTPUT = 256;
/** Reasoning counts toward the ceiling, and some models refuse to reason within 1,024 tokens. */
const LEAST_WITH_REASONING = 2048;

const tierOf = (price: ModelPrice, inputTokens: number): ModelPrice =>
  price.above && inputTokens > price.above.inputTokens ? price.above : price;

const dearestInput = ({ input, cachedInput = 0, cacheWrite = 0 }: ModelPrice): number =>
  Math.max(input, cachedInput, cacheWrite);

export function claimOf(
  { model, request }: ModelCall,
  inputTokens: number,
  price: ModelPrice = FREE,
  { maxOutputTokens = 16_384, minOutputTokens }: BudgetOptions,
): Claim {
  const { reasoningEffort = 'none' } = request.settings ?? {};
  const least = minOutputTokens ?? (reasoningEffort === 'none' ? LEAST_OUTPUT : LEAST_WITH_REASONING);
  const asked = request.settings?.maxOutputTokens ?? maxOutputTokens;
  const mostUnits = Math.min(asked, model.capabilities.maxOutputTokens ?? Infinity);
  // The real input may fall short of the bound, and so into either tier.
  const tier = tierOf(price, inputTokens);
  return {
    fixed: { tokens: inputTokens, usd: inputTokens * nanoPerToken(Math.max(dearestInput(price), dearestInput(tier))) },
    perUnit: { tokens: 1, usd: nanoPerToken(Math.max(price.output, tier.output)) },
    leastUnits: Math.min(least, mostUnits),
    mostUnits,
  };
}

export function costOf(usage: Usage, price: ModelPrice = FREE): Amounts {
  const { inputTokens, outputTokens, cachedInputTokens = 0, cacheWriteTokens = 0 } = usage;
  const { input, output, cachedInput = input, cacheWrite = input } = tierOf(price, inputTokens);
  const usd =
    Math.max(inputTokens - cachedInputTokens - cacheWriteTokens, 0) * nanoPerToken(input) +
    cachedInputTokens * nanoPerToken(cachedInput) +
    cacheWriteTokens * nanoPerToken(cacheWrite) +
    outputTokens * nanoPerToken(output);
  return { tokens: inputTokens + outputTokens, usd: Math.ceil(usd) };
}

const REFUSALS =
  /^(budget_exceeded|unpriced_model|policy_denied|missing_api_key|unsupported_capability|auth_failed|rate_limited|quota_exceeded|context_overflow|unknown_model)$/;

/**
 * Whether a failed attempt was turned away before the model began. Any other may have been billed up to its ceiling,
 * whatever it had reported: a provider can go on generating after the connection is lost.
 */
export function wasTurnedAway(error: unknown): boolean {
  if (!isActoviqError(error)) return false;
  const { code, status, message } = error;
  // Timeouts and bad gateways say nothing of the model behind them.
  if (status !== undefined) return /^(4(?!08|99)|500|503|529)/.test(String(status));
  return REFUSALS.test(code) || /\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)\b/.test(message);
}
