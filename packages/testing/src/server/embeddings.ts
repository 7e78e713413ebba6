// The embeddings endpoints. They need no script.
import { crc32 } from 'node:zlib';
import type { JsonObject } from '@actoviq/core';
import { listOf, objectOf, reject, stringOf } from './protocol.ts';
import type { ModelServerOptions } from './types.ts';

const MAX_INPUTS = 2048;
const MAX_GEMINI_INPUTS = 100;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Counts the words into buckets, and scales the counts to unit length. */
function bagOfWords(text: string, dimensions: number): number[] {
  const counts = Array.from({ length: dimensions }, () => 0);
  for (const word of wordsOf(text)) {
    const bucket = crc32(word) % dimensions;
    counts[bucket] = (counts[bucket] ?? 0) + 1;
  }
  const length = Math.hypot(...counts) || 1;
  return counts.map((count) => count / length);
}

export function embeddings(body: JsonObject, embed: ModelServerOptions['embed']): object {
  const { model, input, dimensions = 64, encoding_format } = body;
  const texts = [input].flat().map((text) => stringOf(text, 'input') || reject('An input is empty.'));
  if (texts.length === 0 || texts.length > MAX_INPUTS) reject(`input must hold from 1 to ${MAX_INPUTS} texts.`);
  const data = texts.map((text, index) => {
    const vector = embed?.(text) ?? bagOfWords(text, Number(dimensions));
    const embedding =
      encoding_format === 'base64' ? Buffer.from(Float32Array.from(vector).buffer).toString('base64') : vector;
    return { object: 'embedding', index, embedding };
  });
  const tokens = texts.flatMap(wordsOf).length;
  return { object: 'list', model, data, usage: { prompt_tokens: tokens, total_tokens: tokens } };
}

export function geminiEmbeddings(body: JsonObject, embed: ModelServerOptions['embed']): object {
  const requests = listOf(body.requests, 'requests');
  if (requests.length > MAX_GEMINI_INPUTS) reject(`At most ${MAX_GEMINI_INPUTS} requests can be in one batch.`);
  const vectors = requests.map(({ model, content, outputDimensionality = 64 }) => {
    if (!stringOf(model, 'model').startsWith('models/')) reject('Unexpected model name format.');
    const text = stringOf(listOf(objectOf(content).parts, 'parts')[0]?.text, 'text') || reject('A part is empty.');
    return { values: embed?.(text) ?? bagOfWords(text, Number(outputDimensionality)) };
  });
  return { embeddings: vectors };
}
