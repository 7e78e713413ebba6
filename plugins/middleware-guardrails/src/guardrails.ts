import {
  ActoviqError,
  type GuardrailVerdict,
  isResult,
  type Item,
  type Middleware,
  type Part,
  type ProgramContext,
  type ResultItem,
} from '@actoviq/core';
import * as z from 'zod';
import { type Check, parse, type Place } from './check.ts';
import { asText } from './texts.ts';

/** The checks of a stage run in order, and each sees what the one before has left. */
export type GuardrailsOptions<TContext = unknown> = {
  /** Defaults to `guardrails`. A second set in one run needs its own. */
  readonly name?: string;
} & { readonly [S in Place['stage']]?: readonly Check<TContext>[] };

type Verdict<T> = { readonly block: string } | { readonly rewrite: T } | undefined;

async function runChecks(
  checks: readonly Check[],
  given: unknown,
  ctx: ProgramContext,
  place: Place,
): Promise<Verdict<unknown>> {
  let value = given;
  for (const [at, check] of checks.entries()) {
    const verdict: GuardrailVerdict<unknown> = await check.check(value, ctx.scope(String(at)), place);
    if (verdict === undefined) continue;
    const { block, rewrite } = Object(verdict) as { block?: unknown; rewrite?: unknown };
    if (typeof block === 'string') return { block: `${block} (${check.name})` };
    if (rewrite === undefined) throw new Error(`Check "${check.name}" must return nothing, { block } or { rewrite }.`);
    value = rewrite;
  }
  return value === given ? undefined : { rewrite: value };
}

/** The texts are checked as one, so that nothing slips through in pieces. A rewrite takes the place of the first. */
async function checkParts(
  checks: readonly Check[],
  parts: readonly Part[],
  ctx: ProgramContext,
  place: Place,
): Promise<Verdict<Part[]>> {
  const texts = parts.filter((part) => part.type === 'text');
  if (texts.length === 0) return undefined;
  const verdict = await runChecks(checks, texts.map(({ text }) => text).join('\n'), ctx, place);
  if (!verdict || 'block' in verdict) return verdict;
  const rewritten: Part = { type: 'text', text: asText(verdict.rewrite) };
  const first = parts.findIndex(({ type }) => type === 'text');
  return {
    rewrite: parts.flatMap((part, at): Part[] => (at === first ? [rewritten] : part.type === 'text' ? [] : [part])),
  };
}

async function checkItem<T extends Item>(
  checks: readonly Check[],
  item: T,
  ctx: ProgramContext,
  place: Place,
): Promise<Verdict<T>> {
  if ('content' in item && item.content) {
    const verdict = await checkParts(checks, item.content, ctx, place);
    // A provider's own form of the item would bring the old text back.
    return verdict && 'rewrite' in verdict
      ? { rewrite: { ...item, content: verdict.rewrite, native: undefined } }
      : verdict;
  }
  if (!isResult(item)) return undefined;
  const verdict = await runChecks(checks, item.output, ctx, place);
  return verdict && 'rewrite' in verdict ? { rewrite: { ...item, output: verdict.rewrite } } : verdict;
}

/** The status must still tell the truth about the call, so `ok` becomes an error that says it ran. */
function withhold(result: ResultItem, reason: string): ResultItem {
  const hasRun = result.status === 'ok';
  const lead = hasRun ? 'The call ran, so do not repeat it, but its result was withheld' : 'The details were withheld';
  return { ...result, status: hasRun ? 'error' : result.status, output: `${lead}: ${reason}`, content: undefined };
}

function validate(options: unknown): void {
  const check = z.looseObject({
    name: z.string().min(1),
    check: z.custom((value) => typeof value === 'function', 'Expected a function'),
  });
  const checks = z.array(check).optional();
  const stages = { input: checks, toolCall: checks, toolResult: checks, output: checks };
  parse(z.strictObject({ name: z.string().min(1).optional(), ...stages }), options, 'guardrails');
}

/** Passes, blocks or rewrites what goes into and comes out of agents and their tools. */
export function guardrails<TContext = unknown>(options: GuardrailsOptions<TContext>): Middleware<TContext> {
  validate(options);
  const { name = 'guardrails', input = [], toolCall = [], toolResult = [], output = [] } = options as GuardrailsOptions;

  const prepareInput: Middleware['prepareInput'] = async (items, ctx) => {
    const passed: Item[] = [];
    for (const [at, item] of items.entries()) {
      const verdict = await checkItem(input, item, ctx.scope(String(at)), { stage: 'input' });
      if (verdict && 'block' in verdict) {
        throw new ActoviqError('guardrail_blocked', `Guardrail "${name}" blocked the input: ${verdict.block}`);
      }
      passed.push(verdict?.rewrite ?? item);
    }
    return passed;
  };

  const beforeToolCall: Middleware['beforeToolCall'] = async (call, ctx) => {
    const verdict = await runChecks(toolCall, call.arguments, ctx, { stage: 'toolCall', tool: call.tool.name });
    return verdict && ('block' in verdict ? { deny: verdict.block } : { input: verdict.rewrite });
  };

  const afterToolCall: Middleware['afterToolCall'] = async (result, ctx) => {
    const verdict = await checkItem(toolResult, result, ctx, { stage: 'toolResult', tool: result.name });
    return verdict && ('block' in verdict ? withhold(result, verdict.block) : verdict.rewrite);
  };

  // A stage with no checks gets no hook, and so costs nothing and holds no text back.
  return {
    name,
    bindsChildren: true,
    ...(input.length > 0 && { prepareInput }),
    ...(toolCall.length > 0 && { beforeToolCall }),
    ...(toolResult.length > 0 && { afterToolCall }),
    ...(output.length > 0 && {
      outputGuardrails: [{ name, check: (value, ctx) => runChecks(output, value, ctx, { stage: 'output' }) }],
    }),
  };
}
