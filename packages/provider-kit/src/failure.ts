import { ActoviqError, type ErrorCode, isActoviqError, maskSecrets, sliceText } from '@actoviq/core';
import { isObject } from './wire.ts';

type Kind = readonly [signs: RegExp, code: ErrorCode, remedy?: string];

/**
 * Matched against "status code type message", first match first. Vendors agree on little but wording, and an error
 * inside a stream has no status. A kind without a remedy may pass, and is retried.
 */
const KINDS: readonly Kind[] = [
  [/^402|insufficient.(quota|balance)|credit balance|billing_/i, 'quota_exceeded', "Check the account's billing."],
  [/^429|rate.limit|too many requests/i, 'rate_limited'],
  [/^40[13]|invalid_api_key|api key not valid|authentication_/i, 'auth_failed', 'Check the API key.'],
  [/^404|model_not_found/i, 'unknown_model', 'Check the model id and baseURL.'],
  [
    /context.(length|window|size|limit)|(prompt|input) is too long|token count.*exceeds/i,
    'context_overflow',
    'Shorten or compact the conversation.',
  ],
  [/^5(03|29)|overloaded|slow_down/i, 'model_overloaded'],
  [/^(5|40[89])|server_error/i, 'model_unavailable'],
  [/^413/, 'request_too_large', 'Send less.'],
  [/content.(filter|policy)/i, 'model_refused', 'Reword the input.'],
  [/^(?!.*(schema|parameter)).*(image|audio|pdf|(invalid|unsupported).file)/is, 'invalid_media', 'Send another file.'],
  [/^4|invalid/i, 'invalid_request', 'Check the settings.'],
];

const MAX_MESSAGE_CHARS = 2000;

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const waits = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    after ? Number(after) * 1000 : NaN,
    Math.max(0, Date.parse(after) - Date.now()),
  ];
  return waits.find((wait) => wait >= 0);
}

/** Classifies what a service said: an error body, an error event (which has no `response`) or plain text. */
export function serviceError(said: unknown, response?: Pick<Response, 'status' | 'headers'>): ActoviqError {
  const error = isObject(said) ? (said.error ?? said) : said;
  const { code, type, message = error } = Object(error) as { code?: string; type?: string; message?: unknown };
  const text = typeof message === 'string' ? message : JSON.stringify(message);
  const status = response?.status;
  const signs = [status, code, type, text].join(' ').trim().slice(0, MAX_MESSAGE_CHARS);
  const [, kind = 'model_unavailable', remedy] = KINDS.find(([pattern]) => pattern.test(signs)) ?? [];
  return new ActoviqError(
    kind,
    [status && `HTTP ${status}.`, remedy, `The service said: ${text}`].filter(Boolean).join(' '),
    {
      status,
      retryable: !remedy,
      retryAfterMs: retryAfterMs(response?.headers),
    },
  );
}

export const endedEarly = (): ActoviqError =>
  new ActoviqError('stream_incomplete', 'The response ended early.', { retryable: true });

export const invalidResponse = (problem: string): ActoviqError =>
  new ActoviqError('invalid_response', `The response ${problem}. Check baseURL and any proxy.`, { retryable: true });

export function withoutSecrets(text: string, secrets: readonly (string | undefined)[]): string {
  // A short value is a placeholder, and masking it would garble the text.
  for (const secret of secrets) if (secret && secret.length > 7) text = text.replaceAll(secret, '[redacted]');
  return text;
}

/**
 * What may leave a provider: typed, bounded, and free of credentials. It has no `cause`, since a client's own errors
 * hold headers and echoed keys. Anything that is not typed yet is a fault of the connection.
 */
export function safeError(thrown: unknown, label: string, secrets: readonly (string | undefined)[]): ActoviqError {
  let text = '';
  for (let link = thrown, depth = 0; link && depth < 4; depth++) {
    const { message, code, cause } = link as Error & { code?: string };
    text += `: ${message || code || 'The request failed.'}`;
    link = cause;
  }
  const { code, ...details } = isActoviqError(thrown) ? thrown : { code: 'model_unavailable', retryable: true };
  return new ActoviqError(
    code,
    label + sliceText(maskSecrets(withoutSecrets(text, secrets)), 0, MAX_MESSAGE_CHARS),
    details,
  );
}
