// Sending through the official client. It only carries bytes: the codec reads the raw response.
import type { Transport } from '@actoviq/provider-kit';
import type { Endpoint } from './endpoint.ts';
import type { OpenAIOptions } from './options.ts';
import { directTransport, headerSecrets } from './transport.ts';

interface PostOptions {
  body: unknown;
  headers: Record<string, string | null>;
  signal: AbortSignal | undefined;
  maxRetries: number;
}

/** What is needed of the `openai` package's client, so that a host's own copy of the package fits. */
export interface OpenAIClient {
  readonly apiKey?: string | null;
  post(path: string, options: PostOptions): { asResponse(): Promise<Response> };
}

async function post(client: OpenAIClient, path: string, options: Omit<PostOptions, 'maxRetries'>): Promise<Response> {
  try {
    return await client.post(path, { ...options, maxRetries: 0 }).asResponse();
  } catch (thrown) {
    // The client throws on a failing status. Rebuilding the response lets both transports share one classifier.
    const { status, headers, error, message } = thrown as Error & {
      status?: number;
      headers?: Headers;
      error?: object;
    };
    if (!status) throw thrown;
    return new Response(error ? JSON.stringify({ error }) : message.replace(`${status} `, ''), { status, headers });
  }
}

export function clientTransport(client: OpenAIClient, headers: OpenAIOptions['headers']): Transport {
  return {
    secrets: () => [client.apiKey ?? undefined, ...headerSecrets(headers)],
    // Azure's client reads the deployment's name from the body, so it cannot be given text.
    send: ({ path, body }, signal) => post(client, path, { body: JSON.parse(body), headers: { ...headers }, signal }),
  };
}

export function officialTransport(options: OpenAIOptions): Transport {
  let loaded: (Endpoint & { readonly client: OpenAIClient }) | undefined;
  return directTransport(options, async ({ baseURL, apiKey }, { path, body }, signal) => {
    if (loaded?.baseURL !== baseURL || loaded.apiKey !== apiKey) {
      const { OpenAI } = await import('openai/client');
      // The client insists on a key. For a server that needs none, the header is taken off again below.
      const client = new OpenAI({
        baseURL,
        apiKey: apiKey ?? 'none',
        fetch: options.fetch as typeof fetch | undefined,
      });
      loaded = { baseURL, apiKey, client };
    }
    const headers = { ...(!apiKey && { authorization: null }), ...options.headers, 'content-type': 'application/json' };
    return post(loaded.client, path, { body, headers, signal });
  });
}
