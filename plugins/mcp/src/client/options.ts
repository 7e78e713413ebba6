import type { Awaitable, RunContext } from '@actoviq/core';
import type { OAuthClientProvider } from '@modelcontextprotocol/sdk/client/auth.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { McpClient } from './seam.ts';

/** Tools are named here as the server names them. */
export interface ServerSettings {
  readonly allowedTools?: readonly string[];
  readonly blockedTools?: readonly string[];
  readonly requiresApproval?: boolean | readonly string[];
  /** Believe `readOnlyHint` and `idempotentHint`. Otherwise every tool is a side effect. */
  readonly trustHints?: boolean;
  /** For one call. Defaults to `limits.toolTimeoutMs`. */
  readonly timeoutMs?: number;
  /** For connecting, and for listing. Defaults to 60,000. */
  readonly startupTimeoutMs?: number;
  /** How long a list of tools is good for, short of a change notice. Defaults to five minutes. */
  readonly catalogueTtlMs?: number;
  /** Offer tools that list and read the server's resources. */
  readonly resources?: boolean;
  /** Offer tools that list and get the server's prompts. */
  readonly prompts?: boolean;
  /** Let the server ask a person. Its questions interrupt the run. */
  readonly elicitation?: boolean;
}

export interface StdioServer extends ServerSettings {
  readonly command: string;
  readonly args?: readonly string[];
  /** Added to `PATH`, `HOME` and a few more. Nothing else is inherited. */
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

export interface HttpServer extends ServerSettings {
  readonly url: string | URL;
  readonly headers?: Readonly<Record<string, string>>;
  /** A bearer token. A function is asked before each request. */
  readonly token?: string | (() => Awaitable<string>);
  readonly oauth?: OAuthClientProvider;
  /** Resolves to the code that comes back after `oauth.redirectToAuthorization`. */
  readonly authorizationCode?: () => Awaitable<string>;
  readonly fetch?: (url: string | URL, init?: RequestInit) => Promise<Response>;
}

export interface Connectable {
  connect(transport: Transport): Promise<void>;
}

export interface InProcessServer extends ServerSettings {
  /** An SDK server takes one connection at a time, so give a function if several runtimes use it. */
  readonly server: Connectable | (() => Awaitable<Connectable>);
}

export interface OwnClientServer extends ServerSettings {
  /** Makes a connected client of either SDK. It is called again to reconnect, and its clients are closed for you. */
  readonly client: () => Awaitable<McpClient>;
}

export type ServerConfig = StdioServer | HttpServer | InProcessServer | OwnClientServer;
export type Servers = Readonly<Record<string, ServerConfig>>;

export interface McpOptions<TContext = unknown> {
  /** A function is asked before each model call, so that each user can have their own credentials. */
  readonly servers: Servers | ((context: RunContext<TContext>) => Awaitable<Servers>);
  /** Of the toolset, and the start of its search tools' names. Defaults to `mcp`. */
  readonly name?: string;
  /** With more tools than this, the model gets a search tool in their place. Defaults to 100. */
  readonly searchAbove?: number;
  /** What `readMcpConfig` had to leave out. Each run reports these as diagnostics. */
  readonly problems?: readonly string[];
}

export type Spawn = (config: StdioServer) => Transport & { readonly stderr: string };
