// Which scopes a cost counts toward, and where the ledger keeps each.
import { type JsonObject, type RunContext, runRecordPrefix } from '@actoviq/core';
import { type Amounts, hasCaps, MEASURES, tighter, toAmounts } from './amounts.ts';
import { type BudgetOptions, type Caps, createSchemas, parse, type Schemas } from './options.ts';

/** Who pays: the context of a tool or a hook, or as much of one as a host has outside a run. */
export type Payer = Pick<RunContext, 'records'> & Partial<RunContext>;

export interface Account {
  /** Such as `run` or `user.daily`. */
  readonly scope: string;
  readonly key: string;
  readonly caps: Amounts;
}

const NAMED = 'budget:';
const DAY_MS = 86_400_000;

/** Metadata that puts a run or a child, with its descendants, under further caps. One name is one pot in a run tree. */
export function budgetScope(name: string, caps: Caps): JsonObject {
  const scope = parse(createSchemas().named, { ...caps, name }, 'budgetScope', 'invalid_input');
  // Children inherit metadata by key. With the caps in the key, a descendant can add to them and cannot replace them.
  return { [`${NAMED}${name}:${MEASURES.map((measure) => scope[measure]).join()}`]: scope };
}

type Owner = 'tenant' | 'user' | 'session';

export class Accounts {
  readonly #options: BudgetOptions;
  readonly #prefix: string;
  readonly #schemas: Schemas;
  readonly #owners: readonly Owner[];
  readonly #runCaps: Amounts | undefined;
  readonly #childCaps: Amounts | undefined;
  readonly #named = new WeakMap<JsonObject, ReadonlyMap<string, Amounts>>();
  #today = { number: NaN, text: '' };

  constructor(options: BudgetOptions, schemas: Schemas) {
    this.#options = options;
    this.#prefix = `budget/${options.name ?? 'budget'}/`;
    this.#schemas = schemas;
    this.#owners = (['tenant', 'user', 'session'] as const).filter((scope) => options[scope]);
    this.#runCaps = hasCaps(options) ? toAmounts(options) : undefined;
    this.#childCaps = options.child && hasCaps(options.child) ? toAmounts(options.child) : undefined;
  }

  /** Outermost first. */
  of(payer: Payer, now: number): Account[] {
    const { rootRunId, runId, ancestorRunIds, metadata } = payer;
    const accounts: Account[] = [];
    for (const scope of this.#owners) accounts.push(...this.#ofOwner(scope, payer, now));
    if (rootRunId === undefined) return accounts;

    if (this.#runCaps) accounts.push({ scope: 'run', key: this.runKey(rootRunId, 'run'), caps: this.#runCaps });
    if (this.#childCaps && ancestorRunIds) {
      for (const id of [...ancestorRunIds.slice(1), runId]) {
        accounts.push({ scope: 'child', key: this.runKey(rootRunId, `child/${id}`), caps: this.#childCaps });
      }
    }
    if (metadata) {
      for (const [name, caps] of this.#namedIn(metadata)) {
        accounts.push({ scope: name, key: this.runKey(rootRunId, `named/${name}`), caps });
      }
    }
    return accounts;
  }

  /** The key of a record that is deleted with the run tree. */
  runKey(rootRunId: string, rest: string): string {
    return runRecordPrefix(rootRunId) + this.#prefix + rest;
  }

  /** Runs with no user share one account, and a run with no session is a session of its own. */
  #ownerKey(scope: Owner, payer: Payer): string | undefined {
    if (scope === 'tenant') return this.#prefix + scope;
    const id = scope === 'user' ? (payer.subject?.user ?? '') : (payer.rootSessionId ?? payer.sessionId);
    if (id !== undefined) return `${this.#prefix}${scope}/${encodeURIComponent(id)}`;
    return payer.rootRunId && this.runKey(payer.rootRunId, scope);
  }

  #ofOwner(scope: Owner, payer: Payer, now: number): Account[] {
    const given = this.#options[scope];
    const key = this.#ownerKey(scope, payer);
    if (!given || !key) return [];
    const caps =
      typeof given === 'function'
        ? parse(this.#schemas.windowed, given(payer), `budget.${scope}`, 'invalid_definition')
        : given;
    const accounts = hasCaps(caps) ? [{ scope: scope as string, key, caps: toAmounts(caps) }] : [];
    const { daily, monthly } = caps;
    if (!daily && !monthly) return accounts;
    const day = this.#dayOf(now);
    if (monthly)
      accounts.push({ scope: `${scope}.monthly`, key: `${key}/${day.slice(0, 7)}`, caps: toAmounts(monthly) });
    if (daily) accounts.push({ scope: `${scope}.daily`, key: `${key}/${day}`, caps: toAmounts(daily) });
    return accounts;
  }

  #dayOf(now: number): string {
    const number = Math.floor(now / DAY_MS);
    if (number !== this.#today.number) this.#today = { number, text: new Date(now).toISOString().slice(0, 10) };
    return this.#today.text;
  }

  #namedIn(metadata: JsonObject): ReadonlyMap<string, Amounts> {
    const known = this.#named.get(metadata);
    if (known) return known;
    const scopes = new Map<string, Amounts>();
    for (const [key, value] of Object.entries(metadata)) {
      if (!key.startsWith(NAMED)) continue;
      const { name, ...caps } = parse(this.#schemas.named, value, `metadata.${key}`, 'invalid_input');
      scopes.set(name, tighter(scopes.get(name) ?? {}, toAmounts(caps)));
    }
    this.#named.set(metadata, scopes);
    return scopes;
  }
}
