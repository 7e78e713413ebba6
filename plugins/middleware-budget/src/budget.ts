import {
  ActoviqError,
  type HookContext,
  type Middleware,
  type Model,
  type ModelCall,
  type ModelPrice,
  type ModelResponse,
} from '@actoviq/core';
import { type Account, Accounts, type Payer } from './accounts.ts';
import { type Amounts, inUserUnits, type Measure, MEASURES, toAmounts } from './amounts.ts';
import { InputBound } from './input-bound.ts';
import { balanceOf, countOnce, fixedClaim, inFlight, isShortfall, type Shortfall } from './ledger.ts';
import { type BudgetOptions, type Caps, createSchemas, parse } from './options.ts';
import { claimOf, costOf, wasTurnedAway } from './pricing.ts';
import { clockOf, type Held, HOLD_MS, type Order, Reservations } from './reservations.ts';
import { exceeded, explain, withTopUps } from './shortfall.ts';

export type Cost = Pick<Caps, 'tokens' | 'usd'>;

/** Only the first `settle` or `release` counts. With neither, it stays charged in full. */
export interface Reservation {
  settle(cost: Cost): Promise<void>;
  release(): Promise<void>;
}

export interface ScopeStatus {
  readonly scope: string;
  readonly measure: Measure;
  /** With its top-ups. */
  readonly cap: number;
  /** Settled, or orphaned. */
  readonly spent: number;
  /** In flight. */
  readonly reserved: number;
}

export interface Budget extends Middleware {
  /** Reserves a cost of your own. Waits for reservations in flight if need be, or rejects with `budget_exceeded`. */
  reserve(payer: Payer, cost: Cost): Promise<Reservation>;
  /** One entry for each cap that binds the payer. */
  status(payer: Payer): Promise<readonly ScopeStatus[]>;
}

/** How long others wait for a reservation made outside a run. Inside one it is `limits.toolTimeoutMs`. */
const OWN_HOLD_MS = 120_000;

/** A stand-in that tells when the request leaves. Later middleware, such as a rate limit, may hold it back for good. */
function watched(model: Model, onSend: () => void): Model {
  const { provider, id, capabilities, price } = model;
  return {
    provider,
    id,
    capabilities,
    price,
    stream(request, context) {
      onSend();
      return model.stream(request, context);
    },
  };
}

/** Hard caps on what runs may spend. It binds every child of the runs that it applies to. */
export function budget(options: BudgetOptions): Budget {
  const schemas = createSchemas();
  parse(schemas.options, options, 'budget options', 'invalid_definition');
  const accounts = new Accounts(options, schemas);
  const reservations = new Reservations();
  const inputBound = new InputBound(options.mediaTokens);

  const accountsOf = (payer: Payer): Account[] => accounts.of(payer, clockOf(payer).now());

  function admit<T extends object | undefined>(ctx: HookContext, attempt: (round: number) => Promise<T | Shortfall>) {
    return options.onExceeded === 'park' ? withTopUps(ctx, schemas, attempt) : attempt(1);
  }

  function priceOf({ model }: ModelCall, binding: readonly Account[]): ModelPrice | undefined {
    const price = options.prices?.[`${model.provider}/${model.id}`] ?? model.price;
    const capped = price ? undefined : binding.find(({ caps }) => caps.usd !== undefined);
    if (!capped) return price;
    throw new ActoviqError(
      'unpriced_model',
      `The ${capped.scope} budget caps usd, and "${model.provider}/${model.id}" has no price. Add it to the budget's prices.`,
    );
  }

  /** The wait is a step of its own, so that it does not count toward `hookTimeoutMs`. */
  async function takeInHook(ctx: HookContext, order: Order, round: number): Promise<Held | Shortfall> {
    let taken = await reservations.tryTake(order);
    // A wait that is replayed reserves nothing, and is followed by a live one.
    for (let count = 1; isShortfall(taken) && taken.mayPass; count++) {
      const shortfall = taken;
      await ctx.operation(
        `wait-${round}-${count}`,
        async ({ signal }) => void (taken = await reservations.waitInLine(order, shortfall, signal)),
        { effect: 'read', name: 'budget', timeoutMs: ctx.limits.runTimeoutMs },
      );
    }
    return taken;
  }

  /** A refund that is lost leaves the ledger on the safe side, and is no reason to drop a response that was paid for. */
  function settleCall(ctx: HookContext, held: Held, spent: Amounts): Promise<void> {
    return held.settle(spent).catch((error: unknown) => {
      const { amounts } = held.grant;
      if (MEASURES.some((measure) => (spent[measure] ?? 0) > (amounts[measure] ?? 0))) {
        throw new ActoviqError('budget_unsettled', 'A call exceeded its reservation, and the ledger is out of reach.', {
          cause: error,
        });
      }
      ctx.diagnose('budget_unsettled', 'The ledger could not be reached, so a model call stays charged in full.');
    });
  }

  async function wrapModelAttempt(
    call: ModelCall,
    next: (call: ModelCall) => Promise<ModelResponse>,
    ctx: HookContext,
  ) {
    let binding = accountsOf(ctx);
    if (!binding.some(({ caps }) => (caps.tokens ?? caps.usd) !== undefined)) return next(call);
    const price = priceOf(call, binding);
    const claim = claimOf(call, inputBound.of(call), price, options);
    const held = await admit(ctx, (round) => {
      // A new day may have begun while the run was parked.
      if (round > 1) binding = accountsOf(ctx);
      return takeInHook(ctx, { payer: ctx, accounts: binding, claim, holdMs: HOLD_MS }, round);
    });
    if (isShortfall(held)) throw exceeded(held);

    const { request } = call;
    const { units, amounts } = held.grant;
    let spent: Amounts = {};
    const model = watched(call.model, () => (spent = amounts));
    held.keepAlive();
    try {
      const settings = { ...request.settings, maxOutputTokens: units };
      const response = await next({ ...call, model, request: units > 0 ? { ...request, settings } : request });
      const { usage } = response;
      inputBound.learn(call, usage.inputTokens);
      // Some servers report no usage at all.
      spent = usage.inputTokens + usage.outputTokens > 0 ? costOf(usage, price) : amounts;
      return response;
    } catch (error) {
      if (wasTurnedAway(error)) spent = {};
      throw error;
    } finally {
      await settleCall(ctx, held, spent);
    }
  }

  function count(ctx: HookContext, measure: Measure, id: string): Promise<Shortfall | undefined> | undefined {
    // A child is not one of its own sub-agents.
    const own = measure === 'subagents' && accounts.runKey(ctx.rootRunId, `child/${id}`);
    const binding = (): Account[] =>
      accountsOf(ctx).filter(({ caps, key }) => caps[measure] !== undefined && key !== own);
    const first = binding();
    if (first.length === 0) return undefined;
    const marker = accounts.runKey(ctx.rootRunId, `${measure}/${id}`);
    return admit(ctx, (round) => countOnce(ctx.records, round > 1 ? binding() : first, measure, marker));
  }

  return {
    name: options.name ?? 'budget',
    priority: options.priority ?? 1000,
    bindsChildren: true,
    wrapModelAttempt,

    async beforeRun(_input, ctx) {
      const shortfall = ctx.parentRunId !== undefined && (await count(ctx, 'subagents', ctx.runId));
      if (shortfall) throw exceeded(shortfall);
    },

    beforeToolCall: ({ operationId }, ctx) =>
      count(ctx, 'toolCalls', operationId)?.then((shortfall) => shortfall && { deny: explain(shortfall) }),

    async reserve(payer, cost) {
      const read = (given: Cost): Amounts => toAmounts(parse(schemas.cost, given, 'cost', 'invalid_input'));
      const holdMs = payer.limits?.toolTimeoutMs ?? OWN_HOLD_MS;
      const order = { payer, accounts: accountsOf(payer), claim: fixedClaim(read(cost)), holdMs };
      const first = await reservations.tryTake(order);
      const mustWait = isShortfall(first) && first.mayPass;
      const held = mustWait ? await reservations.waitInLine(order, first, payer.signal) : first;
      if (isShortfall(held)) throw exceeded(held);
      return { settle: async (spent) => held.settle(read(spent)), release: () => held.settle({}) };
    },

    async status(payer) {
      const now = clockOf(payer).now();
      const statusOf = async ({ scope, key, caps }: Account): Promise<ScopeStatus[]> => {
        const balance = balanceOf(await payer.records.get(key));
        return MEASURES.filter((measure) => caps[measure] !== undefined).map((measure) => {
          const reserved = inFlight(balance, measure, now);
          return {
            scope,
            measure,
            cap: inUserUnits(measure, (caps[measure] ?? 0) + (balance.granted?.[measure] ?? 0)),
            spent: inUserUnits(measure, (balance.used[measure] ?? 0) - reserved),
            reserved: inUserUnits(measure, reserved),
          };
        });
      };
      return (await Promise.all(accounts.of(payer, now).map(statusOf))).flat();
    },
  };
}
