// What happens when a cost does not fit: an error, or a question to the host.
import { ActoviqError, type HookContext, runRecordPrefix } from '@actoviq/core';
import { inUserUnits, toAmounts } from './amounts.ts';
import { grantOnce, isShortfall, type Shortfall } from './ledger.ts';
import { parse, type Schemas } from './options.ts';

function inUserTerms({ scope, measure, cap, used, needed }: Shortfall) {
  const shown = (amount: number): number => inUserUnits(measure, amount);
  return { scope, measure, cap: shown(cap), used: shown(used), needed: shown(needed) };
}

export function explain(shortfall: Shortfall): string {
  const { scope, measure, cap, used, needed } = inUserTerms(shortfall);
  return `The ${scope} budget has used ${used} of its ${cap} ${measure}, and ${needed} more would not fit.`;
}

export const exceeded = (shortfall: Shortfall): ActoviqError =>
  new ActoviqError('budget_exceeded', `${explain(shortfall)} Raise the cap, or ask for less.`);

/** Parks for a top-up each time that `attempt` falls short. Gives the shortfall once the host declines. */
export async function withTopUps<T extends object | undefined>(
  ctx: HookContext,
  schemas: Schemas,
  attempt: (round: number) => Promise<T | Shortfall>,
): Promise<T | Shortfall> {
  let problem = '';
  for (let round = 1; ; round++) {
    // A resumed hook goes straight back to its question: the answer is for the account that was short when it was asked.
    const key = `shortfall-${round}`;
    const found = ctx.isSettled(key) ? undefined : { outcome: await attempt(round) };
    if (found && !isShortfall(found.outcome)) return found.outcome;
    const shortfall = await ctx.operation(key, () => found?.outcome as Shortfall, { effect: 'read' });

    const decision = await ctx.wait(`top-up-${round}`, {
      decision: 'question',
      name: 'budget',
      input: inUserTerms(shortfall),
      reason: `${problem}${explain(shortfall)} Answer with what to add, such as { "${shortfall.measure}": 1 }, or reject.`,
    });
    if (decision.decision !== 'answer') return shortfall;
    let topUp;
    try {
      topUp = toAmounts(parse(schemas.caps, decision.value, 'answer', 'invalid_decision'));
    } catch (error) {
      // A slip in the answer must not cost the run.
      problem = `${(error as Error).message} `;
      continue;
    }
    problem = '';
    await grantOnce(ctx.records, shortfall.key, topUp, `${runRecordPrefix(ctx.rootRunId)}top-up/${decision.id}`);
  }
}
