import { ActoviqError } from '@actoviq/core';

export function demand(condition: boolean, message: string): void {
  if (!condition) throw new ActoviqError('invalid_input', message);
}

export function demandKnown(kind: string, given: object, names: readonly string[]): void {
  for (const name of Object.keys(given)) {
    demand(names.includes(name), `"${name}" is not a ${kind}. Use one of: ${names.join(', ')}.`);
  }
}
