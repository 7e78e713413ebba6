import type { InputPart } from './item.ts';
import type { Awaitable } from './json.ts';
import type { Effect, OperationContext, Reconciliation, RunContext } from './program.ts';
import type { Schema } from './schema.ts';

export interface ToolContext<TContext = unknown> extends OperationContext<TContext> {
  readonly callId: string;
  /** Sends a `tool.progress` event to whoever is watching. It is not journaled. */
  readonly progress: (text: string) => void;
}

export interface Tool<TContext = unknown, TInput = unknown, TOutput = unknown> {
  readonly name: string;
  readonly description: string;
  /** Other names that the tool answers to, such as one it had before. The model is not shown them. */
  readonly aliases?: readonly string[];
  /** It answers calls, but is not offered: middleware adds it to the requests that need it. */
  readonly hidden?: boolean;
  readonly input: Schema<TInput>;
  readonly output?: Schema<TOutput>;
  /** Defaults to `side-effect`, the only safe guess. */
  readonly effect?: Effect;
  /** Writes run in call order, unless both have keys and the keys differ. */
  readonly concurrencyKey?: string | Method<[input: TInput], string>;
  readonly timeoutMs?: number;
  readonly requiresApproval?: boolean | Method<[input: TInput, context: RunContext<TContext>], Awaitable<boolean>>;
  /** Returns JSON, bytes or `toolContent(parts)`. A throw becomes a failure that the model sees. */
  execute(input: TInput, context: ToolContext<TContext>): Awaitable<TOutput>;
  /** Finds out whether an attempt with no recorded outcome took effect. A throw means `unknown`. */
  reconcile?(input: TInput, context: ToolContext<TContext>): Awaitable<Reconciliation<NoInfer<TOutput>>>;
  /** Only in types: stops a tool from joining an agent that lacks its context. */
  readonly '~context'?: (context: TContext) => void;
}

/** Compared as a method is, so that tools with different inputs fit in one list. */
type Method<TArguments extends unknown[], TResult> = { call(...args: TArguments): TResult }['call'];

/** Tools that are only known at run time, such as an MCP server's. */
export interface Toolset<TContext = unknown> {
  readonly name: string;
  /** Called before each model call. Return the same tool objects while nothing has changed. */
  readonly list: (context: RunContext<TContext>) => Awaitable<readonly Tool<TContext>[]>;
}

/** A tool, a toolset, or the name of one that is registered on the runtime. */
export type ToolSource<TContext = unknown> = Tool<TContext> | Toolset<TContext> | string;

export interface ToolContent {
  readonly type: 'tool-content';
  readonly content: readonly InputPart[];
}

/** Return this from a tool to show the model images or documents. */
export const toolContent = (content: readonly InputPart[]): ToolContent => ({ type: 'tool-content', content });
