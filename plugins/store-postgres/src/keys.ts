// PostgreSQL's text holds neither U+0000 nor half a surrogate pair. Each is written in hex after the nearest code point
// that it does hold, which keeps prefixes and the order of code points. Part of the stored format.
/* oxlint-disable no-control-regex */
const UNSAFE = /[\0\u0001\ud7ff-\udfff]/gu;
const ESCAPED = /[\u0001\ud7ff]([\da-f]{4})/g;

const escape = (unit: string): string =>
  (unit < ' ' ? '\u0001' : '\ud7ff') + unit.charCodeAt(0).toString(16).padStart(4, '0');

/** The stored form of a name. Any ordinary name is its own. */
export const toKey = (name: string): string => name.replace(UNSAFE, escape);

export const fromKey = (key: string): string =>
  key.replace(ESCAPED, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));

export const toOptionalKey = (name: string | undefined): string | undefined => name && toKey(name);

export const fromOptionalKey = (key: string | null): string | undefined => (key === null ? undefined : fromKey(key));
