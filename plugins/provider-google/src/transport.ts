import { ActoviqError } from '@actoviq/core';
import {
  type ConnectionOptions,
  type Fetch,
  fetchTransport,
  parseJson,
  readError,
  serviceError,
  type Transport,
  type Vendor,
} from '@actoviq/provider-kit';

interface Detail {
  readonly retryDelay?: string;
  readonly violations?: readonly { readonly quotaId?: string }[];
}

const GOOGLE: Vendor = {
  baseURL: 'https://generativelanguage.googleapis.com/v1beta',
  hosts: /^https:\/\/generativelanguage\.googleapis\.com(\/|$)/,
  variables: 'GEMINI',
  keyHeader: 'x-goog-api-key',
};

export const bareId = (id: string): string => id.replace(/^models\//, '');

export const pathOf = (id: string, method: string): string => `/models/${encodeURIComponent(bareId(id))}:${method}`;

/** A minute's limit and a day's quota have the same status and wording. Only the details tell them apart. */
async function limitError(response: Response): Promise<ActoviqError> {
  const text = await readError(response);
  const said = parseJson(text) as { readonly error?: { readonly details?: readonly Detail[] } } | undefined;
  const error = serviceError(said ?? text, response);
  const details = [said?.error?.details ?? []].flat();
  if (details.some(({ violations }) => violations?.some(({ quotaId }) => quotaId?.includes('PerDay')))) {
    return new ActoviqError('quota_exceeded', `The day's quota is used up. ${error.message}`, {
      status: 429,
      retryable: false,
    });
  }
  const delayMs = Math.ceil(parseFloat(details.find(({ retryDelay }) => retryDelay)?.retryDelay ?? '') * 1000);
  return delayMs >= 0 ? Object.assign(error, { retryAfterMs: delayMs }) : error;
}

export function googleTransport(options: ConnectionOptions): Transport {
  // On a redirect to another origin, `fetch` takes off `authorization`, but would hand over this API's key header.
  const direct: Fetch = (url, init) => (options.fetch ?? fetch)(url, { ...init, redirect: 'manual' });
  const transport = fetchTransport(GOOGLE, { ...options, fetch: direct });
  return {
    ...transport,
    async send(request, signal) {
      const response = await transport.send(request, signal);
      if (response.status === 429) throw await limitError(response);
      if (response.type !== 'opaqueredirect' && (response.status < 300 || response.status >= 400)) return response;
      await response.body?.cancel();
      throw new ActoviqError('invalid_definition', 'The server redirects. Set baseURL to the address that it gives.');
    },
  };
}
