// A server's resources and prompts.
import { defineTool, type MessageItem, type Part, type RunContext, type Tool } from '@actoviq/core';
import { GetPromptResultSchema, ReadResourceResultSchema } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Connection } from './connection.ts';
import { outputOfParts, partOf } from './content.ts';
import { toolName } from './names.ts';
import { readAll } from './pages.ts';
import type { Capabilities } from './seam.ts';

export async function readResource(
  connection: Connection,
  uri: string,
  { signal, artifacts }: RunContext,
): Promise<Part[]> {
  const { contents } = ReadResourceResultSchema.parse(await connection.request('resources/read', { uri }, { signal }));
  return Promise.all(contents.map((resource) => partOf({ type: 'resource', resource }, artifacts)));
}

export async function getPrompt(
  connection: Connection,
  params: { readonly name: string; readonly arguments?: Readonly<Record<string, string>> },
  { signal, artifacts }: RunContext,
): Promise<MessageItem[]> {
  const { messages } = GetPromptResultSchema.parse(await connection.request('prompts/get', params, { signal }));
  return Promise.all(
    messages.map(async ({ role, content }) => ({ type: 'message', role, content: [await partOf(content, artifacts)] })),
  );
}

function resourceTools(connection: Connection): Tool[] {
  const { name: server, config } = connection;
  const common = { effect: 'read', timeoutMs: config.timeoutMs } as const;
  return [
    defineTool({
      ...common,
      name: toolName(server, 'list_resources'),
      description: `List the resources and resource templates of "${server}".`,
      input: z.object({}),
      async execute(_input, { signal }) {
        const [resources, templates] = await Promise.all([
          readAll(connection, 'resources/list', 'resources', signal),
          readAll(connection, 'resources/templates/list', 'resourceTemplates', signal).catch((error: unknown) => {
            // Servers that have no templates often lack the method.
            if (/method not found/i.test(String(error))) return [];
            throw error;
          }),
        ]);
        return { resources, templates };
      },
    }),
    defineTool({
      ...common,
      name: toolName(server, 'read_resource'),
      description: `Read a resource of "${server}" by its URI.`,
      input: z.object({ uri: z.string() }),
      execute: async ({ uri }, context) => outputOfParts(await readResource(connection, uri, context)),
    }),
  ];
}

function promptTools(connection: Connection): Tool[] {
  const { name: server, config } = connection;
  const common = { effect: 'read', timeoutMs: config.timeoutMs } as const;
  return [
    defineTool({
      ...common,
      name: toolName(server, 'list_prompts'),
      description: `List the prompts of "${server}".`,
      input: z.object({}),
      execute: (_input, { signal }) => readAll(connection, 'prompts/list', 'prompts', signal),
    }),
    defineTool({
      ...common,
      name: toolName(server, 'get_prompt'),
      description: `Get a prompt of "${server}", filled in with its arguments.`,
      input: z.object({ name: z.string(), arguments: z.record(z.string(), z.string()).optional() }),
      async execute(params, context) {
        const messages = await getPrompt(connection, params, context);
        return outputOfParts(messages.flatMap(({ content }) => content));
      },
    }),
  ];
}

/** Those that the host has asked for and the server can back. */
export function libraryTools(connection: Connection, capabilities: Capabilities): Tool[] {
  const { resources, prompts } = connection.config;
  return [
    ...(resources && capabilities.resources ? resourceTools(connection) : []),
    ...(prompts && capabilities.prompts ? promptTools(connection) : []),
  ];
}
