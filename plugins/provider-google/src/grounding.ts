import type { Citation, TextPart } from '@actoviq/core';
import { withCitations } from '@actoviq/provider-kit';
import type { GroundingChunk, GroundingMetadata, Segment } from '@google/genai';

const sourceOf = ({ web, maps, retrievedContext }: GroundingChunk): Citation => {
  const { uri, title } = web ?? maps ?? retrievedContext ?? {};
  return { url: uri, title, sourceId: retrievedContext?.documentName, quote: retrievedContext?.text };
};

/** Offsets are in UTF-8 bytes, of a part that a stream cuts up, so they count only where the quoted text agrees. */
function spanIn(text: string, bytes: Uint8Array, { startIndex = 0, text: quote }: Segment): Citation | undefined {
  if (!quote) return undefined;
  const claimed = new TextDecoder().decode(bytes.subarray(0, startIndex)).length;
  const start = text.startsWith(quote, claimed) ? claimed : text.indexOf(quote);
  return start < 0 ? undefined : { start, end: start + quote.length };
}

/** Gives each part the sources of the claims in it. The first also gets those that support no claim, and `others`. */
export function cite(
  parts: readonly TextPart[],
  grounding: GroundingMetadata,
  others: readonly Citation[],
): TextPart[] {
  const { groundingChunks = [], groundingSupports = [] } = grounding;
  const sources = groundingChunks.map(sourceOf);
  const unused = new Set(sources);
  const spanned = parts.map(({ text }) => {
    const bytes = new TextEncoder().encode(text);
    return groundingSupports.flatMap(({ segment = {}, groundingChunkIndices = [] }) => {
      const span = spanIn(text, bytes, segment);
      const supporting = span ? groundingChunkIndices.flatMap((at) => sources[at] ?? []) : [];
      for (const source of supporting) unused.delete(source);
      return supporting.map((source) => ({ ...source, ...span }));
    });
  });
  return parts.map((part, at) => ({
    ...part,
    ...withCitations(part.text, [...(spanned[at] ?? []), ...(at === 0 ? [...unused, ...others] : [])]),
  }));
}
