import type { Entry } from '../contracts/event.ts';
import { isCall, type Item } from '../contracts/item.ts';
import type { Awaitable } from '../contracts/json.ts';
import type { ModelCall } from '../contracts/middleware.ts';
import type { ModelResponse, ToolSpec } from '../contracts/model.ts';
import type { ModelCallOptions } from '../contracts/program.ts';
import { isActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Task } from '../kernel/task.ts';
import { digest } from '../util/digest.ts';
import { asActoviqError } from '../util/failure.ts';
import { toItems } from '../util/input.ts';
import { identity, whenDone } from '../util/promises.ts';
import type { Frame } from './frame.ts';
import { foldHooks, runWrapped } from './hooks.ts';
import { checkResponse, ModelAttempts } from './model-attempts.ts';
import { runStep, type Step } from './step.ts';

type Outcome = Entry<'model.completed' | 'model.failed'>;

const FIRST_RETRY_MS = 500;
/** A provider that asks for a longer wait is out of service as far as this run is concerned. */
const MAX_RETRY_WAIT_MS = 60_000;

/** Waits until a failed attempt may be repeated, or throws its error. This is the one layer that retries. */
async function backOff(
  step: Step,
  attempts: ModelAttempts,
  task: Task,
  retries: number,
  error: unknown,
): Promise<void> {
  const { info, clock } = step.execution;
  if (task.ended || !isActoviqError(error)) throw error;
  const { retryable, retryAfterMs } = error;
  attempts.retract(error);
  if (!retryable || retries >= info.limits.maxModelRetries || (retryAfterMs ?? 0) > MAX_RETRY_WAIT_MS) throw error;
  // The jitter keeps many runs from coming back at the same moment.
  const waitMs = retryAfterMs ?? Math.min(FIRST_RETRY_MS * 2 ** retries, MAX_RETRY_WAIT_MS / 2);
  await task.sleepUntil(clock.now() + 1 + Math.ceil(waitMs * (1 + Math.random() / 4)));
}

function withRetries(
  step: Step,
  attempts: ModelAttempts,
  call: ModelCall,
  task: Task,
  retries = 0,
): Awaitable<ModelResponse> {
  const request = (changed: ModelCall, own: Task): Promise<ModelResponse> => attempts.request(changed, own);
  const attempt = (): Awaitable<ModelResponse> =>
    step.frame.pipeline.stages.wrapModelAttempt.length === 0
      ? request(call, task)
      : runWrapped(step.inner(`~attempt-${++attempts.tries}/`, task), 'wrapModelAttempt', call, request);
  return whenDone(attempt, identity, async (error) => {
    await backOff(step, attempts, task, retries, error);
    return withRetries(step, attempts, call, task, retries + 1);
  });
}

async function throughHooks(step: Step, attempts: ModelAttempts, call: ModelCall): Promise<ModelResponse> {
  const given = await runWrapped(step.inner(), 'wrapModelCall', call, (changed, task) =>
    withRetries(step, attempts, changed, task),
  );
  checkResponse(given, 'Middleware');
  const response = await foldHooks(step.inner(), 'afterModelResponse', given, (_before, after) => {
    checkResponse(after, 'Middleware');
    return after;
  });
  if (response === attempts.response) return response;
  return { ...response, items: toItems(response.items, 'The response from middleware') };
}

/** Gives each call an id of its own, and marks those that are handoffs. */
function labelCalls(step: Step, items: readonly Item[], tools: readonly ToolSpec[] = []): readonly Item[] {
  const ids = items.length > 1 ? new Set<string>() : undefined;
  return items.map((item, index) => {
    if (!isCall(item)) return item;
    const type = tools.some(({ handoff, name }) => handoff && name === item.name) ? 'handoff-call' : 'tool-call';
    const isUsable = item.callId && !ids?.has(item.callId);
    const callId = isUsable ? item.callId : `call_${digest([step.execution.info.runId, step.key, index])}`;
    ids?.add(callId);
    const text = item.arguments?.trim() ? item.arguments : '{}';
    return isUsable && type === item.type && text === item.arguments
      ? item
      : { ...item, type, callId, arguments: text };
  });
}

function perform(step: Step, options: ModelCallOptions): Awaitable<Outcome> {
  const { execution, frame, task } = step;
  const { wrapModelCall, wrapModelAttempt, afterModelResponse } = frame.pipeline.stages;
  const hasHooks = wrapModelCall.length + wrapModelAttempt.length + afterModelResponse.length > 0;
  const { request, append, purpose = append ? 'turn' : 'other' } = options;
  const attempts = new ModelAttempts(step, append === true);
  return whenDone<ModelResponse, Outcome>(
    () => {
      const call = { model: execution.host.catalog.model(options.model), request, purpose };
      return hasHooks ? throughHooks(step, attempts, call) : withRetries(step, attempts, call, task);
    },
    ({ items, finishReason, usage }) => {
      task.throwIfEnded();
      attempts.announce(items);
      const labelled = labelCalls(step, items, request.tools);
      return step.settle('model.completed', { items: labelled, finishReason, usage, append, calls: attempts.bill() });
    },
    (thrown) => {
      task.throwIfEnded();
      const error = execution.serialize(asActoviqError(thrown, 'model_failed'));
      return step.settle('model.failed', { error, calls: attempts.bill() });
    },
  );
}

function read(outcome: Outcome, execution: Execution): ModelResponse {
  if (outcome.type === 'model.failed') throw execution.revive(outcome.data.error);
  return outcome.data;
}

export function callModel(frame: Frame, key: string, options: ModelCallOptions): Promise<ModelResponse> {
  return runStep(frame, key, 'model', (step) => perform(step, options), read);
}
