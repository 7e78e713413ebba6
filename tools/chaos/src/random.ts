import { hash } from 'node:crypto';

export interface Random {
  /** A whole number from 0 up to, and not including, `bound`. */
  readonly below: (bound: number) => number;
  readonly pick: <T>(choices: readonly T[]) => T | undefined;
}

export function seededRandom(seed: string): Random {
  let draws = 0;
  const below = (bound: number): number => hash('sha256', `${seed}:${draws++}`, 'buffer').readUInt32BE() % bound;
  return { below, pick: (choices) => choices[below(choices.length)] };
}
