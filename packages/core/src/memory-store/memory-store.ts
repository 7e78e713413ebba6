import type { Store, StoreConnection, TenantStore } from '../contracts/store.ts';
import { cached } from '../util/cached.ts';
import { MemoryArtifacts } from './artifacts.ts';
import { Capacity, type MemoryStoreOptions } from './capacity.ts';
import { MemoryRecords } from './records.ts';
import { MemoryRuns } from './runs.ts';
import { MemorySessions } from './sessions.ts';

/**
 * The default store. It forgets finished runs, oldest first. It never drops a session, an unfinished run or an unknown
 * effect: when it is full of those, it refuses more with `store_full`. Runtimes that are given one store share its data.
 */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  const capacity = new Capacity(options);
  const tenants = new Map<string, TenantStore & { readonly runs: MemoryRuns }>();
  const createTenant = (tenantId: string) => {
    const records = new MemoryRecords(capacity);
    const artifacts = new MemoryArtifacts(capacity);
    const sessions = new MemorySessions(capacity, (sessionId) => {
      runs.purge(sessionId);
      artifacts.forget({ sessionId });
    });
    const runs: MemoryRuns = new MemoryRuns(tenantId, capacity, sessions, (runId) => {
      records.forgetRun(runId);
      artifacts.forget({ runId });
    });
    return { runs, sessions, artifacts, records };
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
