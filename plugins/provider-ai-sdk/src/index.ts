import type { ModelProvider } from '@actoviq/core';
import type { ProviderV4 } from '@ai-sdk/provider';
import { aiSdkEmbedder } from './embedder.ts';
import { aiSdkModel } from './model.ts';
import type { AiSdkModelOptions, AiSdkOptions } from './options.ts';

export { keepRaw, type RawResponse } from '@actoviq/provider-kit';
export { aiSdkEmbedder } from './embedder.ts';
export { aiSdkModel } from './model.ts';
export type { AiSdkModelOptions, AiSdkOptions } from './options.ts';

/** An AI SDK provider, under `name`: its models are then `'name/id'`. */
export function aiSdk(
  name: string,
  provider: Pick<ProviderV4, 'languageModel'> & Partial<Pick<ProviderV4, 'embeddingModel'>>,
  { models, ...shared }: AiSdkOptions = {},
): ModelProvider {
  const embeddingModel = provider.embeddingModel?.bind(provider);
  const optionsOf = (id: string): AiSdkModelOptions => ({
    ...shared,
    ...models?.[id],
    capabilities: { ...shared.capabilities, ...models?.[id]?.capabilities },
    name,
    id,
  });
  return {
    name,
    model: (id) => aiSdkModel(provider.languageModel(id), optionsOf(id)),
    embedder: embeddingModel && ((id) => aiSdkEmbedder(embeddingModel(id), optionsOf(id))),
  };
}
