import { artifactIdOf, type Service } from '@actoviq/core';
import { cached } from '@actoviq/core/util';
import { Catalogue } from './catalogue.ts';
import { Connection } from './connection.ts';
import type { ServerConfig, Spawn } from './options.ts';

const MAX_CONNECTIONS = 1000;

/** These fields hold live objects, which are the same only if they are the same object. */
const BY_IDENTITY = new Set(['oauth', 'server']);

/** A runtime's connections, shared by all its toolsets. */
class Pool {
  /** In order of last use. */
  readonly #catalogues = new Map<string, Catalogue>();
  readonly #hashes = new WeakMap<ServerConfig, Promise<string>>();
  readonly #identities = new WeakMap<object, string>();
  readonly #evicted = new Set<Promise<unknown>>();
  #isClosed = false;

  async get(name: string, config: ServerConfig, tenantId: string, spawn: Spawn): Promise<Catalogue> {
    const hash = await cached(this.#hashes, config, () => this.#hash(config));
    // A question names no call, so one that is put to the wrong call must at least stay within its tenant.
    const key = JSON.stringify([name, hash, config.elicitation && tenantId]);
    const catalogue = this.#catalogues.get(key) ?? new Catalogue(new Connection(name, config, spawn));
    this.#catalogues.delete(key);
    if (this.#catalogues.size >= MAX_CONNECTIONS) this.#evictOne();
    this.#catalogues.set(key, catalogue);
    if (this.#isClosed) await catalogue.connection.close();
    return catalogue;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([
      ...this.#evicted,
      ...[...this.#catalogues.values()].map(({ connection }) => connection.close()),
    ]);
  }

  /** SHA-256, since a collision would hand one user another's credentials. */
  #hash(config: ServerConfig): Promise<string> {
    const text = JSON.stringify(config, (field, value: unknown) => {
      if (typeof value !== 'function' && (typeof value !== 'object' || !value || Array.isArray(value))) return value;
      if (typeof value === 'function' || BY_IDENTITY.has(field)) {
        return cached(this.#identities, value, () => crypto.randomUUID());
      }
      return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    });
    return artifactIdOf(new TextEncoder().encode(text));
  }

  #evictOne(): void {
    for (const [key, { connection }] of this.#catalogues) {
      if (connection.isBusy) continue;
      this.#catalogues.delete(key);
      const closing: Promise<unknown> = connection.close().then(() => this.#evicted.delete(closing));
      this.#evicted.add(closing);
      return;
    }
  }
}

export const POOL: Service<Pool> = { open: () => new Pool(), close: (pool) => pool.close() };
