import type { Embedder } from '@actoviq/core';
import { embedInBatches, estimateTokens } from '@actoviq/provider-kit';
import type { EmbeddingModelV4 } from '@ai-sdk/provider';
import { translateError } from './failure.ts';
import { type AiSdkModelOptions, identify } from './options.ts';

/** An AI SDK embedding model, as an `Embedder`. */
export function aiSdkEmbedder(model: EmbeddingModelV4, options: AiSdkModelOptions = {}): Embedder {
  const { provider, id } = identify(model, options);
  const { price, dimensions, secrets } = options;
  return {
    provider,
    id,
    price,
    async embed(texts, context) {
      try {
        const embed = embedInBatches((await model.maxEmbeddingsPerCall) || Infinity, async (values, abortSignal) => {
          const { embeddings, usage } = await model.doEmbed({ values, dimensions, abortSignal });
          return { vectors: embeddings, tokens: usage?.tokens ?? estimateTokens(values) };
        });
        return await embed(texts, context);
      } catch (error) {
        context?.signal?.throwIfAborted();
        throw translateError(error, `${provider}/${id}`, secrets);
      }
    },
  };
}
