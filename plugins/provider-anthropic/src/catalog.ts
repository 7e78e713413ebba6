// What Anthropic's models are known to take and to cost.
import type { ModelCapabilities, ModelPrice } from '@actoviq/core';
import { listingIn, type PriceList } from '@actoviq/provider-kit';
import type { AnthropicOptions } from './options.ts';

/** The model that a request is for. */
export interface Target {
  readonly provider: string;
  readonly model: string;
  /** Such as 4.6. Absent for an id that names no Claude model from 4 on. */
  readonly generation: number | undefined;
  readonly alwaysThinks: boolean;
  /** Its thinking is valid only after the very instructions, tools and messages that led to it. */
  readonly bindsThinking: boolean;
  readonly capabilities: ModelCapabilities;
  readonly price: ModelPrice | undefined;
  readonly cache: NonNullable<AnthropicOptions['cache']>;
  readonly stream: boolean;
}

/** Cache writes are priced for five minutes. */
const PRICES: PriceList = {
  'claude-fable-5-1': [1_000_000, 10, 50, 0.25, 12.5],
  'claude-fable-5': [1_000_000, 10, 50, 1, 12.5],
  'claude-opus-5-5': [1_000_000, 4, 20, 0.2, 5],
  'claude-opus-5': [1_000_000, 5, 25, 0.5, 6.25],
  'claude-opus-4-8': [1_000_000, 5, 25, 0.5, 6.25],
  'claude-opus-4-7': [1_000_000, 5, 25, 0.5, 6.25],
  'claude-opus-4-6': [1_000_000, 5, 25, 0.5, 6.25],
  'claude-opus-4-5': [200_000, 5, 25, 0.5, 6.25],
  'claude-sonnet-5-5': [1_000_000, 2, 10, 0.1, 2.5],
  'claude-sonnet-5': [1_000_000, 2, 10, 0.2, 2.5],
  'claude-sonnet-4-6': [1_000_000, 3, 15, 0.3, 3.75],
  'claude-sonnet-4-5': [200_000, 3, 15, 0.3, 3.75, [200_000, 2, 1.5]],
  'claude-haiku-5-5': [1_000_000, 0.1, 0.5, 0.01, 0.125, [100_000, 5, 5]],
  'claude-haiku-4-5': [200_000, 1, 5, 0.1, 1.25],
};

/** Also found inside the ids of Bedrock and Vertex. A date is not a minor version. */
const CLAUDE = /claude-(opus|sonnet|haiku|fable)-([4-9])(?:-(\d)(?!\d))?/;

/** An hour's cache costs twice the input to write. */
const forAnHour = ({ above, ...price }: ModelPrice): ModelPrice => ({
  ...price,
  cacheWrite: price.input * 2,
  above: above && { ...above, cacheWrite: above.input * 2 },
});

/** An unknown model is refused nothing but audio, and its output schema goes into its instructions. */
export function targetOf(provider: string, model: string, options: AnthropicOptions): Target {
  const { cache = '5m', stream = true, models } = options;
  const { like = model, capabilities: overrides, price } = models?.[model] ?? {};
  const [, family, major, minor = 0] = CLAUDE.exec(like) ?? [];
  const generation = family ? Number(`${major}.${minor}`) : undefined;
  const isFrom = (first: number): boolean => (generation ?? 0) >= first;
  const bindsThinking = family === 'fable' ? isFrom(5.1) : family !== 'haiku' && isFrom(5.5);
  const { contextWindow, price: listed } = listingIn(PRICES, like);
  return {
    provider,
    model,
    generation,
    alwaysThinks: bindsThinking || family === 'fable',
    bindsThinking,
    capabilities: {
      tools: true,
      structuredOutput: isFrom(4.5),
      toolsWithOutput: isFrom(4.5),
      forcedTool: !bindsThinking,
      // This version of the API has no sampling fields.
      sampling: !family,
      reasoning: true,
      image: true,
      audio: false,
      document: true,
      contextWindow,
      maxOutputTokens: isFrom(4.6) ? 128_000 : isFrom(4.5) ? 64_000 : undefined,
      ...overrides,
    },
    price: price ?? (listed && cache === '1h' ? forAnHour(listed) : listed),
    cache,
    stream,
  };
}
