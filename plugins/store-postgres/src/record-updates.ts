import type { Json, RecordStore } from '@actoviq/core';
import { digest } from '@actoviq/core/util';
import type { Context } from './context.ts';
import { parse } from './database.ts';
import { forbidRetry, wasRolledBack } from './faults.ts';
import { toKey } from './keys.ts';

type Change = Parameters<RecordStore['update']>[1];

interface Update {
  readonly keys: readonly string[];
  readonly change: Change;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

const MAX_GROUP = 256;

/** Keys share a few locks, so that an update of any size fits in the server's table of them. */
const lockOf = (key: string): string => `records ${digest(key).slice(-1)}`;

/** Changes all of its keys in `values`, or throws and changes none. */
function applyTo(values: Map<string, string | undefined>, { keys, change }: Update): void {
  const changed = change(
    keys.map((key) => {
      const json = values.get(key);
      return json === undefined ? undefined : parse<Json>(json, `the record "${key}"`);
    }),
  );
  const texts = keys.map((_key, at): string | undefined => JSON.stringify(changed[at]));
  for (const [at, key] of keys.entries()) values.set(key, texts[at]);
}

/**
 * Reads, changes, and writes if nothing has changed since, so no lock is held while user code runs. A tenant's waiting
 * updates go as one: a thousand runs that charge one budget would otherwise keep undoing each other's attempts.
 */
export class RecordUpdates {
  readonly #context: Context;
  readonly #queues = new Map<string, Update[]>();

  constructor(context: Context) {
    this.#context = context;
  }

  add(tenant: string, keys: readonly string[], change: Change): Promise<void> {
    return new Promise((resolve, reject) => {
      const update = { keys: keys.map(toKey), change, resolve, reject };
      const queue = this.#queues.get(tenant);
      if (queue) queue.push(update);
      else void this.#drain(tenant, [update]);
    });
  }

  async #drain(tenant: string, queue: Update[]): Promise<void> {
    this.#queues.set(tenant, queue);
    while (queue.length > 0) await this.#settle(tenant, queue.splice(0, MAX_GROUP));
    this.#queues.delete(tenant);
  }

  async #settle(tenant: string, group: readonly Update[]): Promise<void> {
    try {
      const settlers = await this.#context.writer.untilFresh(() => this.#attempt(tenant, group));
      for (const settle of settlers) settle();
    } catch (error) {
      const canSplit = group.length > 1 && wasRolledBack(error);
      for (const update of group) {
        if (canSplit) await this.#settle(tenant, [update]);
        else update.reject(error);
      }
    }
  }

  async #attempt(tenant: string, group: readonly Update[]): Promise<(() => void)[] | 'stale'> {
    const { database, writer } = this.#context;
    const keys = [...new Set(group.flatMap((update) => update.keys))];
    const source = `SELECT key, value FROM ${database.schema}.records WHERE tenant_id = $1 AND key = ANY ($2)`;
    const rows = await database.query<{ key: string; value: string }>(source, tenant, keys);
    const stored = new Map(rows.map(({ key, value }) => [key, value]));
    const values = new Map<string, string | undefined>(stored);
    const settlers = group.map((update) => {
      try {
        applyTo(values, update);
        return update.resolve;
      } catch (error) {
        return () => update.reject(error);
      }
    });
    const swaps = keys.map((key) => ({ key, was: stored.get(key), value: values.get(key) }));
    if (swaps.every(({ was, value }) => was === value)) return settlers;
    const locks = [...new Set(keys.map(lockOf))].sort();
    const answer = await writer.send({ tenant, locks, request: { type: 'records', swaps } }).catch(forbidRetry);
    return answer === 'stale' ? 'stale' : settlers;
  }
}
