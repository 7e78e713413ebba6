import type { Embedder } from '@actoviq/core';
import { invalidResponse } from './failure.ts';

export interface Batch {
  readonly vectors: readonly (readonly number[] | undefined)[];
  readonly tokens: number;
}

/** OpenAI takes 300,000 tokens in a request, and a character is at most three. */
const MAX_BATCH_CHARS = 100_000;

/** For a service that reports no usage, which would otherwise look free. */
export const estimateTokens = (texts: readonly string[]): number => Math.ceil(texts.join('').length / 4);

/** Sends a long list in several requests, one after another. */
export function embedInBatches(
  maxTexts: number,
  send: (texts: string[], signal: AbortSignal | undefined) => Promise<Batch>,
): Embedder['embed'] {
  return async (texts, context) => {
    const vectors: (readonly number[])[] = [];
    let inputTokens = 0;
    while (vectors.length < texts.length) {
      let chars = 0;
      const input = texts
        .slice(vectors.length, vectors.length + maxTexts)
        .filter((text, at) => (chars += text.length) <= MAX_BATCH_CHARS || at === 0);
      const batch = await send(input, context?.signal);
      for (const at of input.keys()) {
        const vector = batch.vectors[at];
        if (!Array.isArray(vector)) throw invalidResponse('lacks a vector');
        vectors.push(vector);
      }
      inputTokens += batch.tokens;
    }
    return { vectors, usage: { inputTokens, outputTokens: 0 } };
  };
}
