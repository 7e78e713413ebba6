import type { Json, JsonObject, MediaPart } from '@actoviq/core';

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Gives `undefined` for text that is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** JSON text in which half a surrogate pair, which APIs refuse even when it is escaped, has become U+FFFD. */
export function toWire(value: unknown): string {
  // Escaped backslashes are matched too, so that the text after one is not taken for an escape.
  return JSON.stringify(value).replace(/\\(?:\\|(ud[89a-f]..))/g, (escape, half) => (half ? '\ufffd' : escape));
}

/** Adds a list, whose entries are JSON text already, to the JSON text of an object that has other fields. */
export const withList = (object: string, key: string, entries: readonly string[]): string =>
  `${object.slice(0, -1)},"${key}":[${entries.join()}]}`;

export const urlOf = ({ mediaType, data, url }: MediaPart): string | undefined =>
  data ? `data:${mediaType};base64,${data}` : url;

/** Computes once for each object, and keeps nothing alive. */
export function byIdentity<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined) cache.set(key, (value = compute(key)));
    return value;
  };
}
