import type { Model, ModelCapabilities, ModelEvent, ModelRequest, ModelSettings, ToolSpec } from '@actoviq/core';
import { byIdentity, checkRequest, CLOSING_MS, endedEarly, looseSchema, strictSchema } from '@actoviq/provider-kit';
import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4FunctionTool,
  LanguageModelV4ProviderTool,
  LanguageModelV4StreamPart,
} from '@ai-sdk/provider';
import { translateError } from './failure.ts';
import { type AiSdkModelOptions, identify } from './options.ts';
import { promptEncoder } from './prompt.ts';
import { partDecoder } from './response.ts';

/** An AI SDK model says nothing of what it takes. It is refused nothing, and an output schema goes in its instructions. */
const ASSUMED: ModelCapabilities = {
  tools: true,
  structuredOutput: false,
  toolsWithOutput: false,
  forcedTool: true,
  sampling: true,
  reasoning: true,
  image: true,
  audio: true,
  document: true,
};

const choiceOf = (policy: ModelSettings['toolPolicy']): LanguageModelV4CallOptions['toolChoice'] =>
  typeof policy === 'object' ? { type: 'tool', toolName: policy.name } : policy && { type: policy };

function declare({ name, description, inputSchema }: ToolSpec): LanguageModelV4FunctionTool {
  return { type: 'function', name, description, inputSchema: looseSchema(inputSchema) };
}

/** An AI SDK language model, as a `Model`. */
export function aiSdkModel(model: LanguageModelV4, options: AiSdkModelOptions = {}): Model {
  const { provider, id } = identify(model, options);
  const capabilities = { ...ASSUMED, ...options.capabilities };
  // The data has the AI SDK's shape, so it must not reach a native provider that has the same name.
  const origin = { provider: `ai-sdk:${provider}:${model.provider}`, model: id };
  const encodePrompt = promptEncoder(origin.provider, capabilities);
  const encodeTool = byIdentity(declare);

  function settingsOf({
    tools: own = [],
    output,
    settings = {},
  }: ModelRequest): Omit<LanguageModelV4CallOptions, 'prompt'> {
    const { maxOutputTokens, temperature, topP, reasoningEffort: reasoning, toolPolicy, providerOptions } = settings;
    const hosted = [providerOptions?.[provider]?.tools ?? []].flat() as unknown as LanguageModelV4ProviderTool[];
    const tools = [...own.filter(({ name }) => !hosted.some((tool) => tool.name === name)).map(encodeTool), ...hosted];
    const { tools: _, ...rest } = providerOptions?.[provider] ?? {};
    return {
      maxOutputTokens,
      temperature,
      topP,
      reasoning,
      ...(tools.length > 0 && { tools, toolChoice: choiceOf(toolPolicy) }),
      responseFormat: output && { type: 'json', schema: strictSchema(output) ?? output },
      providerOptions: hosted.length > 0 ? { ...providerOptions, [provider]: rest } : providerOptions,
      // They are the only sign of life while a model thinks in silence.
      includeRawChunks: true,
    };
  }

  return {
    provider,
    id,
    capabilities,
    price: options.price,
    async *stream(request, context) {
      const pending: ModelEvent[] = [];
      let finish: ModelEvent | undefined;
      const emit = (event: ModelEvent): void => {
        if (event.type === 'finish') finish = event;
        else pending.push(event);
      };
      let reader: ReadableStreamDefaultReader<LanguageModelV4StreamPart> | undefined;
      let closing: ReturnType<typeof setTimeout> | undefined;
      const hangUp = (): void => void reader?.cancel().catch(() => {});
      try {
        checkRequest(request, capabilities);
        const call = { ...settingsOf(request), prompt: encodePrompt(request, emit), abortSignal: context.signal };
        reader = (await model.doStream(call)).stream.getReader();
        const decode = partDecoder(origin, emit);
        for (let part; (part = (await reader.read()).value);) {
          context.keepAlive();
          if (!finish) decode(part);
          for (let event; (event = pending.shift());) yield event;
          if (finish) closing ??= setTimeout(hangUp, CLOSING_MS);
        }
        if (!finish) throw endedEarly();
      } catch (error) {
        context.signal.throwIfAborted();
        // Usage that came with the failure still counts.
        yield* pending;
        if (!finish) throw translateError(error, `${provider}/${id}`, options.secrets);
      } finally {
        clearTimeout(closing);
        hangUp();
      }
      yield finish;
    },
  };
}
