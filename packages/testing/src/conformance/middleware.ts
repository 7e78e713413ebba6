import {
  ActoviqError,
  defineAgent,
  defineMiddleware,
  defineTool,
  isCall,
  isResult,
  jsonSchema,
  type Middleware,
  type ModelRequest,
  type RunResult,
  textOf,
  type Tool,
} from '@actoviq/core';
import { createRuntime, type Diagnostic } from '@actoviq/core/runtime';
import { expect } from 'vitest';
import { crashTest } from '../crash/crash-test.ts';
import { canonical } from '../harness/diff.ts';
import { STAGES } from '../harness/stages.ts';
import { type Script, scriptedModel } from '../scripted-model.ts';
import { type Cases, describeCases, type Skippable } from './suite.ts';

export interface MiddlewareSubject extends Skippable {
  /** Returns the middleware, set up to let a short run with the tools `look` and `write` complete. */
  readonly create: () => Middleware<never>;
  readonly context?: unknown;
}

const LOOKS_LIKE_A_HOOK = /^(before|after|wrap|on|prepare|finali[sz]e)[A-Z]/;

const tool = (name: string, rest: Pick<Tool, 'execute'> & Partial<Tool>): Tool =>
  defineTool({
    name,
    description: `A tool named ${name}.`,
    input: jsonSchema({ type: 'object' }, (value) => ({ value })),
    ...rest,
  });

/** Looks and writes, hands off, and answers. What it does shows in `writes`. */
function agentOf(writes: string[], write: Partial<Tool> = {}, answer: Script = () => 'Done.') {
  const has = ({ items }: ModelRequest, name: string): boolean =>
    items.some((item) => isResult(item) && item.name === name);
  const tools = [
    tool('look', { effect: 'read', execute: () => 'Seen.' }),
    tool('write', {
      execute: (_input, { operationId }) => (writes.push(operationId), 'Written.'),
      reconcile: (_input, { operationId }) =>
        writes.includes(operationId) ? { status: 'committed', output: 'Written.' } : { status: 'not-started' },
      ...write,
    }),
  ];
  const model = scriptedModel((request) => ({
    calls: (has(request, 'write') ? ['transfer_to_second'] : ['look', 'write']).map((name) => ({ name })),
  }));
  return defineAgent({
    id: 'first',
    model,
    tools,
    handoffs: [defineAgent({ id: 'second', model: scriptedModel(answer) })],
  });
}

interface Bench {
  readonly diagnostics: readonly Diagnostic[];
  /** Approves whatever the middleware asks. */
  readonly run: (agent: ReturnType<typeof agentOf>, signal?: AbortSignal) => Promise<RunResult>;
}

async function onBench(
  { create, context }: MiddlewareSubject,
  use: (bench: Bench) => Promise<void>,
  others: readonly Middleware[] = [],
): Promise<void> {
  const diagnostics: Diagnostic[] = [];
  const runtime = createRuntime({ middleware: [create(), ...others], onDiagnostic: (one) => diagnostics.push(one) });
  const run: Bench['run'] = async (agent, signal) => {
    let result: RunResult = await runtime.run(agent, 'Go.', { context, signal });
    while (result.status === 'interrupted') {
      const decisions = result.interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));
      result = await runtime.resume(result.runId, decisions, { context, signal }).result;
    }
    return result;
  };
  try {
    await use({ diagnostics, run });
  } finally {
    await runtime.close();
  }
}

const hookFailures = (diagnostics: readonly Diagnostic[]) => diagnostics.filter(({ code }) => code === 'hook_failed');

export const MIDDLEWARE_CASES: Cases<MiddlewareSubject> = {
  async 'has a name that lasts, and no misspelt hook'({ create }) {
    const middleware = defineMiddleware(create());
    expect(create().name, 'its name, which resuming a run looks for').toBe(middleware.name);
    const hooks = Object.keys(middleware).filter((name) => LOOKS_LIKE_A_HOOK.test(name));
    expect(STAGES).toEqual(expect.arrayContaining(hooks));
  },

  'lets a run with tools and a handoff complete': (subject) =>
    onBench(subject, async ({ run, diagnostics }) => {
      const writes: string[] = [];
      const { items } = await run(agentOf(writes));
      expect(writes).toHaveLength(1);
      expect(items.filter(isResult).map(({ callId, status }) => [callId, status])).toEqual(
        items.filter(isCall).map(({ callId }) => [callId, 'ok']),
      );
      expect(hookFailures(diagnostics)).toEqual([]);
    }),

  'changes nothing in place': (subject) => {
    const seen = new Map<unknown, string>();
    const note = (...values: readonly unknown[]): void => {
      for (const value of values) if (!seen.has(value)) seen.set(value, canonical(value));
    };
    const outermost: Middleware = {
      name: 'conformance',
      priority: Number.MIN_SAFE_INTEGER,
      prepareInput: (items) => note(items),
      wrapModelCall: (call, next) => (note(call.request, ...call.request.items), next(call)),
      afterModelResponse: (response) => note(response),
      afterToolCall: (result) => note(result),
      beforeHandoff: ({ items }) => note(items),
    };
    const check = async ({ run }: Bench): Promise<void> => {
      await run(agentOf([]));
      for (const [value, before] of seen) expect(canonical(value), 'a value that turns share').toBe(before);
    };
    return onBench(subject, check, [outermost]);
  },

  'keeps runs apart': (subject) =>
    onBench(subject, async ({ run }) => {
      const echo = ({ instructions, items }: ModelRequest): string =>
        `${instructions} ${textOf(items)} ${items.length}`;
      const once = async (): Promise<unknown> => (await run(agentOf([], {}, echo))).output;
      const alone = await once();
      expect(await Promise.all([once(), once()])).toEqual([alone, alone]);
    }),

  "passes on a tool's failure": (subject) =>
    onBench(subject, async ({ run }) => {
      const { items } = await run(agentOf([], { execute: () => Promise.reject(new Error('The shop said no.')) }));
      expect(items.filter(isResult).find(({ name }) => name === 'write')?.status).toBe('error');
    }),

  "passes on a model's failure, with its code": (subject) =>
    onBench(subject, async ({ run, diagnostics }) => {
      const failure = new ActoviqError('auth_failed', 'The key was refused.');
      await expect(run(agentOf([], {}, () => ({ failure })))).rejects.toMatchObject({ code: 'auth_failed' });
      expect(hookFailures(diagnostics)).toEqual([]);
    }),

  'lets a run be cancelled': (subject) =>
    onBench(subject, async ({ run, diagnostics }) => {
      const controller = new AbortController();
      const execute = () => new Promise(() => controller.abort());
      await expect(run(agentOf([], { execute }), controller.signal)).rejects.toMatchObject({ code: 'cancelled' });
      expect(hookFailures(diagnostics)).toEqual([]);
    }),

  async 'gives the same outcome, wherever the process is killed'({ create, context }) {
    const { problems } = await crashTest({
      world: (): string[] => [],
      agent: (writes) => agentOf(writes),
      input: 'Go.',
      effects: (writes) => writes,
      runtime: () => ({ middleware: [create()] }),
      run: () => ({ context }),
      decide: () => ({ decision: 'approve' }),
      // A result that `reconcile` supplies has not been through `wrapToolCall`.
      compare: ({ output, items }) => [output, items.map((item) => (isResult(item) ? item.status : item))],
    });
    expect(problems).toEqual([]);
  },
};

/** Checks that middleware keeps to the rules that the kernel cannot enforce. */
export function describeMiddleware(name: string, subject: MiddlewareSubject): void {
  describeCases(name, 'middleware', MIDDLEWARE_CASES, subject);
}
