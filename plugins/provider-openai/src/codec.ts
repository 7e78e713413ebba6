// What the two protocols have in common.
import type { JsonObject, MediaPart, ModelCapabilities, ModelRequest, TextPart, ToolSpec, Usage } from '@actoviq/core';
import {
  type Decoder,
  type Emit,
  looseSchema,
  noteMissingUsage,
  strictSchema,
  usageWith,
  withCitations,
} from '@actoviq/provider-kit';

/** The model that a codec serves. */
export interface Target {
  readonly provider: string;
  readonly model: string;
  readonly isKnown: boolean;
  readonly capabilities: ModelCapabilities;
  readonly callIdPattern: RegExp;
  readonly stream: boolean;
}

export interface Encoded {
  /** The protocol's own fields, which `providerOptions` may add to. */
  readonly fields: JsonObject;
  /** The history, as JSON text. */
  readonly history: readonly string[];
}

export interface Codec {
  readonly path: string;
  readonly historyKey: string;
  /** Wraps a tool's declaration, or the choice of it. */
  wrapFunction(fields: JsonObject): JsonObject;
  encode(request: ModelRequest, emit: Emit): Encoded;
  decoder(request: ModelRequest, emit: Emit): Decoder;
}

/** In base64 characters: 20 MB for an image, and 50 MiB encoded for anything else. */
const MAX_IMAGE_CHARS = 26_666_668;
const MAX_MEDIA_CHARS = 52_428_000;

export function acceptsMedia({ capabilities }: Target, { type, mediaType, data = '' }: MediaPart): boolean {
  if (!capabilities[type]) return false;
  if (type === 'image') return /^image\/(png|jpe?g|webp|gif)$/i.test(mediaType) && data.length <= MAX_IMAGE_CHARS;
  return data.length <= MAX_MEDIA_CHARS && (type === 'document' || data !== '');
}

export const fileNameOf = ({ name, mediaType }: MediaPart): string =>
  name ?? `document.${mediaType === 'text/plain' ? 'txt' : mediaType.split('/')[1]}`;

export function dialectOf(original: JsonObject): { schema: JsonObject; strict: boolean } {
  const strict = strictSchema(original);
  return { schema: strict ?? looseSchema(original), strict: !!strict };
}

export function declare({ name, description, inputSchema }: ToolSpec): JsonObject {
  const { schema, strict } = dialectOf(inputSchema);
  return { name, description, parameters: schema, strict };
}

interface InputDetails {
  readonly cached_tokens?: number;
  readonly cache_write_tokens?: number;
}

interface OutputDetails {
  readonly reasoning_tokens?: number;
}

/** In the names of either protocol. */
export interface WireUsage {
  readonly input_tokens?: number;
  readonly prompt_tokens?: number;
  readonly output_tokens?: number;
  readonly completion_tokens?: number;
  readonly total_tokens?: number;
  readonly input_tokens_details?: InputDetails | null;
  readonly prompt_tokens_details?: InputDetails | null;
  readonly output_tokens_details?: OutputDetails | null;
  readonly completion_tokens_details?: OutputDetails | null;
}

export function usageOf(usage: WireUsage): Usage {
  const inputTokens = usage.input_tokens ?? usage.prompt_tokens ?? 0;
  const input = usage.input_tokens_details ?? usage.prompt_tokens_details;
  // xAI counts reasoning in the total alone.
  const outputTokens = Math.max(
    usage.output_tokens ?? usage.completion_tokens ?? 0,
    (usage.total_tokens ?? 0) - inputTokens,
  );
  return usageWith(inputTokens, outputTokens, {
    cachedInputTokens: input?.cached_tokens,
    cacheWriteTokens: input?.cache_write_tokens,
    reasoningTokens: (usage.output_tokens_details ?? usage.completion_tokens_details)?.reasoning_tokens,
  });
}

/** The usage of a whole response. */
export function finalUsage(usage: WireUsage | null | undefined, emit: Emit): Usage {
  if (!usage) noteMissingUsage(emit);
  return usageOf(usage ?? {});
}

/** A citation, in the fields of either protocol. */
export interface Annotation {
  readonly url?: string;
  readonly title?: string;
  readonly file_id?: string;
  readonly filename?: string;
  readonly index?: number;
  readonly start_index?: number;
  readonly end_index?: number;
}

export function citedText(text: string, annotations: readonly Annotation[] | null | undefined): TextPart {
  const citations = (annotations ?? []).map((cited) => ({
    url: cited.url,
    title: cited.title ?? cited.filename,
    sourceId: cited.file_id,
    start: cited.start_index ?? cited.index,
    end: cited.end_index ?? cited.index,
  }));
  return withCitations(text, citations);
}
