function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * A 64-bit digest of JSON that ignores the order of keys. It spots changes, and is no defence against an adversary.
 * Digests are stored, so this function must never change.
 */
export function digest(value: unknown): string {
  const text = JSON.stringify([value], sortKeys);
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul((high << 5) ^ (high >>> 27) ^ low, 0x9e3779b1);
  }
  return [low, high].map((half) => (half >>> 0).toString(36).padStart(7, '0')).join('');
}
