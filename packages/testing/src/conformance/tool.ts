import {
  type Awaitable,
  defineAgent,
  defineProgram,
  defineTool,
  isResult,
  type Tool,
  type ToolContext,
} from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { expect } from 'vitest';
import { crashTest } from '../crash/crash-test.ts';
import { canonical } from '../harness/diff.ts';
import { override } from '../harness/intercept.ts';
import { scriptedModel } from '../scripted-model.ts';
import { type Cases, describeCases, type Skippable } from './suite.ts';

export interface ToolSubject<TWorld> extends Skippable {
  /** Makes what the tool acts on. Each case, and each crash point, gets a new one. */
  readonly world: () => Awaitable<TWorld>;
  /** Called for each process, so what the tool keeps in memory does not outlive a crash. */
  readonly tool: (world: TWorld) => Tool<never>;
  /** Arguments with which a call succeeds. */
  readonly input: unknown;
  /** Arguments that must be refused, besides those that are not an object. */
  readonly invalidInputs?: readonly unknown[];
  /** Lists what has been done to the world. */
  readonly effects: (world: TWorld) => Awaitable<Iterable<unknown>>;
  readonly context?: (world: TWorld) => unknown;
  readonly dispose?: (world: TWorld) => Awaitable<void>;
}

type Subject = ToolSubject<unknown>;

interface Bench {
  readonly tool: Tool;
  readonly effects: () => Promise<unknown[]>;
  /** Has a model call a tool, approves the call, and resolves to its result. */
  readonly call: (input: unknown, tool?: Tool) => Promise<{ status: string; output: unknown }>;
  /** Resolves to what `use` makes of a real context, whose `operationId` is the same for the same `id`. */
  readonly withContext: <T>(id: string, use: (input: unknown, context: ToolContext) => T) => Promise<Awaited<T>>;
}

const approve = ({ id }: { id: string }) => ({ id, decision: 'approve' as const });

const callerOf = (tool: Tool, input: unknown) =>
  defineAgent({
    id: 'caller',
    tools: [tool],
    model: scriptedModel(({ items }) =>
      items.some(isResult) ? 'Done.' : { calls: [{ name: tool.name, input: JSON.stringify(input) }] },
    ),
  });

async function onBench(subject: Subject, use: (bench: Bench) => Promise<void>): Promise<void> {
  const world = await subject.world();
  const tool = subject.tool(world) as Tool;
  const context = subject.context?.(world);

  const call: Bench['call'] = async (input, called = tool) => {
    const runtime = createRuntime();
    try {
      let result = await runtime.run(callerOf(called, input), 'Call it.', { context });
      while (result.status === 'interrupted') {
        result = await runtime.resume<string>(result.runId, result.interruptions.map(approve), { context }).result;
      }
      return result.items.find(isResult) ?? { status: 'not-run', output: null };
    } finally {
      await runtime.close();
    }
  };
  const withContext: Bench['withContext'] = async (id, run) => {
    let running: unknown;
    const execute: Tool['execute'] = async (input, given) => {
      running = (async () => run(input, override(given, { operationId: id })))();
      await Promise.allSettled([running]);
    };
    await call(subject.input, { ...tool, execute, output: undefined });
    return running as never;
  };
  try {
    await use({ tool, call, withContext, effects: async () => [...(await subject.effects(world))] });
  } finally {
    await subject.dispose?.(world);
  }
}

export const TOOL_CASES: Cases<Subject> = {
  'has a name, a description and a schema that models accept': (subject) =>
    onBench(subject, async ({ tool }) => {
      defineTool(tool);
      expect(tool.description.trim(), 'its description').not.toBe('');
      const schema = tool.input['~standard'].jsonSchema.input({ target: 'draft-2020-12' });
      expect(schema.type, 'the type of its input').toBe('object');
    }),

  'succeeds, with an output that can be stored': (subject) =>
    onBench(subject, async ({ call }) => {
      const { status, output } = await call(subject.input);
      expect(status, canonical(output)).toBe('ok');
    }),

  'refuses invalid arguments, and changes nothing': (subject) =>
    onBench(subject, async ({ call, effects }) => {
      const before = await effects();
      for (const input of [null, 17, 'text', [], ...(subject.invalidInputs ?? [])]) {
        expect((await call(input)).status, `a call with ${canonical(input)}`).toBe('error');
      }
      expect(await effects()).toEqual(before);
    }),

  'changes the world as its effect declares': (subject) =>
    onBench(subject, async ({ tool, effects, withContext }) => {
      const { effect = 'side-effect' } = tool;
      const execute = (id: string) => withContext(id, (input, context) => tool.execute(input, context));
      const before = await effects();
      await execute('first');
      const after = await effects();
      // A composite may do either, and a write that effects() misses would pass every other case.
      const allowed = { read: [false], composite: [false, true], 'idempotent-write': [true], 'side-effect': [true] };
      expect(allowed[effect], `whether a ${effect} changes effects()`).toContain(
        canonical(after) !== canonical(before),
      );
      if (effect !== 'idempotent-write') return;
      await execute('first');
      expect(await effects(), 'the effects of a second attempt').toEqual(after);
    }),

  'reconciles truthfully, and without acting': (subject) =>
    onBench(subject, async ({ tool, effects, withContext }) => {
      const { effect = 'side-effect' } = tool;
      expect(!tool.reconcile || effect === 'side-effect', 'only a side effect is ever reconciled').toBe(true);
      if (!tool.reconcile) return;
      const ask = async (id: string) => {
        const before = await effects();
        const found = await withContext(id, (input, context) => tool.reconcile?.(input, context));
        expect(await effects(), 'the effects of reconciling').toEqual(before);
        return found?.status;
      };
      expect(await ask('first'), 'before the call').toMatch(/^(not-started|unknown)$/);
      await withContext('first', (input, context) => tool.execute(input, context));
      expect(await ask('first'), 'after the call').toMatch(/^(committed|unknown)$/);
      expect(await ask('second'), 'for another call with the same arguments').toMatch(/^(not-started|unknown)$/);
    }),

  async 'repeats nothing and loses nothing, wherever the process is killed'(subject) {
    const { world, effects, dispose, input } = subject;
    const listed = async (one: unknown): Promise<string> => canonical([...(await effects(one))]);
    let untouched = '';
    const { problems } = await crashTest({
      async world() {
        const made = await world();
        untouched = await listed(made);
        return made;
      },
      effects,
      dispose,
      agent: (made) =>
        defineProgram({ id: 'caller', run: (_input, ctx) => ctx.callTool('call', subject.tool(made) as Tool, input) }),
      run: (made) => ({ context: subject.context?.(made) }),
      compare: ({ status }) => status,
      async decide({ kind }, made) {
        if (kind !== 'unknown-effect') return { decision: 'approve' };
        return { decision: (await listed(made)) === untouched ? 'not-started' : 'committed' };
      },
    });
    expect(problems).toEqual([]);
  },
};

/** Checks that a tool does what its definition declares, since recovery after a crash rests on that. */
export function describeTool<TWorld>(name: string, subject: ToolSubject<TWorld>): void {
  describeCases(name, 'a tool', TOOL_CASES, subject as Subject);
}
