// Whether the approvals given so far are enough.
import type { Decision, ToolVerdict } from '@actoviq/core';
import type { Approvers } from './options.ts';

export type Demand = Approvers & { readonly reason: string };

function countValid(demand: Demand, given: readonly Decision[], requester: string | undefined, now: number): number {
  const { approvals = 1, approvers, notRequester, expiresAfterMs = Infinity } = demand;
  const needsName = approvals > 1 || !!approvers || notRequester;
  const valid = given.filter(({ by, at = now }) => {
    if (now - at >= expiresAfterMs) return false;
    if (!by) return !needsName;
    return (approvers?.includes(by) ?? true) && !(notRequester && by === requester);
  });
  return new Set(valid.map(({ by }) => by)).size;
}

function whyImpossible(demand: Demand, requester: string | undefined): string | undefined {
  const { approvals = 1, approvers, notRequester } = demand;
  if (notRequester && !requester)
    return 'Someone other than the requester must approve, and the run has no subject.user.';
  const entitled = approvers && new Set(approvers.filter((name) => !notRequester || name !== requester));
  return entitled && entitled.size < approvals ? 'Too few people are entitled to approve it.' : undefined;
}

function describe(
  { reason, approvals = 1, approvers, notRequester }: Demand,
  count: number,
  requester?: string,
): string {
  if (approvals === 1 && !approvers && !notRequester) return reason;
  const who =
    (approvers ? ` from among ${approvers.join(', ')}` : '') + (notRequester ? `, not from ${requester}` : '');
  return `${reason} It needs ${approvals} named approval${approvals > 1 ? 's' : ''}${who}, and has ${count}.`;
}

/** Nothing, once every demand is met. */
export function verdictOn(
  demands: readonly Demand[],
  given: readonly Decision[],
  requester: string | undefined,
  now: number,
): ToolVerdict | undefined {
  const reasons = new Set<string>();
  let timeoutMs: number | undefined;
  for (const demand of demands) {
    const deny = whyImpossible(demand, requester);
    if (deny) return { deny };
    const count = countValid(demand, given, requester, now);
    if (count >= (demand.approvals ?? 1)) continue;
    reasons.add(describe(demand, count, requester));
    if (demand.expiresAfterMs) timeoutMs = Math.min(timeoutMs ?? Infinity, demand.expiresAfterMs);
  }
  if (reasons.size === 0) return undefined;
  const reason = [...reasons].join(' ');
  return given.length > 0 ? { askAgain: reason, timeoutMs } : { ask: reason, timeoutMs };
}
