import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Caller, McpServer } from './server.ts';

export interface Listener extends AsyncDisposable {
  readonly url: string;
  /** Closes the server too. */
  close(): Promise<void>;
}

/** Serves HTTP. By default it takes a free port, on the loopback interface alone. */
export async function listen(
  server: Pick<McpServer, 'fetch' | 'close'>,
  { port = 0, host = '127.0.0.1' }: { readonly port?: number; readonly host?: string } = {},
): Promise<Listener> {
  const respond = getRequestListener((request) => server.fetch(request), { overrideGlobalObjects: false });
  const http = createServer((request, response) => void respond(request, response));
  await once(http.listen(port, host), 'listening');
  const close = async (): Promise<void> => {
    await server.close();
    await new Promise((closed) => http.close(closed).closeAllConnections());
  };
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${(http.address() as AddressInfo).port}/mcp`;
  return { url, close, [Symbol.asyncDispose]: close };
}

/** Serves this process's standard input and output, and resolves when the client has gone. */
export async function serveStdio(server: McpServer, caller?: Caller): Promise<void> {
  await Promise.all([once(process.stdin, 'end'), server.connect(new StdioServerTransport(), caller)]);
  await server.close();
}
