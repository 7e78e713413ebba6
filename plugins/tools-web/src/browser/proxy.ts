import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import type { Duplex, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@actoviq/core/util';
import { type Guard, hostOf, portOf } from '../guard.ts';
import { oneLine } from '../limits.ts';

const MAX_FAULTS = 5;

/**
 * A page's only way to the network. Chromium's own interception would miss redirects and sockets, and would leave the
 * name to be resolved a second time.
 */
export class GuardedProxy {
  readonly #server = createServer();
  readonly #sockets = new Set<Duplex>();
  readonly #faults = new Set<string>();
  readonly #guard: Guard;
  readonly #maxBytes: number;
  #bytes = 0;

  constructor(guard: Guard, maxBytes: number) {
    this.#guard = guard;
    this.#maxBytes = maxBytes;
    this.#server
      .on('connection', (socket) => {
        this.#sockets.add(socket);
        socket.on('close', () => this.#sockets.delete(socket)).on('error', () => socket.destroy());
      })
      .on('request', (incoming, outgoing) => {
        this.#forward(incoming, outgoing).catch((error: unknown) => this.#fail(incoming.socket, error));
      })
      .on('connect', (incoming, client, head) => {
        this.#tunnel(incoming, client, head).catch((error: unknown) => this.#fail(client, error));
      });
  }

  /** Resolves to the proxy's address. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Renews the allowance of bytes, and forgets earlier faults. */
  beginAction(): void {
    this.#bytes = 0;
    this.#faults.clear();
  }

  /** Why requests have failed since the action began. */
  get faults(): string[] {
    return [...this.#faults];
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  async #forward(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const url = new URL(incoming.url ?? '');
    const lookup = await this.#guard(url);
    if (incoming.socket.destroyed) return;
    const { 'proxy-connection': _forTheProxy, ...headers } = incoming.headers;
    // A pooled connection might have been opened under other rules.
    const upstream = request(url, { method: incoming.method, headers, lookup, agent: false });
    upstream.on('error', (error) => outgoing.closed || this.#fail(incoming.socket, error));
    outgoing.once('close', () => upstream.destroy());
    incoming.pipe(upstream);
    const [response] = (await once(upstream, 'response')) as [IncomingMessage];
    outgoing.writeHead(response.statusCode ?? 502, response.rawHeaders);
    this.#meter(response, incoming.socket);
    await pipeline(response, outgoing).catch(() => incoming.socket.destroy());
  }

  async #tunnel(incoming: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    const url = new URL(`https://${incoming.url}`);
    const lookup = await this.#guard(url);
    if (client.destroyed) return;
    const upstream = connect({ host: hostOf(url), port: portOf(url), lookup });
    client.once('close', () => upstream.destroy());
    await once(upstream, 'connect');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    upstream.write(head);
    this.#meter(upstream, client);
    await pipeline(client, upstream, client).catch(() => client.destroy());
  }

  #meter(upstream: Readable, client: Duplex): void {
    upstream.on('data', ({ length }: Buffer) => {
      this.#bytes += length;
      if (this.#bytes > this.#maxBytes) this.#fail(client, `The page loaded more than ${this.#maxBytes} bytes.`);
    });
  }

  #fail(client: Duplex, error: unknown): void {
    if (this.#faults.size < MAX_FAULTS) this.#faults.add(oneLine(messageOf(error)));
    client.destroy();
  }
}
