import { ActoviqError, type Awaitable, defineProgram, type Program, type Schema } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { demand, parse } from '../checks.ts';
import { type Compensation, Steps } from './flow.ts';
import type { Flow } from './types.ts';

export interface WorkflowOptions<TContext = unknown> extends Pick<
  Program<TContext>,
  'id' | 'version' | 'middleware' | 'limits'
> {
  readonly description?: string;
}

export interface WorkflowDefinition<TContext, TInput, TOutput> extends WorkflowOptions<TContext> {
  readonly input?: Schema<TInput>;
  readonly output?: Schema<TOutput>;
  /** Runs again from the top on each resume, so it must keep I/O, time and chance inside steps. */
  readonly run: (input: TInput, flow: Flow<TContext>) => Awaitable<TOutput>;
}

export interface Workflow<TContext = unknown, TInput = unknown, TOutput = unknown> extends Program<
  TContext,
  TInput,
  TOutput
> {
  readonly description?: string;
  readonly input?: Schema<TInput>;
  readonly output?: Schema<TOutput>;
}

/** One that fails does not keep the others from running. */
async function unwind(compensations: Compensation[], cause: unknown): Promise<never> {
  const problems: string[] = [];
  for (const compensation of compensations.toReversed()) {
    await compensation.run().catch((error: unknown) => problems.push(`"${compensation.key}" (${messageOf(error)})`));
  }
  if (problems.length === 0) throw cause;
  const message = `The workflow failed (${messageOf(cause)}), and these were not undone: ${problems.join(', ')}.`;
  throw new ActoviqError('compensation_failed', message, { cause });
}

/** Plain async code whose steps are journaled. Run it with `runtime.run`, like an agent. */
export function defineWorkflow<TInput, TOutput, TContext = unknown>(
  definition: WorkflowDefinition<TContext, TInput, TOutput>,
): Workflow<TContext, TInput, TOutput> {
  const { id, input, output, run } = definition;
  demand(id && typeof run === 'function', 'A workflow needs an id and a run function.');
  return defineProgram<TInput, TOutput, TContext>({
    kind: 'workflow',
    ...definition,
    async run(given, ctx) {
      const compensations: Compensation[] = [];
      const flow = new Steps(ctx, { compensations }) as unknown as Flow<TContext>;
      try {
        const result = await run(await parse(input, given, 'invalid_input', `The input of "${id}"`), flow);
        return await parse(output, result, 'invalid_output', `The output of "${id}"`);
      } catch (error) {
        return unwind(compensations, error);
      }
    },
  });
}
