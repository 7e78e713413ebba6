// Whether a failed request may have been carried out, and how to say so without giving away a secret.
import { ActoviqError } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { OAuthError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { ErrorCode } from '@modelcontextprotocol/sdk/types.js';
import type { ServerConfig } from './options.ts';
import { httpStatusOf } from './seam.ts';

/** Anything shorter is a flag or a port, and masking it would only garble the message. */
const MIN_SECRET_CHARS = 6;
const MAX_TOKENS = 100;
const NOT_UNDERSTOOD = new Set<unknown>([ErrorCode.InvalidRequest, ErrorCode.MethodNotFound, ErrorCode.InvalidParams]);
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ConnectionRefused)$/;

export class Secrets {
  readonly #values = new Set<string>();
  /** The latest few, since a host may mint one for each request. */
  #tokens: readonly string[] = [];

  constructor(config: ServerConfig) {
    if ('command' in config) for (const value of Object.values(config.env ?? {})) this.#add(value);
    if (!('url' in config)) return;
    for (const value of [...Object.values(config.headers ?? {}), ...new URL(config.url).searchParams.values()]) {
      this.#add(value);
    }
  }

  addToken(token: string): void {
    if (token.length < MIN_SECRET_CHARS || this.#tokens.includes(token)) return;
    this.#tokens = [token, ...this.#tokens].slice(0, MAX_TOKENS);
  }

  /** Its words count too, since a server that echoes `Basic abc` may leave out the scheme. */
  #add(value: string): void {
    for (const text of [value, ...String(value).split(/\s+/).slice(1)]) {
      if (text?.length >= MIN_SECRET_CHARS) this.#values.add(text);
    }
  }

  mask(text: string): string {
    const longestFirst = [...this.#values, ...this.#tokens].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((masked, value) => masked.replaceAll(value, '[redacted]'), text);
  }

  /** `fetch` keeps its reason in the cause. */
  describe(error: unknown): string {
    if (!(error instanceof Error)) return this.mask(messageOf(error));
    const status = httpStatusOf(error);
    const reason = status ? `HTTP ${status}` : error.cause instanceof Error && error.cause.message;
    return messageOf(this.mask(reason ? `${error.message} (${reason})` : error.message));
  }
}

/** The server has forgotten the session, and so has not acted. The standard says 404, and many servers say 400. */
export function isSessionGone(error: unknown): boolean {
  const status = httpStatusOf(error);
  return status === 404 || (status === 400 && /session/i.test(messageOf(error)));
}

/** Nothing was carried out. The code tells the kernel so, whatever the message may quote. */
export function refused(message: string): ActoviqError {
  return new ActoviqError('operation_failed', message);
}

function wasTurnedAway(error: unknown): boolean {
  const status = httpStatusOf(error);
  if (status) return status < 500;
  const { cause, code } = Object(error) as { cause?: { code?: unknown }; code?: unknown };
  return (
    NOT_UNDERSTOOD.has(code) ||
    error instanceof UnauthorizedError ||
    error instanceof OAuthError ||
    NEVER_CONNECTED.test(String(cause?.code ?? code))
  );
}

function isAnswer(error: unknown): boolean {
  const { code } = Object(error) as { code?: number };
  const local: number[] = [ErrorCode.ConnectionClosed, ErrorCode.RequestTimeout];
  // The transport gives -1 to a response that it cannot read.
  return typeof code === 'number' && code !== -1 && !local.includes(code) && !httpStatusOf(error);
}

/** Only a refusal or the server's own error rules out an effect. A 502 or a broken pipe does not. */
export function failureOf(server: string, error: unknown, description: string): ActoviqError {
  if (wasTurnedAway(error)) return refused(`The MCP server "${server}" did not take the request: ${description}`);
  if (isAnswer(error)) return new ActoviqError('mcp_failed', `The MCP server "${server}" answered: ${description}`);
  return new ActoviqError('effect_unknown', `The MCP server "${server}" gave no answer: ${description}`);
}
