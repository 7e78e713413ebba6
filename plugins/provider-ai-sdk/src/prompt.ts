// The history, as an AI SDK prompt.
import {
  isCall,
  isResult,
  type MediaPart,
  type ModelCapabilities,
  type ModelRequest,
  type Native,
} from '@actoviq/core';
import {
  type Emit,
  historyEncoder,
  hostParts,
  liftSystem,
  mediaOf,
  OPENING,
  parseJson,
  type Place,
  type SendableItem,
  type SendablePart,
  type SendableResult,
  textOfParts,
  toWire,
} from '@actoviq/provider-kit';
import type {
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4Prompt,
  LanguageModelV4TextPart,
  LanguageModelV4ToolResultOutput,
  SharedV4ProviderOptions,
} from '@ai-sdk/provider';

export type AssistantPart = (LanguageModelV4Message & { role: 'assistant' })['content'][number];

/** The metadata that came with a part goes back as its options. */
const optionsOf = (native: Native | undefined): SharedV4ProviderOptions | undefined =>
  (native?.data as { providerOptions?: SharedV4ProviderOptions } | undefined)?.providerOptions;

const fileOf = ({ mediaType, data, url = '', name }: MediaPart): LanguageModelV4FilePart => ({
  type: 'file',
  mediaType,
  filename: name,
  data: data ? { type: 'data', data } : { type: 'url', url: new URL(url) },
});

const encodePart = (part: SendablePart): LanguageModelV4TextPart | LanguageModelV4FilePart =>
  part.type === 'text'
    ? { type: 'text', text: part.text.toWellFormed(), providerOptions: optionsOf(part.native) }
    : fileOf(part);

/** A failure is told by its first line. As `error-text`, some providers would wrap it in JSON once more. */
function outputOf({ content }: SendableResult): LanguageModelV4ToolResultOutput {
  if (mediaOf(content).length > 0) return { type: 'content', value: content.map(encodePart) };
  return { type: 'text', value: textOfParts(content).toWellFormed() };
}

function encodeItem(item: SendableItem, { callId: toolCallId = '', call }: Place): readonly AssistantPart[] {
  if (isResult(item))
    return [{ type: 'tool-result', toolCallId, toolName: (call ?? item).name, output: outputOf(item) }];
  if (item.type === 'provider') return [item.native.data as unknown as AssistantPart];
  if (item.type === 'message') {
    const parts: readonly SendablePart[] = item.role === 'assistant' ? item.content : hostParts(item);
    return parts.filter((part) => part.type !== 'text' || /\S/.test(part.text) || part.native).map(encodePart);
  }
  const providerOptions = optionsOf(item.native);
  if (!isCall(item)) return [{ type: 'reasoning', text: item.text.toWellFormed(), providerOptions }];
  const input = parseJson(toWire(parseJson(item.arguments)));
  return [{ type: 'tool-call', toolCallId, toolName: item.name, input, providerOptions }];
}

export function promptEncoder(
  tag: string,
  capabilities: ModelCapabilities,
): (request: ModelRequest, emit: Emit) => LanguageModelV4Prompt {
  const encodeHistory = historyEncoder({
    callIdPattern: /^[\w-]{1,40}$/,
    accepts: ({ type, data, url = '' }) => capabilities[type] && (!!data || URL.canParse(url)),
    owns: ({ provider }) => provider === tag,
    encode: encodeItem,
  });

  return (request, emit) => {
    const { instructions, items } = liftSystem(request);
    const turns = encodeHistory(items, emit);
    const prompt: LanguageModelV4Prompt = instructions
      ? [{ role: 'system', content: instructions.toWellFormed() }]
      : [];
    if (turns[0]?.isModel) prompt.push({ role: 'user', content: [{ type: 'text', text: OPENING }] });
    for (const { isModel, said, results } of turns) {
      const content = said.flat();
      // Services refuse an empty message, as a blank answer or a refusal with no text would be.
      if (content.length > 0) prompt.push({ role: isModel ? 'assistant' : 'user', content } as LanguageModelV4Message);
      if (results.length > 0) prompt.push({ role: 'tool', content: results.flat() } as LanguageModelV4Message);
    }
    return prompt;
  };
}
