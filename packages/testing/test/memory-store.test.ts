import { memoryStore } from '@actoviq/core/runtime';
import { describe, expect, it } from 'vitest';
import { describeStore } from '../src/conformance/store.ts';
import { STORE_CASES } from '../src/conformance/store/cases.ts';
import { withFixture } from '../src/conformance/store/fixture.ts';

describeStore('memoryStore', { create: () => memoryStore() });

/** A memory store in which `flaw` replaces one method. It is given the real object, and the call's arguments. */
async function flawedStore(path, flaw) {
  const [part, method] = path.split('.');
  const patch = (real, name) =>
    new Proxy(real, {
      get: (_, key) => (key === name ? (...args) => flaw(real, ...args) : real[key]?.bind(real)),
    });
  const connection = await memoryStore().open();
  const tenant = (id) => ({ ...connection.tenant(id), [part]: patch(connection.tenant(id)[part], method) });
  return {
    durable: false,
    open: () => (part === 'connection' ? patch(connection, method) : { ...connection, tenant }),
  };
}

const commitWithout = (field) => (runs, commit) => runs.commit({ ...commit, [field]: undefined });

const FLAWS = [
  [
    'ignores the epoch',
    'commit',
    'runs.commit',
    async (runs, c) => runs.commit({ ...c, epoch: (await runs.get(c.runId))?.epoch }),
  ],
  [
    'ignores the sequence',
    'commit',
    'runs.commit',
    async (runs, c) => runs.commit({ ...c, after: (await runs.get(c.runId))?.sequence }),
  ],
  [
    'forgets commit ids',
    'commit',
    'runs.commit',
    (runs, commit) => runs.commit({ ...commit, id: crypto.randomUUID() }),
  ],
  ...['consume', 'children', 'send', 'sessionItems', 'summary', 'release'].map((field) => [
    `drops the ${field} of a commit`,
    'commit',
    'runs.commit',
    commitWithout(field),
  ]),
  [
    'parks with a full inbox',
    'commit',
    'runs.commit',
    async (runs, c) => runs.commit(c.release ? { ...c, consume: (await runs.inbox(c.runId)).map(({ id }) => id) } : c),
  ],
  ['lists the oldest run first', 'runs', 'runs.list', async (runs, filter) => (await runs.list(filter)).toReversed()],
  ['sees no run ahead', 'runs', 'runs.ahead', async () => undefined],
  [
    'delivers part of a send',
    'inbox',
    'runs.send',
    async (runs, all) => (await Promise.all(all.map((one) => runs.send([one])))).at(-1),
  ],
  ['never stops a watch', 'watch', 'runs.watch', (runs, ...args) => runs.watch(...args) && (() => {})],
  [
    'claims past the limit',
    'claim',
    'connection.claim',
    (connection, claim) => connection.claim({ ...claim, limit: 100 }),
  ],
  [
    'ignores the revision',
    'sessions',
    'sessions.append',
    async (sessions, id, items, _, info) => sessions.append(id, items, (await sessions.get(id))?.revision ?? 0, info),
  ],
  [
    'strips U+0000',
    'sessions',
    'sessions.read',
    async (sessions, ...args) =>
      JSON.parse(JSON.stringify(await sessions.read(...args), (_, value) => value?.replaceAll?.('\0', '') ?? value)),
  ],
  ['deletes no artifact', 'artifacts', 'artifacts.delete', async () => {}],
  [
    'reads records before it locks them',
    'records',
    'records.update',
    async (records, keys, change) => {
      const values = await Promise.all(keys.map((key) => records.get(key)));
      return records.update(keys, () => change(values));
    },
  ],
  [
    'sorts records by UTF-16',
    'records',
    'records.list',
    async (records, ...args) => (await records.list(...args)).toSorted((a, b) => (a.key < b.key ? -1 : 1)),
  ],
  ['has one tenant', 'tenants', 'connection.tenant', (connection) => connection.tenant('tenant')],
  [
    'ignores the case of a tenant',
    'tenants',
    'connection.tenant',
    (connection, id) => connection.tenant(id.toLowerCase()),
  ],
  [
    'lets every rival create a run',
    'connections',
    'runs.create',
    async (runs, run, ms) => (await runs.create(run, ms)) ?? runs.get(run.header.runId),
  ],
];

describe('the store suite', () => {
  const runGroup = async (group, path, flaw) => {
    for (const run of Object.values(STORE_CASES[group])) await withFixture(await flawedStore(path, flaw), run);
  };

  it.for(FLAWS)('fails a store that %s', async ([, group, path, flaw]) => {
    await expect(runGroup(group, path, flaw)).rejects.toThrow(/expected|instead of|has lost|another owner/);
  });

  it('passes the same wrapper when it has no flaw', async () => {
    for (const group of Object.keys(STORE_CASES)) {
      await expect(runGroup(group, 'runs.commit', commitWithout('nothing'))).resolves.toBeUndefined();
    }
  });

  it('refuses to skip a case that it does not have', () => {
    expect(() => describeStore('store', { create: memoryStore, skip: { typo: 'Why.' } })).toThrow(
      /no store case "typo"/,
    );
  });
});
