// The code that one process runs: a program and an agent that both do what their input, a plan, says.
import {
  type Agent,
  defineAgent,
  defineMiddleware,
  defineProgram,
  defineTool,
  isActoviqError,
  isCall,
  isResult,
  type Item,
  jsonSchema,
  type OperationContext,
  type Program,
  type ProgramContext,
  textOf,
  type Tool,
} from '@actoviq/core';
import { scriptedModel } from '@actoviq/testing';
import { type Plan, TIMEOUT_MS, type Work } from './scenario.ts';
import type { Process, Request } from './world.ts';

/** The failures that a plan can bring about. Any other is the kernel's. */
export const EXPECTED_CODES = /^(operation_(failed|timeout)|effect_unknown|rejected|cancelled|(wait|run)_timeout)$/;

const toolName = ({ effect, reconciles, guarded }: Pick<Work, 'effect' | 'reconciles' | 'guarded'>): string =>
  `${effect}${reconciles ? '-reconciled' : ''}${guarded ? '-approved' : ''}`;

function checkMayStart(owner: Process, work: Work, context: OperationContext): void {
  const { world } = owner;
  const { runId, operationId, attempt } = context;
  const journal = world.journals.get(runId) ?? [];
  const intent = journal.find(
    ({ data }) => 'deadlineAt' in data && data.operationId === operationId && data.attempt === attempt,
  );
  const lease = world.leases.get(runId);
  world.demand(intent, `1: ${operationId} started before its intent was stored`);
  world.demand(lease?.owner === owner && lease.until > world.clock.now(), `1: ${operationId} started with no lease`);
  if (work.kind !== 'tool' || !work.guarded) return;
  const isApproved = journal.some(
    ({ type, key, data }) =>
      type === 'wait.resolved' &&
      key.startsWith(`${intent?.key}/~approval`) &&
      JSON.stringify(data).includes('approve"'),
  );
  world.demand(isApproved, `7: ${operationId} started with no approval`);
}

/** Never looks at its signal. */
async function perform(process: Process, work: Work, context: OperationContext): Promise<string> {
  const { world } = process;
  const { runId, operationId } = context;
  if (process.state === 'dead') await process.gate();
  if (work.effect !== 'read') checkMayStart(process, work, context);
  const course = world.isFirst(operationId) ? work.first : 'ok';
  const lands = course === 'ok' || course === 'reply-lost';
  const request: Request = { runId, operationId, effect: work.effect, state: lands ? 'on-the-way' : 'dropped' };
  world.requests.push(request);
  world.moment(process);
  if (work.ms > 0) await world.clock.sleep(work.ms);
  if (lands) request.state = 'landed';
  await process.gate();
  if (course === 'hang') await new Promise(() => {});
  if (course === 'refused') throw new Error('The other side said no.');
  if (course !== 'ok') throw Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' });
  return `did ${operationId}`;
}

async function reconcile(process: Process, { operationId }: OperationContext) {
  await process.gate();
  return process.world.landed(operationId) > 0
    ? ({ status: 'committed', output: `did ${operationId}` } as const)
    : ({ status: 'not-started' } as const);
}

function checkPaired(process: Process, items: readonly Item[]): void {
  const ids = (some: readonly { callId: string }[]): string => some.map(({ callId }) => callId).join();
  const [calls, results] = [ids(items.filter(isCall)), ids(items.filter(isResult))];
  process.world.demand(calls === results, `1: the model saw results ${results} for calls ${calls}`);
}

function modelOf(process: Process) {
  const { world } = process;
  return scriptedModel(async ({ items }) => {
    await process.gate();
    checkPaired(process, items);
    const texts = items.map((item) => (item.type === 'message' && item.role === 'user' ? textOf([item]) : ''));
    for (const text of texts) if (text.startsWith('steer')) world.heard.add(text);
    const start = texts.findLastIndex((text) => text.startsWith('{'));
    const { turns, name } = JSON.parse(texts[start] ?? '') as Plan & { kind: 'agent'; name: string };
    const number = items.slice(start).filter((item) => textOf([item]) === 'Working.').length;
    const turn = turns[number];
    if (!turn) return 'Done.';
    const failure = turn.first !== 'ok' && world.isFirst(`${name}/${number}`) ? turn.first : undefined;
    const calls = turn.calls.map((plan, at) => ({
      callId: `${name}/${number}/${at}`,
      name: failure ? 'forbidden' : 'effect' in plan ? toolName(plan) : 'delegate',
      input: 'effect' in plan ? { ...plan, kind: 'tool' } : plan,
    }));
    return { text: 'Working.', calls, failure };
  });
}

const anything = <T>() => jsonSchema<T>({ type: 'object' }, (value) => ({ value: value as T }));

function toolsOf(process: Process): Map<string, Tool<unknown, Work>> {
  const tools = new Map<string, Tool<unknown, Work>>();
  for (const effect of ['read', 'idempotent-write', 'side-effect'] as const) {
    for (const variant of [0, 1, 2, 3]) {
      const [reconciles, guarded] = [variant % 2 === 1, variant > 1];
      const name = toolName({ effect, reconciles, guarded });
      const tool = defineTool({
        name,
        description: name,
        input: anything<Work>(),
        effect,
        timeoutMs: TIMEOUT_MS,
        requiresApproval: guarded,
        execute: (work, context) => perform(process, work, context),
        reconcile: reconciles ? (_work, context) => reconcile(process, context) : undefined,
      });
      tools.set(name, tool);
    }
  }
  return tools;
}

export const passThrough = defineMiddleware({
  name: 'pass-through',
  prepareInput: (items) => items,
  beforeRun() {},
  wrapModelCall: (call, next) => next(call),
  wrapModelAttempt: (call, next) => next(call),
  beforeToolCall() {},
  wrapToolCall: (_call, next) => next(),
  afterToolCall: (result) => result,
  afterTurn() {},
  finalizeOutput: (output) => output,
  afterRun() {},
});

export const agentInput = (plan: Plan, name: string): string => JSON.stringify({ ...plan, name });

export function appOf(process: Process): { program: Program<unknown, Plan>; agent: Agent } {
  const { world } = process;
  const tools = toolsOf(process);

  async function inOrder(ctx: ProgramContext, plans: readonly Plan[], path: string): Promise<unknown[]> {
    const outputs = [];
    for (const [at, plan] of plans.entries()) outputs.push(await follow(ctx, plan, `${path}.${at}`));
    return outputs;
  }

  /** Also checks that a replay sees the branches finish in the order that the first pass saw. */
  async function together(ctx: ProgramContext, plans: readonly Plan[], path: string): Promise<unknown[]> {
    let order = '';
    const outputs = await Promise.all(
      plans.map(async (plan, at) => {
        const output = await follow(ctx, plan, `${path}.${at}`);
        order += at;
        return output;
      }),
    );
    const first = await ctx.operation(`${path}.order`, () => order, { effect: 'read' });
    world.demand(first === order, `replay: branches of ${ctx.runId} finished in order ${first}, then in ${order}`);
    return outputs;
  }

  async function start(ctx: ProgramContext, plan: Plan, key: string): Promise<unknown> {
    switch (plan.kind) {
      case 'operation':
        return ctx.operation(key, (context) => perform(process, plan, context), {
          effect: plan.effect,
          timeoutMs: TIMEOUT_MS,
          retry: plan.guarded ? { maxAttempts: 2 } : undefined,
          reconcile: plan.reconciles ? (context) => reconcile(process, context) : undefined,
        });
      case 'tool':
        return ctx.callTool(key, tools.get(toolName(plan)) as Tool, plan);
      case 'timer':
        return ctx.wait(key, { ms: plan.ms });
      case 'question':
        return ctx.wait(key, { decision: 'question', timeoutMs: plan.timeoutMs });
      case 'message': {
        const message = await ctx.wait(key, { message: 'mail', timeoutMs: plan.timeoutMs });
        world.heard.add(String(message));
        return message;
      }
      case 'sequence':
        return inOrder(ctx, plan.plans, key);
      case 'all':
        return together(ctx, plan.plans, key);
      case 'race': {
        const branches = plan.plans.map((one, at) => [at, (inner: ProgramContext) => follow(inner, one, 'b')] as const);
        return ctx.race(key, Object.fromEntries(branches));
      }
      case 'composite':
        return ctx.operation(key, (context) => inOrder(context.ctx, plan.plans, 'c'), { effect: 'composite' });
      case 'child':
        return ctx.child(key, program, plan.plan);
      case 'detached':
        return ctx.child(key, program, plan.plan, { detached: true });
      case 'awaited':
        return ctx.wait(`${key}.wait`, { child: await ctx.child(key, program, plan.plan, { detached: true }) });
      case 'agent':
        return ctx.child(key, agent, agentInput(plan, `${ctx.runId}/${key}`));
    }
  }

  async function follow(ctx: ProgramContext, plan: Plan, key: string): Promise<unknown> {
    try {
      return (await start(ctx, plan, key)) ?? null;
    } catch (error) {
      const code = isActoviqError(error) ? error.code : String(error);
      world.demand(
        ctx.signal.aborted || EXPECTED_CODES.test(code),
        `step ${key} of ${ctx.runId} threw ${String(error)}`,
      );
      return { failed: code };
    }
  }

  const program: Program<unknown, Plan> = defineProgram({ id: 'program', run: (plan, ctx) => follow(ctx, plan, 's') });
  const delegate = defineTool({
    name: 'delegate',
    description: 'Follows a plan.',
    input: anything<Plan>(),
    effect: 'composite',
    execute: (plan, { ctx }) => follow(ctx, plan, 'd'),
  });
  const forbidden = defineTool({
    name: 'forbidden',
    description: 'Only unfinished responses call it.',
    input: anything(),
    effect: 'read',
    execute: () => world.demand(false, '8: a tool ran from an unfinished response'),
  });
  const agent: Agent = defineAgent({
    id: 'agent',
    model: modelOf(process),
    tools: [...tools.values(), delegate, forbidden],
  });
  return { program, agent };
}
