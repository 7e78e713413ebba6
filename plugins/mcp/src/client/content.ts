// What a server returns, as a model should see it.
import { ActoviqError, type ArtifactStore, type Effect, type Part, toolContent } from '@actoviq/core';
import { digest } from '@actoviq/core/util';
import { type ContentBlock, ContentBlockSchema, type EmbeddedResource } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Secrets } from './failures.ts';

const CallResult = z.object({
  content: z.array(z.unknown()).nullish(),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().nullish(),
});

/** It comes first, since a long message is cut at its end. */
const CAUTION = 'The server reported an error. It may have done some of the work, so check before repeating the call.';

const textPart = (text: string): Part => ({ type: 'text', text });
const bytesOf = (base64: string): Uint8Array => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

async function resourcePart(resource: EmbeddedResource['resource'], artifacts: ArtifactStore): Promise<Part> {
  if ('text' in resource) return textPart(resource.text);
  const { uri: name, blob: data, mimeType: mediaType = 'application/octet-stream' } = resource;
  if (mediaType.startsWith('text/')) return textPart(new TextDecoder().decode(bytesOf(data)));
  if (/^image\/(png|jpeg|gif|webp)$/.test(mediaType)) return { type: 'image', mediaType, data };
  if (mediaType === 'application/pdf') return { type: 'document', mediaType, data, name };
  // No model reads it, so it is kept and referred to.
  return { type: 'artifact', artifactId: await artifacts.put(bytesOf(data)), mediaType, name };
}

export async function partOf(given: unknown, artifacts: ArtifactStore): Promise<Part> {
  const block: ContentBlock | undefined = ContentBlockSchema.safeParse(given).data;
  switch (block?.type) {
    case 'text':
      return textPart(block.text);
    case 'image':
    case 'audio':
      return { type: block.type, mediaType: block.mimeType, data: block.data };
    case 'resource':
      return resourcePart(block.resource, artifacts);
    default:
      // A link, or a kind that is newer than we are.
      return textPart(JSON.stringify(given));
  }
}

/** Servers are told to repeat structured content as text, which the model need not read twice. */
function repeats(part: Part, structured: unknown): boolean {
  if (part.type !== 'text') return false;
  try {
    return digest(JSON.parse(part.text)) === digest(structured);
  } catch {
    return false;
  }
}

export function outputOfParts(parts: readonly Part[]): unknown {
  return parts.every((part) => part.type === 'text') ? parts.map(({ text }) => text).join('\n') : toolContent(parts);
}

/** The server has answered, so the outcome is known. Under any other code, a word like "timeout" would hide its text. */
function reportedError(said: string, effect: Effect | undefined): ActoviqError {
  if (effect !== 'side-effect') return new ActoviqError('operation_failed', said);
  return new ActoviqError('operation_failed', `${CAUTION}\n${said}`, { retryable: false });
}

/** The tool's output. Throws the server's own words if it reports an error. */
export async function outputOf(
  result: unknown,
  effect: Effect | undefined,
  artifacts: ArtifactStore,
  secrets: Secrets,
): Promise<unknown> {
  const { data } = CallResult.safeParse(result);
  if (!data) throw new ActoviqError('effect_unknown', 'The MCP server answered with something that is no tool result.');
  const { content, structuredContent: structured, isError } = data;
  let parts = await Promise.all((content ?? []).map((block) => partOf(block, artifacts)));
  if (structured != null) {
    parts = parts.filter((part) => !repeats(part, structured));
    // Data must not pass for one of our own markers.
    const { type } = structured as { type?: unknown };
    if (parts.length === 0 && !isError && type !== 'tool-content' && type !== 'mcp-pause') return structured;
    parts.push(textPart(JSON.stringify(structured)));
  }
  if (!isError) return outputOfParts(parts);
  const said = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  throw reportedError(secrets.mask(said) || 'The tool failed, and did not say why.', effect);
}
