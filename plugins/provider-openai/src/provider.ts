import { ActoviqError, type JsonObject, type Model, type ModelProvider, type ToolSpec } from '@actoviq/core';
import { byIdentity, exchange, overlay, toWire, type Transport, withList } from '@actoviq/provider-kit';
import { listingOf, profileOf } from './catalog.ts';
import { chatCodec } from './chat/request.ts';
import { declare } from './codec.ts';
import { createEmbedder } from './embedder.ts';
import type { OpenAIOptions } from './options.ts';
import { responsesCodec } from './responses/request.ts';

/** A session's id may be long or personal, and a cache key need only be steady. */
function cacheKeyOf(conversationId: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < conversationId.length; at++) hash = Math.imul(hash ^ conversationId.charCodeAt(at), 0x1000193);
  return (hash >>> 0).toString(36);
}

function createModel(id: string, provider: string, options: OpenAIOptions, transport: Transport): Model {
  const { api, stream = true, callIdPattern = /^[\w-]{1,40}$/ } = options;
  const { like = id, capabilities: overrides, price = listingOf(like).price } = options.models?.[id] ?? {};
  const { isKnown, capabilities, check } = profileOf(like, api === 'chat', overrides);
  const target = { provider, model: id, isKnown, capabilities, callIdPattern, stream };
  const codec = (api === 'chat' ? chatCodec : responsesCodec)(target);
  const encodeTool = byIdentity((tool: ToolSpec) => toWire(codec.wrapFunction(declare(tool))));

  return {
    provider,
    id,
    capabilities,
    price,
    stream: (request, context) =>
      exchange(transport, `${provider}/${id}`, context, (emit) => {
        check(request);
        const { toolPolicy, temperature, topP, providerOptions } = request.settings ?? {};
        const { tools: given, ...extra } = providerOptions?.[provider] ?? {};
        const hosted = [given ?? []].flat() as JsonObject[];
        const tools = [
          // A tool that is declared natively, as `apply_patch` is, runs through the agent's tool of that name.
          ...(request.tools ?? [])
            .filter(({ name }) => !hosted.some((tool) => (tool.name ?? tool.type) === name))
            .map(encodeTool),
          ...hosted.map(toWire),
        ];
        const choice = typeof toolPolicy === 'object' ? codec.wrapFunction(toolPolicy) : toolPolicy;
        const { fields, history } = codec.encode(request, emit);
        const { conversationId } = context;
        const ours = {
          model: id,
          temperature,
          top_p: topP,
          tool_choice: tools.length > 0 ? choice : undefined,
          prompt_cache_key: isKnown && conversationId ? cacheKeyOf(conversationId) : undefined,
          ...fields,
        };
        let body = toWire({ ...overlay(ours, extra), stream });
        if (tools.length > 0) body = withList(body, 'tools', tools);
        body = withList(body, codec.historyKey, history);
        return [{ path: codec.path, body, stream }, codec.decoder(request, emit)];
      }),
  };
}

export function createProvider(options: OpenAIOptions, transport: Transport): Required<Omit<ModelProvider, 'close'>> {
  const { name = 'openai', api = 'responses' } = options;
  if (api !== 'responses' && api !== 'chat') {
    throw new ActoviqError('invalid_definition', "api must be 'responses' or 'chat'.");
  }
  return {
    name,
    model: (id) => createModel(id, name, options, transport),
    embedder: (id) => createEmbedder(id, name, transport, options.models?.[id]),
  };
}
