import type { Embedder, JsonObject } from '@actoviq/core';
import { exchangeJson, invalidResponse, toWire, type Transport } from '@actoviq/provider-kit';
import { usageOf, type WireUsage } from './codec.ts';

interface Embeddings {
  readonly data: readonly { readonly index?: number; readonly embedding: number[] }[];
  readonly usage?: WireUsage;
}

const MAX_BATCH_TEXTS = 2048;
/** A request may hold 300,000 tokens, and a character is at most three. */
const MAX_BATCH_CHARS = 100_000;

export function createEmbedder(
  id: string,
  provider: string,
  dimensions: number | undefined,
  transport: Transport,
): Embedder {
  return {
    provider,
    id,
    async embed(texts, context) {
      const vectors: number[][] = [];
      let inputTokens = 0;
      while (vectors.length < texts.length) {
        let chars = 0;
        const input = texts
          .slice(vectors.length, vectors.length + MAX_BATCH_TEXTS)
          .filter((text, at) => (chars += text.length) <= MAX_BATCH_CHARS || at === 0);
        const read = (body: JsonObject): void => {
          const { data, usage } = body as unknown as Embeddings;
          const byIndex = new Map(data.map(({ index, embedding }, at) => [index ?? at, embedding]));
          for (const at of input.keys()) {
            const vector = byIndex.get(at);
            if (!Array.isArray(vector)) throw invalidResponse('lacks a vector');
            vectors.push(vector);
          }
          inputTokens += usageOf(usage ?? {}).inputTokens;
        };
        const body = toWire({ model: id, input, dimensions, encoding_format: 'float' });
        await exchangeJson(transport, `${provider}/${id}`, { path: '/embeddings', body }, read, context?.signal);
      }
      return { vectors, usage: { inputTokens, outputTokens: 0 } };
    },
  };
}
