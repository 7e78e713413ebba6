import type { ModelCapabilities, ModelPrice } from '@actoviq/core';

/** What a host knows of a model and the built-in table does not. */
export interface ModelOverride {
  /** Treat it as this model of the vendor's: for a cloud deployment or a gateway's alias. */
  readonly like?: string;
  readonly capabilities?: Partial<ModelCapabilities>;
  readonly price?: ModelPrice;
  /** For an embedding model: the length of its vectors. */
  readonly dimensions?: number;
}

/** Prices are in dollars per million tokens. */
type Row = readonly [
  contextWindow: number | undefined,
  input: number,
  output: number,
  cachedInput?: number,
  cacheWrite?: number,
  long?: Surcharge,
];

/** A prompt of more than `inputTokens` multiplies the prices of the whole call. */
export type Surcharge = readonly [inputTokens: number, onInput: number, onOutput: number];

/** By model id, without a snapshot's date. */
export type PriceList = Readonly<Record<string, Row>>;

export interface Listing {
  readonly contextWindow?: number;
  readonly price?: ModelPrice;
}

/** A price is never inferred from a similar id: what is not listed is unknown. */
export function listingIn(list: PriceList, id: string): Listing {
  const key = id.replace(/[-@]\d{4}-?\d\d-?\d\d$/, '');
  if (!Object.hasOwn(list, key)) return {};
  const [contextWindow, input, output, cachedInput, cacheWrite, long] = list[key] as Row;
  const tier = (onInput: number, onOutput: number): ModelPrice => ({
    input: input * onInput,
    output: output * onOutput,
    cachedInput: cachedInput && cachedInput * onInput,
    cacheWrite: cacheWrite && cacheWrite * onInput,
  });
  const above = long && { ...tier(long[1], long[2]), inputTokens: long[0] };
  return { contextWindow, price: { ...tier(1, 1), above } };
}
