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
const BROKEN_AFTER_SENDING = /ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_(?:SOCKET|HEADERS|BODY)|PREMATURE|effect_unknown/;
/** Broad on purpose: a wrong "unknown" costs one question, and a wrong "failed" can cost a second payment. */
const CUT_OFF =
  /abort|timed?.?out|deadline.?exceeded|ERR_CANCELED|fetch failed|failed to fetch|bad gateway|(?:socket|connection|network).{0,24}(?:error|hang|lost|clos|reset|terminat|disconnect|fail|brok|drop)|(?:error|lost).{0,24}connection/i;
const MAX_LINKS = 16;

/** An error and those inside it. Clients keep the socket's own error under various names. */
function linksOf(error: unknown): Record<string, unknown>[] {
  const links = [typeof error === 'object' && error ? error : { message: messageOf(error) }] as Record<
    string,
    unknown
  >[];
  for (const { cause, detail, errors } of links) {
    const inner = [cause, detail, errors].flat().filter((one) => typeof one === 'object' && one);
    links.push(...(inner as typeof links).slice(0, MAX_LINKS - links.length));
  }
  return links;
}

/** Whether an error is a timeout, an abort or a connection lost after sending, so that the request may have landed. */
export function mayHaveLanded(error: unknown): boolean {
  // With this code, whoever threw it vouches that nothing was done.
  if (isActoviqError(error, 'operation_failed')) return false;
  const links = linksOf(error);
  const hasCode = (pattern: RegExp): boolean =>
    links.some(({ code }) => typeof code === 'string' && pattern.test(code));
  const statuses = links.map(({ status, statusCode }) => Number(statusCode ?? status));
  if (hasCode(BROKEN_AFTER_SENDING) || statuses.some((status) => [408, 499, 502, 504].includes(status))) return true;
  // Codes and a server's own refusal outrank words.
  if (hasCode(NEVER_SENT) || statuses.some((status) => status >= 400 && status < 500)) return false;
  return links.some((link) =>
    [link.name, link.type, link.code, link.constructor?.name, messageOf(link)].some(
      (word) => typeof word === 'string' && (CUT_OFF.test(word) || BROKEN_AFTER_SENDING.test(word)),
    ),
  );
}
