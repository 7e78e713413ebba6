import type { Embedder } from '@actoviq/core';
import {
  type Batch,
  embedInBatches,
  estimateTokens,
  exchangeJson,
  type ModelOverride,
  toWire,
  type Transport,
} from '@actoviq/provider-kit';
import type { ContentEmbedding } from '@google/genai';
import { listingOf } from './catalog.ts';
import { bareId, pathOf } from './transport.ts';

interface Embeddings {
  readonly embeddings: readonly ContentEmbedding[];
  readonly usageMetadata?: { readonly promptTokenCount?: number };
}

const MAX_BATCH_TEXTS = 100;

export function createEmbedder(
  id: string,
  provider: string,
  transport: Transport,
  known: ModelOverride = {},
): Embedder {
  const { like = id, price = listingOf(like).price, dimensions: outputDimensionality } = known;
  const model = `models/${bareId(id)}`;
  return {
    provider,
    id,
    price,
    embed: embedInBatches(MAX_BATCH_TEXTS, (texts, signal) => {
      const requests = texts.map((text) => ({ model, content: { parts: [{ text }] }, outputDimensionality }));
      const request = { path: pathOf(id, 'batchEmbedContents'), body: toWire({ requests }) };
      const read = (body: object): Batch => {
        const { embeddings, usageMetadata } = body as Embeddings;
        return {
          vectors: embeddings.map(({ values }) => values),
          tokens: usageMetadata?.promptTokenCount ?? estimateTokens(texts),
        };
      };
      return exchangeJson(transport, `${provider}/${id}`, request, read, signal);
    }),
  };
}
