import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { TOO_LARGE } from './body-limit.ts';
import { dial, type Dialled } from './dial.ts';
import { failureOf, isSessionGone, refused, Secrets } from './failures.ts';
import type { ServerConfig, Spawn } from './options.ts';
import { type Capabilities, request, type SendOptions, signalOf, subscribeToChanges } from './seam.ts';
import { unlessAborted, within } from './within.ts';

const STDERR_CHARS = 500;

interface Session extends Dialled {
  /** Requests in flight. */
  busy: number;
  ending?: Promise<unknown>;
  /** Why we hung up. */
  fault?: string;
}

/** One server, reached through whichever session is alive. It connects on first use, and again after a loss. */
export class Connection {
  readonly name: string;
  readonly config: ServerConfig;
  readonly secrets: Secrets;
  readonly startupTimeoutMs: number;
  /** Goes up whenever the server's tools may have changed. */
  revision = 0;
  /** What is wrong with a session that works all the same. */
  problem: string | undefined;
  onQuestion: ((params: unknown, withdrawn: AbortSignal | undefined) => Promise<object>) | undefined;
  readonly #spawn: Spawn;
  readonly #closed = new AbortController();
  /** Each session that has not finished closing. */
  readonly #sessions = new Set<Session>();
  #opening: Promise<Session> | undefined;
  #current: Session | undefined;

  constructor(name: string, config: ServerConfig, spawn: Spawn) {
    this.name = name;
    this.config = config;
    this.secrets = new Secrets(config);
    this.startupTimeoutMs = config.startupTimeoutMs ?? 60_000;
    this.#spawn = spawn;
  }

  get isBusy(): boolean {
    return this.#opening !== undefined || [...this.#sessions].some(({ busy }) => busy > 0);
  }

  async capabilities(): Promise<Capabilities> {
    return (await this.#session()).client.getServerCapabilities() ?? {};
  }

  /** A request is repeated only if the server has said that it did not take it, and then only once. */
  async request(method: string, params: object, options: SendOptions): Promise<unknown> {
    for (let isRepeat = false; ; isRepeat = true) {
      const session = await this.#session();
      session.busy++;
      try {
        return await request(session.client, method, params, options);
      } catch (error) {
        options.signal.throwIfAborted();
        if (isSessionGone(error)) this.#retire(session);
        if (isRepeat || !isSessionGone(error)) throw failureOf(this.name, error, this.#describe(error, session));
      } finally {
        if (--session.busy === 0 && session !== this.#current) void this.#end(session);
      }
    }
  }

  async close(): Promise<void> {
    this.#closed.abort(new Error('Its runtime has been closed.'));
    await Promise.all([...this.#sessions].map((session) => this.#end(session)));
  }

  #session(): Session | Promise<Session> {
    return this.#current ?? (this.#opening ??= this.#open().finally(() => (this.#opening = undefined)));
  }

  async #open(): Promise<Session> {
    const attempt = new AbortController();
    const signal = AbortSignal.any([this.#closed.signal, attempt.signal]);
    let session: Session | undefined;
    const connect = async (): Promise<Session> => {
      signal.throwIfAborted();
      session = { ...(await dial(this.config, this.#spawn, this.secrets)), busy: 0 };
      // A client of the host's own may arrive after we have given up.
      if (signal.aborted) await session.close();
      signal.throwIfAborted();
      this.#adopt(session);
      await session.connect();
      this.problem = undefined;
      await subscribeToChanges(session.client).catch((error: unknown) => {
        this.problem = `The MCP server "${this.name}" gives no change notices: ${this.secrets.describe(error)}`;
      });
      return session;
    };
    try {
      const opened = await within(this.startupTimeoutMs, unlessAborted(signal, connect()));
      if (!opened) throw new Error(`It was not ready within ${this.startupTimeoutMs} ms.`);
      if (opened.ending) throw new Error('It hung up at once.');
      return (this.#current = opened);
    } catch (error) {
      attempt.abort();
      if (session) void this.#end(session);
      throw refused(`The MCP server "${this.name}" is unavailable: ${this.#describe(error, session)}`);
    }
  }

  #adopt(session: Session): void {
    const { client } = session;
    this.#sessions.add(session);
    client.onclose = () => void this.#end(session);
    client.onerror = ({ message }) => {
      if (!message.startsWith('SSE stream disconnected')) return;
      // Left open, the session would wait for the lost answer, and fetch it again each time it resumed the stream.
      if (message.includes(TOO_LARGE)) {
        session.fault = TOO_LARGE;
        void this.#end(session);
      } else if (session.busy > 0) void this.#probe(session);
    };
    client.fallbackNotificationHandler = async ({ method }) => {
      if (method === 'notifications/tools/list_changed') this.revision++;
    };
    client.fallbackRequestHandler = async ({ method, params }, context) => {
      if (method === 'elicitation/create' && this.onQuestion) return this.onQuestion(params, signalOf(context));
      throw new McpError(ErrorCode.MethodNotFound, 'Method not found');
    };
  }

  /** The SDK leaves a request pending when its stream breaks. If the server has gone, fail it now. */
  async #probe(session: Session): Promise<void> {
    const signal = AbortSignal.timeout(this.startupTimeoutMs);
    await request(session.client, 'ping', {}, { signal }).catch(() => this.#end(session));
  }

  /** Requests in flight go on to their own answers. */
  #retire(session: Session): void {
    if (session !== this.#current) return;
    this.#current = undefined;
    this.revision++;
  }

  #end(session: Session): Promise<unknown> {
    this.#retire(session);
    // A transport may report its closing at once, so the promise must be in place before it is asked.
    session.ending ??= Promise.allSettled([Promise.resolve().then(session.close)]).then(() =>
      this.#sessions.delete(session),
    );
    return session.ending;
  }

  #describe(error: unknown, session: Session | undefined): string {
    const said = session?.fault ?? this.secrets.describe(error);
    if (!session || session === this.#current) return said;
    const stderr = this.secrets.mask(session.stderr()).trim().slice(-STDERR_CHARS);
    return stderr ? `${said}\nIts last output: ${stderr}` : said;
  }
}
