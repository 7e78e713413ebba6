import type { Transport, WireRequest } from '@actoviq/provider-kit';
import { type Endpoint, endpointOf, missingKey } from './endpoint.ts';
import type { OpenAIOptions } from './options.ts';

type Post = (endpoint: Endpoint, request: WireRequest, signal: AbortSignal | undefined) => Promise<Response>;

export const headerSecrets = (headers: OpenAIOptions['headers'] = {}): string[] =>
  Object.values(headers).map((value) => value.replace(/^Bearer /, ''));

/** A transport whose address and key come from the options and the environment. */
export function directTransport(options: OpenAIOptions, post: Post): Transport {
  let apiKey: string | undefined;
  return {
    secrets: () => [apiKey, ...headerSecrets(options.headers)],
    async send(request, signal) {
      const endpoint = endpointOf(options);
      ({ apiKey } = endpoint);
      const response = await post(endpoint, request, signal);
      if (response.status !== 401 || apiKey || options.headers) return response;
      await response.body?.cancel();
      throw missingKey();
    },
  };
}
