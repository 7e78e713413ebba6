import type { ModelProvider } from '@actoviq/core';
import { clientTransport, type LoadClient, type VendorClient } from '@actoviq/provider-kit';
import type { AnthropicOptions as SharedOptions } from './options.ts';
import { createProvider } from './provider.ts';
import { ANTHROPIC, connectionOf } from './vendor.ts';

export { keepRaw, type RawResponse } from '@actoviq/provider-kit';

export interface AnthropicOptions extends SharedOptions {
  /** Your own `Anthropic`, `AnthropicBedrock` or `AnthropicVertex`. Its retries are not used. */
  readonly client?: VendorClient;
}

const loadClient: LoadClient = async (options) => {
  const { BaseAnthropic } = await import('@anthropic-ai/sdk/client');
  // The runtime makes the spans and keeps the idle timeout.
  return new BaseAnthropic({ ...options, authToken: null, openTelemetry: false, streamIdleTimeout: null });
};

/** Anthropic, or a compatible server, through the official client, which is loaded on the first request. */
export function anthropic(options: AnthropicOptions = {}): ModelProvider {
  return createProvider(options, clientTransport(ANTHROPIC, connectionOf(options), loadClient));
}
