import type { Model, ModelProvider } from '@actoviq/core';
import { exchange, type Transport } from '@actoviq/provider-kit';
import { targetOf } from './catalog.ts';
import { createEmbedder } from './embedder.ts';
import type { GoogleOptions } from './options.ts';
import { requestEncoder } from './request.ts';
import { candidateDecoder } from './response.ts';
import { googleTransport, pathOf } from './transport.ts';

export { keepRaw, type ModelOverride, type RawResponse } from '@actoviq/provider-kit';
export type { GoogleOptions } from './options.ts';

function createModel(id: string, provider: string, options: GoogleOptions, transport: Transport): Model {
  const { stream = true } = options;
  const target = targetOf(provider, id, options.models?.[id]);
  const encode = requestEncoder(target);
  const path = pathOf(id, stream ? 'streamGenerateContent?alt=sse' : 'generateContent');
  return {
    provider,
    id,
    capabilities: target.capabilities,
    price: target.price,
    stream: (request, context) =>
      exchange(transport, `${provider}/${id}`, context, (emit) => [
        { path, body: encode(request, emit), stream },
        candidateDecoder(target, emit),
      ]),
  };
}

/** Gemini, over plain `fetch`. */
export function google(options: GoogleOptions = {}): Required<Omit<ModelProvider, 'close'>> {
  const { name = 'google' } = options;
  const transport = googleTransport(options);
  return {
    name,
    model: (id) => createModel(id, name, options, transport),
    embedder: (id) => createEmbedder(id, name, transport, options.models?.[id]),
  };
}
