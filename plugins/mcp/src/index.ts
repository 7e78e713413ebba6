import type { McpOptions } from './client/options.ts';
import { createToolset, type McpToolset } from './client/toolset.ts';
import { ProcessTransport } from './node/process-transport.ts';

export type * from './client/options.ts';
export type { McpClient } from './client/seam.ts';
export type { McpToolset } from './client/toolset.ts';
export * from './node/config-file.ts';

/** The tools of MCP servers, as a toolset. Nothing is started until a run lists it. */
export function mcp<TContext = unknown>(options: McpOptions<TContext>): McpToolset<TContext> {
  return createToolset(options, (config) => new ProcessTransport(config));
}
