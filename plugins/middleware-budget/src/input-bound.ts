// An upper bound on a request's input tokens, with no tokenizer: no token is shorter than a byte.
import { isResult, type Item, type Model, type ModelCall, type ModelRequest, type Part } from '@actoviq/core';
import { cached } from '@actoviq/core/util';
import type { BudgetOptions } from './options.ts';

/** For role markers and the like. */
const FRAME_TOKENS = 16;
/** For the prompt with which a provider explains tools or an output schema. */
const PREAMBLE_TOKENS = 512;
const MEDIA_TOKENS = { image: 8000, audio: 32_000, document: 100_000 };

interface Reported {
  readonly model: Model;
  readonly request: ModelRequest;
  readonly tokens: number;
}

const bytesOf = (text = ''): number => (/[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text) : text).length;

const jsonBytesOf = (value: unknown): number => bytesOf(JSON.stringify(value));

function startsWith<T>(list: readonly T[] = [], start: readonly T[] = []): boolean {
  for (let at = start.length - 1; at >= 0; at--) if (list[at] !== start[at]) return false;
  return true;
}

/** Whether the call only adds items to a request that the same model has counted. */
function continues({ model, request }: ModelCall, { model: counter, request: before }: Reported): boolean {
  return (
    model.id === counter.id &&
    model.provider === counter.provider &&
    request.instructions === before.instructions &&
    request.output === before.output &&
    request.tools?.length === before.tools?.length &&
    startsWith(request.tools, before.tools) &&
    startsWith(request.items, before.items)
  );
}

export class InputBound {
  readonly #media: BudgetOptions['mediaTokens'];
  /** The last count of each conversation, under its first item. */
  readonly #reported = new WeakMap<Item, Reported>();
  readonly #sizes = new WeakMap<object, number>();

  constructor(media: BudgetOptions['mediaTokens']) {
    this.#media = media;
  }

  of(call: ModelCall): number {
    const { items } = call.request;
    const reported = items[0] && this.#reported.get(items[0]);
    let tokens: number;
    if (reported && continues(call, reported)) {
      tokens = reported.tokens;
      for (const item of items.slice(reported.request.items.length)) tokens += this.#ofItem(item);
    } else tokens = this.#ofWhole(call.request);
    // A longer request is refused, and not billed.
    return Math.min(tokens, call.model.capabilities.contextWindow ?? Infinity);
  }

  /** The provider's own count is the start of the next bound. */
  learn({ model, request }: ModelCall, tokens: number): void {
    if (request.items[0] && tokens > 0) this.#reported.set(request.items[0], { model, request, tokens });
  }

  #ofWhole({ instructions, items, tools = [], output }: ModelRequest): number {
    let tokens = FRAME_TOKENS + bytesOf(instructions);
    if (tools.length > 0 || output) tokens += PREAMBLE_TOKENS;
    for (const schema of output ? [...tools, output] : tools) tokens += cached(this.#sizes, schema, jsonBytesOf);
    for (const item of items) tokens += cached(this.#sizes, item, this.#ofItem);
    return tokens;
  }

  readonly #ofItem = (item: Item): number => {
    if (item.type === 'message') return FRAME_TOKENS + this.#ofParts(item.content) + jsonBytesOf(item.native);
    if (!isResult(item)) return jsonBytesOf(item);
    const body = item.content ? this.#ofParts(item.content) : jsonBytesOf(item.output);
    return FRAME_TOKENS + bytesOf(item.callId + item.name) + body;
  };

  #ofParts(parts: readonly Part[]): number {
    let tokens = 0;
    for (const part of parts) {
      if (part.type === 'text') tokens += bytesOf(part.text) + jsonBytesOf(part.native) + jsonBytesOf(part.citations);
      else if (part.type === 'artifact') tokens += jsonBytesOf(part);
      // The base64 of a text file is longer than the text.
      else if (part.data && part.mediaType.startsWith('text/')) tokens += FRAME_TOKENS + part.data.length;
      else tokens += this.#media?.[part.type] ?? MEDIA_TOKENS[part.type];
    }
    return tokens;
  }
}
