import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport as HttpTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { Caller, McpServerOptions } from './options.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const MAX_SESSIONS = 1000;

function refusal(status: number, message: string, headers?: Record<string, string>): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code: -32_000, message } }, { status, headers });
}

/** A web page can reach a private server by pointing its own name at it, or simply by calling it. */
function checkHostAndOrigin(request: Request, options: McpServerOptions): Response | undefined {
  const { allowedHosts = LOOPBACK, allowedOrigins = [] } = options;
  const host = (request.headers.get('host') ?? new URL(request.url).host).toLowerCase();
  const names = [host, host.replace(/:\d+$/, '')];
  if (!allowedHosts.some((allowed) => names.includes(allowed.toLowerCase()))) {
    return refusal(403, 'This host is not among allowedHosts.');
  }
  const origin = request.headers.get('origin');
  if (origin === null || allowedOrigins.includes(origin) || URL.parse(origin)?.host === host) return undefined;
  return refusal(403, 'This origin is not among allowedOrigins.');
}

const ownerOf = ({ tenantId, subject }: Caller): string =>
  JSON.stringify([tenantId, subject?.organisation, subject?.project, subject?.user]);

/** Streamable HTTP, for any runtime that has `Request` and `Response`. */
export class HttpEndpoint {
  readonly #options: McpServerOptions;
  readonly #createSession: () => Server;
  /** In order of last use. */
  readonly #sessions = new Map<string, { readonly transport: HttpTransport; readonly owner: string }>();

  constructor(options: McpServerOptions, createSession: () => Server) {
    this.#options = options;
    this.#createSession = createSession;
  }

  async handle(request: Request): Promise<Response> {
    const { authorize, sessions } = this.#options;
    const caller = checkHostAndOrigin(request, this.#options) ?? (authorize ? await authorize(request) : {});
    if (!caller) return refusal(401, 'Unauthorized.', { 'www-authenticate': 'Bearer' });
    // Not `instanceof`: servers swap the global class for their own.
    if ('status' in caller) return caller;
    const transport = sessions ? await this.#inSession(request, ownerOf(caller)) : await this.#alone(request);
    if (!(transport instanceof HttpTransport)) return transport;
    return transport.handleRequest(request, { authInfo: { token: '', clientId: '', scopes: [], extra: { caller } } });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map(({ transport }) => transport.close()));
  }

  /** With no session to send a cancel to, hanging up is the client's only way to stop a call. */
  async #alone(request: Request): Promise<HttpTransport | Response> {
    if (request.method !== 'POST') return refusal(405, 'This server keeps no sessions.', { allow: 'POST' });
    const transport = new HttpTransport();
    await this.#createSession().connect(transport);
    request.signal.addEventListener('abort', () => void transport.close());
    return transport;
  }

  async #inSession(request: Request, owner: string): Promise<HttpTransport | Response> {
    const id = request.headers.get('mcp-session-id');
    if (id === null) return this.#openSession(owner);
    const session = this.#sessions.get(id);
    if (session?.owner !== owner) return refusal(404, 'Session not found.');
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    return session.transport;
  }

  async #openSession(owner: string): Promise<HttpTransport> {
    const id = crypto.randomUUID();
    const transport: HttpTransport = new HttpTransport({
      sessionIdGenerator: () => id,
      onsessioninitialized: async () => {
        const [oldest] = this.#sessions.set(id, { transport, owner }).values();
        if (this.#sessions.size > MAX_SESSIONS) await oldest?.transport.close();
      },
    });
    transport.onclose = () => this.#sessions.delete(id);
    await this.#createSession().connect(transport);
    return transport;
  }
}
