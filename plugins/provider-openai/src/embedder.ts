import type { Embedder, JsonObject } from '@actoviq/core';
import {
  type Batch,
  embedInBatches,
  exchangeJson,
  type ModelOverride,
  toWire,
  type Transport,
} from '@actoviq/provider-kit';
import { listingOf } from './catalog.ts';
import { usageOf, type WireUsage } from './codec.ts';

interface Embeddings {
  readonly data: readonly { readonly index?: number; readonly embedding: number[] }[];
  readonly usage?: WireUsage;
}

const MAX_BATCH_TEXTS = 2048;

function read(body: JsonObject): Batch {
  const { data, usage } = body as unknown as Embeddings;
  const vectors: number[][] = [];
  for (const [at, { index = at, embedding }] of data.entries()) vectors[index] = embedding;
  return { vectors, tokens: usageOf(usage ?? {}).inputTokens };
}

export function createEmbedder(
  id: string,
  provider: string,
  transport: Transport,
  known: ModelOverride = {},
): Embedder {
  const { like = id, price = listingOf(like).price, dimensions } = known;
  return {
    provider,
    id,
    price,
    embed: embedInBatches(MAX_BATCH_TEXTS, (input, signal) => {
      const body = toWire({ model: id, input, dimensions, encoding_format: 'float' });
      return exchangeJson(transport, `${provider}/${id}`, { path: '/embeddings', body }, read, signal);
    }),
  };
}
