import type { JsonObject, ModelRequest, ModelSettings, ReasoningEffort, ToolSpec } from '@actoviq/core';
import {
  byIdentity,
  checkRequest,
  type Emit,
  liftSystem,
  overlay,
  THINKING_BUDGETS,
  toWire,
  unsupported,
  withList,
} from '@actoviq/provider-kit';
import type {
  Content,
  FunctionCallingConfig,
  FunctionCallingConfigMode,
  FunctionDeclaration,
  GenerationConfig,
  ThinkingConfig,
  ThinkingLevel,
  ToolConfig,
} from '@google/genai';
import type { Target } from './catalog.ts';
import { contentsEncoder } from './contents.ts';
import { geminiSchema } from './schema.ts';

interface Fields {
  readonly systemInstruction: Content | undefined;
  readonly generationConfig: GenerationConfig;
  readonly toolConfig: ToolConfig | undefined;
}

const MAX_BUDGET = 24_576;

const ALWAYS_THINKS = /-pro|^gemini-(3\.5-flash-lite|nano-banana-3)/;

/** The models that are known to refuse a level. */
const LACKS_LEVEL: Readonly<Partial<Record<ReasoningEffort, RegExp>>> = {
  minimal: /^gemini-(4|3\.[78]|3.*-pro)/,
  xhigh: /^gemini-(3|4-(argon|carbon))/,
  max: /^gemini-[34]/,
};

function thinkingOf(
  { like, isLegacy, capabilities }: Target,
  effort: ReasoningEffort | undefined,
): ThinkingConfig | undefined {
  if (!effort || !capabilities.reasoning) return undefined;
  if (effort === 'none') return ALWAYS_THINKS.test(like) ? unsupported('the effort "none"') : { thinkingBudget: 0 };
  if (isLegacy) return { includeThoughts: true, thinkingBudget: Math.min(THINKING_BUDGETS[effort], MAX_BUDGET) };
  if (LACKS_LEVEL[effort]?.test(like)) unsupported(`the effort "${effort}"`);
  return { includeThoughts: true, thinkingLevel: effort.toUpperCase() as ThinkingLevel };
}

function callingOf(policy: ModelSettings['toolPolicy']): FunctionCallingConfig | undefined {
  if (!policy || policy === 'auto') return undefined;
  const mode = (policy === 'none' ? 'NONE' : 'ANY') as FunctionCallingConfigMode;
  return { mode, allowedFunctionNames: typeof policy === 'object' ? [policy.name] : undefined };
}

const declare = ({ name, description, inputSchema }: ToolSpec): FunctionDeclaration => ({
  name,
  description,
  parametersJsonSchema: geminiSchema(inputSchema),
});

export function requestEncoder(target: Target): (request: ModelRequest, emit: Emit) => string {
  const encodeContents = contentsEncoder(target);
  const encodeTool = byIdentity((tool: ToolSpec) => toWire(declare(tool)));
  const formatOf = byIdentity(geminiSchema);

  return (request, emit) => {
    checkRequest(request, target.capabilities);
    const { tools: functions = [], output, settings = {} } = request;
    const { maxOutputTokens, temperature, topP, reasoningEffort, toolPolicy, providerOptions } = settings;
    const { tools: given, ...extra } = providerOptions?.[target.provider] ?? {};
    // The mode NONE stops only functions.
    const tools = toolPolicy === 'none' ? [] : [given ?? []].flat().map(toWire);
    const isMixed = tools.length > 0 && functions.length > 0;
    if (isMixed && target.isLegacy) unsupported('hosted tools together with its own');
    if (functions.length > 0) tools.push(`{"functionDeclarations":[${functions.map(encodeTool).join()}]}`);
    const functionCallingConfig = functions.length > 0 ? callingOf(toolPolicy) : undefined;
    const { instructions, items } = liftSystem(request);
    const ours: Fields = {
      systemInstruction: instructions ? { parts: [{ text: instructions }] } : undefined,
      generationConfig: {
        maxOutputTokens,
        temperature,
        topP,
        thinkingConfig: thinkingOf(target, reasoningEffort),
        responseMimeType: output && 'application/json',
        responseJsonSchema: output && formatOf(output),
      },
      toolConfig:
        functionCallingConfig || isMixed
          ? { functionCallingConfig, includeServerSideToolInvocations: isMixed || undefined }
          : undefined,
    };
    const fields = overlay(ours as unknown as JsonObject, extra);
    // Lists are added after a field, so one must remain whatever the caller takes away.
    let body = toWire({ ...fields, generationConfig: fields.generationConfig ?? {} });
    if (tools.length > 0) body = withList(body, 'tools', tools);
    return withList(body, 'contents', encodeContents(items, emit));
  };
}
