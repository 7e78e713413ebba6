import { artifactIdOf } from '../artifact-id.ts';
import type { Json } from '../contracts/json.ts';
import type { ArtifactStore, RecordStore, Store, StoreConnection, TenantStore } from '../contracts/store.ts';
import { cached } from '../util/cached.ts';
import { Capacity, type MemoryStoreOptions } from './capacity.ts';
import { MemoryRuns } from './runs.ts';
import { MemorySessions } from './sessions.ts';

function memoryArtifacts(capacity: Capacity): ArtifactStore {
  const artifacts = new Map<string, Uint8Array>();
  return {
    async put(given) {
      const bytes = new Uint8Array(given);
      const id = await artifactIdOf(bytes);
      if (artifacts.has(id)) return id;
      capacity.take('maxArtifactBytes', bytes.length);
      artifacts.set(id, bytes);
      return id;
    },
    get: async (id) => artifacts.get(id)?.slice(),
    async delete(id) {
      capacity.count('maxArtifactBytes', -(artifacts.get(id)?.length ?? 0));
      artifacts.delete(id);
    },
  };
}

/** UTF-16 order differs from code point order only in where surrogates sort. */
const inCodePointOrder = (key: string): string =>
  key.replace(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < '\ue000' ? 0x2000 : -0x800)),
  );

function memoryRecords(capacity: Capacity): RecordStore {
  // As text, so that no caller shares a value with the store.
  const records = new Map<string, string>();
  const read = (key: string): Json | undefined =>
    records.has(key) ? (JSON.parse(records.get(key) as string) as Json) : undefined;
  return {
    get: async (key) => read(key),
    async update(keys, change) {
      const values = change(keys.map(read));
      const texts = new Map(keys.map((key, at) => [key, JSON.stringify(values[at]) as string | undefined]));
      capacity.take(
        'maxRecords',
        [...texts].reduce((added, [key, text]) => added + Number(!!text) - Number(records.has(key)), 0),
      );
      for (const [key, text] of texts) {
        if (text) records.set(key, text);
        else records.delete(key);
      }
    },
    async list(prefix, { after, limit = 100 } = {}) {
      const floor = after === undefined ? undefined : inCodePointOrder(after);
      return [...records.keys()]
        .filter((key) => key.startsWith(prefix))
        .map((key) => ({ key, rank: inCodePointOrder(key) }))
        .filter(({ rank }) => floor === undefined || rank > floor)
        .sort((a, b) => (a.rank < b.rank ? -1 : 1))
        .slice(0, limit)
        .map(({ key }) => ({ key, value: read(key) as Json }));
    },
  };
}

/**
 * The default store. It forgets finished runs, oldest first. It never drops a session, an unfinished run or an unknown
 * effect: when it is full of those, it refuses more with `store_full`. Runtimes that are given one store share its data.
 */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  const capacity = new Capacity(options);
  const tenants = new Map<string, TenantStore & { readonly runs: MemoryRuns }>();
  const createTenant = (tenantId: string) => {
    const sessions = new MemorySessions(capacity, (sessionId) => runs.purge(sessionId));
    const runs: MemoryRuns = new MemoryRuns(tenantId, capacity, sessions);
    return { runs, sessions, artifacts: memoryArtifacts(capacity), records: memoryRecords(capacity) };
  };
  const connection: StoreConnection = {
    tenant: (tenantId) => cached(tenants, tenantId, createTenant),
    async claim({ programIds, limit, leaseMs }) {
      const due = [...tenants.values()].flatMap(({ runs }) => runs.claimable(programIds).map((run) => ({ runs, run })));
      return due
        .sort((a, b) => a.run.order - b.run.order)
        .slice(0, limit)
        .map(({ runs, run }) => runs.lease(run, leaseMs));
    },
    close() {},
  };
  return { durable: false, open: () => connection };
}
