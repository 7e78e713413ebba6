import {
  ActoviqError,
  type Decision,
  type OperationContext,
  type OperationOptions,
  type ProgramContext,
  type RetryPolicy,
  type Schema,
  type Tool,
} from '@actoviq/core';
import { demand, parse } from '../checks.ts';
import {
  demandPolicy,
  failureOf,
  type FailurePolicy,
  runChild,
  type RunChildOptions,
  SAFE_RETRY,
  settle,
  type Target,
} from '../failure-policy.ts';
import type { Job } from '../job.ts';
import { Scheduler } from '../scheduler.ts';
import { Brake, type Stoppable } from './brake.ts';
import type {
  Approval,
  ApprovalRequest,
  Flow,
  FlowTask,
  GroupOptions,
  Schedule,
  ScheduleOptions,
  WaitOptions,
} from './types.ts';

export interface Compensation {
  readonly key: string;
  run(): Promise<unknown>;
}

interface Place {
  /** The whole workflow's, oldest first. */
  readonly compensations: Compensation[];
  readonly brake?: Brake;
  /** For children that have none of their own. */
  readonly retry?: RetryPolicy;
}

type Body = (context: OperationContext) => unknown;
type Branch = (flow: Flow) => unknown;
type Stage = (value: unknown, flow: Flow, index: number) => unknown;
type Group = GroupOptions<FailurePolicy>;

/** Calls `hold` on the way into `work`. */
function holding<A extends unknown[], R>(hold: () => void, work: (...args: A) => R): (...args: A) => R {
  return (...args) => (hold(), work(...args));
}

const writes = (effect: string | undefined): boolean => effect !== 'read' && effect !== 'composite';

function rejection(name: string, decision: Decision): ActoviqError {
  const reason = 'reason' in decision && decision.reason ? `: ${decision.reason}` : '.';
  return new ActoviqError('rejected', `A person rejected "${name}"${reason}`);
}

/** `Flow` documents it, and gives it its precise types. */
export class Steps {
  readonly ctx: ProgramContext;
  readonly #place: Place;

  constructor(ctx: ProgramContext, place: Place) {
    this.ctx = ctx;
    this.#place = place;
  }

  step(key: string, run: Body, options: OperationOptions<unknown> = {}): Promise<unknown> {
    const { name = key, effect, reconcile } = options;
    const body: Stoppable<unknown> = (ctx, at, hold) =>
      writes(effect)
        ? ctx.operation(at, holding(hold, run), { ...options, name, reconcile: reconcile && holding(hold, reconcile) })
        : ctx.operation(at, run, { ...options, name });
    return this.#take(key, name, body, writes(effect));
  }

  tool(key: string, tool: Tool, input: unknown, options?: { retry?: RetryPolicy }): Promise<unknown> {
    const { brake } = this.#place;
    if (!brake) return this.ctx.callTool(key, tool, input, options);
    const call: Stoppable<unknown> = (ctx, at, hold) => {
      if (!writes(tool.effect)) return ctx.callTool(at, tool, input, options);
      const execute = holding(hold, tool.execute.bind(tool));
      const reconcile = tool.reconcile && holding(hold, tool.reconcile.bind(tool));
      return ctx.callTool(at, { ...tool, execute, reconcile }, input, options);
    };
    // A guard would double the cost of a graph's commonest step.
    const isBare = brake.endsRun && tool.effect !== 'composite';
    return isBare ? brake.watch(this.ctx, key, call) : brake.guard(this.ctx, key, tool.name, call, writes(tool.effect));
  }

  async run(key: string, target: Target, input: unknown, options?: RunChildOptions): Promise<unknown> {
    const retry = options?.retry ?? this.#place.retry;
    const output = await this.#take(key, target.id, (ctx, at) =>
      runChild(ctx, at, target, input, { ...options, retry }),
    );
    const undo = target.kind === 'job' && (target as Job).compensate;
    if (undo) this.compensate(key, (context) => undo(output, context), { effect: 'idempotent-write' });
    return output;
  }

  sleep(key: string, time: number | Date): Promise<void> {
    const what = typeof time === 'number' ? { ms: time } : { until: Number(time) };
    return this.#take(key, 'sleep', (ctx, at) => ctx.wait(at, what));
  }

  async event(key: string, options: WaitOptions & { name?: string; schema?: Schema } = {}): Promise<unknown> {
    const { name = key, schema, timeoutMs } = options;
    const value = await this.#take(key, name, (ctx, at) => ctx.wait(at, { message: name, timeoutMs }));
    return parse(schema, value, 'invalid_input', `The event "${name}"`);
  }

  async approve(key: string, { name = key, ...request }: ApprovalRequest = {}): Promise<Approval> {
    const decision = await this.#take(key, name, (ctx, at) => ctx.wait(at, { ...request, name, decision: 'approval' }));
    if (decision.decision !== 'approve') throw rejection(name, decision);
    return decision;
  }

  async ask(
    key: string,
    input: unknown,
    { schema, timeoutMs }: WaitOptions & { schema?: Schema } = {},
  ): Promise<unknown> {
    for (let round = 1, reason: string | undefined; ; round++) {
      const question = { decision: 'question', name: key, input, reason, timeoutMs } as const;
      const decision = await this.#take(round > 1 ? `${key}/again-${round}` : key, key, (ctx, at) =>
        ctx.wait(at, question),
      );
      if (decision.decision !== 'answer') throw rejection(key, decision);
      try {
        return await parse(schema, decision.value, 'invalid_input', 'The answer');
      } catch (error) {
        reason = failureOf(error).message;
      }
    }
  }

  compensate(key: string, undo: Body, options?: OperationOptions<unknown>): void {
    const scope = this.ctx.scope(key);
    // Claims the key now, so that a repeat is refused before anything depends on it.
    scope.emit('compensable', 'compensation.registered', { key });
    const run = (): Promise<unknown> => scope.operation('compensation', undo, { name: key, ...options });
    this.#place.compensations.push({ key, run });
  }

  async parallel(key: string, branches: Record<string, Branch>, options?: Group): Promise<Record<string, unknown>> {
    const entries = Object.entries(branches);
    const results = await this.#group(key, entries, options);
    return Object.fromEntries(entries.map(([name], at) => [name, results[at]]));
  }

  map(key: string, items: readonly unknown[], branch: Stage, options?: Group): Promise<unknown[]> {
    return this.#group(
      key,
      items.map((item, at) => [`${at}`, (flow) => branch(item, flow, at)]),
      options,
    );
  }

  pipeline(key: string, items: readonly unknown[], stages: readonly Stage[], options?: Group): Promise<unknown[]> {
    const pass: Stage = async (value, flow, index) => {
      for (const [at, stage] of stages.entries()) value = await stage(value, flow.scope(`${at}`), index);
      return value;
    };
    return this.map(key, items, pass, options);
  }

  scope(key: string): Flow {
    return this.#within(key) as unknown as Flow;
  }

  async schedule(tasks: Iterable<FlowTask>, options?: ScheduleOptions): Promise<Schedule> {
    const scheduler = new Scheduler(options);
    const brake = new Brake(this.#place.brake, options?.endsRun);
    const schedule: Schedule = {
      statusOf: (id) => scheduler.statusOf(id),
      add: (task) => {
        const run = async () => {
          try {
            return (await task.run(this.#within(task.id, { brake }) as unknown as Flow, schedule)) ?? 'completed';
          } catch (error) {
            brake.pull();
            throw error;
          }
        };
        scheduler.add({ ...task, run });
      },
    };
    for (const task of tasks) schedule.add(task);
    await scheduler.run();
    return schedule;
  }

  #within(key: string, changes?: Partial<Place>): Steps {
    demand(typeof key === 'string' && key !== '', 'A step needs a key.', 'invalid_input');
    return new Steps(this.ctx.scope(key), { ...this.#place, ...changes });
  }

  #take<T>(key: string, name: string, body: Stoppable<T>, isWrite = false): Promise<T> {
    const { brake } = this.#place;
    return brake ? brake.guard(this.ctx, key, name, body, isWrite) : body(this.ctx, key, () => {});
  }

  async #group(key: string, branches: readonly (readonly [string, Branch])[], options: Group = {}): Promise<unknown[]> {
    const { onFailure, concurrency } = options;
    demandPolicy(`The onFailure of "${key}"`, onFailure);
    const results = branches.map((): unknown => undefined);
    const tasks = branches.map(([id, branch], at): FlowTask => ({
      id,
      async run(flow) {
        results[at] = await (onFailure === 'collect' ? settle(() => branch(flow)) : branch(flow));
      },
    }));
    await this.#within(key, onFailure === 'retry-safe' ? { retry: SAFE_RETRY } : {}).schedule(tasks, { concurrency });
    return results;
  }
}
