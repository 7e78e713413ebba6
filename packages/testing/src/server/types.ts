import type { IncomingHttpHeaders } from 'node:http';
import type { JsonObject, ModelContext, ModelRequest } from '@actoviq/core';
import type { ScriptedReply } from '../scripted-model.ts';

export interface WireError {
  readonly code?: string;
  readonly message: string;
}

/** A scripted reply, and what can go wrong with it on a wire. */
export interface ServerReply extends ScriptedReply {
  /** Fail with this status, and `error` as the body. */
  readonly status?: number;
  readonly headers?: Readonly<Record<string, string>>;
  /** Without a `status`: answer 200, stream the rest of the reply, and send this in place of its end. */
  readonly error?: WireError;
  /** Send exactly this as the body. Its content type defaults to the one that was asked for. */
  readonly body?: string;
  /** Break the connection before the headers (`drop`) or in place of the end (`reset`), or send no headers (`mute`). */
  readonly connection?: 'drop' | 'reset' | 'mute';
  /** Send the body `bytes` at a time, `ms` apart. */
  readonly pace?: { readonly bytes: number; readonly ms: number };
}

/** The neutral form of a request, which is empty if it was rejected, and what was on the wire. */
export interface ServerRequest extends ModelRequest {
  readonly model: string;
  /** With its query. */
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: JsonObject;
  /** Why the server refused it. A refused request uses up no reply. */
  readonly rejection?: string;
  /** Aborted when the client hangs up before the reply is over. */
  readonly signal: AbortSignal;
}

export type ServerResponder = (
  request: ServerRequest,
  context: ModelContext,
) => string | ServerReply | Promise<string | ServerReply>;

/** Any `Script` of `scriptedModel` is one. */
export type ServerScript = readonly (string | ServerReply | ServerResponder)[] | ServerResponder;

export interface ModelServerOptions {
  /** Refuse any other key with 401. By default no key is needed. */
  readonly apiKey?: string;
  /** Refuse any other model with 404. */
  readonly models?: readonly string[];
  /** Defaults to a vector that depends only on the text's words, so that similar texts are near each other. */
  readonly embed?: (text: string) => readonly number[];
}

export interface ModelServer {
  /** For a provider's `baseURL`. */
  readonly url: string;
  /** Every request so far. */
  readonly requests: readonly ServerRequest[];
  /** Also breaks any open connection. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}
