import { ActoviqError, type HookContext, type Model, type ModelCall } from '@actoviq/core';
import { nameOf } from './fitness.ts';
import type { ResilienceOptions, Route } from './options.ts';

/** The models that a call is routed to, best first. With none, the call keeps its own. */
export type Router<TContext> = (call: ModelCall, ctx: HookContext<TContext>) => Promise<Model[]>;

/** Agents read far more than they write. A fixed blend also keeps a run on one model, and so on its prompt cache. */
const INPUT_PER_OUTPUT = 3;

function costOf(model: Model): number {
  if (model.price) return model.price.input * INPUT_PER_OUTPUT + model.price.output;
  throw new ActoviqError(
    'invalid_definition',
    `A route cannot rank "${nameOf(model)}" by cost, as it has no price. Give it one, or list it under fallback.`,
  );
}

export function routerOf<TContext>(route: ResilienceOptions<TContext>['route']): Router<TContext> | undefined {
  if (!route) return undefined;
  const byTask = new Map<unknown, Route>(Object.entries(route));
  return async (call, ctx) => {
    const { purpose } = call;
    const chosen =
      typeof route === 'function'
        ? await route(call, ctx)
        : ((purpose === 'turn' ? byTask.get(ctx.metadata?.task) : undefined) ?? byTask.get(purpose));
    const models = [chosen ?? []].flat().map((model) => ctx.resolveModel(model));
    return models.sort((a, b) => costOf(a) - costOf(b));
  };
}
