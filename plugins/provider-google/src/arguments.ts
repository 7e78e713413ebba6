// Vertex can stream a call's arguments, as values at JSON paths.
import { invalidResponse } from '@actoviq/provider-kit';
import type { PartialArg } from '@google/genai';

export type Arguments = Record<string, unknown>;

const STEP = /\.([^.[]+)|\[(\d+)\]|\[(["'])(.*?)\3\]/g;
const MAX_DEPTH = 100;

/** With no prototype, a path through `__proto__` is only a name. */
export const newArguments = (): Arguments => Object.create(null) as Arguments;

export function addPartial(root: Arguments, { jsonPath = '', stringValue, numberValue, boolValue }: PartialArg): void {
  const steps = [...jsonPath.matchAll(STEP)].map(([, name, index, , quoted]) => name ?? quoted ?? Number(index));
  if (steps.length > MAX_DEPTH) throw invalidResponse('has arguments that nest too deeply');
  let holder = root;
  for (const [at, step] of steps.entries()) {
    // A far index would make a list of millions of nulls.
    if (Array.isArray(holder) && !(typeof step === 'number' && step <= holder.length)) {
      throw invalidResponse('has a gap in a list of arguments');
    }
    const next = steps[at + 1];
    if (next !== undefined) holder = (holder[step] ??= typeof next === 'number' ? [] : newArguments()) as Arguments;
    else if (stringValue === undefined) holder[step] = numberValue ?? boolValue ?? null;
    else holder[step] = ((holder[step] as string | undefined) ?? '') + stringValue;
  }
}
