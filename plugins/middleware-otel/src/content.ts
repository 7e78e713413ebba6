// Content in the JSON forms of the GenAI conventions. Each function gives nothing for what a sink was not shown.
import { isCall, type Item, type Json, type ResultItem } from '@actoviq/core';

function partsOf(item: Item): object[] {
  if (isCall(item)) return [{ type: 'tool_call', id: item.callId, name: item.name, arguments: item.arguments }];
  if (item.type === 'reasoning') return [{ type: 'reasoning', content: item.text }];
  if (item.type === 'refusal') return [{ type: 'text', content: item.text }];
  if (item.type === 'tool-result') return [{ type: 'tool_call_response', id: item.callId, response: resultText(item) }];
  if (item.type !== 'message') return [];
  // The bytes of media would swamp a span.
  return item.content.map((part) =>
    part.type === 'text' ? { type: 'text', content: part.text } : { type: part.type, mime_type: part.mediaType },
  );
}

export const jsonText = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? value : JSON.stringify(value);

export function resultText({ output, content }: ResultItem): string | undefined {
  return content ? JSON.stringify(partsOf({ type: 'message', role: 'user', content })) : jsonText(output);
}

export function inputMessages(items: readonly Item[] | undefined): string | undefined {
  const roleOf = (item: Item): string => ('role' in item ? item.role : 'status' in item ? 'tool' : 'assistant');
  return items && JSON.stringify(items.map((item) => ({ role: roleOf(item), parts: partsOf(item) })));
}

export function outputMessages(items: readonly Item[] | undefined, finishReason: string): string | undefined {
  if (!items?.length) return undefined;
  return JSON.stringify([{ role: 'assistant', parts: items.flatMap(partsOf), finish_reason: finishReason }]);
}
