import { type InputPart, isActoviqError, type ToolContent } from '@actoviq/core';
import { messageOf, toJson } from '@actoviq/core/util';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';

const textBlock = (text: string): ContentBlock => ({ type: 'text', text });

/** The kernel has stored the parts, so their bytes are base64 by now. */
function blockOf(part: InputPart): ContentBlock {
  if (part.type === 'text') return textBlock(part.text);
  if (part.type === 'artifact') return textBlock(JSON.stringify(part));
  const { type, mediaType: mimeType, data, url, name = type } = part;
  const uri = url ?? `attachment:${encodeURIComponent(name)}`;
  if (typeof data !== 'string') return { type: 'resource_link', uri, name, mimeType };
  return type === 'document' ? { type: 'resource', resource: { uri, mimeType, blob: data } } : { type, mimeType, data };
}

export function resultOf(output: unknown): CallToolResult {
  if (typeof output === 'string') return { content: [textBlock(output)] };
  if ((output as ToolContent | null)?.type === 'tool-content') {
    return { content: (output as ToolContent).content.map(blockOf) };
  }
  const json = toJson(output, 'The output') ?? null;
  const content = [textBlock(JSON.stringify(json))];
  const isObject = typeof json === 'object' && json !== null && !Array.isArray(json);
  return isObject ? { content, structuredContent: json as Record<string, unknown> } : { content };
}

export const errorResult = (text: string): CallToolResult => ({ isError: true, content: [textBlock(text)] });

export function failureResult(error: unknown): CallToolResult {
  const isUncertain = isActoviqError(error) && error.unknownEffects?.length;
  return errorResult(messageOf(error) + (isUncertain ? ' It may have taken effect: do not repeat it on a guess.' : ''));
}
