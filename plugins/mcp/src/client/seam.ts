// All that we ask of an SDK client, and the few places where v1 and v2 differ.
import * as z from 'zod';
import { FOREVER_MS } from './check-servers.ts';

export interface Progress {
  readonly progress: number;
  readonly total?: number;
  readonly message?: string;
}

export interface SendOptions {
  readonly signal: AbortSignal;
  readonly onprogress?: (progress: Progress) => void;
  /** Of the tool that is called. A stateless server may want some of its arguments as headers too. */
  readonly toolDefinition?: object;
}

/** A connected `Client` of `@modelcontextprotocol/sdk` or of `@modelcontextprotocol/client`. */
export interface McpClient {
  request(request: never, resultSchema: never, options: never): Promise<unknown>;
  callTool(params: never, options: never): Promise<unknown>;
  getServerCapabilities(): Capabilities | undefined;
  close(): Promise<void>;
  getProtocolEra?(): string | undefined;
  listen?(filter: { toolsListChanged: boolean }): Promise<unknown>;
  onclose?(): void;
  onerror?(error: Error): void;
  fallbackNotificationHandler?(notification: { method: string }): Promise<void>;
  fallbackRequestHandler?(request: { method: string; params?: unknown }, context: unknown): Promise<unknown>;
}

export interface Capabilities {
  readonly tools?: { readonly listChanged?: boolean };
  readonly resources?: object;
  readonly prompts?: object;
}

const isStateless = (client: McpClient): boolean => client.getProtocolEra?.() === 'modern';

/** The result is for the caller to check: one bad entry in a list must not cost the rest. */
export async function request(
  client: McpClient,
  method: string,
  params: object,
  { signal, onprogress, toolDefinition }: SendOptions,
): Promise<unknown> {
  // v1 never removes its listener, and would tell the server to cancel a request that is long over.
  const own = new AbortController();
  const abort = (): void => own.abort('The caller no longer waits.');
  signal.throwIfAborted();
  signal.addEventListener('abort', abort);
  // The kernel owns the timeout.
  const options = { signal: own.signal, onprogress, toolDefinition, timeout: FOREVER_MS, allowInputRequired: true };
  try {
    if (toolDefinition && isStateless(client)) return await client.callTool(params as never, options as never);
    return await client.request({ method, params } as never, z.unknown() as never, options as never);
  } finally {
    signal.removeEventListener('abort', abort);
  }
}

/** A stateless server sends change notices only to those who subscribe. */
export async function subscribeToChanges(client: McpClient): Promise<void> {
  if (!isStateless(client) || !client.getServerCapabilities()?.tools?.listChanged) return;
  await client.listen?.({ toolsListChanged: true });
}

/** Aborts when the server withdraws a request of its own. */
export function signalOf(handlerContext: unknown): AbortSignal | undefined {
  const { signal, mcpReq } = handlerContext as { signal?: AbortSignal; mcpReq?: { signal: AbortSignal } };
  return signal ?? mcpReq?.signal;
}

export function httpStatusOf(error: unknown): number | undefined {
  const { status, code } = Object(error) as { status?: unknown; code?: unknown };
  const found = status ?? code;
  return typeof found === 'number' && found >= 300 && found < 600 ? found : undefined;
}
