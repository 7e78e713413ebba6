import { ActoviqError, type ErrorCode, type Schema } from '@actoviq/core';
import { describeIssues } from '@actoviq/core/util';

export function demand(condition: unknown, message: string, code: ErrorCode = 'invalid_definition'): asserts condition {
  if (!condition) throw new ActoviqError(code, message);
}

/** Lets `undefined` pass, since every count has a default. */
export function demandCount(what: string, count: number | undefined): void {
  demand(count === undefined || (Number.isInteger(count) && count > 0), `${what} must be a whole number above 0.`);
}

export function demandKnown(what: string, options: object, known: readonly string[]): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || known.includes(name)) continue;
    throw new ActoviqError('invalid_definition', `${what} has no option "${name}". It takes: ${known.join(', ')}.`);
  }
}

export function demandTeam(what: string, team: readonly { readonly id: string }[]): void {
  demand(team?.length > 0, `${what} needs at least one agent.`);
  demand(new Set(team.map(({ id }) => id)).size === team.length, `${what} has two agents with one id.`);
}

export async function parse<T>(
  schema: Schema<T> | undefined,
  value: unknown,
  code: ErrorCode,
  what: string,
): Promise<T> {
  if (!schema) return value as T;
  const checked = await schema['~standard'].validate(value);
  if (checked.issues) throw new ActoviqError(code, `${what} is invalid: ${describeIssues(checked.issues)}`);
  return checked.value;
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value ?? null));
