import type { McpOptions } from './client/options.ts';
import { createToolset, type McpToolset } from './client/toolset.ts';

export type * from './client/options.ts';
export type { McpClient } from './client/seam.ts';
export type { McpToolset } from './client/toolset.ts';

/** `mcp` without stdio, and so with no import from Node. */
export function mcp<TContext = unknown>(options: McpOptions<TContext>): McpToolset<TContext> {
  return createToolset(options, () => {
    throw new Error('A command needs Node. Import mcp from "@actoviq/mcp", or give the server a url.');
  });
}
