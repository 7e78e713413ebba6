import type { ModelProvider } from '@actoviq/core';
import { fetchTransport } from '@actoviq/provider-kit';
import type { AnthropicOptions } from './options.ts';
import { createProvider } from './provider.ts';
import { ANTHROPIC, connectionOf } from './vendor.ts';

export { keepRaw, type RawResponse } from '@actoviq/provider-kit';
export type { AnthropicOptions } from './options.ts';

/** The version that the official client sends, and that the codec is written for. */
const VERSION = { 'anthropic-version': '2026-10-21' };

/** Anthropic, or a compatible server, over plain `fetch`: for edge runtimes and small bundles. */
export function anthropic(options: AnthropicOptions = {}): ModelProvider {
  return createProvider(options, fetchTransport(ANTHROPIC, connectionOf(options)), VERSION);
}
