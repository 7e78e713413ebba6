// Agents and tools, as MCP tools.
import { ActoviqError, type Agent, defineProgram, type Program, type Tool } from '@actoviq/core';
import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { McpServerOptions, Target } from './options.ts';

export interface Offering {
  readonly listing: Listing;
  readonly target: Target;
  /** Throws if the arguments will not do. */
  readonly inputOf: (args: object) => unknown;
}

const Message = z.object({ message: z.string().min(1).describe('The task or question, with all that it needs.') });

const listedSchema = ({ input }: Pick<Tool, 'input'>): Listing['inputSchema'] => ({
  ...input['~standard'].jsonSchema.input({ target: 'draft-2020-12' }),
  type: 'object',
});

/** What a served tool runs as. List it among a runtime's `agents` to resume its runs in another process. */
export function toolProgram<TContext>(tool: Tool<TContext>): Program<TContext> {
  return defineProgram({ id: `mcp/${tool.name}`, run: (input, ctx) => ctx.callTool('call', tool, input) });
}

function offerTool(tool: Tool<never>): Offering {
  const { name, description, effect } = tool;
  // An idempotent write is so only under one operationId, and each call here gets its own.
  const annotations = { readOnlyHint: effect === 'read' };
  return {
    listing: { name, description, inputSchema: listedSchema(tool), annotations },
    target: toolProgram(tool),
    inputOf: (args) => args,
  };
}

function offerAgent(agent: Agent<never, unknown>): Offering {
  const { id, name: title, description = `Ask the agent "${id}".` } = agent;
  return {
    listing: { name: id.replace(/[^\w.-]/g, '_'), title, description, inputSchema: listedSchema({ input: Message }) },
    target: agent,
    inputOf(args) {
      const { data } = Message.safeParse(args);
      if (!data) throw new ActoviqError('invalid_arguments', 'The arguments need a message, which is text.');
      return data.message;
    },
  };
}

export function offeringsOf({ agents = [], tools = [] }: McpServerOptions): ReadonlyMap<string, Offering> {
  const byName = new Map<string, Offering>();
  for (const offering of [...agents.map(offerAgent), ...tools.map(offerTool)]) {
    const { name } = offering.listing;
    if (byName.has(name))
      throw new ActoviqError('invalid_definition', `Two MCP tools are named "${name}". Rename one.`);
    byName.set(name, offering);
  }
  return byName;
}
