// What OpenAI's models are known to take and to cost.
import type { ModelCapabilities, ModelRequest } from '@actoviq/core';
import {
  checkRequest,
  type Listing,
  listingIn,
  type PriceList,
  type Surcharge,
  unsupported,
} from '@actoviq/provider-kit';

export interface Profile {
  /** One of OpenAI's own, so that fields which other servers refuse may be sent. */
  readonly isKnown: boolean;
  readonly capabilities: ModelCapabilities;
  /** Throws if the model is known not to support the request. */
  readonly check: (request: ModelRequest) => void;
}

const LONG: Surcharge = [272_000, 2, 1.5];

const PRICES: PriceList = {
  'gpt-6-astra': [1_050_000, 10, 50, 1, 12.5, LONG],
  'gpt-6-sol': [1_050_000, 2, 10, 0.2, 2.5, LONG],
  'gpt-6-luna': [1_050_000, 0.1, 0.5, 0.01, 0.125, LONG],
  'gpt-5.6-terra': [1_050_000, 2, 12, 0.2, 2.5, LONG],
  'gpt-5.6-luna': [1_050_000, 0.2, 1.2, 0.02, 0.25, LONG],
  'text-embedding-3-large': [undefined, 0.13, 0],
  'text-embedding-3-small': [undefined, 0.02, 0],
};

export const listingOf = (id: string): Listing => listingIn(PRICES, id);

const KNOWN = /^(gpt-(4o|4\.1|[56]|audio)|o[134](-|$))/;
const PLAIN = /^gpt-(4|audio)/;
/** These have no effort `none`. */
const ALWAYS_REASONS = /^(o|gpt-(5(-|$)|6.*-astra|6\.\d-sol))/;
/** These have no effort `minimal`, and over Chat Completions cannot reason and call tools at once. */
const RECENT = /^gpt-(5\.6|6)/;

/**
 * An unknown model is refused nothing that the caller asks for, and is sent nothing that the caller did not ask for:
 * in particular, an output schema goes into its instructions.
 */
export function profileOf(id: string, isChat: boolean, overrides: Partial<ModelCapabilities> | undefined): Profile {
  const isKnown = KNOWN.test(id);
  const isRecent = RECENT.test(id);
  const alwaysReasons = isKnown && ALWAYS_REASONS.test(id);
  const isPlain = isKnown && PLAIN.test(id);
  const isAudio = isPlain && id.includes('audio');
  const followsSchemas = isKnown && !isAudio;
  const capabilities: ModelCapabilities = {
    tools: !(isChat && isRecent && alwaysReasons),
    structuredOutput: followsSchemas,
    toolsWithOutput: followsSchemas,
    forcedTool: true,
    sampling: !isKnown || isPlain,
    reasoning: !isPlain,
    image: !isAudio,
    audio: !isKnown || (isChat ? isAudio : id.startsWith('gpt-6.3-astra')),
    document: !isAudio,
    contextWindow: listingOf(id).contextWindow,
    ...overrides,
  };
  return {
    isKnown,
    capabilities,
    check(request) {
      const effort = request.settings?.reasoningEffort;
      if (effort === 'none' ? alwaysReasons : effort === 'minimal' && isRecent) unsupported(`the effort "${effort}"`);
      const reasonsWithTools = effort && effort !== 'none' && request.tools?.length;
      if (isChat && isRecent && reasonsWithTools) unsupported("tools with reasoning over api: 'chat'");
      checkRequest(request, effort === 'none' ? { ...capabilities, sampling: true, ...overrides } : capabilities);
    },
  };
}
