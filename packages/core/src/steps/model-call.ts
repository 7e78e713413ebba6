import type { Entry } from '../contracts/event.ts';
import { isCall, type Item, textOf } from '../contracts/item.ts';
import type { ModelCall } from '../contracts/middleware.ts';
import type { ModelResponse, ToolSpec } from '../contracts/model.ts';
import type { ModelCallOptions } from '../contracts/program.ts';
import { isActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Task } from '../kernel/task.ts';
import { digest } from '../util/digest.ts';
import { asActoviqError } from '../util/failure.ts';
import { toItems } from '../util/input.ts';
import type { Frame } from './frame.ts';
import { foldHooks, runWrapped } from './hooks.ts';
import { checkResponse, ModelAttempts } from './model-attempts.ts';
import { runStep, type Step } from './step.ts';

type Outcome = Entry<'model.completed' | 'model.failed'>;

const FIRST_RETRY_MS = 500;
/** A provider that asks for a longer wait is out of service as far as this run is concerned. */
const MAX_RETRY_WAIT_MS = 60_000;

/** The one layer that retries model calls. */
async function withRetries(step: Step, attempts: ModelAttempts, call: ModelCall, task: Task): Promise<ModelResponse> {
  const { info, clock } = step.execution;
  const isWrapped = step.frame.pipeline.stages.wrapModelAttempt.length > 0;
  for (let retries = 0; ; retries++) {
    try {
      if (!isWrapped) return await attempts.request(call, task);
      const frame = step.inner(`~attempt-${++attempts.tries}/`, task);
      return await runWrapped(frame, 'wrapModelAttempt', call, (changed, own) => attempts.request(changed, own));
    } catch (error) {
      if (task.ended || !isActoviqError(error)) throw error;
      const { retryable, retryAfterMs = 0 } = error;
      attempts.retract(error);
      if (!retryable || retries >= info.limits.maxModelRetries || retryAfterMs > MAX_RETRY_WAIT_MS) throw error;
      // The jitter keeps many runs from coming back at the same moment.
      const waitMs = error.retryAfterMs ?? Math.min(FIRST_RETRY_MS * 2 ** retries, MAX_RETRY_WAIT_MS / 2);
      await task.sleepUntil(clock.now() + 1 + Math.ceil(waitMs * (1 + Math.random() / 4)));
    }
  }
}

/** Gives each call an id of its own, and marks those that are handoffs. */
function labelCalls(step: Step, items: readonly Item[], tools: readonly ToolSpec[] | undefined): readonly Item[] {
  const ids = new Set<string>();
  return items.map((item, index) => {
    if (!isCall(item)) return item;
    const type = tools?.some(({ handoff, name }) => handoff && name === item.name) ? 'handoff-call' : 'tool-call';
    const isUsable = item.callId && !ids.has(item.callId);
    const callId = isUsable ? item.callId : `call_${digest([step.execution.info.runId, step.key, index])}`;
    ids.add(callId);
    const text = item.arguments?.trim() ? item.arguments : '{}';
    return isUsable && type === item.type && text === item.arguments
      ? item
      : { ...item, type, callId, arguments: text };
  });
}

async function perform(step: Step, options: ModelCallOptions): Promise<Outcome> {
  const { execution, frame } = step;
  const { wrapModelCall, afterModelResponse } = frame.pipeline.stages;
  const { request, append, purpose = append ? 'turn' : 'other' } = options;
  const attempts = new ModelAttempts(step, append === true);
  try {
    const call = { model: execution.host.catalog.model(options.model), request, purpose };
    let response = await (wrapModelCall.length > 0
      ? runWrapped(step.inner(), 'wrapModelCall', call, (changed, task) => withRetries(step, attempts, changed, task))
      : withRetries(step, attempts, call, step.task));
    if (afterModelResponse.length > 0) {
      checkResponse(response, 'Middleware');
      response = await foldHooks(step.inner(), 'afterModelResponse', response, (_before, after) => after);
    }
    if (!attempts.response || response !== attempts.response) {
      checkResponse(response, 'Middleware');
      response = { ...response, items: toItems(response.items, 'The response from middleware') };
    }
    const { finishReason, usage } = response;
    const items = labelCalls(step, response.items, request.tools);
    step.task.throwIfEnded();
    attempts.announce(() => textOf(items));
    return step.settle('model.completed', { items, finishReason, usage, append, calls: attempts.bill() });
  } catch (thrown) {
    step.task.throwIfEnded();
    const error = execution.serialize(asActoviqError(thrown, 'model_failed'));
    return step.settle('model.failed', { error, calls: attempts.bill() });
  }
}

function read(outcome: Outcome, execution: Execution): ModelResponse {
  if (outcome.type === 'model.failed') throw execution.revive(outcome.data.error);
  return outcome.data;
}

export function callModel(frame: Frame, key: string, options: ModelCallOptions): Promise<ModelResponse> {
  return runStep(frame, key, 'model', (step) => perform(step, options), read);
}
