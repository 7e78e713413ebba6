import type { Json } from '../contracts/json.ts';
import { type RecordStore, runRecordPrefix } from '../contracts/store.ts';
import { cached } from '../util/cached.ts';
import type { Capacity } from './capacity.ts';

/** UTF-16 order differs from code point order only in where surrogates sort. */
const inCodePointOrder = (key: string): string =>
  key.replace(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < '\ue000' ? 0x2000 : -0x800)),
  );

export class MemoryRecords implements RecordStore {
  /** As text, so that no caller shares a value with the store. */
  readonly #records = new Map<string, string>();
  readonly #keysByRunPrefix = new Map<string, Set<string>>();
  readonly #capacity: Capacity;

  constructor(capacity: Capacity) {
    this.#capacity = capacity;
  }

  async get(key: string): Promise<Json | undefined> {
    return this.#read(key);
  }

  async update(keys: readonly string[], change: Parameters<RecordStore['update']>[1]): Promise<void> {
    const records = this.#records;
    const values = change(keys.map((key) => this.#read(key)));
    const texts = new Map(keys.map((key, at) => [key, JSON.stringify(values[at]) as string | undefined]));
    let added = 0;
    for (const [key, text] of texts) added += Number(!!text) - Number(records.has(key));
    this.#capacity.take('maxRecords', added);
    for (const [key, text] of texts) {
      const prefix = text && !records.has(key) && /^run\/[^/]*\//.exec(key)?.[0];
      if (prefix) cached(this.#keysByRunPrefix, prefix, () => new Set<string>()).add(key);
      if (text) records.set(key, text);
      else records.delete(key);
    }
  }

  async list(
    prefix: string,
    { after, limit = 100 }: { after?: string; limit?: number } = {},
  ): ReturnType<RecordStore['list']> {
    const floor = after === undefined ? undefined : inCodePointOrder(after);
    return [...this.#records.keys()]
      .filter((key) => key.startsWith(prefix))
      .map((key) => ({ key, rank: inCodePointOrder(key) }))
      .filter(({ rank }) => floor === undefined || rank > floor)
      .sort((a, b) => (a.rank < b.rank ? -1 : 1))
      .slice(0, limit)
      .map(({ key }) => ({ key, value: this.#read(key) as Json }));
  }

  forgetRun(rootRunId: string): void {
    if (this.#keysByRunPrefix.size === 0) return;
    const prefix = runRecordPrefix(rootRunId);
    for (const key of this.#keysByRunPrefix.get(prefix) ?? []) {
      if (this.#records.delete(key)) this.#capacity.count('maxRecords', -1);
    }
    this.#keysByRunPrefix.delete(prefix);
  }

  #read(key: string): Json | undefined {
    const text = this.#records.get(key);
    return text === undefined ? undefined : (JSON.parse(text) as Json);
  }
}
