import type { Json, RecordStore } from '@actoviq/core';
import type { Context } from './context.ts';
import { fromKey, toKey, toOptionalKey } from './keys.ts';
import { toLimit } from './sql.ts';

const SELECT = 'SELECT value FROM records WHERE tenant_id = ? AND key = ?';
const DELETE = 'DELETE FROM records WHERE tenant_id = ? AND key = ?';
const UPSERT = `INSERT INTO records (tenant_id, key, value) VALUES (?, ?, ?)
  ON CONFLICT DO UPDATE SET value = excluded.value`;
// The byte FF sorts after any in UTF-8, and the least key after another is that key with a zero byte added.
const LIST = `SELECT key, value FROM records
  WHERE tenant_id = :tenant AND key >= max(:prefix, coalesce(:after || x'00', '')) AND key < :prefix || x'ff'
  ORDER BY key LIMIT :limit`;
const DELETE_UNDER = "DELETE FROM records WHERE tenant_id = :tenant AND key >= :prefix AND key < :prefix || x'ff'";

export function deleteRecordsUnder({ sql }: Context, tenant: string, prefix: string): void {
  sql.run(DELETE_UNDER, { tenant, prefix: toKey(prefix) });
}

export function recordStore({ sql, transactions }: Context, tenant: string): RecordStore {
  const parse = (key: string, json: string): Json => sql.parse(json, `the record "${key}"`);
  const read = (key: string): Json | undefined => {
    const row = sql.get<{ value: string }>(SELECT, tenant, toKey(key));
    return row && parse(key, row.value);
  };
  return {
    get: (key) => transactions.read(() => read(key)),
    update: (keys, change) =>
      transactions.write(() => {
        const values = change(keys.map(read));
        for (const [at, key] of keys.entries()) {
          if (values[at] === undefined) sql.run(DELETE, tenant, toKey(key));
          else sql.run(UPSERT, tenant, toKey(key), JSON.stringify(values[at]));
        }
      }),
    list: (prefix, { after, limit } = {}) =>
      transactions.read(() => {
        const page = { tenant, prefix: toKey(prefix), after: toOptionalKey(after), limit: toLimit(limit) };
        const rows = sql.all<{ key: string; value: string }>(LIST, page);
        return rows.map(({ key, value }) => ({ key: fromKey(key), value: parse(key, value) }));
      }),
  };
}
