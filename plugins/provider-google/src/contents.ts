// The history, as contents.
import { isCall, isResult, type Item, type Native } from '@actoviq/core';
import {
  type Emit,
  historyEncoder,
  hostParts,
  mediaOf,
  OPENING,
  type Place,
  type SendableItem,
  type SendablePart,
  textOfParts,
  toWire,
} from '@actoviq/provider-kit';
import type { Part } from '@google/genai';
import type { Target } from './catalog.ts';

/** What Google documents for a call that Gemini did not make. */
const PLACEHOLDER_SIGNATURE = 'skip_thought_signature_validator';

/** An item's share of a content. Each is a run of parts as JSON text, with commas between. */
interface Share {
  readonly json: string;
  readonly isSignedCall?: boolean;
  /** For a call with no signature: the same, with the placeholder. */
  readonly standIn?: string;
  /** A response holds only JSON on every model, so its media follows in a user's content. */
  readonly media?: string;
}

/** Of a text, a thought or a call. Any other part is kept whole. */
interface Origin {
  readonly thoughtSignature?: string;
  /** Only if Gemini gave the call one: Vertex refuses ids. */
  readonly id?: string;
}

const originOf = (native: Native | undefined): Origin => (native?.data ?? {}) as Origin;

const toList = (parts: readonly Part[]): string => toWire(parts).slice(1, -1);

function encodePart(part: SendablePart): Part {
  const { thoughtSignature } = originOf(part.native);
  if (part.type === 'text') return { text: part.text, thoughtSignature };
  const { mediaType, data, url } = part;
  const mimeType = mediaType.replace(/jpg$/i, 'jpeg');
  return data ? { inlineData: { mimeType, data } } : { fileData: { mimeType, fileUri: url } };
}

function encodeItem(item: SendableItem, { callId, call }: Place): Share {
  if (isResult(item)) {
    const { name } = call ?? item;
    const response = { [item.status === 'ok' ? 'output' : 'error']: textOfParts(item.content) };
    const media = mediaOf(item.content);
    return {
      json: toList([{ functionResponse: { id: originOf(call?.native).id && callId, name, response } }]),
      media: media[0] && toList([{ text: `Returned by ${name}:` }, ...media.map(encodePart)]),
    };
  }
  if (item.type === 'message') {
    const parts = item.role === 'assistant' ? item.content : hostParts(item);
    return {
      json: toList(parts.map(encodePart).filter(({ text, thoughtSignature }) => text !== '' || thoughtSignature)),
    };
  }
  if (item.type === 'provider') return { json: toWire(item.native.data) };
  const { thoughtSignature, id } = originOf(item.native);
  if (!isCall(item)) return { json: toList([{ text: item.text, thought: true, thoughtSignature }]) };
  const functionCall = {
    id: id && callId,
    name: item.name,
    args: JSON.parse(item.arguments) as Record<string, unknown>,
  };
  const json = toList([{ functionCall, thoughtSignature }]);
  return thoughtSignature
    ? { json, isSignedCall: true }
    : { json, standIn: toList([{ functionCall, thoughtSignature: PLACEHOLDER_SIGNATURE }]) };
}

export function contentsEncoder(target: Target): (items: readonly Item[], emit: Emit) => string[] {
  const { provider, isLegacy, capabilities } = target;
  const encodeHistory = historyEncoder({
    callIdPattern: /^[\w.:-]{1,128}$/,
    accepts: ({ type, mediaType }) =>
      capabilities[type] &&
      (type === 'audio' ||
        /^(image\/(png|jpe?g|webp|hei[cf])|application\/(pdf|json)|(text|video)\/.+)$/i.test(mediaType)),
    // Grounding is kept for the app to show, and is no part of a content.
    owns: (native) => native.provider === provider && !('groundingMetadata' in Object(native.data)),
    encode: encodeItem,
  });

  return (items, emit) => {
    const contents: string[] = [];
    function add(role: 'user' | 'model', runs: readonly (string | undefined)[]): void {
      const parts = runs.filter(Boolean).join();
      if (!parts) return;
      if (contents.length === 0 && role === 'model') add('user', [toList([{ text: OPENING }])]);
      contents.push(`{"role":"${role}","parts":[${parts}]}`);
    }
    for (const { isModel, said, results } of encodeHistory(items, emit)) {
      // Of parallel calls, Gemini signs only the first.
      let needsSignature = !isLegacy;
      const parts = said.map(({ json, isSignedCall, standIn = json }) => {
        needsSignature &&= !isSignedCall;
        return needsSignature ? standIn : json;
      });
      add(isModel ? 'model' : 'user', parts);
      if (results.length === 0) continue;
      add(
        'user',
        results.map(({ json }) => json),
      );
      add(
        'user',
        results.map(({ media }) => media),
      );
    }
    return contents;
  };
}
