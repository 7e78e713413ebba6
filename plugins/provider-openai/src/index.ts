import { ActoviqError, type ModelProvider } from '@actoviq/core';
import { clientTransport, officialTransport, type OpenAIClient } from './client.ts';
import type { OpenAIOptions as SharedOptions } from './options.ts';
import { createProvider } from './provider.ts';

export type { OpenAIClient } from './client.ts';
export type { ModelOverride } from './options.ts';

export interface OpenAIOptions extends SharedOptions {
  /** Your own `OpenAI` or `AzureOpenAI`. It supplies the address, key and `fetch`; its retries are not used. */
  readonly client?: OpenAIClient;
}

/** OpenAI, or a compatible server, through the official client, which is loaded on the first request. */
export function openai(options: OpenAIOptions = {}): Required<Omit<ModelProvider, 'close'>> {
  const { client, headers } = options;
  if (client && (options.baseURL ?? options.apiKey ?? options.fetch)) {
    throw new ActoviqError('invalid_definition', 'Set baseURL, apiKey and fetch on the client, not beside it.');
  }
  return createProvider(options, client ? clientTransport(client, headers) : officialTransport(options));
}
