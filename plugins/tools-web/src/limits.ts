import { ActoviqError, sliceText } from '@actoviq/core';

/** Lets a tool's own time limit, which explains itself, strike before the runtime's. */
export const TIMEOUT_MARGIN_MS = 5000;

const MAX_TITLE_CHARS = 300;

/** Fills in the defaults. A limit of `NaN` would otherwise be no limit at all. */
export function limitsOf<K extends string>(defaults: Record<K, number>, given: NoInfer<Partial<Record<K, number>>>) {
  const limits = { ...defaults };
  for (const name of Object.keys(defaults) as K[]) {
    const value = given[name] ?? defaults[name];
    if (!Number.isInteger(value) || value < 1 || value > 2 ** 30)
      throw new ActoviqError('invalid_definition', `${name} must be a whole number from 1 to ${2 ** 30}.`);
    limits[name] = value;
  }
  return limits;
}

/** Copies, since a slice would keep the whole of a large page in memory for as long as the run's history. */
export const shorten = (text: string, maxChars: number): string => structuredClone(sliceText(text, 0, maxChars));

export function oneLine(text: string, maxChars = MAX_TITLE_CHARS): string {
  return shorten(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), maxChars);
}
