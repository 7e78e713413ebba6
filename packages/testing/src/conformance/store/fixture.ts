import type {
  Commit,
  CommitResult,
  Release,
  RunHeader,
  RunRecord,
  Store,
  StoreConnection,
  TenantStore,
} from '@actoviq/core';
import { expect, vi } from 'vitest';
import { LONG_MS, newRun } from './samples.ts';

/** One tenant of a store, with short ways to bring its runs into a state. */
export interface Fixture extends TenantStore {
  readonly store: Store;
  readonly connection: StoreConnection;
  /** The same tenant, through another connection. */
  readonly reconnect: () => Promise<Fixture>;
  readonly forTenant: (tenantId: string) => Fixture;
  /** Creates a run with one entry, under a long lease. */
  readonly start: (runId: string, header?: Partial<RunHeader>) => Promise<unknown>;
  /** The record of a run that must exist. */
  readonly record: (runId: string) => Promise<RunRecord>;
  /** Commits as the run's owner, unless `fields` say otherwise. */
  readonly commit: (runId: string, fields?: Partial<Commit>) => Promise<CommitResult>;
  readonly release: (runId: string, status: Release['status'], wakeAt?: number) => Promise<CommitResult>;
  /** Resolves once the store's clock has moved past the run's last change. */
  readonly tick: (runId: string) => Promise<void>;
  /** Cuts the run's lease short, and resolves once it has run out. */
  readonly expire: (runId: string) => Promise<void>;
}

export type Case = (fixture: Fixture) => Promise<void>;
export type Cases = { readonly [name: string]: Case };

export const TENANT = 'tenant';

export const eventually = (check: () => unknown): Promise<unknown> =>
  vi.waitFor(check, { timeout: 10_000, interval: 2 });

export const rejectsWith = (call: unknown, code: string): Promise<void> =>
  expect(Promise.resolve(call)).rejects.toMatchObject({ name: 'ActoviqError', code });

/** Leaves out the one field that differs between two readings of an unchanged run. */
export const stored = (record: RunRecord | undefined): unknown => record && { ...record, readAt: undefined };

export async function withFrozenClock(work: () => Promise<void>): Promise<void> {
  vi.useFakeTimers({ toFake: ['Date'] });
  await work().finally(() => vi.useRealTimers());
}

export async function withFixture(store: Store, run: Case): Promise<void> {
  const connections: StoreConnection[] = [];
  let commits = 0;

  async function connect(tenantId: string): Promise<Fixture> {
    const connection = await store.open();
    connections.push(connection);
    return fixtureOf(connection, tenantId);
  }

  function fixtureOf(connection: StoreConnection, tenantId: string): Fixture {
    const { runs, sessions, artifacts, records } = connection.tenant(tenantId);
    const record: Fixture['record'] = async (runId) => {
      const found = await runs.get(runId);
      if (!found) throw new Error(`The store has lost run "${runId}".`);
      return found;
    };
    const commit: Fixture['commit'] = async (runId, fields) => {
      const { epoch, sequence } = await record(runId);
      return runs.commit({ id: `commit-${++commits}`, runId, epoch, after: sequence, entries: [], ...fields });
    };
    const tick: Fixture['tick'] = async (runId) => {
      await eventually(async () => {
        const { readAt, updatedAt } = await record(runId);
        expect(readAt).toBeGreaterThan(updatedAt + 1);
      });
    };
    return {
      store,
      connection,
      runs,
      sessions,
      artifacts,
      records,
      record,
      commit,
      tick,
      reconnect: () => connect(tenantId),
      forTenant: (other) => fixtureOf(connection, other),
      start: (runId, header) => runs.create(newRun(runId, header), LONG_MS),
      release: (runId, status, wakeAt) => commit(runId, { release: { status, wakeAt } }),
      expire: (runId) => commit(runId, { leaseMs: 1 }).then(() => tick(runId)),
    };
  }

  try {
    await run(await connect(TENANT));
  } finally {
    for (const connection of connections) await connection.close();
  }
}
