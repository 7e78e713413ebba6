import { type Agent, type AgentInput, defineTool, type Schema, type Tool } from '@actoviq/core';
import { asText, demand, demandKnown } from './checks.ts';
import { runChild, type RunChildOptions, type Target } from './failure-policy.ts';
import { fields, text } from './fields.ts';
import type { Workflow } from './workflow/define.ts';

export interface AsToolOptions<TContext, TInput> extends RunChildOptions {
  /** Defaults to the target's id. */
  readonly name?: string;
  readonly description?: string;
  /** Defaults to a workflow's own schema, and for an agent to `{ task }`. */
  readonly input?: Schema<TInput>;
  readonly requiresApproval?: Tool<TContext, TInput>['requiresApproval'];
}

export interface AgentToolOptions<TContext, TInput> extends AsToolOptions<TContext, TInput> {
  /** What the agent is told. Defaults to the task or, with a schema of your own, to the arguments as JSON. */
  readonly prompt?: (input: TInput) => AgentInput;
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
  options?: AgentToolOptions<TContext, TInput>,
): Tool<TContext, TInput, TOutput>;
export function asTool<TContext, TInput, TOutput>(
  workflow: Workflow<TContext, TInput, TOutput>,
  options?: AsToolOptions<TContext, TInput>,
): Tool<TContext, TInput, TOutput>;
export function asTool(target: Target & { input?: Schema }, options: AgentToolOptions<unknown, unknown> = {}): Tool {
  demand(target?.kind && target.id, 'asTool() needs an agent or a workflow.');
  const { id, kind } = target;
  demandKnown(`asTool("${id}")`, options, OPTIONS);
  const {
    name = toolNameOf(id),
    description = target.description ?? `Give a task to "${id}", and get its answer.`,
    input = kind === 'agent' ? fields<Task>({ task: text(TASK) }) : target.input,
    prompt = options.input ? asText : (given: unknown) => (given as Task).task,
    requiresApproval,
    ...child
  } = options;
  demand(input, `"${id}" needs an input schema to be a tool.`);
  return defineTool({
    name,
    description,
    // A workflow parses its own input, and parsing twice would apply each transform twice.
    input: input === target.input ? unparsed(input) : input,
    requiresApproval,
    effect: 'composite',
    execute: (given, { ctx }) => runChild(ctx, 'child', target, kind === 'agent' ? prompt(given) : given, child),
  });
}

function unparsed({ '~standard': standard }: Schema): Schema {
  const validate = async (value: unknown) => {
    const checked = await standard.validate(value);
    return checked.issues ? checked : { value };
  };
  return { '~standard': { version: 1, vendor: standard.vendor, jsonSchema: standard.jsonSchema, validate } };
}
