import {
  type ActoviqError,
  type ErrorCode,
  type HookContext,
  type Hooks,
  isActoviqError,
  type Model,
  type ModelCall,
  type ModelRef,
} from '@actoviq/core';
import { type Breaker, isOutage } from './breaker.ts';
import { callFor, mediaObstacleTo, nameOf, obstacleTo } from './fitness.ts';
import type { Router } from './routing.ts';
import { stateOf } from './state.ts';

interface Plan<TContext> {
  readonly route: Router<TContext> | undefined;
  readonly fallback: readonly ModelRef[];
  readonly fallbackOn: readonly ErrorCode[] | undefined;
  readonly breaker: Breaker | undefined;
}

const windowOf = (model: Model): number => model.capabilities.contextWindow ?? 0;

/** Says so, once for each run and model, if there is an obstacle. */
function isFit(model: Model, obstacle: string | undefined, ctx: HookContext): boolean {
  if (!obstacle) return true;
  const name = nameOf(model);
  const state = stateOf(ctx);
  const { unfit = [] } = state;
  if (!unfit.includes(name)) {
    ctx.state.set({ ...state, unfit: [...unfit, name] });
    ctx.emit(`unfit-${name}`, 'resilience.unfit', { model: name, reason: obstacle });
  }
  return false;
}

/** Every name is resolved and checked before the first request, so that a mistake does not wait for an outage. */
function candidatesOf(call: ModelCall, routed: Model[], fallback: readonly ModelRef[], ctx: HookContext): Model[] {
  const fits = (model: Model): boolean => isFit(model, obstacleTo(model, call.request, ctx.policy), ctx);
  const first = routed.filter((model) => fits(model) && isFit(model, mediaObstacleTo(model, call), ctx));
  const models = first.length > 0 ? first : [call.model];
  for (const ref of fallback) {
    const model = ctx.resolveModel(ref);
    if (!models.includes(model) && fits(model)) models.push(model);
  }
  return models;
}

export function withFallback<TContext>(plan: Plan<TContext>): Hooks<TContext>['wrapModelCall'] {
  const { route, fallback, fallbackOn, breaker } = plan;

  function leadsOn(error: ActoviqError): boolean {
    if (error.code === 'circuit_open') return true;
    return fallbackOn?.includes(error.code) ?? (isOutage(error) || /^(rate_limited|quota_exceeded)$/.test(error.code));
  }

  return async (call, next, ctx) => {
    // Another model's vectors could not be compared with those that are stored.
    const isFixed = call.purpose === 'embedding';
    const routed = route && !isFixed ? await route(call, ctx) : [];
    let [model = call.model, ...others] = isFixed ? [] : candidatesOf(call, routed, fallback, ctx);
    for (;;) {
      try {
        breaker?.admit(model, ctx.clock);
        return await next(callFor(model, call));
      } catch (error) {
        if (!isActoviqError(error)) throw error;
        const failed = model;
        const isTooLong = error.code === 'context_overflow';
        if (!isTooLong && !leadsOn(error)) throw error;
        const [successor, ...rest] = others.filter(
          (other) =>
            (!isTooLong || windowOf(other) > windowOf(failed)) && isFit(other, mediaObstacleTo(other, call), ctx),
        );
        if (!successor) throw error;
        const [from, to] = [nameOf(failed), nameOf(successor)];
        ctx.emit(`fallback-${others.length}`, 'resilience.fallback', { from, to, code: error.code });
        [model, others] = [successor, rest];
      }
    }
  };
}
