// Measures one pair on one size of answer. The two readers take turns, so that both meet the same load.
import { cpuMs } from '../sample/meter.ts';
import { check, DELTA } from '../sample/script.ts';
import { pairsFor, type Reader } from './readers.ts';

export interface Measured {
  readonly name: string;
  /** Microseconds of CPU for each delta. */
  readonly ours: number;
  readonly floor: number;
  readonly pairs: number;
}

const WARM_UP_ROUNDS = 2;
const ROUNDS = 7;

const [origin, ...numbers] = process.argv.slice(2);
const [index = 0, deltas = 0, requests = 0] = numbers.map(Number);
const pairs = pairsFor(`${origin}/${deltas}/v1`);
const pair = pairs[index];
if (!pair) throw new Error(`There is no pair ${index}.`);

async function round(read: Reader): Promise<number> {
  const start = cpuMs();
  for (let sent = 0; sent < requests; sent++) check('The length of the answer', await read(), deltas * DELTA.length);
  return ((cpuMs() - start) * 1000) / (deltas * requests);
}

const medianOf = (costs: number[]): number => costs.slice(WARM_UP_ROUNDS).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;

const [ours, floor]: [number[], number[]] = [[], []];
while (ours.length < WARM_UP_ROUNDS + ROUNDS) {
  ours.push(await round(pair.ours));
  floor.push(await round(pair.floor));
}
const measured: Measured = { name: pair.name, ours: medianOf(ours), floor: medianOf(floor), pairs: pairs.length };
console.log(JSON.stringify(measured));
