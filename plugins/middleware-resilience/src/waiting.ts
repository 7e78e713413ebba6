import type { HookContext } from '@actoviq/core';

/**
 * Awaits something in this process. It is a step, so the time does not count toward `hookTimeoutMs`. Unlike `ctx.wait`
 * it keeps the run from parking, which would leave a permit, or a count of attempts, behind.
 */
export async function waitHere(ctx: HookContext, name: string, until: Promise<void>): Promise<void> {
  // A step that settled before a crash says nothing about this wait.
  let round = 1;
  while (ctx.isSettled(`${name}-${round}`)) round++;
  await ctx.operation(`${name}-${round}`, () => until, { effect: 'read', name, timeoutMs: 2 ** 32 });
}
