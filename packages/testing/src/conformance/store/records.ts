import type { RecordStore } from '@actoviq/core';
import { expect } from 'vitest';
import type { Cases } from './fixture.ts';
import { AWKWARD_TEXTS } from './samples.ts';

const fill = (records: RecordStore, keys: readonly string[]): Promise<void> => records.update(keys, () => keys);

const listed = async (records: RecordStore, ...query: Parameters<RecordStore['list']>): Promise<string[]> =>
  (await records.list(...query)).map(({ key }) => key);

export const RECORD_CASES: Cases = {
  async 'replaces several values at once, and deletes those given as undefined'({ records }) {
    await records.update(['a', 'b'], (values) => values.map((value, at) => value ?? at + 1));
    await records.update(['b', 'c', 'a'], ([b, c, a]) => [a, b, c]);
    expect(await records.get('a')).toBeUndefined();
    expect(await records.list('')).toEqual([
      { key: 'b', value: 1 },
      { key: 'c', value: 2 },
    ]);
  },

  async 'F28: keeps every kind of JSON value, and any string'({ records }) {
    for (const value of [null, false, 0, 0.1, 1e300, '1', [], { nested: [{}] }, ...AWKWARD_TEXTS]) {
      await records.update(['key'], () => [value]);
      expect(await records.get('key')).toEqual(value);
      expect(await records.list('key')).toEqual([{ key: 'key', value }]);
    }
  },

  async 'keeps keys of any string apart'({ records }) {
    const keys = [...AWKWARD_TEXTS, 'a', 'a\0c', 'a\ud83eb', '\ud7ffdc00'];
    await fill(records, keys);
    for (const key of keys) expect(await records.get(key)).toBe(key);
    expect((await listed(records, '')).sort()).toEqual(keys.sort());
    expect(await listed(records, 'a\0', { after: 'a\0b' })).toEqual(['a\0c']);
  },

  async 'writes nothing when the change throws, and rejects with its error'({ records }) {
    const error = new Error('Over budget.');
    await records.update(['key'], () => [{ spent: 1 }]);
    const refused = records.update(['key'], ([value]) => {
      Object.assign(value as object, { spent: 2 });
      throw error;
    });
    await expect(refused).rejects.toBe(error);
    expect(await records.get('key')).toEqual({ spent: 1 });
  },

  async 'loses none of many concurrent updates'({ records, reconnect }) {
    const other = (await reconnect()).records;
    const transfer = (_: unknown, at: number): Promise<void> =>
      (at % 2 ? records : other).update(['from', 'to'], ([from = 0, to = 0]) => [Number(from) - 1, Number(to) + 1]);
    await Promise.all(Array.from({ length: 50 }, transfer));
    expect([await records.get('from'), await records.get('to')]).toEqual([-50, 50]);
  },

  async 'lists the keys under a prefix, in order of code points'({ records }) {
    const under = ['', '0', 'B', '_', 'a', 'a/b', 'é', '\ud7ff', '\uffff', '😀', '\u{10ffff}'].map(
      (end) => `k%/${end}`,
    );
    await fill(records, [...under.toReversed(), 'k%', 'k%0', 'K%/a', 'kx/a', 'a']);
    expect(await listed(records, 'k%/')).toEqual(under);
    for (const [at, after] of under.entries()) {
      expect(await listed(records, 'k%/', { after, limit: 2 })).toEqual(under.slice(at + 1, at + 3));
    }
    expect(await listed(records, 'k%/', { after: 'A' })).toEqual(under);
    expect(await listed(records, 'k%/', { after: 'z' })).toEqual([]);
  },

  async 'lists 100 records to a page'({ records }) {
    const keys = Array.from({ length: 105 }, (_, at) => `${1000 + at}`);
    await fill(records, keys);
    expect(await listed(records, '')).toEqual(keys.slice(0, 100));
    expect(await listed(records, '', { limit: 200 })).toEqual(keys);
  },
};
