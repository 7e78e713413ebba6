// What Google's models are known to take and to cost.
import type { ModelCapabilities, ModelPrice } from '@actoviq/core';
import { type Listing, listingIn, type ModelOverride, type PriceList, type Surcharge } from '@actoviq/provider-kit';
import { bareId } from './transport.ts';

/** The model that a request is for. */
export interface Target {
  readonly provider: string;
  readonly model: string;
  /** The id that its rules are read from. */
  readonly like: string;
  /** It is older than Gemini 3, so it takes a thinking budget, and needs no signatures. */
  readonly isLegacy: boolean;
  readonly capabilities: ModelCapabilities;
  readonly price: ModelPrice | undefined;
}

const LONG: Surcharge = [200_000, 2, 1.5];

/** For text, images and video. Audio costs more on some. */
const PRICES: PriceList = {
  'gemini-3.8-flash': [1_048_576, 1.5, 7.5, 0.15],
  'gemini-3.7-flash': [1_048_576, 1.5, 7.5, 0.15],
  'gemini-3.6-flash': [1_048_576, 1.5, 7.5, 0.15],
  'gemini-3.1-pro-preview': [1_048_576, 2, 12, 0.2, undefined, LONG],
  'gemini-3-flash-preview': [1_048_576, 0.5, 3, 0.05],
  'gemini-2.5-pro': [1_048_576, 1.25, 10, 0.125, undefined, LONG],
  'gemini-2.5-flash': [1_048_576, 0.3, 2.5, 0.03],
  'gemini-2.5-flash-lite': [1_048_576, 0.1, 0.4, 0.01],
  'gemini-embedding-001': [undefined, 0.15, 0],
};

export const listingOf = (id: string): Listing => listingIn(PRICES, bareId(id));

/** An unknown model is refused nothing, and its output schema goes into its instructions. */
export function targetOf(provider: string, model: string, known: ModelOverride = {}): Target {
  const like = bareId(known.like ?? model);
  const isLegacy = /^gemini-[12]\b/.test(like);
  const followsSchemas = like.startsWith('gemini-') && !/image|banana|tts|audio/.test(like);
  const { contextWindow, price } = listingOf(like);
  const capabilities: ModelCapabilities = {
    tools: true,
    structuredOutput: followsSchemas,
    toolsWithOutput: followsSchemas && !isLegacy,
    forcedTool: true,
    sampling: true,
    reasoning: !isLegacy || like.startsWith('gemini-2.5'),
    image: true,
    audio: true,
    document: true,
    contextWindow,
    ...known.capabilities,
  };
  return { provider, model, like, isLegacy, capabilities, price: known.price ?? price };
}
