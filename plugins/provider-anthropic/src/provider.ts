import type { Model, ModelProvider } from '@actoviq/core';
import { exchange, type Transport, type WireRequest } from '@actoviq/provider-kit';
import { targetOf } from './catalog.ts';
import type { AnthropicOptions } from './options.ts';
import { requestEncoder } from './request.ts';
import { messageDecoder } from './response.ts';
import { BETA_HEADER, betasIn } from './vendor.ts';

export function createProvider(
  options: AnthropicOptions,
  transport: Transport,
  fixedHeaders?: WireRequest['headers'],
): ModelProvider {
  const { name = 'anthropic' } = options;
  return {
    name,
    model(id): Model {
      const target = targetOf(name, id, options);
      const encode = requestEncoder(target, betasIn(options));
      return {
        provider: name,
        id,
        capabilities: target.capabilities,
        price: target.price,
        stream: (request, context) =>
          exchange(transport, `${name}/${id}`, context, (emit) => {
            const { body, betas } = encode(request, emit);
            const headers = { ...fixedHeaders, ...(betas.length > 0 && { [BETA_HEADER]: betas.join() }) };
            return [{ path: '/v1/messages', body, headers, stream: target.stream }, messageDecoder(target, emit)];
          }),
      };
    },
  };
}
