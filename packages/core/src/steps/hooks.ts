import type { Awaitable } from '../contracts/json.ts';
import type { HookContext, Middleware, Stage } from '../contracts/middleware.ts';
import type { PromptSection } from '../contracts/model.ts';
import type { StageResult, StageValue } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import type { Task } from '../kernel/task.ts';
import { asActoviqError } from '../util/failure.ts';
import { identity, isPending, whenDone } from '../util/promises.ts';
import type { Frame } from './frame.ts';
import { RunView } from './run-context.ts';

type Wrapper = 'wrapModelCall' | 'wrapModelAttempt' | 'wrapToolCall';
type Folded = Exclude<Stage, Wrapper | 'onError'>;

function timed<T>({ task, execution }: Frame, what: string, body: (task: Task) => Awaitable<T>): Awaitable<T> {
  const { hookTimeoutMs } = execution.info.limits;
  return task.run((own) => {
    const result = body(own);
    if (!isPending(result)) return result;
    own.limitOwnTime(
      hookTimeoutMs,
      () => new ActoviqError('hook_timeout', `${what} took longer than limits.hookTimeoutMs (${hookTimeoutMs} ms).`),
    );
    return result;
  });
}

/** Runs host code under `hookTimeoutMs`. If it throws, the error names it. */
export function supervise<T>(frame: Frame, what: string, body: (task: Task) => Awaitable<T>): Awaitable<T> {
  return whenDone(
    () => timed(frame, what, body),
    identity,
    (error) => {
      throw asActoviqError(error, 'hook_failed', `${what} failed: `);
    },
  );
}

const hookName = ({ name }: Middleware, stage: Stage): string => `The ${stage} hook of "${name}"`;

function hookContext(frame: Frame, task: Task, { name }: Middleware, stage: Stage): HookContext {
  return frame.with({ task, prefix: `${frame.prefix}~${name}.${stage}/` }).hookContext(name);
}

/** Runs a stage's hooks in order. Each sees the value as `merge` left it after the one before. */
export async function foldHooks<S extends Folded>(
  frame: Frame,
  stage: S,
  value: StageValue<S>,
  merge: (value: StageValue<S>, result: StageResult<S>) => Awaitable<StageValue<S>>,
): Promise<StageValue<S>> {
  for (const middleware of frame.pipeline.stages[stage]) {
    const hook = middleware[stage] as (value: unknown, ctx: HookContext) => unknown;
    const what = hookName(middleware, stage);
    const given = supervise(frame, what, (task) =>
      hook.call(middleware, value, hookContext(frame, task, middleware, stage)),
    );
    const result = isPending(given) ? await given : given;
    if (result === undefined) continue;
    try {
      value = await merge(value, result as StageResult<S>);
    } catch (error) {
      throw asActoviqError(error, 'hook_failed', `${what} returned something unusable: `);
    }
  }
  return value;
}

/** Runs `innermost` inside a stage's wrappers. It is a child of their tasks, so its time is not counted as theirs. */
export function runWrapped<C, R>(
  frame: Frame,
  stage: Wrapper,
  call: C,
  innermost: (call: C, task: Task) => Awaitable<R>,
  depth = 0,
): Awaitable<R> {
  const middleware = frame.pipeline.stages[stage][depth];
  if (!middleware) return innermost(call, frame.task);
  const hook = middleware[stage] as unknown as (
    call: C,
    next: (call?: C) => Promise<R>,
    ctx: HookContext,
  ) => Awaitable<R>;
  // A tool's own error must reach the kernel as it was thrown.
  const run = stage === 'wrapToolCall' ? timed : supervise;
  return run(frame, hookName(middleware, stage), (own) => {
    let calls = 0;
    const next = (changed = call): Promise<R> => {
      const prefix = ++calls > 1 ? `${frame.prefix}~${depth}.${calls}/` : frame.prefix;
      return own.spawn((task) => runWrapped(frame.with({ task, prefix }), stage, changed, innermost, depth + 1));
    };
    return hook.call(middleware, call, next, hookContext(frame, own, middleware, stage));
  });
}

export function listSections(frame: Frame): Awaitable<readonly PromptSection[]> {
  const { sections } = frame.pipeline;
  if (sections.every((section): section is PromptSection => typeof section.text === 'string')) return sections;
  return Promise.all(
    sections.map(async ({ name, source, text }) => {
      if (typeof text === 'string') return { name, source, text };
      const what = `The section "${name}" of "${source}"`;
      return { name, source, text: await supervise(frame, what, (task) => text(new RunView(frame.execution, task))) };
    }),
  );
}
