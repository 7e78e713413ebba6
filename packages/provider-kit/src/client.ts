// Sending through OpenAI's or Anthropic's official client. It only carries bytes: the codec reads the raw response.
import { ActoviqError } from '@actoviq/core';
import { readError, type Transport } from './exchange.ts';
import { type ConnectionOptions, directTransport, type Endpoint, headerSecrets, type Vendor } from './transport.ts';

interface PostOptions {
  body: unknown;
  headers: Record<string, string | null>;
  signal: AbortSignal | undefined;
  maxRetries: number;
}

/** What is needed of an official client, so that a host's own copy of its package fits. */
export interface VendorClient {
  readonly apiKey?: string | null;
  readonly authToken?: string | null;
  post(path: string, options: PostOptions): { asResponse(): Promise<Response> };
}

/** Imports the vendor's package, and makes its client. */
export type LoadClient = (options: { baseURL: string; apiKey: string; fetch: typeof fetch }) => Promise<VendorClient>;

interface ClientError extends Error {
  readonly status?: number;
  readonly headers?: Headers;
  /** The whole body, or only its `error`. */
  readonly error?: { readonly error?: unknown };
}

async function post(client: VendorClient, path: string, options: Omit<PostOptions, 'maxRetries'>): Promise<Response> {
  try {
    return await client.post(path, { ...options, maxRetries: 0 }).asResponse();
  } catch (thrown) {
    // The client throws on a failing status. Rebuilding the response lets every transport share one classifier.
    const { status, headers, error, message } = thrown as ClientError;
    if (!status) throw thrown;
    const body = error ? JSON.stringify({ error: error.error ?? error }) : message.replace(`${status} `, '');
    return new Response(body, { status, headers });
  }
}

function hostTransport(client: VendorClient, headers: ConnectionOptions['headers']): Transport {
  return {
    secrets: () => [client.apiKey ?? undefined, client.authToken ?? undefined, ...headerSecrets(headers)],
    // The clients of Azure, Bedrock and Vertex read the model's name from the body, so they cannot be given text.
    send: ({ path, body, headers: own }, signal) =>
      post(client, path, { body: JSON.parse(body), headers: { ...own, ...headers }, signal }),
  };
}

function ownTransport(vendor: Vendor, options: ConnectionOptions, load: LoadClient): Transport {
  let loaded: (Endpoint & { readonly client: VendorClient }) | undefined;
  // A client would read an error page to its end, however long that is.
  const boundedFetch = async (url: string, init: RequestInit): Promise<Response> => {
    const response = await (options.fetch ?? fetch)(url, init);
    return response.status < 400 ? response : new Response(await readError(response), response);
  };
  return directTransport(vendor, options, async ({ baseURL, apiKey }, { path, body, headers: own }, signal) => {
    if (loaded?.baseURL !== baseURL || loaded.apiKey !== apiKey) {
      // The client insists on a key. For a server that needs none, the header is taken off again below.
      const client = await load({ baseURL, apiKey: apiKey ?? 'none', fetch: boundedFetch as typeof fetch });
      loaded = { baseURL, apiKey, client };
    }
    const keyless = !apiKey && { authorization: null };
    const headers = { ...keyless, ...own, ...options.headers, 'content-type': 'application/json' };
    return post(loaded.client, path, { body, headers, signal });
  });
}

/** Sends through the host's `client`, or else through one that is loaded on the first request. */
export function clientTransport(
  vendor: Vendor,
  options: ConnectionOptions & { readonly client?: VendorClient },
  load: LoadClient,
): Transport {
  if (!options.client) return ownTransport(vendor, options, load);
  if (options.baseURL ?? options.apiKey ?? options.fetch) {
    throw new ActoviqError('invalid_definition', 'Set baseURL, apiKey and fetch on the client, not beside it.');
  }
  return hostTransport(options.client, options.headers);
}
