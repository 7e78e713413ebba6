// Content blocks, as items.
import type { Item, Json, TextBuffer, TextPart } from '@actoviq/core';
import { nativeOf, parseJson, withCitations } from '@actoviq/provider-kit';
import type { Target } from './catalog.ts';

interface WireCitation {
  readonly type: string;
  readonly cited_text?: string;
  readonly url?: string;
  readonly source?: string;
  readonly title?: string | null;
  readonly document_title?: string | null;
  readonly file_id?: string | null;
}

/** The fields that are read, of every kind of block. The kinds are an open set. */
export interface Block {
  readonly type: string;
  readonly id?: string;
  readonly name?: string;
  readonly caller?: { readonly type: string };
  readonly toolset_name?: string | null;
  readonly text?: string;
  readonly thinking?: string;
  input?: Json;
  signature?: string;
  content?: Json;
  encrypted_content?: string;
  citations?: WireCitation[] | null;
}

/** A block, and the text or JSON that has been streamed for it. */
export interface Draft {
  readonly block: Block;
  readonly streamed: TextBuffer;
}

function textPart(text: string, cited: readonly WireCitation[], target: Target): TextPart {
  const part = withCitations(
    text,
    cited.map(({ url, title, document_title, file_id, source, cited_text }) => ({
      url,
      title: title ?? document_title ?? undefined,
      sourceId: file_id ?? source,
      quote: cited_text,
      start: 0,
      end: text.length,
    })),
  );
  // The other kinds point at a document by position, and would be refused once it has left the history.
  const citations = cited.filter(({ type }) => type === 'web_search_result_location');
  return citations.length > 0 ? { ...part, native: nativeOf(target, { citations }) } : part;
}

function itemOf({ block, streamed }: Draft, target: Target): Item {
  const { type, id: callId = '', name = '', caller, toolset_name } = block;
  const more = streamed.toString();
  if (type === 'text') {
    const part = textPart((block.text ?? '') + more, block.citations ?? [], target);
    return { type: 'message', role: 'assistant', content: [part] };
  }
  if (type === 'thinking') {
    const text = (block.thinking ?? '') + more;
    const signed = block.signature && { native: nativeOf(target, { ...block, thinking: text }) };
    return { type: 'reasoning', text, ...signed };
  }
  if (type === 'redacted_thinking') return { type: 'reasoning', text: '', native: nativeOf(target, block) };
  if (type === 'tool_use') {
    const origin = { ...(caller && caller.type !== 'direct' && { caller }), ...(toolset_name && { toolset_name }) };
    const native = Object.keys(origin).length > 0 && { native: nativeOf(target, origin) };
    return { type: 'tool-call', callId, name, arguments: more || JSON.stringify(block.input ?? {}), ...native };
  }
  if (more) block.input = parseJson(more) ?? {};
  return { type: 'provider', native: nativeOf(target, block) };
}

/** Citations cut one answer into many blocks, which belong in one message. */
function joinMessages(items: readonly Item[]): Item[] {
  const joined: Item[] = [];
  let parts: TextPart[] | undefined;
  for (const item of items) {
    if (item.type !== 'message') {
      joined.push(item);
      parts = undefined;
      continue;
    }
    if (!parts) joined.push({ ...item, content: (parts = []) });
    parts.push(...(item.content as TextPart[]));
  }
  return joined;
}

export const itemsOf = (drafts: Iterable<Draft>, target: Target): Item[] =>
  joinMessages([...drafts].map((draft) => itemOf(draft, target)));
