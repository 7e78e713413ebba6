// What OpenAI's models are known to take. Prices and context windows are the host's to give.
import type { ModelCapabilities, ModelRequest } from '@actoviq/core';
import { checkRequest, unsupported } from '@actoviq/provider-kit';

export interface Profile {
  /** One of OpenAI's own, so that fields which other servers refuse may be sent. */
  readonly isKnown: boolean;
  readonly capabilities: ModelCapabilities;
  /** Throws if the model is known not to support the request. */
  readonly check: (request: ModelRequest) => void;
}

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
