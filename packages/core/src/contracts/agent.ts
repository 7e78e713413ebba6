import type { Item } from './item.ts';
import type { Awaitable, JsonObject } from './json.ts';
import type { MiddlewareRef } from './middleware.ts';
import type { ModelRef, ModelSettings } from './model.ts';
import type { ProgramContext, RunContext } from './program.ts';
import type { Limits } from './run.ts';
import type { Schema } from './schema.ts';
import type { ToolSource } from './tool.ts';

/** Nothing lets the value pass. */
export type GuardrailVerdict<T> = { readonly block: string } | { readonly rewrite: T } | undefined | void;

export interface Guardrail<T, TContext = unknown> {
  readonly name: string;
  /** A throw or a timeout fails the run, just as a block does. */
  check(value: T, ctx: ProgramContext<TContext>): Awaitable<GuardrailVerdict<T>>;
}

export interface Handoff<TContext = unknown, TOutput = unknown> {
  /** A function, for agents that hand off to each other. */
  readonly agent: Agent<TContext, TOutput> | (() => Agent<TContext, TOutput>);
  /** The tool that the model calls. Defaults to `transfer_to_<id>`. */
  readonly name?: string;
  readonly description?: string;
  /** Chooses what the next agent sees. The session keeps everything. */
  readonly filter?: (items: readonly Item[], context: RunContext<TContext>) => Awaitable<readonly Item[]>;
}

export interface AgentDefinition<TContext = unknown, TOutput = string, THandedOff = never> {
  readonly id: string;
  readonly name?: string;
  readonly description?: string;
  /** Change it to stop runs that began under another version from resuming unnoticed. */
  readonly version?: string;
  readonly instructions?: string | ((context: TContext) => Awaitable<string>);
  readonly model: ModelRef;
  readonly settings?: ModelSettings;
  readonly tools?: readonly ToolSource<TContext>[];
  readonly handoffs?: readonly (Agent<TContext, THandedOff> | Handoff<TContext, THandedOff>)[];
  readonly output?: Schema<TOutput>;
  readonly inputGuardrails?: readonly Guardrail<readonly Item[], TContext>[];
  /** With any of these, an answer is held back until they have passed it, and any other text of the model's for good. */
  readonly outputGuardrails?: readonly Guardrail<NoInfer<TOutput>, TContext>[];
  readonly middleware?: readonly MiddlewareRef<TContext>[];
  readonly limits?: Partial<Limits>;
  readonly metadata?: JsonObject;
}

/** A frozen value, with no connection and no run state. Make a variant with `defineAgent({ ...agent, … })`. */
export interface Agent<TContext = unknown, TOutput = string> extends AgentDefinition<TContext, TOutput, TOutput> {
  readonly kind: 'agent';
}
