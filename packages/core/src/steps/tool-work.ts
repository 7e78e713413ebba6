// How one attempt at a tool is made, and what is kept of its output.
import type { Intent } from '../contracts/event.ts';
import type { ResultItem } from '../contracts/item.ts';
import type { Awaitable } from '../contracts/json.ts';
import type { Validation } from '../contracts/schema.ts';
import type { Tool, ToolContent } from '../contracts/tool.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { Semaphore } from '../kernel/semaphore.ts';
import type { Task } from '../kernel/task.ts';
import { mayHaveLanded, messageOf } from '../util/failure.ts';
import { toParts } from '../util/input.ts';
import { fromJson, toJson } from '../util/json.ts';
import { isPending } from '../util/promises.ts';
import { describeIssues } from '../util/validation.ts';
import type { Work } from './attempts.ts';
import { keepIfLate } from './fate.ts';
import { runWrapped } from './hooks.ts';
import { AttemptView } from './run-context.ts';
import type { Step } from './step.ts';
import { type Admitted, writes } from './tool-admission.ts';

function execute(step: Step, tool: Tool, input: unknown, task: Task, intent: Intent, keepOutput: boolean): unknown {
  const running = tool.execute(input, new AttemptView(step, task, intent));
  keepIfLate(step, task, intent, running, keepOutput);
  return running;
}

/** Whatever the wrappers do, the kernel must still learn what became of a side effect. */
async function executeWrapped(
  step: Step,
  tool: Tool,
  admitted: Admitted,
  task: Task,
  intent: Intent,
): Promise<unknown> {
  const { input, approvals } = admitted;
  const { name, operationId, callId = operationId, attempt } = intent;
  const guarded = intent.effect === 'side-effect';
  let progress = 'none' as 'none' | 'uncertain' | 'done';

  const innermost = async (_call: unknown, own: Task): Promise<unknown> => {
    if (guarded && progress !== 'none')
      throw new Error(`A wrapToolCall hook tried to repeat the side effect "${name}".`);
    progress = 'uncertain';
    try {
      // A late output has not been through the wrappers, which may be there to redact it.
      const output = await execute(step, tool, input, own, intent, false);
      progress = 'done';
      return output;
    } catch (error) {
      if (!own.reason && !mayHaveLanded(error)) progress = 'none';
      throw error;
    }
  };

  const call = { tool, callId, operationId, input, arguments: fromJson(admitted.json), approvals };
  const frame = step.inner(`~attempt-${attempt}/`, task);
  const [ended] = await Promise.allSettled([
    new Promise((resolve) => resolve(runWrapped(frame, 'wrapToolCall', call, innermost))),
  ]);
  const cause: unknown = ended.status === 'rejected' ? ended.reason : undefined;
  if (guarded && progress === 'uncertain') {
    throw new ActoviqError('effect_unknown', cause ? messageOf(cause) : `"${name}" has no known outcome.`, { cause });
  }
  if (ended.status === 'fulfilled') return ended.value;
  if (!guarded || (progress === 'none' && isActoviqError(cause, 'operation_failed'))) throw cause;
  const lead = progress === 'done' ? `"${name}" took effect, so do not repeat it, but a hook then failed: ` : '';
  throw new ActoviqError('operation_failed', lead + messageOf(cause), { cause, retryable: progress !== 'done' });
}

export function toolWork(
  step: Step,
  tool: Tool,
  admitted: Admitted,
  { callId, append, retry }: Pick<Work, 'callId' | 'append' | 'retry'>,
): Work {
  const { execution, frame } = step;
  const { limits } = execution.info;
  const { name, effect = 'side-effect', timeoutMs = limits.toolTimeoutMs } = tool;
  const { input, json } = admitted;
  return {
    type: 'tool.started',
    name,
    effect,
    timeoutMs,
    input: json,
    callId,
    append,
    retry,
    // A composite only waits for its nested steps, which could never run if it held a permit.
    permits: effect === 'composite' ? undefined : (execution.toolPermits ??= new Semaphore(limits.maxParallelTools)),
    perform: (task, intent) =>
      frame.pipeline.stages.wrapToolCall.length > 0
        ? executeWrapped(step, tool, admitted, task, intent)
        : execute(step, tool, input, task, intent, true),
    reconcile:
      tool.reconcile &&
      ((task, intent) => tool.reconcile?.(input, new AttemptView(step, task, intent)) ?? { status: 'unknown' }),
  };
}

/** Stands in for a tool that can no longer be run: its last attempt is accounted for, and any other fails. */
export function lostWork({ execution }: Step, { name, effect, input, callId, append }: Intent, error: unknown): Work {
  const perform = (): never => {
    throw error;
  };
  const timeoutMs = execution.info.limits.toolTimeoutMs;
  return { type: 'tool.started', name, effect, input, callId, append, timeoutMs, perform, reconcile: undefined };
}

export type Encoded = Pick<ResultItem, 'output' | 'content'>;

export function encodeOutput(tool: Tool, value: unknown): Awaitable<Encoded> {
  const what = writes(tool)
    ? `"${tool.name}" took effect, so do not repeat it, but its output`
    : `The output of "${tool.name}"`;
  if ((value as ToolContent | undefined)?.type === 'tool-content') {
    return { output: null, content: toParts((value as ToolContent).content, what) };
  }
  const encode = (checked: Validation<unknown>): Encoded => {
    if (checked.issues)
      throw new ActoviqError('invalid_output', `${what} is invalid: ${describeIssues(checked.issues)}`);
    return { output: toJson(checked.value, what) ?? null };
  };
  const checked = tool.output ? tool.output['~standard'].validate(value) : { value };
  return isPending(checked) ? checked.then(encode) : encode(checked);
}
