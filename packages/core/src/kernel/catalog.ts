import { describeAgent } from '../agent/describe.ts';
import { agentProgram } from '../agent/program.ts';
import type { Agent } from '../contracts/agent.ts';
import type { Manifest } from '../contracts/event.ts';
import type { AgentInput } from '../contracts/item.ts';
import type { Json } from '../contracts/json.ts';
import type { Middleware, MiddlewareRef } from '../contracts/middleware.ts';
import type { Model, ModelProvider, ModelRef, ToolSpec } from '../contracts/model.ts';
import type { Program } from '../contracts/program.ts';
import type { Limits } from '../contracts/run.ts';
import type { Tool, Toolset, ToolSource } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';
import { cached } from '../util/cached.ts';
import { digest } from '../util/digest.ts';
import { inputToItems } from '../util/input.ts';
import { toJson } from '../util/json.ts';
import { jsonSchemaOf, refuseMisspeltTool } from '../util/validation.ts';
import type { RuntimeOptions } from './options.ts';
import { Pipeline } from './pipeline.ts';
import { DEFAULT_LIMITS, withLimits } from './scope.ts';

/** Any agent or program, whatever its types. */
export interface Runnable {
  readonly kind: string;
  readonly id: string;
}

/** An agent or program, made ready for one runtime. */
export interface Compiled {
  readonly program: Program;
  readonly manifest: Manifest;
  readonly pipeline: Pipeline;
  readonly limits: Limits;
  /** The input is items that no hook or guardrail has to see first. */
  readonly appendsInput: boolean;
  readonly encodeInput: (input: unknown) => Json | undefined;
}

function index<T>(what: string, values: readonly T[] | undefined, nameOf: (value: T) => string): Map<string, T> {
  const byName = new Map<string, T>();
  for (const value of values ?? []) {
    const name = nameOf(value);
    if (byName.has(name)) throw new ActoviqError('invalid_definition', `Two ${what} are named "${name}". Rename one.`);
    byName.set(name, value);
  }
  return byName;
}

function lookUp<T>(what: string, ref: T | string, registered: ReadonlyMap<string, unknown>): T {
  const found = typeof ref === 'string' ? registered.get(ref) : ref;
  if (found) return found as T;
  throw new ActoviqError(
    'invalid_definition',
    `There is no ${what} "${String(ref)}". Add it to the runtime's registry.`,
  );
}

const byName = ({ name }: { readonly name: string }): string => name;

/** Resolves names to definitions, and works out once whatever can be derived from a definition. */
export class Catalog {
  readonly agents: ReadonlyMap<string, Runnable>;
  readonly pipeline: Pipeline;
  readonly limits: Limits;
  readonly #providers: ReadonlyMap<string, ModelProvider>;
  readonly #tools: ReadonlyMap<string, unknown>;
  readonly #middleware: ReadonlyMap<string, unknown>;
  readonly #models = new Map<string, Model>();
  readonly #compiled = new WeakMap<Runnable, Compiled>();
  readonly #specs = new WeakMap<Tool, ToolSpec>();

  constructor({ agents, providers, registry = {}, middleware = [], limits }: RuntimeOptions) {
    this.agents = index('agents', agents, ({ id }) => id);
    this.pipeline = new Pipeline(middleware as readonly Middleware[]);
    this.limits = withLimits(DEFAULT_LIMITS, limits);
    this.#providers = index('providers', providers, byName);
    this.#tools = index('tools', registry.tools, byName);
    this.#middleware = index('middleware', [...new Set([...middleware, ...(registry.middleware ?? [])])], byName);
    for (const agent of this.agents.values()) this.compile(agent);
  }

  compile(target: Runnable): Compiled {
    if (typeof target?.id !== 'string' || !target.kind) {
      throw new ActoviqError('invalid_input', 'Only what defineAgent() or defineProgram() returns can be run.');
    }
    return cached(this.#compiled, target, this.#compile);
  }

  model(ref: ModelRef): Model {
    return typeof ref === 'string' ? cached(this.#models, ref, this.#resolveModel) : ref;
  }

  toolSource(source: ToolSource): Tool | Toolset {
    return lookUp<Tool | Toolset>('tool', source, this.#tools);
  }

  spec(tool: Tool): ToolSpec {
    return cached(this.#specs, tool, ({ name, description, input }) => {
      refuseMisspeltTool(tool);
      return { name, description, inputSchema: jsonSchemaOf(input, `The input of tool "${name}"`) };
    });
  }

  /** Covers what decides whether, and with what, a call runs. */
  digestOf(tool: Tool): string {
    const { effect = 'side-effect', requiresApproval = false } = tool;
    const facts = [effect, typeof requiresApproval === 'function' ? 'sometimes' : requiresApproval];
    try {
      return digest([this.spec(tool).inputSchema, ...facts]);
    } catch {
      // A tool that only programs call needs no JSON Schema.
      return digest(facts);
    }
  }

  extend(pipeline: Pipeline, refs: readonly MiddlewareRef[] | undefined): Pipeline {
    if (!refs?.length) return pipeline;
    return cached(pipeline.extensions, refs, () => {
      const added = refs.map((ref) => lookUp<Middleware>('middleware', ref, this.#middleware));
      const stray = added.find((one) => one.sink && !this.pipeline.middleware.includes(one));
      if (stray)
        throw new ActoviqError(
          'invalid_definition',
          `"${stray.name}" has a sink. Move it to the runtime's middleware.`,
        );
      return new Pipeline([...pipeline.middleware, ...added]);
    });
  }

  /** The target, with the middleware that binds what is started under `pipeline` put before its own. */
  bind(pipeline: Pipeline, target: Runnable & Pick<Program, 'middleware'>): Runnable {
    const binding = pipeline.middleware.filter((one) => one.bindsChildren && !this.pipeline.middleware.includes(one));
    if (binding.length === 0) return target;
    return cached(pipeline.children, target, () => ({
      ...target,
      middleware: [...binding, ...(target.middleware ?? [])],
    })) as Runnable;
  }

  readonly #resolveModel = (ref: string): Model => {
    const slash = ref.indexOf('/');
    const provider = slash > 0 && slash < ref.length - 1 && this.#providers.get(ref.slice(0, slash));
    if (provider) return provider.model(ref.slice(slash + 1));
    const known = [...this.#providers.keys()].join(', ') || 'none';
    throw new ActoviqError(
      'unknown_model',
      `No provider serves the model "${ref}". Write it as "provider/id", and pass that provider to createRuntime (it has: ${known}).`,
    );
  };

  readonly #compile = (target: Runnable): Compiled => {
    const agent = 'run' in target ? undefined : (target as Agent<unknown, unknown>);
    const program = agent ? (agentProgram(agent) as Program) : (target as Program);
    const { kind, id, version } = program;
    const pipeline = this.extend(this.pipeline, program.middleware);
    const { prompts, ...facts } = agent
      ? describeAgent(agent, pipeline, this)
      : { prompts: undefined, guards: pipeline.middleware.map(byName) };
    const what = `The input of "${id}"`;
    return {
      program,
      manifest: { kind, id, version, ...facts, digest: digest([version, facts, prompts]) },
      pipeline,
      limits: withLimits(this.limits, program.limits),
      appendsInput: !!agent && !agent.inputGuardrails?.length && pipeline.stages.prepareInput.length === 0,
      encodeInput: (input) => (agent ? (inputToItems(input as AgentInput, what) as never) : toJson(input, what)),
    };
  };
}
