import type { Json, RecordStore } from '@actoviq/core';
import type { Context } from './context.ts';
import { parse, toLimit } from './database.ts';
import { fromKey, toKey, toOptionalKey } from './keys.ts';
import type { RecordUpdates } from './record-updates.ts';

export function recordStore({ database, writer }: Context, updates: RecordUpdates, tenant: string): RecordStore {
  async function select(test: string, ...values: unknown[]): Promise<{ key: string; value: Json }[]> {
    const source = `SELECT key, value FROM ${database.schema}.records WHERE tenant_id = $1 AND ${test}`;
    const rows = await database.query<{ key: string; value: string }>(source, tenant, ...values);
    return rows.map(({ key, value }) => ({ key: fromKey(key), value: parse(value, `the record "${key}"`) }));
  }
  return {
    get: async (key) => (await select('key = $2', toKey(key)))[0]?.value,
    update: (keys, change) => writer.accept(() => updates.add(tenant, keys, change)),
    list: (prefix, { after, limit } = {}) =>
      select(
        'key LIKE $2 AND ($3::text IS NULL OR key > $3) ORDER BY key LIMIT $4',
        `${toKey(prefix).replace(/[\\%_]/g, '\\$&')}%`,
        toOptionalKey(after),
        toLimit(limit),
      ),
  };
}
