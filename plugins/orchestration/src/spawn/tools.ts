import {
  defineTool,
  isActoviqError,
  type Program,
  type RunAccess,
  type RunContext,
  textOf,
  type Tool,
} from '@actoviq/core';
import { TASK } from '../as-tool.ts';
import { demand } from '../checks.ts';
import { settle, type Target } from '../failure-policy.ts';
import { fields, text } from '../fields.ts';
import type { Parent } from './notice.ts';
import { spawned, stateOf } from './spawned.ts';

export interface Assignment {
  readonly task: string;
  readonly parent: Parent;
}

type Roster = readonly { readonly agent: Target; readonly program: Program<unknown, Assignment> }[];

const MAX_WAIT_SECONDS = 3600;

/** A model may name any id, and reaches only what its own run or session has spawned. */
async function demandOwn({ runs, runId, sessionId }: RunContext, id: string): Promise<void> {
  const [first] = await runs.journal(id).catch((error: unknown) => {
    if (isActoviqError(error, 'run_not_found')) return [];
    throw error;
  });
  const isBackground = first?.type === 'run.created' && first.data.manifest.kind === 'background';
  const parent = isBackground ? (first.data.input as unknown as Assignment).parent : undefined;
  const isOwn = parent && (parent.runId === runId || (sessionId !== undefined && parent.sessionId === sessionId));
  demand(isOwn, `This conversation has no background agent "${id}". Use an id that spawn_agent gave.`, 'invalid_input');
}

/** The run of the agent itself, once its turn has come. */
async function agentRunOf(runs: RunAccess, id: string): Promise<string | undefined> {
  return (await runs.list({ parentRunId: id, limit: 1 }))[0]?.runId;
}

async function startedRunOf(runs: RunAccess, id: string): Promise<string> {
  const runId = await agentRunOf(runs, id);
  demand(runId, 'The agent has not started, so nothing was sent. If it is queued, try again later.', 'invalid_input');
  return runId;
}

async function report(runs: RunAccess, id: string): Promise<object> {
  const state = await stateOf(runs, id);
  if (state.status === 'interrupted') return { status: 'waiting for a person' };
  if (state.status !== 'running') return state;
  const runId = await agentRunOf(runs, id);
  const entries = runId === undefined ? [] : await runs.journal(runId);
  // Only what has joined its conversation: an output guardrail may be holding the rest back.
  const said = entries.map(({ type, data }) => (type === 'model.completed' && data.append ? textOf(data.items) : ''));
  return { status: 'running', lastSaid: said.findLast(Boolean) };
}

function spawnTool(roster: Roster): Tool {
  const programs = new Map(roster.map(({ agent, program }) => [agent.id, program]));
  const lines = roster.map(({ agent }) => `- ${agent.id}: ${agent.description ?? ''}`);
  return defineTool({
    name: 'spawn_agent',
    description: ['Start an agent in the background. You will be told when it ends. The agents:', ...lines].join('\n'),
    input: fields<{ agent: string; task: string }>({
      agent: { type: 'string', enum: [...programs.keys()] },
      task: text(TASK),
    }),
    effect: 'composite',
    async execute({ agent, task }, { ctx, runs, runId, sessionId, metadata, policy, limits }) {
      const { programId } = await runs.get(runId);
      const parent = { runId, programId, sessionId, metadata, policy, limits };
      return { id: await ctx.child('spawn', programs.get(agent) as Program, { task, parent }, { detached: true }) };
    },
  });
}

export function backgroundTools(roster: Roster): Tool[] {
  const id = text('The id that spawn_agent gave.');
  const wait = defineTool({
    name: 'await_agent',
    description: 'Wait for a background agent to end. If the time runs out first, it goes on working.',
    input: fields<{ id: string; seconds: number }>({
      id,
      seconds: { type: 'number', minimum: 0, maximum: MAX_WAIT_SECONDS },
    }),
    effect: 'composite',
    async execute(input, { ctx }) {
      await ctx.operation('check', (context) => demandOwn(context, input.id), { effect: 'read' });
      await settle(() => spawned(ctx, input.id).wait('wait', { timeoutMs: Math.ceil(input.seconds * 1000) }));
      return ctx.operation('read', ({ runs }) => report(runs, input.id), { effect: 'read' });
    },
  });
  const read = defineTool({
    name: 'read_agent',
    description: 'See how far a background agent has got, or read its result.',
    input: fields<{ id: string }>({ id }),
    effect: 'read',
    execute: (input, context) => demandOwn(context, input.id).then(() => report(context.runs, input.id)),
  });
  const message = defineTool({
    name: 'message_agent',
    description: 'Give a background agent a message, which it reads before its next step.',
    input: fields<{ id: string; message: string }>({ id, message: text('What to tell it.') }),
    effect: 'composite',
    async execute(input, { ctx }) {
      await ctx.operation('check', (context) => demandOwn(context, input.id), { effect: 'read' });
      // An agent that has only just been spawned needs a moment.
      const retry = { maxAttempts: 5, initialDelayMs: 50 };
      const runId = await ctx.operation('find', ({ runs }) => startedRunOf(runs, input.id), { effect: 'read', retry });
      await spawned(ctx, runId).steer('send', input.message);
      return 'Sent.';
    },
  });
  const cancel = defineTool({
    name: 'cancel_agent',
    description: 'Stop a background agent. What it has already done stays done.',
    input: fields<{ id: string }>({ id }),
    effect: 'idempotent-write',
    async execute(input, context) {
      await demandOwn(context, input.id);
      await context.runs.cancel(input.id, { reason: 'The agent that spawned it cancelled it.' });
      return report(context.runs, input.id);
    },
  });
  return [spawnTool(roster), wait, read, message, cancel];
}
