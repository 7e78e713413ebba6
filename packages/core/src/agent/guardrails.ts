import type { Guardrail } from '../contracts/agent.ts';
import type { Item } from '../contracts/item.ts';
import type { ProgramContext } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import { asActoviqError } from '../util/failure.ts';
import { toItems } from '../util/input.ts';
import type { AnyAgent } from './conversation.ts';

async function check<T>(guardrail: Guardrail<T>, value: T, ctx: ProgramContext): Promise<{ rewrite: T } | undefined> {
  const what = `Guardrail "${guardrail.name}"`;
  try {
    const verdict = await guardrail.check(value, ctx);
    if (verdict === undefined) return undefined;
    if (typeof verdict === 'object' && verdict && 'block' in verdict)
      throw new ActoviqError('guardrail_blocked', `${what} blocked the run: ${verdict.block}`);
    if (typeof verdict === 'object' && verdict && 'rewrite' in verdict) return verdict;
    throw new Error('It must return nothing, { block } or { rewrite }.');
  } catch (error) {
    throw asActoviqError(error, 'hook_failed', `${what} failed: `);
  }
}

/** Resolves to the value, or to what the guardrails have made of it. */
export async function passGuardrails<T>(
  ctx: ProgramContext,
  guardrails: readonly Guardrail<T>[],
  value: T,
): Promise<T> {
  const options = { effect: 'composite', timeoutMs: ctx.limits.hookTimeoutMs } as const;
  for (const guardrail of guardrails) {
    const { name } = guardrail;
    const verdict = await ctx.operation(`guard/${name}`, (step) => check(guardrail, value, step.ctx), {
      ...options,
      name,
    });
    if (verdict) value = verdict.rewrite;
  }
  return value;
}

export async function vetInput(ctx: ProgramContext, agent: AnyAgent, input: readonly Item[]): Promise<readonly Item[]> {
  if (ctx.hasHooks('prepareInput') || ctx.isSettled('prepareInput')) {
    const given = input;
    input = await ctx.operation(
      'prepareInput',
      (step) =>
        step.ctx.runHooks('prepareInput', given, (_before, after) => toItems(after, 'The result of prepareInput')),
      { effect: 'composite' },
    );
  }
  return passGuardrails(ctx, agent.inputGuardrails ?? [], input);
}
