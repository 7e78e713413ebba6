import type { ModelProvider } from '@actoviq/core';
import { fetchTransport } from '@actoviq/provider-kit';
import type { OpenAIOptions } from './options.ts';
import { createProvider } from './provider.ts';
import { OPENAI } from './vendor.ts';

export { keepRaw, type ModelOverride, type RawResponse } from '@actoviq/provider-kit';
export type { OpenAIOptions } from './options.ts';

/** OpenAI, or a compatible server, over plain `fetch`: for edge runtimes and small bundles. */
export function openai(options: OpenAIOptions = {}): Required<Omit<ModelProvider, 'close'>> {
  return createProvider(options, fetchTransport(OPENAI, options));
}
