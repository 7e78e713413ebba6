import type { JsonObject, ModelRequest } from '@actoviq/core';
import {
  byIdentity,
  checkRequest,
  type Emit,
  liftSystem,
  overlay,
  toWire,
  unsupported,
  withList,
} from '@actoviq/provider-kit';
import type {
  BetaCacheControlEphemeral,
  MessageCreateParams,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { turnEncoder } from './blocks.ts';
import type { Target } from './catalog.ts';
import { conversationOf } from './messages.ts';
import { closedSchema } from './schema.ts';
import { thinkingOf } from './thinking.ts';
import { choiceOf, toolEncoder } from './tools.ts';

/** Under the provider's name in `providerOptions`. Any field of the API may be given too. */
interface GivenOptions extends Pick<
  MessageCreateParams,
  'context_management' | 'compaction' | 'cache_control' | 'mcp_servers'
> {
  readonly betas?: string | readonly string[];
  readonly citations?: boolean;
  readonly deferTools?: boolean | string | readonly string[];
  readonly tools?: readonly JsonObject[];
}

interface Encoded {
  readonly body: string;
  readonly betas: readonly string[];
}

/** The API demands a limit, and every model takes this one. */
const SAFE_MAX_TOKENS = 4096;

function cacheControlOf({ cache }: Target, given: GivenOptions): BetaCacheControlEphemeral | undefined {
  if (!cache || given.cache_control) return undefined;
  return { type: 'ephemeral', ttl: cache === '1h' ? cache : undefined };
}

export function requestEncoder(
  target: Target,
  hostBetas: readonly string[],
): (request: ModelRequest, emit: Emit) => Encoded {
  const { provider, model, capabilities, stream } = target;
  const [encodePlain, encodeCited] = [turnEncoder(target, false), turnEncoder(target, true)];
  const encodeTools = toolEncoder();
  const formatOf = byIdentity((schema: JsonObject) => closedSchema(schema) ?? null);

  return (request, emit) => {
    checkRequest(request, capabilities);
    const { output, settings = {} } = request;
    const given = (settings.providerOptions?.[provider] ?? {}) as GivenOptions;
    const { betas: asked = [], citations, deferTools = false, tools: hosted = [], ...extra } = given;
    const betas = hostBetas.concat(asked);
    if (extra.compaction) unsupported('compaction on demand, which ends no turn');
    const { instructions, items } = liftSystem(request);
    const tools = encodeTools(
      request.tools ?? [],
      [hosted].flat(),
      typeof deferTools === 'string' ? [deferTools] : deferTools,
    );
    const cacheControl = cacheControlOf(target, given);
    const isCompacting = !!extra.context_management?.edits?.some(({ type }) => type.startsWith('compact_'));
    const { messages, beganUnthinking, container, hasMcp } = conversationOf(
      (citations ? encodeCited : encodePlain)(items, emit),
      {
        isOffered: (tool) => !!request.tools?.some(({ name }) => name === tool) || !!extra.mcp_servers,
        isCompacting,
        cacheMark: cacheControl ? `,"cache_control":${toWire(cacheControl)}` : '',
      },
    );

    // Citations cannot be had together with a format. Either way, the kernel checks the answer.
    const schema = output && !citations && formatOf(output);
    const demand =
      output && !schema && `Give your final answer as JSON alone, in this schema:\n${JSON.stringify(output)}`;
    const system = [instructions, demand].filter(Boolean).join('\n\n');
    const choice = tools.length > 0 ? choiceOf(settings.toolPolicy) : undefined;
    const maxOutputTokens = settings.maxOutputTokens ?? capabilities.maxOutputTokens ?? SAFE_MAX_TOKENS;
    const mayThink = !beganUnthinking && choice?.type !== 'any' && choice?.type !== 'tool';
    const { thinking, effort } = thinkingOf(target, { ...settings, maxOutputTokens }, mayThink, emit);
    const format = schema ? ({ type: 'json_schema', schema } as const) : undefined;
    const ours: Omit<MessageCreateParams, 'messages'> = {
      model,
      max_tokens: maxOutputTokens,
      system: system.trim() ? [{ type: 'text', text: system, cache_control: cacheControl }] : undefined,
      thinking,
      output_config: (effort ?? format) && { effort, format },
      tool_choice: choice,
      container,
    };
    const sampling = { temperature: settings.temperature, top_p: settings.topP };
    const fields = overlay({ ...(ours as unknown as JsonObject), ...sampling }, extra as JsonObject);

    let body = toWire({ ...fields, stream });
    if (tools.length > 0) body = withList(body, 'tools', tools);
    const needed = {
      'thinking-binding-controls-2026-08-01': (fields.thinking as JsonObject | undefined)?.block_binding,
      'context-management-2025-06-27': extra.context_management,
      'compact-2026-01-12': isCompacting,
      'mcp-client-2025-11-20': (extra.mcp_servers ?? hasMcp) && !betas.some((beta) => beta.startsWith('mcp-client')),
    };
    const implied = Object.entries(needed).flatMap(([beta, isNeeded]) => (isNeeded ? beta : []));
    return { body: withList(body, 'messages', messages), betas: [...new Set([...implied, ...betas])] };
  };
}
