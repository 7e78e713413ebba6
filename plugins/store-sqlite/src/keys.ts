// UTF-8 cannot hold half a surrogate pair: SQLite would be handed U+FFFD, and two names would become one. So each half
// is written in hex after U+D7FF, the code point just below them, which keeps prefixes and the order of code points.
const UNSAFE = /[\ud7ff-\udfff]/gu;
const ESCAPED = /\ud7ff([\da-f]{4})/g;

/** The stored form of a name. Any ordinary name is its own. */
export const toKey = (name: string): string =>
  name.replace(UNSAFE, (unit) => `\ud7ff${unit.charCodeAt(0).toString(16)}`);

export const fromKey = (key: string): string =>
  key.replace(ESCAPED, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));

export const toOptionalKey = (name: string | undefined): string | null => (name === undefined ? null : toKey(name));

export const fromOptionalKey = (key: string | null): string | undefined => (key === null ? undefined : fromKey(key));
