import type { ModelProvider } from '@actoviq/core';
import type { OpenAIOptions } from './options.ts';
import { createProvider } from './provider.ts';
import { directTransport } from './transport.ts';

export type { ModelOverride, OpenAIOptions } from './options.ts';

/** OpenAI, or a compatible server, over plain `fetch`: for edge runtimes and small bundles. */
export function openai(options: OpenAIOptions = {}): Required<Omit<ModelProvider, 'close'>> {
  const { fetch: send = (url, init) => fetch(url, init) } = options;
  const transport = directTransport(options, ({ baseURL, apiKey }, { path, body }, signal) => {
    const headers = new Headers(options.headers);
    headers.set('content-type', 'application/json');
    if (apiKey && !headers.has('authorization')) headers.set('authorization', `Bearer ${apiKey}`);
    return send(baseURL + path, { method: 'POST', headers, body, signal });
  });
  return createProvider(options, transport);
}
