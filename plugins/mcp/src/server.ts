import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { HttpEndpoint } from './server/http.ts';
import { offeringsOf } from './server/offerings.ts';
import type { Caller, McpServerOptions } from './server/options.ts';
import { createSession } from './server/session.ts';

export { toolProgram } from './server/offerings.ts';
export type { Caller, McpServerOptions, ServedRuntime } from './server/options.ts';

export interface McpServer {
  /** Answers streamable HTTP, at whatever path it is mounted on. */
  readonly fetch: (request: Request) => Promise<Response>;
  /** Serves one client over a transport of the SDK's, such as stdio. */
  readonly connect: (transport: Transport, caller?: Caller) => Promise<void>;
  /** Ends all sessions, and cancels their calls. The runtime stays open. */
  readonly close: () => Promise<void>;
}

/** Agents and tools as an MCP server. Each call is a run, under the runtime's middleware, limits and journal. */
export function mcpServer(options: McpServerOptions): McpServer {
  const offerings = offeringsOf(options);
  const endpoint = new HttpEndpoint(options, () => createSession(options, offerings));
  const transports = new Set<Transport>();
  return {
    fetch: (request) => endpoint.handle(request),
    async connect(transport, caller) {
      const session = createSession(options, offerings, caller);
      session.onclose = () => transports.delete(transport);
      transports.add(transport);
      await session.connect(transport);
    },
    async close() {
      await Promise.all([endpoint.close(), ...[...transports].map((transport) => transport.close())]);
    },
  };
}
