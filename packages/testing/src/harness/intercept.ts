// Copies of agents and programs whose tools, operations and model calls pass through a test.
import type {
  Agent,
  Awaitable,
  Guardrail,
  Handoff,
  Middleware,
  MiddlewareRef,
  ModelContext,
  ModelEvent,
  ModelRequest,
  OperationContext,
  OperationOptions,
  Program,
  ProgramContext,
  RunEvent,
  Tool,
  ToolSource,
} from '@actoviq/core';
import type { Runnable, RuntimeOptions } from '@actoviq/core/runtime';
import { STAGES } from './stages.ts';

export interface ModelAttempt {
  /** The event that announced it. */
  readonly started: Pick<RunEvent, 'eventId' | 'spanId'>;
  /** As `provider/id`. */
  readonly model: string;
  readonly request: ModelRequest;
  readonly context: ModelContext;
}

/** `work` and `model` stand between the kernel and everything that a run does outside itself. */
export interface Interceptor {
  work<C extends OperationContext>(what: string, context: C, run: (context: C) => unknown): Awaitable<unknown>;
  model(attempt: ModelAttempt, stream: () => AsyncIterable<ModelEvent>): AsyncIterable<ModelEvent>;
  /** These change definitions before they are intercepted. */
  tool?(tool: Tool): Tool;
  operation?(options: OperationOptions<unknown>): OperationOptions<unknown>;
  middleware?(middleware: Middleware): Middleware;
  /** Replaces some of a context's methods. */
  methods?(ctx: ProgramContext): Partial<ProgramContext>;
}

type Method = (...args: unknown[]) => unknown;

const NAME = 'actoviq-testing';

/** Kernel objects have private fields, so their getters and methods must be called on the original. */
export function override<T extends object>(original: T, changes: Partial<T>): T {
  return new Proxy(original, {
    get(_original, name) {
      const value: unknown = Reflect.get(Object.hasOwn(changes, name) ? changes : original, name);
      return typeof value === 'function' ? (value as Method).bind(original) : value;
    },
  });
}

const isContext = (value: unknown): value is ProgramContext => 'operation' in Object(value) && 'race' in Object(value);

export class Interception {
  readonly #interceptor: Interceptor;
  /** The kernel tells definitions apart by identity, so each has one copy. */
  readonly #copies = new WeakMap<object, unknown>();

  constructor(interceptor: Interceptor) {
    this.#interceptor = interceptor;
  }

  runnable<T extends Runnable>(target: T): T {
    return this.#once(target, () =>
      'run' in target ? this.#program(target as unknown as Program) : this.#agent(target as unknown as Agent),
    );
  }

  options(options: RuntimeOptions): RuntimeOptions {
    const { agents, middleware = [], registry, sinks = [] } = options;
    let started: ModelAttempt['started'] = { eventId: '', spanId: '' };
    const innermost: Middleware = {
      name: NAME,
      priority: Number.MAX_SAFE_INTEGER,
      wrapModelAttempt: (call, next) => {
        const { model } = call;
        // The kernel asks for the stream straight after it has announced the attempt.
        const stream = (request: ModelRequest, context: ModelContext) =>
          this.#interceptor.model({ started, model: `${model.provider}/${model.id}`, request, context }, () =>
            model.stream(request, context),
          );
        return next({ ...call, model: override(model, { stream }) });
      },
    };
    return {
      ...options,
      agents: agents?.map((agent) => this.runnable(agent)),
      middleware: [...this.#stack(middleware as readonly Middleware[]), innermost],
      registry: registry && {
        tools: registry.tools && this.#sources(registry.tools as readonly Tool[]),
        middleware: registry.middleware && this.#stack(registry.middleware as readonly Middleware[]),
      },
      sinks: [
        ...sinks,
        {
          name: NAME,
          emit(event) {
            if (event.type === 'model.started') started = event;
          },
        },
      ],
    };
  }

  #once<T extends object>(original: T, copy: () => unknown): T {
    if (!this.#copies.has(original)) {
      const made = copy() as T;
      this.#copies.set(original, made).set(made, made);
    }
    return this.#copies.get(original) as T;
  }

  /** A copy whose methods are given an intercepted `ctx`, wherever it is among their arguments. */
  #withContexts<T extends object>(original: T, names: readonly string[]): T {
    const methods = names.flatMap((name) => {
      const method: unknown = Reflect.get(original, name);
      if (typeof method !== 'function') return [];
      const call: Method = (...args) =>
        (method as Method).apply(
          original,
          args.map((value, at) => (at > 0 && isContext(value) ? this.#context(value) : value)),
        );
      return [[name, call] as const];
    });
    return { ...original, ...Object.fromEntries(methods) };
  }

  #program(program: Program): Program {
    const middleware = program.middleware && this.#stack(program.middleware);
    return { ...this.#withContexts(program, ['prepare', 'run']), middleware };
  }

  #agent(agent: Agent): Agent {
    const guard = <T>(guardrail: Guardrail<T>) => this.#once(guardrail, () => this.#withContexts(guardrail, ['check']));
    const route = (given: Agent | Handoff<unknown, string>): Handoff<unknown, string> => {
      const handoff = 'agent' in given ? given : { agent: given };
      const to = handoff.agent;
      return { ...handoff, agent: () => this.runnable(typeof to === 'function' ? to() : to) };
    };
    return {
      ...agent,
      tools: agent.tools && this.#sources(agent.tools),
      handoffs: agent.handoffs?.map(route),
      inputGuardrails: agent.inputGuardrails?.map(guard),
      outputGuardrails: agent.outputGuardrails?.map(guard),
      middleware: agent.middleware && this.#stack(agent.middleware),
    };
  }

  #stack<T extends MiddlewareRef>(refs: readonly T[]): readonly T[] {
    const copy = (given: Middleware): Middleware => {
      const own = this.#withContexts(given, STAGES);
      const middleware = this.#interceptor.middleware?.(own) ?? own;
      return { ...middleware, tools: middleware.tools && this.#sources(middleware.tools) };
    };
    return this.#once(refs, () =>
      refs.map((ref) => (typeof ref === 'string' ? ref : this.#once(ref, () => copy(ref)))),
    );
  }

  #sources<T extends ToolSource>(sources: readonly T[]): readonly T[] {
    const copy = (source: ToolSource): ToolSource => {
      if (typeof source === 'string') return source;
      if ('execute' in source) return this.#tool(source);
      const list: typeof source.list = async (context) => (await source.list(context)).map((tool) => this.#tool(tool));
      return this.#once(source, () => ({ name: source.name, list }));
    };
    return this.#once(sources, () => sources.map(copy));
  }

  #tool(given: Tool): Tool {
    return this.#once(given, (): Tool => {
      if (given.effect === 'composite') {
        return { ...given, execute: (input, context) => given.execute(input, this.#nested(context)) };
      }
      const interceptor = this.#interceptor;
      const tool = interceptor.tool?.(given) ?? given;
      const what = `tool "${tool.name}"`;
      return {
        ...tool,
        execute: (input, context) => interceptor.work(what, context, (inner) => tool.execute(input, inner)),
        reconcile:
          tool.reconcile &&
          ((input, context) =>
            interceptor.work(`reconciling ${what}`, context, (inner) => tool.reconcile?.(input, inner)) as never),
      };
    });
  }

  #nested<T extends OperationContext>(context: T): T {
    return override(context, { ctx: this.#context(context.ctx) } as Partial<T>);
  }

  #operation(
    ctx: ProgramContext,
    key: string,
    run: (context: OperationContext) => unknown,
    given: OperationOptions<unknown> = {},
  ): Promise<unknown> {
    const interceptor = this.#interceptor;
    const options = interceptor.operation?.(given) ?? given;
    if (options.effect === 'composite') return ctx.operation(key, (context) => run(this.#nested(context)), options);
    const { name = key, reconcile } = options;
    const what = `operation "${name}"`;
    return ctx.operation(key, (context) => interceptor.work(what, context, run), {
      ...options,
      reconcile: reconcile && ((context) => interceptor.work(`reconciling ${what}`, context, reconcile) as never),
    });
  }

  #context<T extends ProgramContext>(ctx: T): T {
    const methods: Partial<ProgramContext> = {
      operation: (key, run, options) => this.#operation(ctx, key, run, options) as never,
      callTool: (key, tool, input, options) => ctx.callTool(key, this.#tool(tool) as typeof tool, input, options),
      answerCall: (key, call, { specs, byName }) => {
        const tools = [...byName].map(([name, tool]) => [name, this.#tool(tool as Tool)] as const);
        return ctx.answerCall(key, call, { specs, byName: new Map(tools) });
      },
      child: (key: string, target: Runnable, input: unknown, options?: object) =>
        ctx.child(key, this.runnable(target as Program), input, options) as never,
      race: (key, branches) => ctx.race(key, this.#branches(branches)),
      scope: (key) => this.#context(ctx.scope(key)),
      use: (middleware) => this.#context(ctx.use(this.#stack(middleware))),
    };
    const intercepted: T = override(ctx, methods as Partial<T>);
    return override(intercepted, (this.#interceptor.methods?.(intercepted) ?? {}) as Partial<T>);
  }

  #branches<B extends Record<string, (ctx: ProgramContext) => unknown>>(branches: B): B {
    const intercepted = Object.entries(branches).map(([name, branch]) => [
      name,
      (ctx: ProgramContext) => branch(this.#context(ctx)),
    ]);
    return Object.fromEntries(intercepted) as B;
  }
}
