import { defineMiddleware, type Middleware } from '@actoviq/core';
import { Breaker } from './breaker.ts';
import { withFallback } from './fallback.ts';
import { Gate } from './gate.ts';
import { detectLoops } from './loops.ts';
import { type ResilienceOptions, settingsOf } from './options.ts';
import { routerOf } from './routing.ts';
import { retrySafeTools } from './tool-retries.ts';

/** Keeps runs going when models and tools fail, and stops those that go round in circles. */
export function resilience<TContext = unknown>(options: ResilienceOptions<TContext> = {}): Middleware<TContext> {
  const settings = settingsOf(options);
  const { fallback, fallbackOn } = settings;
  const breaker = options.breaker === false ? undefined : new Breaker(settings.breaker);
  const route = routerOf(options.route);
  const gates = new Map(Object.entries(settings.providers).map(([name, limits]) => [name, new Gate(name, limits)]));

  const attempt: Middleware<TContext>['wrapModelAttempt'] = (call, next, ctx) => {
    const send = () => (breaker ? breaker.watch(call.model, next(call), ctx.clock) : next(call));
    return gates.get(call.model.provider)?.pass(call.request, send, ctx) ?? send();
  };

  return defineMiddleware({
    name: 'resilience',
    bindsChildren: true,
    // The model is chosen before anything fits the request to it. A permit is taken last, so that none is held by a
    // run that other middleware parks.
    priority: { wrapModelCall: -200, wrapModelAttempt: 1100, wrapToolCall: 800 },
    wrapModelCall:
      breaker || route || fallback.length > 0 ? withFallback({ route, fallback, fallbackOn, breaker }) : undefined,
    wrapModelAttempt: breaker || gates.size > 0 ? attempt : undefined,
    wrapToolCall: options.toolRetries === false ? undefined : retrySafeTools(settings.toolRetries),
    afterTurn: options.loops === false ? undefined : detectLoops(settings.loops),
  });
}
