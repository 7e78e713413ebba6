// The texts inside a value, and checks that rewrite them.
import type { Check } from './check.ts';

/** `field` is the name under which the text stands, if any. */
type Change = (text: string, field?: string) => string;

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return !prototype || !Object.getPrototypeOf(prototype);
}

function mapFields(value: object, change: Change): object {
  const entries = Object.entries(value) as [string, unknown][];
  let isSame = true;
  const mapped = entries.map(([key, field]): [string, unknown] => {
    const entry: [string, unknown] = [change(key), key === '$bytes' ? field : mapTexts(field, change, key)];
    isSame &&= entry[0] === key && entry[1] === field;
    return entry;
  });
  if (isSame) return value;
  // Two keys may have been given the same mask, and neither value may be lost.
  const fields = new Map<string, unknown>();
  for (const [at, [key, field]] of mapped.entries()) fields.set(fields.has(key) ? `${key} (${at + 1})` : key, field);
  return Object.fromEntries(fields);
}

/** Changes each string, keys included. Gives the very same value if none has changed. */
export function mapTexts(value: unknown, change: Change, field?: string): unknown {
  if (typeof value === 'string') return change(value, field);
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value)) return isPlain(value) ? mapFields(value, change) : value;
  const mapped = value.map((element) => mapTexts(element, change, field));
  return mapped.every((element, at) => element === value[at]) ? value : mapped;
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export type Action = 'redact' | 'block';

export function redactor(name: string, action: Action, what: string, redact: Change): Check {
  return {
    name,
    check(value) {
      const rewrite = mapTexts(value, redact);
      if (Object.is(rewrite, value)) return undefined;
      return action === 'block' ? { block: `It holds ${what}.` } : { rewrite };
    },
  };
}
