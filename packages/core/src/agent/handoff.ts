import type { Handoff } from '../contracts/agent.ts';
import { type CallItem, isCall, isResult, type Item } from '../contracts/item.ts';
import type { ToolSpec } from '../contracts/model.ts';
import type { ProgramContext } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import { toItems } from '../util/input.ts';
import { resultOf } from '../util/results.ts';
import type { AnyAgent, Conversation } from './conversation.ts';

interface Route {
  readonly spec: ToolSpec;
  readonly to: AnyAgent;
  readonly filter: Handoff['filter'];
}

/** What the next agent sees, with an index in place of each item that is unchanged. Absent when it sees everything. */
type Plan = { readonly deny: string } | { readonly view?: readonly (Item | number)[] };

export function routesOf({ handoffs = [] }: AnyAgent): Route[] {
  return handoffs.map((given) => {
    const handoff: Handoff = 'agent' in given ? given : { agent: given };
    const to = typeof handoff.agent === 'function' ? handoff.agent() : handoff.agent;
    const {
      name = `transfer_to_${to.id.replace(/[^\w-]/g, '_')}`.slice(0, 64),
      description = `Hand the conversation over to ${to.name ?? to.id}. ${to.description ?? ''}`.trim(),
    } = handoff;
    const inputSchema = { type: 'object', properties: {}, additionalProperties: false };
    return { spec: { name, description, inputSchema, handoff: true }, to, filter: handoff.filter };
  });
}

/** Providers reject a call without its result, a result without its call, and reasoning without what it led to. */
function withoutOrphans(all: readonly Item[], chosen: readonly Item[]): Item[] {
  const called = new Set(chosen.filter(isCall).map(({ callId }) => callId));
  const answered = new Set(chosen.filter(isResult).map(({ callId }) => callId));
  const paired = chosen.filter((item) => !('callId' in item) || (called.has(item.callId) && answered.has(item.callId)));
  const kept = new Set(paired);
  for (let at = all.length - 1; at >= 0; at--) {
    const [item, follower] = [all[at], all[at + 1]];
    if (item?.type === 'reasoning' && !(follower && kept.has(follower))) kept.delete(item);
  }
  return paired.filter((item) => kept.has(item));
}

async function plan(ctx: ProgramContext, from: AnyAgent, { to, filter }: Route, all: readonly Item[]): Promise<Plan> {
  let deny: string | undefined;
  const filtered = filter ? await filter(all, ctx) : all;
  const { items } = await ctx.runHooks(
    'beforeHandoff',
    { from: from.id, to: to.id, items: filtered },
    (call, verdict) => {
      deny ??= verdict.deny;
      return { ...call, items: verdict.items ?? call.items };
    },
  );
  if (deny !== undefined) return { deny };
  if (items === all) return {};
  const indexOf = new Map(all.map((item, index) => [item, index]));
  return {
    view: withoutOrphans(all, items).map(
      (item) => indexOf.get(item) ?? (toItems([item], 'A handoff filter')[0] as Item),
    ),
  };
}

/** Follows the first handoff among a turn's calls, once its tools have run. */
export async function handOff(talk: Conversation, calls: readonly CallItem[]): Promise<void> {
  const { agent } = talk;
  const [call, ...others] = calls.filter(({ type }) => type === 'handoff-call') as [CallItem, ...CallItem[]];
  const route = routesOf(agent).find(({ spec }) => spec.name === call.name);
  if (!route) throw new ActoviqError('agent_changed', `"${agent.id}" no longer has the handoff "${call.name}".`);
  const passedOver = others.map((other) => resultOf(other, 'not-run', 'Only the first handoff of a turn is followed.'));
  const results = [resultOf(call, 'ok', `You are now ${route.to.name ?? route.to.id}.`), ...passedOver];

  const decided = await talk.inStep('handoff', (ctx) => plan(ctx, agent, route, [...talk.items, ...results]));
  if ('deny' in decided) return talk.add('handed-off', [resultOf(call, 'denied', decided.deny), ...passedOver]);
  await talk.add('handed-off', results);
  const all = talk.items;
  talk.items = decided.view?.flatMap((entry) => (typeof entry === 'number' ? (all[entry] ?? []) : entry)) ?? all;
  talk.agent = route.to;
  talk.firstTurn = talk.turn + 1;
  talk.ctx = talk.ctx.use(route.to.middleware ?? []);
}
