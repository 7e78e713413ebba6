import { type Agent, type AgentInput, defineTool, type Schema, type Tool } from '@actoviq/core';
import { jsonSchemaOf } from '@actoviq/core/util';
import { asText, demand, demandKnown } from './checks.ts';
import { runChild, type RunChildOptions, type Target } from './failure-policy.ts';
import { fields, text } from './fields.ts';
import type { Workflow } from './workflow/define.ts';

export interface AsToolOptions<TContext, TInput, TPrompt = AgentInput> extends RunChildOptions {
  /** Defaults to the target's id. */
  readonly name?: string;
  readonly description?: string;
  /** Defaults to `{ task }` for a target that takes text, and otherwise to the target's own schema. */
  readonly input?: Schema<TInput>;
  readonly requiresApproval?: Tool<TContext, TInput>['requiresApproval'];
  /** Makes the target's input. A target that takes text gets the task, or else the arguments as JSON. */
  readonly prompt?: (input: TInput) => TPrompt;
}

export interface Task {
  readonly task: string;
}

const OPTIONS = ['name', 'description', 'input', 'requiresApproval', 'prompt', 'retry', 'policy', 'limits', 'metadata'];

export const TASK = 'The whole task. The agent sees nothing else of this conversation.';

const toolNameOf = (id: string): string =>
  id
    .replace(/[^\w-]/g, '_')
    .replace(/^(?![a-z])/i, 'agent_')
    .slice(0, 64);

/** The caller keeps the conversation. The target runs as a child, and only its output comes back. */
export function asTool<TContext, TOutput, TInput = Task>(
  agent: Agent<TContext, TOutput>,
  options?: AsToolOptions<TContext, TInput>,
): Tool<TContext, TInput, TOutput>;
export function asTool<TContext, TGiven, TOutput, TInput = TGiven extends string ? Task : TGiven>(
  workflow: Workflow<TContext, TGiven, TOutput>,
  options?: AsToolOptions<TContext, TInput, NoInfer<TGiven>>,
): Tool<TContext, TInput, TOutput>;
export function asTool(
  target: Target & { input?: Schema },
  options: AsToolOptions<unknown, unknown, unknown> = {},
): Tool {
  demand(target?.kind && target.id, 'asTool() needs an agent or a workflow.');
  const { id, kind } = target;
  demandKnown(`asTool("${id}")`, options, OPTIONS);
  const ownType = target.input && jsonSchemaOf(target.input, `The input of "${id}"`).type;
  const takesText = kind === 'agent' || ownType === 'string';
  const toText = options.input ? asText : (given: unknown) => (given as Task).task;
  const {
    name = toolNameOf(id),
    description = target.description ?? `Give a task to "${id}", and get its answer.`,
    input = takesText ? fields<Task>({ task: text(TASK) }) : ownType === 'object' ? target.input : undefined,
    prompt = takesText ? toText : (given: unknown) => given,
    requiresApproval,
    ...child
  } = options;
  demand(input, `"${id}" needs an input schema, of an object or a string, to be a tool.`);
  return defineTool({
    name,
    description,
    // A workflow parses its own input, and parsing twice would apply each transform twice.
    input: input === target.input ? unparsed(input) : input,
    requiresApproval,
    effect: 'composite',
    execute: (given, { ctx }) => runChild(ctx, 'child', target, prompt(given), child),
  });
}

function unparsed({ '~standard': standard }: Schema): Schema {
  const validate = async (value: unknown) => {
    const checked = await standard.validate(value);
    return checked.issues ? checked : { value };
  };
  return { '~standard': { version: 1, vendor: standard.vendor, jsonSchema: standard.jsonSchema, validate } };
}
