// From a configuration to a connected client.
import { messageOf } from '@actoviq/core/util';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { withBodyLimit } from './body-limit.ts';
import { FOREVER_MS } from './check-servers.ts';
import type { Secrets } from './failures.ts';
import type { HttpServer, InProcessServer, ServerConfig, Spawn } from './options.ts';
import type { McpClient } from './seam.ts';
import { within } from './within.ts';

const GOODBYE_MS = 1000;

async function tokenOf({ token }: HttpServer): Promise<string | undefined> {
  try {
    return typeof token === 'function' ? await token() : token;
  } catch (error) {
    throw new UnauthorizedError(`No token could be had: ${messageOf(error)}`);
  }
}

/** Credentials go to the server's origin alone, and never to an authorization server elsewhere. */
function fetchFor(config: HttpServer, secrets: Secrets): FetchLike {
  const { origin } = new URL(config.url);
  const { fetch: send = fetch } = config;
  return async (url, init) => {
    if (new URL(url).origin !== origin) return withBodyLimit(await send(url, init));
    const headers = new Headers(init?.headers);
    for (const [name, value] of Object.entries(config.headers ?? {})) headers.set(name, value);
    const bearer = await tokenOf(config);
    secrets.addToken(bearer ?? headers.get('authorization')?.replace(/^Bearer /, '') ?? '');
    if (bearer) headers.set('authorization', `Bearer ${bearer}`);
    return withBodyLimit(await send(url, { ...init, headers }));
  };
}

class HttpTransport extends StreamableHTTPClientTransport {
  readonly #config: HttpServer;

  constructor(config: HttpServer, secrets: Secrets) {
    super(new URL(config.url), { authProvider: config.oauth, fetch: fetchFor(config, secrets) });
    this.#config = config;
  }

  override async send(...message: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    try {
      await super.send(...message);
    } catch (error) {
      if (!(error instanceof UnauthorizedError) || !this.#config.authorizationCode) throw error;
      await this.finishAuth(await this.#config.authorizationCode());
      await super.send(...message);
    }
  }

  override async close(): Promise<void> {
    // A server that misses the goodbye expires the session by itself.
    if (this.sessionId) await within(GOODBYE_MS, Promise.allSettled([this.terminateSession()]));
    await super.close();
  }
}

async function link({ server }: InProcessServer): Promise<Transport> {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await (typeof server === 'function' ? await server() : server).connect(theirs);
  return ours;
}

export interface Dialled {
  /** Closing it also ends an attempt to connect. */
  readonly client: McpClient;
  readonly connect: () => Promise<void>;
  /** Resolves once nothing of the connection is left. */
  readonly close: () => Promise<void>;
  /** The last that a process wrote there. */
  readonly stderr: () => string;
}

export async function dial(config: ServerConfig, spawn: Spawn, secrets: Secrets): Promise<Dialled> {
  if ('client' in config) {
    const client = await config.client();
    return { client, connect: () => Promise.resolve(), close: () => client.close(), stderr: () => '' };
  }
  const transport: Transport & { readonly stderr?: string } =
    'command' in config ? spawn(config) : 'url' in config ? new HttpTransport(config, secrets) : await link(config);
  const client = new Client(
    { name: 'actoviq', version: '1' },
    {
      capabilities: config.elicitation ? { elicitation: { form: {}, url: {} } } : {},
      // The default compiles code at run time, which workerd forbids.
      jsonSchemaValidator: new CfWorkerJsonSchemaValidator(),
    },
  );
  return {
    client,
    connect: () => client.connect(transport, { timeout: FOREVER_MS }),
    close: () => transport.close(),
    stderr: () => transport.stderr ?? '',
  };
}
