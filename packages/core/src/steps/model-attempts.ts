import type { ModelCall } from '../contracts/middleware.ts';
import type { Model, ModelContext, ModelEvent, ModelResponse, Usage } from '../contracts/model.ts';
import type { CallUsage } from '../contracts/run.ts';
import { ActoviqError } from '../errors.ts';
import type { Alarm } from '../kernel/alarms.ts';
import { sleep } from '../kernel/clock.ts';
import { spanIdOf } from '../kernel/events.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Task } from '../kernel/task.ts';
import { asActoviqError, serializeError } from '../util/failure.ts';
import type { Step } from './step.ts';

/** A stream that never leaves the microtask queue would otherwise starve timers, the lease's among them. */
const EVENTS_BETWEEN_BREATHS = 8192;
const CHECKS_PER_TIMEOUT = 4;

/** What a provider is given. It looks for signs of life a few times in each timeout, which spares each event a timer. */
class Watchdog implements ModelContext {
  readonly conversationId: string;
  silentChecks = 0;
  readonly #task: Task;

  constructor({ info, alarms, clock }: Execution, task: Task) {
    const { modelTimeoutMs } = info.limits;
    this.conversationId = info.sessionId ?? info.rootRunId;
    this.#task = task;
    const arm = (): Alarm => alarms.set(clock.now() + Math.ceil(modelTimeoutMs / CHECKS_PER_TIMEOUT), check);
    const check = (): void => {
      if (++this.silentChecks <= CHECKS_PER_TIMEOUT) alarm = arm();
      else {
        const message = `The model was silent for longer than limits.modelTimeoutMs (${modelTimeoutMs} ms).`;
        task.abort(new ActoviqError('model_timeout', message, { retryable: true }));
      }
    };
    let alarm = arm();
    task.defer(() => alarms.clear(alarm));
  }

  get signal(): AbortSignal {
    return this.#task.signal;
  }

  readonly keepAlive = (): void => {
    this.silentChecks = 0;
  };
}

export function checkResponse(response: ModelResponse, source: string): void {
  const { items, finishReason, usage } = (response ?? {}) as Partial<ModelResponse>;
  const counted = usage && Number.isFinite(usage.inputTokens + usage.outputTokens);
  if (
    counted &&
    typeof finishReason === 'string' &&
    Array.isArray(items) &&
    items.every((item: { type?: unknown }) => item?.type)
  )
    return;
  throw new ActoviqError('invalid_response', `${source} gave a response without its items, finishReason or usage.`);
}

type DeltaEvent = Extract<ModelEvent, { text: string }>;

/** The requests of one model call: it journals, streams, bills and, when one is replaced, retracts each. */
export class ModelAttempts {
  /** The number of the latest. */
  count: number;
  /** Like `count`, but includes those that middleware stopped before they were sent. */
  tries: number;
  /** The latest response, as its provider gave it. */
  response: ModelResponse | undefined;
  readonly #step: Step;
  /** Set when someone is there to see deltas. */
  readonly #spanId: string | undefined;
  #isRetractable: boolean;
  #unbilled: (CallUsage | undefined)[] = [];
  #textLength = 0;
  #otherLengths: Map<string, number> | undefined;

  constructor(step: Step, streamed: boolean) {
    const { execution, history, task, key } = step;
    this.#step = step;
    this.#spanId = streamed && execution.wantsDeltas ? spanIdOf(execution.info, key) : undefined;
    this.tries = this.count = history.opened?.type === 'model.started' ? history.opened.data.attempt : 0;
    this.#isRetractable = this.count > 0 && !history.setback;
    // Tokens spent before a cancel still count.
    task.defer(() => task.reason && this.retract(task.reason));
  }

  /** The usage that is not yet in the journal. */
  bill(): CallUsage[] {
    const calls = this.#unbilled.filter((call) => call !== undefined);
    this.#unbilled = [];
    this.#isRetractable = false;
    return calls;
  }

  retract(error?: ActoviqError): void {
    if (!this.#isRetractable) return;
    const { execution, key } = this.#step;
    this.#textLength = 0;
    this.#otherLengths = undefined;
    execution.record('model.reset', key, {
      attempt: this.count,
      calls: this.bill(),
      error: error && serializeError(error),
    });
  }

  /** Gives readers a text that came whole, from a cache or a gateway that cannot stream. */
  announce(text: () => string): void {
    if (this.#spanId && this.#textLength === 0) this.#emit(this.#spanId, { type: 'text.delta', text: text() });
  }

  request(call: ModelCall, parent: Task): Promise<ModelResponse> {
    return parent.spawn((task) => this.#stream(call, task));
  }

  async #stream({ model, request }: ModelCall, task: Task): Promise<ModelResponse> {
    const { execution } = this.#step;
    const name = `${model.provider}/${model.id}`;
    if (execution.info.policy.allowedModels?.includes(name) === false) {
      throw new ActoviqError('policy_denied', `The run's policy does not allow the model "${name}".`);
    }
    this.retract();
    this.#step.write('model.started', { attempt: ++this.count, provider: model.provider, model: model.id });
    this.#isRetractable = true;
    const watchdog = new Watchdog(execution, task);
    const slot = this.#unbilled.push(undefined) - 1;
    const spanId = this.#spanId;
    let events = 0;

    try {
      for await (const event of model.stream(request, watchdog)) {
        task.throwIfEnded();
        if (event.type === 'finish') {
          checkResponse(event, name);
          this.#unbilled[slot] = this.#usageOf(model, event.usage);
          return (this.response = { items: event.items, finishReason: event.finishReason, usage: event.usage });
        }
        if (event.type === 'usage') this.#unbilled[slot] = this.#usageOf(model, event.usage);
        else if (event.type === 'diagnostic') execution.diagnose(event.code, event.message);
        else if (spanId && this.#emit(spanId, event)) {
          // The silence is the reader's, not the model's.
          watchdog.silentChecks = -Infinity;
          await execution.driver.stream?.room();
        }
        watchdog.silentChecks = 0;
        if (++events % EVENTS_BETWEEN_BREATHS === 0) await sleep(execution.clock, 0);
      }
    } catch (error) {
      throw asActoviqError(error, 'model_failed', `${name} failed: `);
    }
    throw new ActoviqError('stream_incomplete', `The response of ${name} ended before it was whole.`, {
      retryable: true,
    });
  }

  #usageOf({ provider, id }: Model, usage: Usage): CallUsage {
    return { runId: this.#step.execution.info.runId, key: this.#step.key, provider, model: id, ...usage };
  }

  /** Returns whether the reader is behind. */
  #emit(spanId: string, event: DeltaEvent): boolean {
    const { execution } = this.#step;
    const { text } = event;
    const attempt = this.count;
    if (event.type === 'text.delta') {
      const offset = this.#textLength;
      this.#textLength += text.length;
      return text !== '' && execution.emitDelta('text.delta', spanId, { text, attempt, offset });
    }
    const call = event.type === 'tool-call.delta' ? { callId: event.callId, name: event.name } : undefined;
    const stream = call ? `call ${call.callId}` : event.type;
    const offset = this.#otherLengths?.get(stream) ?? 0;
    (this.#otherLengths ??= new Map()).set(stream, offset + text.length);
    return execution.emitDelta(event.type, spanId, { text, attempt, offset, ...call });
  }
}
