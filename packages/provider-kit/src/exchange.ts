// One request and its response, from bytes to model events.
import { ActoviqError, isActoviqError, type JsonObject, type ModelContext, type ModelEvent } from '@actoviq/core';
import { createParser } from 'eventsource-parser';
import { endedEarly, invalidResponse, safeError, serviceError } from './failure.ts';
import { isObject, parseJson } from './wire.ts';

export interface WireRequest {
  /** Starts with a slash, and follows the base URL. */
  readonly path: string;
  /** JSON text. */
  readonly body: string;
  readonly stream?: boolean;
  /** The protocol's own, which the host's may replace. */
  readonly headers?: Readonly<Record<string, string>>;
}

export interface Transport {
  /** Sends once, and resolves whatever the status. */
  send(request: WireRequest, signal: AbortSignal | undefined): Promise<Response>;
  /** What must never appear in an error. */
  secrets(): readonly (string | undefined)[];
}

/** Reads one response. It must emit `finish` only when the response is whole, and may throw on any shape. */
export interface Decoder {
  /** One event of a stream. */
  readonly event: (data: JsonObject) => void;
  /** The stream has ended: with a `[DONE]` mark, or by closing. */
  readonly end?: (isMarked: boolean) => void;
  /** The body of a response that was not streamed. */
  readonly whole: (data: JsonObject) => void;
}

export type Emit = (event: ModelEvent) => void;

/** Of one event or one unstreamed body. Generated images come whole, in base64. */
const MAX_CHARS = 2 ** 26;
const MAX_ERROR_CHARS = 2 ** 16;
/** How long a whole response has to close. Reading it to the end lets its connection be used again. */
export const CLOSING_MS = 100;

const tooLarge = (): ActoviqError => new ActoviqError('invalid_response', 'The response has a part over 64 MiB.');

/** Stops reading once it has more than `limit`. */
async function readText({ body }: Response, limit: number, context?: ModelContext): Promise<string> {
  const utf8 = new TextDecoder();
  let text = '';
  for await (const bytes of (body ?? []) as AsyncIterable<Uint8Array>) {
    context?.keepAlive();
    text += utf8.decode(bytes, { stream: true });
    if (text.length > limit) break;
  }
  return text;
}

/** The start of a failing response's body. */
export const readError = (response: Response): Promise<string> => readText(response, MAX_ERROR_CHARS);

async function open(transport: Transport, request: WireRequest, signal?: AbortSignal): Promise<Response> {
  const response = await transport.send(request, signal);
  if (response.ok) return response;
  const text = await readError(response);
  throw serviceError(parseJson(text) ?? text, response);
}

/** Whatever goes wrong in `read`, short of a typed error, is the fault of a shape that it did not expect. */
function decode<T>(text: string, read: (data: JsonObject) => T): T {
  if (text.length > MAX_CHARS) throw tooLarge();
  const data = parseJson(text);
  if (!isObject(data)) throw invalidResponse('is not JSON');
  if (data.error) throw serviceError(data);
  try {
    return read(data);
  } catch (error) {
    throw isActoviqError(error) ? error : invalidResponse('has an unexpected shape');
  }
}

/** A request whose answer is one JSON object. `label` starts the message of any error. */
export async function exchangeJson<T>(
  transport: Transport,
  label: string,
  request: WireRequest,
  read: (data: JsonObject) => T,
  signal?: AbortSignal,
): Promise<T> {
  try {
    return decode(await readText(await open(transport, request, signal), MAX_CHARS), read);
  } catch (error) {
    signal?.throwIfAborted();
    throw safeError(error, label, transport.secrets());
  }
}

/** One attempt at a model call. Return it from `Model.stream` as it is: another generator would tax every delta. */
export async function* exchange(
  transport: Transport,
  label: string,
  context: ModelContext,
  prepare: (emit: Emit) => readonly [WireRequest, Decoder],
): AsyncGenerator<ModelEvent> {
  const pending: ModelEvent[] = [];
  let finish: ModelEvent | undefined;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let closing: ReturnType<typeof setTimeout> | undefined;
  let isPrepared = false;
  const hangUp = (): void => void reader?.cancel().catch(() => {});

  try {
    const [request, decoder] = prepare((event) => {
      if (event.type === 'finish') finish = event;
      else pending.push(event);
    });
    isPrepared = true;
    const response = await open(transport, request, context.signal);
    context.keepAlive();

    // Some gateways answer a request for a stream with one body.
    if (!request.stream || /json|html/.test(response.headers.get('content-type') ?? '')) {
      decode(await readText(response, MAX_CHARS, context), decoder.whole);
    } else {
      const utf8 = new TextDecoder();
      const parser = createParser({
        maxBufferSize: MAX_CHARS,
        onEvent({ data }) {
          if (data === '[DONE]') decoder.end?.(true);
          else if (data && !finish) decode(data, decoder.event);
        },
        onError({ type }) {
          if (type === 'max-buffer-size-exceeded') throw tooLarge();
        },
      });
      reader = response.body?.getReader();
      for (let bytes; (bytes = (await reader?.read())?.value);) {
        context.keepAlive();
        parser.feed(utf8.decode(bytes, { stream: true }));
        for (const event of pending.splice(0)) yield event;
        if (finish) closing ??= setTimeout(hangUp, CLOSING_MS);
      }
      if (!finish) decoder.end?.(false);
    }
    if (!finish) throw endedEarly();
  } catch (error) {
    context.signal.throwIfAborted();
    // A request that cannot be encoded is no fault of the connection, and must not be retried as one.
    if (!isPrepared && !isActoviqError(error)) throw error;
    if (!finish) {
      // Usage that came with the failure still counts.
      yield* pending;
      throw safeError(error, label, transport.secrets());
    }
  } finally {
    clearTimeout(closing);
    hangUp();
  }
  yield* [...pending, finish];
}
