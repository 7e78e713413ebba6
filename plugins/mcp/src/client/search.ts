// Two fixed tools stand for a large catalogue. Offering found tools instead would change the prompt's prefix, which
// costs the cache and, on some models, the signed thinking.
import { ActoviqError, defineTool, type Tool } from '@actoviq/core';
import { jsonSchemaOf } from '@actoviq/core/util';
import MiniSearch from 'minisearch';
import * as z from 'zod';

export const searchToolNames = (toolset: string): [string, string] => [`${toolset}_search`, `${toolset}_call`];

function indexOf(tools: readonly Tool[]): MiniSearch<Tool> {
  const index = new MiniSearch<Tool>({
    idField: 'name',
    fields: ['name', 'description'],
    // Splits camelCase, and scripts that are written without spaces.
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?=\p{sc=Han})|(?<=\p{sc=Han})/u),
    searchOptions: { boost: { name: 3 }, prefix: true, fuzzy: 0.2 },
  });
  index.addAll(tools);
  return index;
}

export function behindSearch(toolset: string, servers: readonly string[], tools: readonly Tool[]): Tool[] {
  const [searchName, callName] = searchToolNames(toolset);
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  let index: MiniSearch<Tool> | undefined;

  const search = defineTool({
    name: searchName,
    description: `Find tools by keywords, then use them through ${callName}. They come from: ${servers.join(', ')}.`,
    input: z.object({ query: z.string().min(1).max(500), limit: z.int().min(1).max(20).default(5) }),
    effect: 'read',
    execute: ({ query, limit }, { policy }) =>
      (index ??= indexOf(tools))
        .search(query)
        .flatMap(({ id }) => byName.get(id as string) ?? [])
        .filter(({ name }) => policy.allowedTools?.includes(name) !== false)
        .slice(0, limit)
        .map(({ name, description, input }) => ({ name, description, inputSchema: jsonSchemaOf(input, name) })),
  });
  const call = defineTool({
    name: callName,
    description: `Call a tool that ${searchName} has found, with arguments that fit its inputSchema.`,
    input: z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) }),
    effect: 'composite',
    execute({ name, arguments: input }, { ctx }) {
      const tool = byName.get(name);
      if (tool) return ctx.callTool('call', tool, input);
      throw new ActoviqError('unknown_tool', `There is no tool "${name}". Use ${searchName} to find one.`);
    },
  });
  // Models often call a found tool by its own name, and that works too.
  return [search, call, ...tools.map((tool) => ({ ...tool, hidden: true }))];
}
