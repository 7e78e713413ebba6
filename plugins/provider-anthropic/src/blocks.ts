// One item of the history, as content blocks.
import { isCall, isResult, type Item, type Json, type MediaPart, type Native, type TextPart } from '@actoviq/core';
import {
  type Emit,
  historyEncoder,
  hostParts,
  type Place,
  type SendableItem,
  type SendablePart,
  toWire,
  type Turn,
  withoutBlanks,
} from '@actoviq/provider-kit';
import type {
  BetaContentBlockParam,
  BetaImageBlockParam,
  BetaRequestDocumentBlock,
  BetaTextBlockParam,
  BetaToolUseBlockParam,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { Target } from './catalog.ts';

/** The fields that are read, of every kind of block that is kept as native data. */
interface NativeBlock extends Pick<BetaToolUseBlockParam, 'caller' | 'toolset_name'> {
  readonly type?: string;
  readonly id?: string;
  readonly tool_use_id?: string;
  readonly content?: { readonly tool_references?: readonly { readonly tool_name: string }[] } | null;
  readonly citations?: BetaTextBlockParam['citations'];
}

/** An item's share of a message. */
export interface Share {
  /** Its blocks as JSON text, with commas between. Empty if there are none. */
  readonly json: string;
  /** Of its native data. */
  readonly type?: string;
  readonly id?: string;
  /** The hosted call that it answers, or whose code made it. */
  readonly hostedCall?: string;
  /** What to send if that call is left out. */
  readonly alone?: string;
  /** The tools that a search found, all of which must still be on offer. */
  readonly found?: readonly string[];
}

const dataOf = (native: Native | undefined): NativeBlock => (native?.data ?? {}) as NativeBlock;

const toList = (blocks: readonly BetaContentBlockParam[]): string => toWire(blocks).slice(1, -1);

function imageOf({ mediaType, data, url = '' }: MediaPart): BetaImageBlockParam {
  const media_type = mediaType.toLowerCase().replace('jpg', 'jpeg') as 'image/jpeg';
  return { type: 'image', source: data ? { type: 'base64', media_type, data } : { type: 'url', url } };
}

function sourceOf({ mediaType, data, url = '' }: MediaPart): BetaRequestDocumentBlock['source'] {
  if (!data) return { type: 'url', url };
  if (mediaType === 'application/pdf') return { type: 'base64', media_type: mediaType, data };
  const text = new TextDecoder().decode(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
  return { type: 'text', media_type: 'text/plain', data: text };
}

const textBlock = ({ text, native }: TextPart): BetaTextBlockParam => ({
  type: 'text',
  text,
  citations: dataOf(native).citations,
});

function encodeItem(item: SendableItem, { callId: id = '', call }: Place, isCited: boolean): Share {
  const encodePart = (part: SendablePart): BetaTextBlockParam | BetaImageBlockParam | BetaRequestDocumentBlock => {
    if (part.type === 'text') return textBlock(part);
    if (part.type === 'image') return imageOf(part);
    const citations = isCited ? { enabled: true } : undefined;
    return { type: 'document', source: sourceOf(part), title: part.name, citations };
  };

  if (isResult(item)) {
    const content = withoutBlanks(item.content).map(encodePart);
    const block: BetaContentBlockParam = {
      type: 'tool_result',
      tool_use_id: id,
      toolset_name: dataOf(call?.native).toolset_name,
      is_error: item.status === 'ok' ? undefined : true,
      content: content.length > 0 ? content : undefined,
    };
    return { json: toWire(block) };
  }
  if (item.type === 'message') {
    return {
      json: toList((item.role === 'assistant' ? withoutBlanks(item.content) : hostParts(item)).map(encodePart)),
    };
  }
  const native = dataOf(item.native);
  if (isCall(item)) {
    const { caller, toolset_name } = native;
    const input = JSON.parse(item.arguments) as Json;
    const block: BetaToolUseBlockParam = { type: 'tool_use', id, name: item.name, input, toolset_name };
    if (!caller || caller.type === 'direct') return { json: toWire(block) };
    return { json: toWire({ ...block, caller }), hostedCall: caller.tool_id, alone: toWire(block) };
  }
  return {
    json: native.type === 'container' ? '' : toWire(native),
    type: native.type,
    id: native.id,
    hostedCall: native.tool_use_id,
    found: native.content?.tool_references?.map(({ tool_name }) => tool_name),
  };
}

function accepts({ capabilities }: Target, { type, mediaType, data }: MediaPart): boolean {
  if (type === 'audio' || !capabilities[type]) return false;
  if (type === 'image') return /^image\/(png|jpe?g|webp|gif)$/i.test(mediaType);
  return mediaType === 'application/pdf' || (!!data && /^text\/|\/json$/.test(mediaType));
}

/** With `isCited`, the model is asked to cite each document. */
export function turnEncoder(target: Target, isCited: boolean): (items: readonly Item[], emit: Emit) => Turn<Share>[] {
  return historyEncoder({
    callIdPattern: /^[\w-]{1,64}$/,
    accepts: (part) => accepts(target, part),
    owns(native) {
      if (native.provider !== target.provider) return false;
      // Not every model can read another's thinking. Only one that is told to drop what it cannot is sure to take it.
      return native.model === target.model || target.bindsThinking || !dataOf(native).type?.endsWith('thinking');
    },
    encode: (item, place) => encodeItem(item, place, isCited),
  });
}
