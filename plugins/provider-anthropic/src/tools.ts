import type { JsonObject, ModelSettings, ToolSpec } from '@actoviq/core';
import { byIdentity, looseSchema, toWire, unsupported } from '@actoviq/provider-kit';
import type { BetaTool, BetaToolChoice, BetaToolUnion } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { closedSchema } from './schema.ts';

const TOOL_SEARCH: BetaToolUnion = { type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' };

const declare = ({ name, description, inputSchema }: ToolSpec): BetaTool => ({
  name,
  description,
  input_schema: looseSchema(inputSchema) as BetaTool.InputSchema,
});

function amend(tool: ToolSpec, fields: JsonObject): string {
  const { name, inputSchema } = tool;
  const strict = fields.strict && {
    input_schema: closedSchema(inputSchema) ?? unsupported(`the schema of "${name}" in strict mode`),
  };
  return toWire({ ...declare(tool), ...(strict as object), ...fields });
}

/**
 * Makes the function that declares tools, as JSON text. An entry of `given` that has a `type` is one of Anthropic's
 * own, and replaces the agent's tool of its name. Any other adds fields to the agent's tool.
 */
export function toolEncoder(): (
  tools: readonly ToolSpec[],
  given: readonly JsonObject[],
  deferred: boolean | readonly string[],
) => string[] {
  const plain = byIdentity((tool: ToolSpec) => toWire(declare(tool)));
  return (tools, given, deferred) => {
    let defersAny = false;
    const declared = tools.flatMap((tool) => {
      const fields = given.find(({ name }) => name === tool.name);
      if (fields?.type) return [];
      const json = fields ? amend(tool, fields) : plain(tool);
      const isDeferred = typeof deferred === 'boolean' ? deferred && !tool.handoff : deferred.includes(tool.name);
      defersAny ||= isDeferred;
      return isDeferred ? `${json.slice(0, -1)},"defer_loading":true}` : json;
    });
    const own = given.filter(({ type }) => type);
    const hasSearch = own.some(({ type }) => (type as string).startsWith('tool_search_'));
    return [...declared, ...own.map(toWire), ...(defersAny && !hasSearch ? [toWire(TOOL_SEARCH)] : [])];
  };
}

export function choiceOf(policy: ModelSettings['toolPolicy']): BetaToolChoice | undefined {
  if (typeof policy === 'object') return { type: 'tool', name: policy.name };
  return policy && { type: policy === 'required' ? 'any' : policy };
}
