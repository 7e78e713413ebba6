import { type Database, parse } from './database.ts';
import { damaged } from './faults.ts';

/** Part of the stored format: `readLog` counts on no row holding more. */
const MAX_BATCH = 64;

const MAX_POSITION = 2 ** 30;

/** Values to add to a list. Each row's `last` counts from the list's present end. */
export interface Addition {
  readonly count: number;
  readonly rows: readonly { readonly last: number; readonly batch: string }[];
}

export function additionOf(values: readonly unknown[]): Addition {
  const rows = [];
  for (let at = 0; at < values.length; at += MAX_BATCH) {
    const batch = values.slice(at, at + MAX_BATCH);
    rows.push({ last: at + batch.length, batch: JSON.stringify(batch) });
  }
  return { count: values.length, rows };
}

export const JOURNAL = { table: 'journal', owners: 'runs', name: 'run_id', length: 'sequence' } as const;
export const ITEMS = { table: 'session_items', owners: 'sessions', name: 'session_id', length: 'revision' } as const;

interface Slice {
  readonly tenant: string;
  readonly key: string;
  readonly from: number;
  readonly to: number;
}

/** Reads positions as `Array.prototype.slice` does, from one snapshot. A list with a gap is never given in part. */
export async function readLog<T>(
  database: Database,
  { table, owners, name, length }: typeof JOURNAL | typeof ITEMS,
  { tenant, key, from, to }: Slice,
): Promise<T[]> {
  const { schema } = database;
  const position = (at: string): string =>
    `CASE WHEN ${at} < 0 THEN greatest(${length} + ${at}, 0) ELSE least(${at}, ${length}) END`;
  const rows = await database.rows<{ start: number; stop: number; last: number; batch: string | null }>(
    `SELECT start, stop, last, batch FROM (
      SELECT id, ${position('$3::integer')} AS start, ${position('$4::integer')} AS stop
      FROM ${schema}.${owners} WHERE ${name} = $2 AND tenant_id = $1) AS slice
    LEFT JOIN ${schema}.${table} ON owner = id AND last > start AND last < stop + ${MAX_BATCH} ORDER BY last`,
    tenant,
    key,
    ...[from, to].map((at) => Math.max(-MAX_POSITION, Math.min(Math.trunc(at), MAX_POSITION))),
  );
  const { start = 0, stop = 0 } = rows[0] ?? {};
  const what = `the ${table} of "${key}"`;
  const values: T[] = [];
  for (const { last, batch: json } of rows) {
    const next = start + values.length;
    if (json === null || next >= stop) break;
    const batch = parse<T[] | null>(json, `part of ${what}`);
    if (!Array.isArray(batch) || last - batch.length > next) break;
    const first = last - batch.length;
    values.push(...batch.slice(next - first, stop - first));
  }
  if (start + values.length < stop) throw damaged(`${what} has a gap after ${start + values.length}`);
  return values;
}
