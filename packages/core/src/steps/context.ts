import type { Guardrail } from '../contracts/agent.ts';
import type { CallItem, Item, ResultItem } from '../contracts/item.ts';
import type { Awaitable, Json } from '../contracts/json.ts';
import type { HookContext, MiddlewareRef } from '../contracts/middleware.ts';
import type { Model, ModelRef, ModelResponse, PromptSection } from '../contracts/model.ts';
import type {
  ModelCallOptions,
  OperationContext,
  OperationOptions,
  ProgramContext,
  ProgramStage,
  RetryPolicy,
  Toolbox,
} from '../contracts/program.ts';
import type { Tool, ToolSource } from '../contracts/tool.ts';
import type { Runnable } from '../kernel/catalog.ts';
import { child, type ChildRequest } from './child.ts';
import type { Frame } from './frame.ts';
import { foldHooks, listSections } from './hooks.ts';
import { callModel } from './model-call.ts';
import { append, emit, receive } from './notes.ts';
import { type Branch, operation, race, remember } from './operation.ts';
import { RunView } from './run-context.ts';
import { answerCall, callTool } from './tool-call.ts';
import { listTools } from './toolbox.ts';
import { wait, type WaitRequest } from './wait.ts';

/** The `ctx` of a program. `ProgramContext` documents it, and gives it its precise types. */
export class Context extends RunView {
  readonly #frame: Frame;

  constructor(frame: Frame) {
    super(frame.execution, frame.task);
    this.#frame = frame;
  }

  operation(
    key: string,
    run: (context: OperationContext) => unknown,
    options?: OperationOptions<unknown>,
  ): Promise<unknown> {
    return operation(this.#frame, key, run, options);
  }

  wait(key: string, what: WaitRequest): Promise<unknown> {
    return wait(this.#frame, key, what);
  }

  child(key: string, target: Runnable, input: unknown, options: ChildRequest = {}): Promise<unknown> {
    return child(this.#frame, key, target, input, options);
  }

  callModel(key: string, call: ModelCallOptions): Promise<ModelResponse> {
    return callModel(this.#frame, key, call);
  }

  callTool(key: string, tool: Tool, input: unknown, options?: { retry?: RetryPolicy }): Promise<unknown> {
    return callTool(this.#frame, key, tool, input, options?.retry);
  }

  answerCall(key: string, call: CallItem, toolbox: Toolbox): Promise<ResultItem> {
    return answerCall(this.#frame, key, call, toolbox);
  }

  race(key: string, branches: Record<string, Branch>): Promise<unknown> {
    return race(this.#frame, key, branches);
  }

  now(key: string): Promise<number> {
    return remember(this.#frame, key, () => this.#frame.execution.clock.now());
  }

  random(key: string): Promise<number> {
    return remember(this.#frame, key, Math.random);
  }

  emit(key: string, name: string, value?: Json): void {
    emit(this.#frame, key, name, value);
  }

  append(key: string, items: readonly Item[], text?: string): Promise<readonly Item[]> {
    return append(this.#frame, key, items, text);
  }

  receive(key: string, name: string): readonly unknown[] {
    return receive(this.#frame, key, name);
  }

  isSettled(key: string): boolean {
    const { execution, prefix } = this.#frame;
    return execution.state.steps.get(prefix + key)?.outcome !== undefined;
  }

  scope(key: string): ProgramContext {
    return this.#frame.with({ prefix: `${this.#frame.prefix}${key}/` }).context();
  }

  use(middleware: readonly MiddlewareRef[]): ProgramContext {
    const { execution, pipeline } = this.#frame;
    return this.#frame.with({ pipeline: execution.host.catalog.extend(pipeline, middleware) }).context();
  }

  sections(): Awaitable<readonly PromptSection[]> {
    return listSections(this.#frame);
  }

  get outputGuardrails(): readonly Guardrail<unknown>[] {
    return this.#frame.pipeline.outputGuardrails;
  }

  hasHooks(stage: ProgramStage): boolean {
    return this.#frame.pipeline.stages[stage].length > 0;
  }

  runHooks(stage: ProgramStage, value: unknown, merge: (value: never, result: never) => unknown): Promise<unknown> {
    return foldHooks(this.#frame, stage, value as never, merge as never);
  }

  get history(): readonly Item[] {
    return this.#frame.execution.history;
  }

  resolveModel(model: ModelRef): Model {
    return this.#frame.execution.host.catalog.model(model);
  }

  toolbox(sources: readonly ToolSource[]): Awaitable<Toolbox> {
    return listTools(this.#frame, sources);
  }
}

export class MiddlewareContext extends Context {
  readonly #frame: Frame;
  readonly #name: string;

  constructor(frame: Frame, name: string) {
    super(frame);
    this.#frame = frame;
    this.#name = name;
  }

  get state(): HookContext['state'] {
    const { execution, owner } = this.#frame;
    return {
      get: () => execution.middlewareState.get(this.#name),
      set: (value) => execution.middlewareState.set(owner, this.#name, value),
    };
  }
}
