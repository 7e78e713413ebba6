import { type Item, textOf } from '../contracts/item.ts';
import type { ModelCall } from '../contracts/middleware.ts';
import type { Model, ModelEvent, ModelResponse, Usage } from '../contracts/model.ts';
import type { CallUsage } from '../contracts/run.ts';
import { ActoviqError } from '../errors.ts';
import { sleep } from '../kernel/clock.ts';
import { spanIdOf } from '../kernel/events.ts';
import type { Task } from '../kernel/task.ts';
import { asActoviqError, serializeError } from '../util/failure.ts';
import type { Step } from './step.ts';
import { Watchdog } from './watchdog.ts';

/** A stream that never leaves the microtask queue would otherwise starve timers, the lease's among them. */
const EVENTS_BETWEEN_BREATHS = 8192;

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

const nameOf = ({ provider, id }: Model): string => `${provider}/${id}`;

const NO_CALLS: readonly CallUsage[] = [];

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
  #unbilled = NO_CALLS;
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
  bill(): readonly CallUsage[] {
    const calls = this.#unbilled;
    this.#unbilled = NO_CALLS;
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
  announce(items: readonly Item[]): void {
    const text = this.#spanId && this.#textLength === 0 && textOf(items);
    if (text) this.#emit({ type: 'text.delta', text });
  }

  request(call: ModelCall, parent: Task): Promise<ModelResponse> {
    return parent.spawn((task) => {
      const { model } = call;
      const { execution } = this.#step;
      if (execution.info.policy.allowedModels?.includes(nameOf(model)) === false) {
        throw new ActoviqError('policy_denied', `The run's policy does not allow the model "${nameOf(model)}".`);
      }
      this.retract();
      const { time } = this.#step.write('model.started', {
        attempt: ++this.count,
        provider: model.provider,
        model: model.id,
      });
      this.#isRetractable = true;
      return this.#read(call, task, new Watchdog(execution, task, time));
    });
  }

  async #read({ model, request }: ModelCall, task: Task, watchdog: Watchdog): Promise<ModelResponse> {
    const { execution } = this.#step;
    let usage: CallUsage | undefined;
    let events = 0;
    try {
      for await (const event of model.stream(request, watchdog.context)) {
        task.throwIfEnded();
        if (event.type === 'finish') {
          checkResponse(event, model.id);
          this.#count(model, event.usage, usage);
          return (this.response = event);
        }
        if (event.type === 'usage') usage = this.#count(model, event.usage, usage);
        else if (event.type === 'diagnostic') execution.diagnose(event.code, event.message);
        else if (this.#emit(event)) {
          // The silence is the reader's, not the model's.
          watchdog.silentChecks = -Infinity;
          await execution.driver.stream?.room();
        }
        watchdog.silentChecks = 0;
        if (++events % EVENTS_BETWEEN_BREATHS === 0) await sleep(execution.clock, 0);
      }
    } catch (error) {
      throw asActoviqError(error, 'model_failed', `${nameOf(model)} failed: `);
    }
    throw new ActoviqError('stream_incomplete', `The response of ${nameOf(model)} ended before it was whole.`, {
      retryable: true,
    });
  }

  /** An attempt's later count replaces its earlier one. */
  #count({ provider, id }: Model, usage: Usage, earlier: CallUsage | undefined): CallUsage {
    const { execution, key } = this.#step;
    const { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, reasoningTokens } = usage;
    const { runId } = execution.info;
    const call = {
      runId,
      key,
      provider,
      model: id,
      inputTokens,
      outputTokens,
      cachedInputTokens,
      cacheWriteTokens,
      reasoningTokens,
    };
    this.#unbilled =
      this.#unbilled === NO_CALLS ? [call] : [...this.#unbilled.filter((other) => other !== earlier), call];
    return call;
  }

  /** Returns whether the reader is behind. */
  #emit(event: DeltaEvent): boolean {
    const spanId = this.#spanId;
    if (!spanId) return false;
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
