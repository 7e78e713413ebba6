import type { Json, JsonObject } from '../contracts/json.ts';
import { ActoviqError } from '../errors.ts';

const MAX_DEPTH = 256;

/** `Array.isArray`, without its narrowing of a readonly list to `any[]`. */
export const isList = (value: unknown): boolean => Array.isArray(value);

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Thrown inside the walk, which adds to the path as it unwinds. */
class NotJson {
  path = '';
  readonly found: string;

  constructor(found: string) {
    this.found = found;
  }
}

export function setField(target: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

function encode(value: unknown, depth: number): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') {
    // Adding zero turns -0 into the 0 that storage would give back.
    if (Number.isFinite(value)) return value + 0;
    throw new NotJson(String(value));
  }
  if (typeof value !== 'object') throw new NotJson(value === undefined ? 'undefined' : `a ${typeof value}`);
  if (depth > MAX_DEPTH) throw new NotJson(`a cycle, or more than ${MAX_DEPTH} levels,`);
  if (value instanceof Uint8Array) return { $bytes: toBase64(value) };
  const prototype = Object.getPrototypeOf(value) as object | null;
  // Comparing with `Object.prototype` would refuse plain objects from another realm.
  if (!isList(value) && prototype && Object.getPrototypeOf(prototype)) throw new NotJson(`a ${value.constructor.name}`);

  let key: string | number = 0;
  try {
    if (Array.isArray(value)) {
      const list: Json[] = [];
      for (key = 0; key < value.length; key++) list.push(encode(value[key], depth + 1));
      return list;
    }
    const fields: Record<string, Json> = {};
    for (key of Object.keys(value)) {
      const field = (value as Record<string, unknown>)[key];
      if (field !== undefined) setField(fields, key, encode(field, depth + 1));
    }
    return '$bytes' in fields || '$plain' in fields ? { $plain: fields } : fields;
  } catch (error) {
    if (error instanceof NotJson && depth < 8) error.path = `.${key}${error.path}`;
    throw error;
  }
}

/** Copies a value into its stored form. Bytes become `{ $bytes }`; anything else that JSON would lose is refused. */
export function toJson(value: unknown, what: string): Json | undefined {
  try {
    return value === undefined ? undefined : encode(value, 0);
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    const place = error.path && ` at ${error.path.slice(1)}`;
    throw new ActoviqError('invalid_value', `${what} holds ${error.found}${place}. Convert it to JSON or bytes.`);
  }
}

/** Reverses `toJson`. The result is a copy, so a program that changes it cannot change the journal. */
export function fromJson(json: Json | undefined): unknown {
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(fromJson);
  const { $bytes, $plain = json } = json as JsonObject;
  if (typeof $bytes === 'string') return fromBase64($bytes);
  const fields: Record<string, unknown> = {};
  for (const key of Object.keys($plain as JsonObject)) setField(fields, key, fromJson(($plain as JsonObject)[key]));
  return fields;
}

/** For JSON that the kernel relies on and also hands out. */
export function frozenCopy<T>(value: T): T {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
  for (const key of Object.keys(copy)) copy[key] = frozenCopy(copy[key]);
  return Object.freeze(copy) as T;
}
