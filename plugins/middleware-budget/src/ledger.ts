// The records. A reservation is charged in full when it is made and refunded when it is settled, so one that a crash
// orphans needs no recovery. The list of holds only tells others whether a refund is worth waiting for.
import type { Json, RecordStore } from '@actoviq/core';
import type { Account } from './accounts.ts';
import { add, type Amounts, type Measure, MEASURES } from './amounts.ts';

/** Reservations whose owners have promised to be heard from by the same moment. */
type Hold = Amounts & { readonly until: number };

/** A stored format: add to it, and change nothing. */
export type Balance = {
  /** Includes what is held. */
  readonly used: Amounts;
  /** Top-ups, which add to the caps. */
  readonly granted?: Amounts;
  readonly holds: readonly Hold[];
};

/** A fixed part, and a number of units (output tokens) that may be shrunk to fit. */
export interface Claim {
  readonly fixed: Amounts;
  readonly perUnit: Amounts;
  readonly leastUnits: number;
  readonly mostUnits: number;
}

export interface Grant {
  readonly units: number;
  readonly amounts: Amounts;
  readonly until: number;
}

export interface Shortfall {
  readonly scope: string;
  readonly key: string;
  readonly measure: Measure;
  readonly cap: number;
  readonly used: number;
  readonly needed: number;
  /** Reservations in flight may yet make room. */
  readonly mayPass: boolean;
}

/** Holds that end within one slot share an entry, so a record stays small however many calls are in flight. */
const SLOT_MS = 5000;
const EMPTY: Balance = { used: {}, holds: [] };

export const slotAfter = (time: number): number => Math.ceil(time / SLOT_MS) * SLOT_MS;

export const fixedClaim = (fixed: Amounts): Claim => ({ fixed, perUnit: {}, leastUnits: 0, mostUnits: 0 });

export const balanceOf = (value: Json | undefined): Balance => (value as Balance | undefined) ?? EMPTY;

export const isShortfall = (outcome: object | undefined): outcome is Shortfall => !!outcome && 'mayPass' in outcome;

export function inFlight({ holds }: Balance, measure: Measure, now: number): number {
  return holds.reduce((sum, hold) => sum + (hold.until > now ? (hold[measure] ?? 0) : 0), 0);
}

function shift(holds: readonly Hold[], { amounts, until }: Grant, sign: 1 | -1, now: number): Hold[] {
  const others = holds.filter((hold) => hold.until > now && hold.until !== until);
  const { tokens = 0, usd = 0 } = add(holds.find((hold) => hold.until === until) ?? {}, amounts, sign);
  if (until > now && (tokens > 0 || usd > 0)) others.push({ until, tokens, usd });
  return others;
}

/** How many units fit in every account, or why none are to be had now. */
function fit(
  accounts: readonly Account[],
  balances: readonly Balance[],
  claim: Claim,
  now: number,
): number | Shortfall {
  const { leastUnits, mostUnits } = claim;
  let units = mostUnits;
  let busy: Shortfall | undefined;
  for (const [at, { scope, key, caps }] of accounts.entries()) {
    const balance = balances[at] ?? EMPTY;
    for (const measure of MEASURES) {
      const given = caps[measure];
      if (given === undefined) continue;
      const fixed = claim.fixed[measure] ?? 0;
      const perUnit = claim.perUnit[measure] ?? 0;
      const cap = given + (balance.granted?.[measure] ?? 0);
      const used = balance.used[measure] ?? 0;
      if (fixed + perUnit * mostUnits <= Math.max(cap - used, 0)) continue;

      const held = inFlight(balance, measure, now);
      const needed = Math.ceil(fixed + perUnit * leastUnits);
      const mayPass = needed <= cap - used + held;
      const shortfall = { scope, key, measure, cap, used: used - held, needed, mayPass };
      if (!mayPass) return shortfall;
      if (held > 0) busy ??= shortfall;
      else units = Math.min(units, Math.floor((cap - used - fixed) / perUnit));
    }
  }
  return busy ?? units;
}

/** `plan` gives the new values, or a shortfall, in which case nothing is written. */
async function updateUnlessShort(
  records: RecordStore,
  keys: readonly string[],
  plan: (values: readonly (Json | undefined)[]) => readonly (Json | undefined)[] | Shortfall,
): Promise<Shortfall | undefined> {
  let shortfall: Shortfall | undefined;
  try {
    await records.update(keys, (values) => {
      const planned = plan(values);
      shortfall = isShortfall(planned) ? planned : undefined;
      if (isShortfall(planned)) throw new RangeError('The cost does not fit.');
      return planned;
    });
  } catch (error) {
    if (!shortfall) throw error;
  }
  return shortfall;
}

const keysOf = (accounts: readonly Account[]): string[] => accounts.map(({ key }) => key);

/** Reserves in all the accounts or in none. */
export async function take(
  records: RecordStore,
  accounts: readonly Account[],
  claim: Claim,
  now: number,
  holdMs: number,
): Promise<Grant | Shortfall> {
  const until = slotAfter(now + holdMs);
  let grant: Grant = { units: 0, amounts: {}, until };
  const shortfall = await updateUnlessShort(records, keysOf(accounts), (values) => {
    const balances = values.map(balanceOf);
    const units = fit(accounts, balances, claim, now);
    if (typeof units !== 'number') return units;
    const { tokens, usd = 0 } = add(claim.fixed, claim.perUnit, units);
    grant = { units, amounts: { tokens, usd: Math.ceil(usd) }, until };
    return balances.map(({ used, granted, holds }) => ({
      used: add(used, grant.amounts),
      granted,
      holds: shift(holds, grant, 1, now),
    }));
  });
  return shortfall ?? grant;
}

function change(
  records: RecordStore,
  accounts: readonly Account[],
  next: (balance: Balance) => Balance,
): Promise<void> {
  return records.update(keysOf(accounts), (values) => values.map((value) => next(balanceOf(value))));
}

/** Replaces a reservation with what was really spent. It must be called at most once for each. */
export function settle(
  records: RecordStore,
  accounts: readonly Account[],
  grant: Grant,
  spent: Amounts,
  now: number,
): Promise<void> {
  const difference = add(spent, grant.amounts, -1);
  return change(records, accounts, ({ used, granted, holds }) => ({
    used: add(used, difference),
    granted,
    holds: shift(holds, grant, -1, now),
  }));
}

export function renew(
  records: RecordStore,
  accounts: readonly Account[],
  grant: Grant,
  renewed: Grant,
  now: number,
): Promise<void> {
  return change(records, accounts, (balance) => ({
    ...balance,
    holds: shift(shift(balance.holds, grant, -1, now), renewed, 1, now),
  }));
}

/** Counts one tool call or sub-agent. The marker is written with the count, so a hook that runs again adds nothing. */
export function countOnce(
  records: RecordStore,
  accounts: readonly Account[],
  measure: Measure,
  marker: string,
): Promise<Shortfall | undefined> {
  const claim = fixedClaim({ [measure]: 1 });
  return updateUnlessShort(records, [marker, ...keysOf(accounts)], ([isCounted, ...values]) => {
    if (isCounted) return [isCounted, ...values];
    const balances = values.map(balanceOf);
    const fitted = fit(accounts, balances, claim, 0);
    if (typeof fitted !== 'number') return fitted;
    return [true, ...balances.map((balance) => ({ ...balance, used: add(balance.used, claim.fixed) }))];
  });
}

export function grantOnce(records: RecordStore, key: string, amounts: Amounts, marker: string): Promise<void> {
  return records.update([marker, key], ([isGranted, value]) => {
    const balance = balanceOf(value);
    return [true, isGranted ? balance : { ...balance, granted: add(balance.granted ?? {}, amounts) }];
  });
}
