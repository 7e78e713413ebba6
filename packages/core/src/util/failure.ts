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
/** Broad on purpose: a wrong "unknown" costs one question, and a wrong "failed" can cost a second payment. */
const CUT_OFF =
  /abort|timed?.?out|deadline|socket|connection|ECONN|EPIPE|UND_ERR_|ERR_CANCELED|PREMATURE|effect_unknown|fetch failed|failed to fetch|network.?error|bad gateway|status:50[24]/i;
const MAX_LINKS = 16;

/** Whether an error is a timeout, an abort or a connection lost after sending, so that the request may have landed. */
export function mayHaveLanded(error: unknown): boolean {
  // With this code, whoever threw it vouches that nothing was done.
  if (isActoviqError(error, 'operation_failed')) return false;
  let signs = '';
  const links = [error];
  for (const link of links) {
    const {
      name,
      type,
      code,
      status,
      statusCode = status,
      cause,
      detail,
      errors,
    } = Object(link) as Record<string, unknown>;
    if (typeof code === 'string' && NEVER_SENT.test(code)) return false;
    const words = [name, type, code, (Object(link) as object).constructor?.name, messageOf(link)];
    signs += `${words.filter((word) => typeof word === 'string').join(' ')} status:${Number(statusCode)}\n`;
    // Clients keep the socket's own error under various names.
    const inner = [cause, detail, errors].flat().filter((one) => typeof one === 'object' && one);
    links.push(...inner.slice(0, MAX_LINKS - links.length));
  }
  return CUT_OFF.test(signs);
}
