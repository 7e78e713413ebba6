import {
  ActoviqError,
  defineAgent,
  defineMiddleware,
  defineProgram,
  defineTool,
  type OperationContext,
  type ProgramContext,
  textMessage,
  textOf,
  type Tool,
} from '@actoviq/core';
import { type CrashReport, crashTest, type CrashTestOptions, scriptedModel } from '@actoviq/testing';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';

class Shop {
  readonly ledger: { what: string; reference: string }[] = [];

  write = (what: string, { operationId }: OperationContext) => {
    this.ledger.push({ what, reference: operationId });
    return `${what} done`;
  };

  find = (what: string, { operationId }: OperationContext) =>
    this.ledger.some(({ reference }) => reference === operationId)
      ? ({ status: 'committed', output: `${what} done` } as const)
      : ({ status: 'not-started' } as const);

  tool(name: string, changes: Partial<Tool> = {}): Tool {
    return defineTool({
      name,
      description: name,
      input: z.looseObject({}),
      execute: (_input, context) => this.write(name, context),
      reconcile: (_input, context) => this.find(name, context),
      ...changes,
    });
  }

  operation(ctx: ProgramContext, name: string) {
    return ctx.operation(name, (context) => this.write(name, context), {
      reconcile: (context) => this.find(name, context),
    });
  }
}

const calling = (...names: string[]) => ({ calls: names.map((name) => ({ name })) });
const agentWith = (tools: Tool[], rest = {}) =>
  defineAgent({
    id: 'agent',
    model: scriptedModel([calling(...tools.map(({ name }) => name)), 'Done.']),
    tools,
    ...rest,
  });
const programOf = (run: (ctx: ProgramContext) => unknown, id = 'program') =>
  defineProgram({ id, run: (_input: unknown, ctx) => run(ctx) });

const inShop = (agent: CrashTestOptions<Shop>['agent'], rest: Partial<CrashTestOptions<Shop>> = {}) =>
  crashTest({
    world: () => new Shop(),
    agent,
    input: 'Go.',
    effects: ({ ledger }) => ledger.map(({ what }) => what),
    ...rest,
  });

const failureOf = (testing: Promise<CrashReport>) =>
  testing.then(
    () => expect.unreachable('The crash test passed.'),
    (error) => error,
  );
const problemsOf = async (testing: Promise<CrashReport>) =>
  (await failureOf(testing)).report.problems.map(({ kind, point }) => `${kind} ${point.name}`);
const approve = () => ({ decision: 'approve' }) as const;

describe('catches', () => {
  test('a tool that is wrongly declared idempotent-write, and names the point', async () => {
    const error = await failureOf(inShop((shop) => agentWith([shop.tool('refund', { effect: 'idempotent-write' })])));
    expect(error.code).toBe('crash_test_failed');
    expect(error.message).toContain(
      'killed after tool "refund" (1/call-0): repeated-effect\n    "refund" happens once with no crash, and twice with this one.',
    );
    expect(new Set(error.report.problems.map(({ kind }) => kind))).toEqual(new Set(['repeated-effect']));
  });

  test('a tool that is wrongly declared read', async () => {
    expect(await problemsOf(inShop((shop) => agentWith([shop.tool('refund', { effect: 'read' })])))).toContain(
      'repeated-effect after tool "refund" (1/call-0)',
    );
  });

  test.for([
    ['repeated-effect after', { status: 'not-started' }],
    ['lost-effect before', { status: 'committed', output: 'refund done' }],
    ['lost-result after', { status: 'committed', output: 'something else' }],
    ['stuck after', { status: 'unknown' }],
  ] as const)('a reconcile that lies: %s the tool', async ([problem, answer]) => {
    const testing = inShop((shop) => agentWith([shop.tool('refund', { reconcile: () => answer })]));
    expect(await problemsOf(testing)).toContain(`${problem} tool "refund" (1/call-0)`);
  });

  test('a tool that deduplicates in memory', async () => {
    const testing = inShop((shop) => {
      const seen = new Set();
      const execute = (_input, context) => {
        if (!seen.has(context.operationId)) shop.write('refund', context);
        seen.add(context.operationId);
      };
      return agentWith([shop.tool('refund', { effect: 'idempotent-write', execute })]);
    });
    expect(await problemsOf(testing)).toContain('repeated-effect after tool "refund" (1/call-0)');
  });

  test('an effect outside any step', async () => {
    const testing = inShop((shop) =>
      programOf(async (ctx) => {
        shop.ledger.push({ what: 'mail', reference: '' });
        await shop.operation(ctx, 'bill');
      }),
    );
    expect(await problemsOf(testing)).toContain('repeated-effect before operation "bill" (bill)');
  });

  test('a wrong declaration deep in a child', async () => {
    const testing = inShop((shop) => {
      const pay = (ctx) =>
        ctx.scope('in').operation('pay', (context) => shop.write('pay', context), { effect: 'read' });
      const child = programOf((ctx) => ctx.race('race', { pay }), 'child');
      const execute = (_input, { ctx }) => ctx.child('child', child, null);
      return agentWith([shop.tool('delegate', { effect: 'composite', execute })]);
    });
    expect(await problemsOf(testing)).toContain(
      'repeated-effect after operation "pay" (1/call-0/child:race/pay/in/pay)',
    );
  });

  test('a result that a program keeps in memory', async () => {
    const error = await failureOf(
      inShop(() =>
        programOf(async (ctx) => {
          let receipt = 'none';
          await ctx.operation('look', () => void (receipt = 'found'), { effect: 'read' });
          await ctx.wait('nap', { ms: 0 });
          await ctx.operation('save', () => null, { effect: 'idempotent-write' });
          return receipt;
        }),
      ),
    );
    expect(error.message).toContain('different-outcome');
    expect(error.message).toMatch(/- +"output": "found",\n +\+ +"output": "none",/);
  });

  test('a detached child that no process can resume', async () => {
    const error = await failureOf(
      inShop((shop) => {
        const child = programOf((ctx) => shop.operation(ctx, 'survey'), 'survey');
        return programOf((ctx) => ctx.child('survey', child, null, { detached: true }));
      }),
    );
    expect(error.message).toContain('needs "survey". Add it to the runtime\'s agents.');
  });
});

describe('passes', () => {
  test('a tool that reconciles, at every point', async () => {
    const { points, effects, outcome } = await inShop((shop) => agentWith([shop.tool('refund')]));
    const names = points.map(({ name }) => name);
    const isCommit = (name: string) => name.includes(' storing ');
    const calls = [
      'creating run "run"',
      'the model call (1/model)',
      'tool "refund" (1/call-0)',
      'the model call (2/model)',
    ];
    expect(names.filter((name) => !isCommit(name))).toEqual(
      calls.flatMap((name) => [`before ${name}`, `after ${name}`]),
    );
    for (const side of ['before', 'after']) {
      const stored = names.filter((name) => isCommit(name) && name.startsWith(side)).join();
      expect(stored).toMatch(/run.started.*model.completed.*tool.started.*tool.completed.*run.completed/);
    }
    expect(effects).toEqual(['refund']);
    expect(outcome).toMatchObject({ status: 'completed', output: 'Done.' });
  });

  test('a tool that really is idempotent', async () => {
    const { effects } = await inShop((shop) => {
      const execute = (_input, context) => shop.find('save', context).output ?? shop.write('save', context);
      return agentWith([shop.tool('save', { effect: 'idempotent-write', execute })]);
    });
    expect(effects).toEqual(['save']);
  });

  test('a side effect that a person settles', async () => {
    const kinds = new Set();
    await inShop((shop) => agentWith([shop.tool('refund', { reconcile: undefined })]), {
      decide({ kind }, { ledger }) {
        kinds.add(kind);
        return ledger.length > 0 ? { decision: 'committed', output: 'refund done' } : { decision: 'not-started' };
      },
    });
    expect([...kinds]).toEqual(['unknown-effect']);
  });

  test('parallel tools that take real time, and approvals', async () => {
    const { effects } = await inShop(
      (shop) => {
        const slow = (name: string, ms: number) =>
          shop.tool(name, {
            concurrencyKey: name,
            execute: (_input, context) =>
              new Promise((done) => setTimeout(done, ms)).then(() => shop.write(name, context)),
          });
        const look = shop.tool('look', { effect: 'read', execute: () => 'seen' });
        const guarded = ['refund', 'delete'].map((name) => shop.tool(name, { requiresApproval: true }));
        return agentWith([slow('mail', 6), slow('text', 2), look, ...guarded]);
      },
      { decide: ({ name }) => ({ decision: name === 'refund' ? 'approve' : 'reject' }) },
    );
    expect(effects.map(String).toSorted()).toEqual(['mail', 'refund', 'text']);
  });

  test('handoffs and guardrails, in a session', async () => {
    const { outcome } = await inShop(
      (shop) => {
        const billing = agentWith([shop.tool('refund')], { id: 'billing' });
        return defineAgent({
          id: 'triage',
          model: scriptedModel([calling('transfer_to_billing')]),
          handoffs: [billing],
          inputGuardrails: [{ name: 'audit', check: (_items, ctx) => shop.operation(ctx, 'audit').then(() => {}) }],
          outputGuardrails: [{ name: 'shout', check: (text) => ({ rewrite: text.toUpperCase() }) }],
        });
      },
      { history: [textMessage('user', 'Earlier. ')] },
    );
    expect(textOf(outcome.session ?? [])).toBe('Earlier. Go.DONE.');
  });

  test('middleware that keeps state', async () => {
    const counter = defineMiddleware({
      name: 'counter',
      afterModelResponse: (_response, { state }) => state.set(Number(state.get() ?? 0) + 1),
      beforeToolCall: (_call, { state }) => state.set(Number(state.get() ?? 0) + 10),
      afterToolCall: (_result, { state }) => state.set(Number(state.get() ?? 0) + 100),
      finalizeOutput: (_output, { state }) => state.get(),
    });
    const model = () => scriptedModel([calling('refund'), calling('mail'), 'Done.']);
    const { outcome } = await inShop(
      (shop) => agentWith([shop.tool('refund'), shop.tool('mail')], { model: model() }),
      {
        runtime: () => ({ middleware: [counter] }),
      },
    );
    expect(outcome.output).toBe(223);
  });

  test('middleware that counts the writes of one turn', async () => {
    const counter = defineMiddleware({
      name: 'counter',
      beforeToolCall: (_call, { state }) => state.set(Number(state.get() ?? 0) + 1),
      finalizeOutput: (_output, { state }) => state.get(),
    });
    const { outcome } = await inShop((shop) =>
      agentWith([shop.tool('refund'), shop.tool('mail')], { middleware: [counter] }),
    );
    expect(outcome.output).toBe(2);
  });

  test('middleware that keeps state by call, for parallel calls', async () => {
    const tally = defineMiddleware({
      name: 'tally',
      beforeToolCall: ({ callId, tool }, { state }) => state.set({ ...Object(state.get()), [callId]: tool.name }),
      finalizeOutput: (_output, { state }) => Object.values(Object(state.get())),
    });
    const tools = (shop: Shop) => [
      shop.tool('refund'),
      shop.tool('mail'),
      shop.tool('close', { requiresApproval: true }),
    ];
    const { outcome } = await inShop((shop) => agentWith(tools(shop), { middleware: [tally] }), { decide: approve });
    expect(outcome.output).toEqual(['refund', 'mail', 'close']);
  });

  test('children, races, messages and timers of a month', async () => {
    const surveyOf = (shop: Shop) =>
      programOf(async (ctx) => {
        await ctx.wait('ask', { decision: 'approval' });
        await ctx.wait('later', { ms: 30 * 86_400_000 });
        return shop.operation(ctx, 'survey');
      }, 'survey');
    const { outcome, effects } = await inShop(
      (shop) => {
        const helper = agentWith([shop.tool('refund', { requiresApproval: true })]);
        return programOf(async (ctx) => {
          const helped = await ctx.child('help', helper, 'Go.');
          const { winner } = await ctx.race('race', {
            ship: (inner) => shop.operation(inner, 'ship'),
            late: (inner) => inner.wait('day', { ms: 86_400_000 }),
          });
          const expired = await ctx.wait('rate', { decision: 'question', timeoutMs: 1000 }).catch(({ code }) => code);
          await ctx.child('survey', surveyOf(shop), null, { detached: true });
          return [helped, winner, expired, await ctx.wait('paid', { message: 'paid' })];
        });
      },
      {
        runtime: (shop) => ({ agents: [surveyOf(shop)] }),
        decide: ({ kind }) =>
          kind === 'approval' ? approve() : kind === 'message' ? { decision: 'answer', value: 17 } : undefined,
      },
    );
    expect(outcome.output).toEqual(['Done.', 'ship', 'wait_timeout', 17]);
    expect(effects).toEqual(['refund', 'ship', 'survey']);
  });

  test('a model that is retried, and a tool that hangs', async () => {
    const failure = new ActoviqError('rate_limited', 'Slow down.', { retryable: true, retryAfterMs: 50_000 });
    const { outcome } = await inShop(
      (shop) =>
        agentWith([shop.tool('look', { effect: 'read', execute: () => new Promise(() => {}) })], {
          model: scriptedModel([{ failure }, calling('look'), 'Done.']),
        }),
      { patienceMs: 0 },
    );
    expect(outcome.items).toContainEqual(
      expect.objectContaining({ output: '"look" did not finish within 120000 ms.' }),
    );
  });

  test.for([
    ['records', ({ records }) => records.update(['key'], () => [1]), 'after writing to the records'],
    ['runs', ({ runs, runId }) => runs.send(runId, 'note', 1, { id: 'once' }), 'after sending a command'],
  ])('a tool that dies in its own call to %s, which is not waited for', async ([, use, point]) => {
    const execute = (_input, context) => use(context);
    const { points } = await inShop((shop) => agentWith([shop.tool('note', { effect: 'idempotent-write', execute })]), {
      patienceMs: Infinity,
    });
    expect(points.map(({ name }) => name)).toContain(point);
  });

  test('a run with a tenant and a context, whose result goes to an artifact', async () => {
    const { points } = await inShop(
      (shop) => agentWith([shop.tool('look', { effect: 'read', execute: (_input, { context }) => context })]),
      {
        run: () => ({ runId: 'mine', tenantId: 'acme', context: 'x'.repeat(500), limits: { maxToolResultChars: 100 } }),
      },
    );
    expect(points.map(({ name }) => name)).toContain('after writing to the artifacts');
  });

  test('a run that is meant to fail', async () => {
    const outputGuardrails = [{ name: 'never', check: () => ({ block: 'No.' }) }];
    const agent = (shop: Shop) => agentWith([shop.tool('refund')], { outputGuardrails });
    expect((await inShop(agent, { failsWith: 'guardrail_blocked' })).outcome.status).toBe('failed');
    await expect(inShop(agent)).rejects.toThrow('With no crash, the run fails with guardrail_blocked');
  });
});

test('a process that was killed does nothing more', async () => {
  const { points } = await inShop((shop) => {
    const note = (what: string) => shop.ledger.push({ what, reference: '' });
    return programOf(async (ctx) => {
      ctx.signal.addEventListener('abort', () => note('aborted'));
      await shop.operation(ctx, 'first').catch(() => note('caught'));
      await shop.operation(ctx, 'second').catch(() => note('caught'));
    });
  });
  expect(points.length).toBeGreaterThan(10);
});

test('each point has a world of its own, which is disposed of', async () => {
  const disposed = new Set();
  const { points } = await inShop((shop) => agentWith([shop.tool('refund')]), {
    dispose: (shop) => void disposed.add(shop),
  });
  expect(disposed.size).toBe(points.length + 2);
});

test('only tries one point', async () => {
  const agent = (shop: Shop) => agentWith([shop.tool('refund', { effect: 'read' })]);
  const [{ point }] = (await failureOf(inShop(agent))).report.problems;
  expect((await failureOf(inShop(agent, { only: point.number }))).report.points).toEqual([point]);
  await expect(inShop(agent, { only: 999 })).rejects.toThrow('There is no crash point 999.');
});

test('refuses a run that differs from itself, unless compare leaves that out', async () => {
  const agent = () => programOf((ctx) => ctx.random('dice'));
  await expect(inShop(agent)).rejects.toThrow('Two runs with no crash differ.');
  expect((await inShop(agent, { compare: ({ status }) => status })).problems).toEqual([]);
});

test('refuses a run that stops for a person, or cannot start', async () => {
  const agent = (shop: Shop) => agentWith([shop.tool('refund', { requiresApproval: true })]);
  await expect(inShop(agent)).rejects.toThrow('waits on the approval "refund". Answer it in decide.');
  await expect(inShop(agent, { decide: () => ({ decision: 'not-started' }) })).rejects.toThrow('takes the decision');
  await expect(inShop(agent, { input: undefined })).rejects.toMatchObject({ code: 'invalid_input' });
});
