import { ActoviqError, type ErrorCode, type ErrorDetails, isActoviqError, type SerializedError } from '../errors.ts';
import { maskSecrets, sliceText } from '../text.ts';

const MAX_MESSAGE_CHARS = 8000;

/** The text of anything thrown, bounded and with no credentials in it. */
export function messageOf(error: unknown): string {
  let text: string;
  try {
    const { message } = Object(error) as { message?: unknown };
    text = typeof message === 'string' ? message : typeof error === 'string' ? error : JSON.stringify(error);
  } catch {
    text = '';
  }
  return maskSecrets(sliceText(text || 'An error with no message was thrown.', 0, MAX_MESSAGE_CHARS));
}

/** Leaves an `ActoviqError` as it is, and wraps anything else under `code`. */
export function asActoviqError(error: unknown, code: ErrorCode, lead = ''): ActoviqError {
  return isActoviqError(error) ? error : new ActoviqError(code, lead + messageOf(error), { cause: error });
}

export function serializeError(error: ActoviqError): SerializedError {
  const { code, retryable, retryAfterMs, status } = error;
  return JSON.parse(JSON.stringify({ code, message: messageOf(error), retryable, retryAfterMs, status })) as never;
}

export function reviveError({ code, message, ...facts }: SerializedError, details?: ErrorDetails): ActoviqError {
  return new ActoviqError(code, message, { ...facts, ...details });
}

const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CONNECT_TIMEOUT|ConnectionRefused|ERR_INVALID_URL/;
const CUT_OFF =
  /AbortError|TimeoutError|ECONNRESET|ECONNABORTED|EPIPE|ETIMEDOUT|UND_ERR_|ERR_CANCELED|PREMATURE_CLOSE|_timeout|effect_unknown|fetch failed|failed to fetch|socket hang up|was aborted|timed out|network ?error|connection (?:was )?(?:error|lost|closed|reset|terminated)/i;

/** Whether an error is a timeout, an abort or a connection lost after sending, so that the request may have landed. */
export function mayHaveLanded(error: unknown): boolean {
  let signs = '';
  for (let depth = 0; error && depth < 8; depth++) {
    const { name, code, cause } = error as { name?: string; code?: string; cause?: unknown };
    if (NEVER_SENT.test(`${code}`)) return false;
    signs += `${name} ${code} ${messageOf(error)}\n`;
    error = cause;
  }
  return CUT_OFF.test(signs);
}
