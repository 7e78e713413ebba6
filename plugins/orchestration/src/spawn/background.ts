import {
  ActoviqError,
  type Agent,
  defineProgram,
  isFinished,
  type Program,
  type ProgramContext,
  sliceText,
  textMessage,
  type Tool,
} from '@actoviq/core';
import { asText, demand, demandKnown, demandTeam } from '../checks.ts';
import { runChild, type RunChildOptions, settle, type Settled, type Target } from '../failure-policy.ts';
import { deliver, type Notice, type Waking } from './notice.ts';
import { pollDelay } from './spawned.ts';
import { type Assignment, backgroundTools } from './tools.ts';

export interface BackgroundOptions<TContext> extends RunChildOptions {
  readonly agents: readonly Agent<TContext, unknown>[];
  /** How many runs in a row notices may start in a session, with no other run between them. Defaults to 3. */
  readonly maxWakes?: number;
}

export interface Background<TContext> {
  readonly tools: readonly Tool<TContext>[];
  /** Add them to the runtime's `agents`, so that background work can be resumed after a restart. */
  readonly programs: readonly Target[];
}

const MAX_NOTICE_CHARS = 2000;

function noticeOf(agentId: string, from: string, end: Settled<unknown>): Notice {
  const note = `[Notice, not from the user] The background agent "${agentId}" (id ${from}) has ${end.status}.`;
  const report = end.status === 'completed' ? asText(end.output) : end.error.message;
  const rest = report.length > MAX_NOTICE_CHARS ? ' The rest can be had with read_agent.' : '';
  const text = `${note} It reported: ${JSON.stringify(sliceText(report, 0, MAX_NOTICE_CHARS))}${rest}`;
  return { from, text, note: `${note} Its report can be had with read_agent.` };
}

/** Fan-out past `limits.maxFanout` queues, in the order that it was spawned. */
async function awaitTurn(ctx: ProgramContext): Promise<void> {
  const filter = { parentRunId: ctx.parentRunId, before: ctx.runId, limit: Number.MAX_SAFE_INTEGER };
  const countAhead = async (): Promise<number> =>
    (await ctx.runs.list(filter)).filter(({ mode, status }) => mode !== 'attached' && !isFinished(status)).length;
  for (
    let look = 0;
    (await ctx.operation(`ahead-${look}`, countAhead, { effect: 'read' })) >= ctx.limits.maxFanout;
    look++
  ) {
    await ctx.wait(`queued-${look}`, { ms: pollDelay(look) });
  }
}

/** The agent runs inside this program, so that the notice is a journaled step, however the agent ends. */
function escort(agent: Target, options: RunChildOptions, waking: Waking): Program<unknown, Assignment> {
  return defineProgram({
    kind: 'background',
    id: `background:${agent.id}`,
    // The agent has a time limit of its own, which must be the one to end it.
    limits: { runTimeoutMs: Number.MAX_SAFE_INTEGER },
    async run({ task, parent }: Assignment, ctx) {
      await awaitTurn(ctx);
      const end = await settle(() => runChild(ctx, 'agent', agent, task, options));
      const notice = noticeOf(agent.id, ctx.runId, end);
      // Safe to enter again, and no write of the agent's that a policy should hold for approval.
      const reentrant = { effect: 'composite', retry: { maxAttempts: 5 } } as const;
      const told = await settle(() =>
        ctx.operation('notice', ({ runs }) => deliver(runs, parent, notice, waking), reentrant),
      );
      if (told.status === 'failed')
        ctx.diagnose('notice_undelivered', `The notice was not delivered: ${told.error.message}`);
      if (end.status === 'failed') throw new ActoviqError(end.error.code, end.error.message);
      return end.output;
    },
  });
}

/** Tools with which a model starts agents in the background, and awaits, reads, messages and cancels them. */
export function backgroundAgents<TContext = unknown>(options: BackgroundOptions<TContext>): Background<TContext> {
  demandKnown('backgroundAgents()', options, ['agents', 'maxWakes', 'retry', 'policy', 'limits', 'metadata']);
  const { agents, maxWakes = 3, ...child } = options;
  demandTeam('backgroundAgents()', agents);
  demand(Number.isInteger(maxWakes) && maxWakes >= 0, 'maxWakes must be a whole number.');
  const noteTaker = defineProgram({
    id: 'background-note',
    async run(note: string, ctx) {
      await ctx.append('note', [textMessage('user', note)]);
    },
  });
  const roster = agents.map((agent) => ({ agent, program: escort(agent, child, { maxWakes, noteTaker }) }));
  return { tools: backgroundTools(roster), programs: [...roster.map(({ program }) => program), noteTaker] };
}
