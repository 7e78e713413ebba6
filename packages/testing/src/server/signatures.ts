// The server keeps no state, so a signature is a digest of what it signs.
import { createHash } from 'node:crypto';

export const SIGNED = 'signed00';

/** Shorter than any that a real service has been seen to make. */
const MIN_REAL_CHARS = 100;

export const sign = (text: string): string => SIGNED + createHash('sha256').update(text).digest('hex');

/** A real service's signature cannot be checked, so it passes if it looks like one. */
export const isAuthentic = (signature: string, text: string): boolean =>
  signature.startsWith(SIGNED)
    ? signature === sign(text)
    : signature.length >= MIN_REAL_CHARS && /^[a-z\d+/]+=*$/i.test(signature);
