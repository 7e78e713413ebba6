// What a protocol must supply to be served, and the checks that protocols share.
import type {
  CallItem,
  FinishReason,
  Item,
  Json,
  JsonObject,
  MediaPart,
  ModelRequest,
  Part,
  ResultItem,
  ResultStatus,
  Usage,
} from '@actoviq/core';
import type { ServerRequest, WireError } from './types.ts';

/** A scripted reply with its defaults filled in. */
export interface Answer {
  /** Different for each request. */
  readonly id: string;
  readonly model: string;
  /** Of the request. */
  readonly body: JsonObject;
  readonly reasoning: string | undefined;
  readonly deltas: readonly string[];
  readonly calls: readonly Pick<CallItem, 'callId' | 'name' | 'arguments'>[];
  readonly refusal: string | undefined;
  /** The native data of the reply's provider items. */
  readonly natives: readonly Json[];
  readonly finishReason: FinishReason;
  readonly usage: Usage;
}

export interface Protocol {
  /** Matches the URL's path. */
  readonly path: RegExp;
  /** Defaults to the body's `stream`. */
  isStream?(request: ServerRequest): boolean;
  /** Calls `reject` for whatever the real service refuses. */
  decode(body: JsonObject, request: ServerRequest): ModelRequest;
  /** The frames of a stream, short of its end. */
  frames(answer: Answer): Iterable<string>;
  endFrames(answer: Answer): string;
  errorFrame(error: WireError): string;
  whole(answer: Answer): object;
  errorBody(error: WireError, status?: number): object;
}

export class Rejection extends Error {
  readonly status: number;
  readonly code: string;

  constructor(message: string, status = 400, code = 'invalid_request_error') {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function reject(message: string): never {
  throw new Rejection(message);
}

export const listOf = (value: Json | undefined, what: string): readonly JsonObject[] =>
  Array.isArray(value) ? (value as JsonObject[]) : reject(`${what} must be an array.`);

export const stringOf = (value: Json | undefined, what: string): string =>
  typeof value === 'string' ? value : reject(`${what} must be a string.`);

export const objectOf = (value: Json | undefined): JsonObject => Object(value) as JsonObject;

const MAX_IMAGE_BYTES = 20_000_000;

export function mediaFrom(type: MediaPart['type'], url: string, name?: string): MediaPart {
  const [lead, mediaType] = /^data:([^;]+);base64,/.exec(url) ?? [];
  if (!lead || !mediaType) return { type, mediaType: 'application/octet-stream', url };
  const data = url.slice(lead.length);
  if (type === 'image' && !/^image\/(png|jpe?g|webp|gif)$/.test(mediaType)) reject('Unsupported image format.');
  if (type === 'image' && Buffer.byteLength(data, 'base64') > MAX_IMAGE_BYTES) reject('The image is too large.');
  return { type, mediaType, data, ...(name && { name }) };
}

/** Splits arguments in two, as a real stream would somewhere. */
export const halves = (text: string): string[] =>
  [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean);

/** An event that is named after its `type`. */
export const typedFrame = (type: string, fields: object): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

export function parseOrKeep(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

/** Collects a history, and rejects it unless each call has one result. */
export class History {
  readonly #items: Item[] = [];
  readonly #open = new Map<string, string>();
  readonly #used = new Set<string>();

  add(item: Item): void {
    this.#items.push(item);
  }

  addCall(callId: string, name: string, json: string, maxIdLength: number): void {
    if (!callId || callId.length > maxIdLength) reject(`The call id "${callId}" is empty or too long.`);
    if (this.#used.has(callId)) reject(`Duplicate call id "${callId}".`);
    if (!/^[\w-]{1,64}$/.test(name)) reject(`The function name "${name}" does not match the pattern.`);
    if (typeof parseOrKeep(json) !== 'object') reject(`The arguments of "${callId}" are not a JSON object.`);
    this.#used.add(callId);
    this.#open.set(callId, name);
    this.add({ type: 'tool-call', callId, name, arguments: json });
  }

  /** The wire has only text, so an output that reads as JSON is taken to have been JSON. */
  addResult(callId: string, parts: readonly Part[]): void {
    const name = this.#open.get(callId) ?? reject(`No tool call found for the output with call id "${callId}".`);
    this.#open.delete(callId);
    const text = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    const [lead = '', status = 'ok'] = /^\[status: (error|denied|not-run|unknown)\]\n?/.exec(text) ?? [];
    const output = parseOrKeep(text.slice(lead.length));
    const result: ResultItem = { type: 'tool-result', callId, name, status: status as ResultStatus, output };
    this.add(parts.every(({ type }) => type === 'text') ? result : { ...result, content: parts });
  }

  /** The items so far, at a point where no call may be open. */
  settled(): readonly Item[] {
    for (const callId of this.#open.keys()) reject(`No tool output found for function call "${callId}".`);
    return this.#items;
  }
}
