import type { Item } from '../contracts/item.ts';
import type { Program } from '../contracts/program.ts';
import type { AnyAgent } from './conversation.ts';
import { vetInput } from './guardrails.ts';
import { runAgent } from './loop.ts';

/** An agent is a program like any other: all that it does goes through `ctx`. */
export function agentProgram(agent: AnyAgent): Program<unknown, readonly Item[]> {
  const { id, version, middleware, limits } = agent;
  return {
    kind: 'agent',
    id,
    version,
    middleware,
    limits,
    // The input joins the conversation only in the form that has passed, so what was blocked never reaches a session.
    prepare: async (input, ctx) => ctx.append('input', await vetInput(ctx, agent, input)),
    run: (input, ctx) => runAgent(agent, input, ctx),
  };
}
