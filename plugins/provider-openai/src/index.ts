import type { ModelProvider } from '@actoviq/core';
import { clientTransport, type LoadClient, type VendorClient } from '@actoviq/provider-kit';
import type { OpenAIOptions as SharedOptions } from './options.ts';
import { createProvider } from './provider.ts';
import { OPENAI } from './vendor.ts';

export { keepRaw, type ModelOverride, type RawResponse } from '@actoviq/provider-kit';

export interface OpenAIOptions extends SharedOptions {
  /** Your own `OpenAI` or `AzureOpenAI`. It supplies the address, key and `fetch`; its retries are not used. */
  readonly client?: VendorClient;
}

const loadClient: LoadClient = async (options) => {
  const { OpenAI } = await import('openai/client');
  return new OpenAI(options);
};

/** OpenAI, or a compatible server, through the official client, which is loaded on the first request. */
export function openai(options: OpenAIOptions = {}): Required<Omit<ModelProvider, 'close'>> {
  return createProvider(options, clientTransport(OPENAI, options, loadClient));
}
