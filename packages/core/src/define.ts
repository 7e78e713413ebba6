import type { Agent, AgentDefinition } from './contracts/agent.ts';
import type { Middleware } from './contracts/middleware.ts';
import type { Program } from './contracts/program.ts';
import type { Schema } from './contracts/schema.ts';
import type { Tool } from './contracts/tool.ts';
import { ActoviqError } from './errors.ts';

function demand(condition: unknown, message: string): void {
  if (!condition) throw new ActoviqError('invalid_definition', message);
}

const isName = (name: unknown): boolean => typeof name === 'string' && name !== '';

function demandSchema(schema: Schema | undefined, owner: string): void {
  demand(
    schema?.['~standard']?.jsonSchema,
    `${owner} must be a Standard Schema that gives its JSON Schema. Use zod (not zod/mini) or jsonSchema().`,
  );
}

export function defineTool<TInput, TOutput, TContext = unknown>(
  tool: Tool<TContext, TInput, TOutput>,
): Tool<TContext, TInput, TOutput> {
  const { name, effect = 'side-effect', timeoutMs = 1 } = tool;
  demand(
    isName(name) && /^[a-z][\w-]{0,63}$/i.test(name),
    `The tool name "${name}" must start with a letter and hold at most 64 letters, digits, "_" or "-".`,
  );
  demandSchema(tool.input, `The input of tool "${name}"`);
  demand(typeof tool.execute === 'function', `Tool "${name}" needs an execute function.`);
  demand(
    /^(read|idempotent-write|side-effect|composite)$/.test(effect),
    `The effect of tool "${name}" must be read, idempotent-write, side-effect or composite.`,
  );
  demand(timeoutMs > 0 && timeoutMs < Infinity, `The timeoutMs of tool "${name}" must be a positive number.`);
  return Object.freeze({ ...tool });
}

export function defineAgent<TContext = unknown, TOutput = string, THandedOff = never>(
  agent: AgentDefinition<TContext, TOutput, THandedOff>,
): Agent<TContext, TOutput | THandedOff> {
  const { id, tools = [] } = agent;
  demand(isName(id), 'An agent needs an id.');
  demand(agent.model, `Agent "${id}" needs a model, such as "openai/gpt-6-luna".`);
  if (agent.output) demandSchema(agent.output, `The output of agent "${id}"`);
  const names = new Set<string>();
  for (const tool of tools) {
    const name = typeof tool === 'string' ? tool : tool?.name;
    demand(isName(name), `Agent "${id}" lists something that is no tool. Make tools with defineTool().`);
    demand(!names.has(name), `Agent "${id}" has two tools named "${name}". Rename one.`);
    names.add(name);
  }
  return Object.freeze({ ...agent, kind: 'agent', tools: Object.freeze([...tools]) });
}

export function defineMiddleware<TContext = unknown>(middleware: Middleware<TContext>): Middleware<TContext> {
  demand(isName(middleware.name), 'Middleware needs a name.');
  return Object.freeze({ ...middleware });
}

export function defineProgram<TInput, TOutput, TContext = unknown>(
  program: Omit<Program<TContext, TInput, TOutput>, 'kind'> & { readonly kind?: string },
): Program<TContext, TInput, TOutput> {
  demand(isName(program.id) && typeof program.run === 'function', 'A program needs an id and a run function.');
  return Object.freeze({ kind: 'program', ...program });
}
