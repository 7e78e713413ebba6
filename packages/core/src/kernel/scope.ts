import type { Limits, Policy } from '../contracts/run.ts';
import { ActoviqError } from '../errors.ts';

export const DEFAULT_LIMITS: Limits = {
  maxTurns: 32,
  runTimeoutMs: 15 * 60_000,
  modelTimeoutMs: 120_000,
  toolTimeoutMs: 120_000,
  hookTimeoutMs: 30_000,
  maxParallelTools: 10,
  maxDepth: 1,
  maxFanout: 8,
  streamBuffer: 256,
  maxModelRetries: 2,
  maxRepairs: 2,
  maxToolResultChars: 50_000,
  maxTurnResultChars: 200_000,
};

export function demandCount(name: string, value: unknown, least = 1): void {
  if (!Number.isSafeInteger(value) || (value as number) < least) {
    throw new ActoviqError(
      'invalid_input',
      `${name} must be a whole number of at least ${least}, not ${String(value)}.`,
    );
  }
}

/** A misspelt limit or policy would otherwise protect nothing, unnoticed. */
export function demandKnown(what: string, given: object, names: readonly string[]): void {
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray) throw new ActoviqError('invalid_input', `There is no ${what} "${stray}". Use ${names.join(', ')}.`);
}

export function withLimits(base: Limits, changes: Partial<Limits> | undefined): Limits {
  if (!changes) return base;
  demandKnown('limit', changes, Object.keys(base));
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) demandCount(`limits.${name}`, value, /Depth|Retries|Repairs/.test(name) ? 0 : 1);
  return { ...base, ...Object.fromEntries(given) };
}

function checkPolicy(policy: Policy): void {
  demandKnown('policy', policy, ['allowedTools', 'allowedModels', 'maxDepth', 'deadlineAt', 'requireApproval']);
  for (const [name, value] of Object.entries(policy) as [string, unknown][]) {
    if (value === undefined || (name === 'requireApproval' && value === true)) continue;
    if (name === 'maxDepth' || name === 'deadlineAt') demandCount(`policy.${name}`, value, 0);
    else if (!Array.isArray(value)) throw new ActoviqError('invalid_input', `policy.${name} must be a list of names.`);
  }
}

type Names = readonly string[] | undefined;

const common = (a: Names, b: Names): Names => (b ? b.filter((name) => a?.includes(name) ?? true) : a);

export const least = (a: number | undefined, b: number | undefined): number | undefined =>
  a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);

/** The policy that allows only what both allow. */
export function tighten(outer: Policy, inner: Policy | undefined): Policy {
  if (!inner) return outer;
  checkPolicy(inner);
  const [a, b] = [outer.requireApproval, inner.requireApproval];
  return {
    allowedTools: common(outer.allowedTools, inner.allowedTools),
    allowedModels: common(outer.allowedModels, inner.allowedModels),
    maxDepth: least(outer.maxDepth, inner.maxDepth),
    deadlineAt: least(outer.deadlineAt, inner.deadlineAt),
    requireApproval:
      a || b ? [...new Set([a ?? [], b ?? []].flat())].map((name) => (name === true ? WRITES : name)) : undefined,
  };
}

/** How `requireApproval: true` is kept in a list, beside the names of reads that need approval too. */
const WRITES = '*';

export function policyRequiresApproval({ requireApproval }: Policy, name: string, writes: boolean): boolean {
  if (!requireApproval) return false;
  return requireApproval === true
    ? writes
    : requireApproval.includes(name) || (writes && requireApproval.includes(WRITES));
}
