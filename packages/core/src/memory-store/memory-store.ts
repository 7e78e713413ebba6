import { artifactIdOf } from '../artifact-id.ts';
import type { ArtifactStore, Store, StoreConnection, TenantStore } from '../contracts/store.ts';
import { cached } from '../util/cached.ts';
import { Capacity, type MemoryStoreOptions } from './capacity.ts';
import { MemoryRecords } from './records.ts';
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

/**
 * The default store. It forgets finished runs, oldest first. It never drops a session, an unfinished run or an unknown
 * effect: when it is full of those, it refuses more with `store_full`. Runtimes that are given one store share its data.
 */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  const capacity = new Capacity(options);
  const tenants = new Map<string, TenantStore & { readonly runs: MemoryRuns }>();
  const createTenant = (tenantId: string) => {
    const sessions = new MemorySessions(capacity, (sessionId) => runs.purge(sessionId));
    const records = new MemoryRecords(capacity);
    const runs: MemoryRuns = new MemoryRuns(tenantId, capacity, sessions, records);
    return { runs, sessions, artifacts: memoryArtifacts(capacity), records };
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
