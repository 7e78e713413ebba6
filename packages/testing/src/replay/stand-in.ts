import {
  ActoviqError,
  type DecisionWait,
  type HookContext,
  type Middleware,
  type ModelEvent,
  type ModelRequest,
  type ProgramContext,
  type SerializedError,
  toolContent,
} from '@actoviq/core';
import { fromJson } from '@actoviq/core/util';
import type { Interceptor, ModelAttempt } from '../harness/intercept.ts';
import { VALUE, WAIT, type WaitInput } from './facts.ts';
import type { Outcome } from './script.ts';

/** A step that waits to be told its recorded outcome. */
export interface Caller {
  readonly request?: ModelRequest;
  readonly tell: (outcome: Outcome) => void;
}

type WaitRequest = Partial<DecisionWait & { message: string; child: string }>;

type Wrapper = (call: never, next: (call: never) => Promise<unknown>, ctx: HookContext) => unknown;

/** Nothing was sent. Without this cause, a failure that reads like a timeout would become an unknown effect. */
const NEVER_SENT = { code: 'ECONNREFUSED' };

function failure({ code, message, status }: SerializedError, isKnown: boolean): ActoviqError {
  // The kernel put its own words before the tool's, and will do so again.
  const own = code === 'effect_unknown' ? message.replace(/^.*? Its error was: /, '') : message;
  return new ActoviqError(code, own, { status, cause: isKnown ? NEVER_SENT : undefined });
}

function valueOf({ type, data }: Outcome): unknown {
  if (type === 'operation.completed') return fromJson(data.value);
  if (type === 'model.completed') return data;
  if (type !== 'tool.completed') throw failure(data.error, data.error.code !== 'effect_unknown');
  if (data.error) throw failure(data.error, data.result.status !== 'unknown');
  return data.result.content ? toolContent(data.result.content) : fromJson(data.result.output);
}

/** The journal holds what wrappers made of an outcome, so they see it, and must not change it a second time. */
function observing<T>(wrapper: T | undefined): T | undefined {
  const observe: Wrapper = async (call, next, ctx) => {
    let recorded: Promise<unknown> | undefined;
    try {
      const own = await (wrapper as Wrapper)(call, (changed) => (recorded = next(changed)), ctx);
      return recorded ?? own;
    } catch (error) {
      await recorded;
      throw error;
    }
  };
  return wrapper && (observe as T);
}

/** Takes the place of every model, tool, operation and wait. None of their own code is called. */
export class StandIn implements Interceptor {
  /** By the id of an operation, or of the event that announced a model call. */
  readonly callers = new Map<string, Caller>();

  work: Interceptor['work'] = (_what, { operationId }) => this.#call(operationId);

  async *model({ started, request }: ModelAttempt): AsyncIterable<ModelEvent> {
    const response = (await this.#call(started.eventId, request)) as ModelEvent & { type: 'finish' };
    const { items, finishReason, usage } = response;
    yield { type: 'finish', items, finishReason, usage };
  }

  tool: Interceptor['tool'] = (tool) => ({ ...tool, output: undefined, reconcile: undefined });

  /** Only a composite's attempts are recorded one by one. */
  operation: Interceptor['operation'] = ({ effect, retry, ...options }) => ({
    ...options,
    effect,
    reconcile: undefined,
    retry: effect === 'composite' && retry ? { ...retry, initialDelayMs: 0 } : undefined,
  });

  middleware(middleware: Middleware): Middleware {
    const { wrapModelCall, wrapModelAttempt, wrapToolCall, afterModelResponse } = middleware;
    return {
      ...middleware,
      wrapModelCall: observing(wrapModelCall),
      wrapModelAttempt: observing(wrapModelAttempt),
      wrapToolCall: observing(wrapToolCall),
      afterModelResponse:
        afterModelResponse &&
        (async (response, ctx) => {
          await afterModelResponse(response, ctx);
        }),
    };
  }

  methods(ctx: ProgramContext): Partial<ProgramContext> {
    const recorded = (key: string, name: string, input?: unknown) =>
      ctx.operation(key, () => undefined as never, { effect: 'read', name, input });
    const wait = (key: string, { decision, message, child, input, name = message }: WaitRequest) => {
      const kind = decision ?? (message ? 'message' : child ? 'child' : 'timer');
      return recorded(key, WAIT, { kind, name, input } satisfies WaitInput);
    };
    return { wait: wait as never, now: (key) => recorded(key, VALUE), random: (key) => recorded(key, VALUE) };
  }

  #call(id: string, request?: ModelRequest): Promise<unknown> {
    return new Promise<Outcome>((tell) => this.callers.set(id, { request, tell })).then(valueOf);
  }
}
