import type { RunEvent } from '../contracts/event.ts';
import type { AgentInput } from '../contracts/item.ts';
import type { RunResult } from '../contracts/run.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import type { Driver } from '../kernel/driver.ts';
import type { EventStream, Selector } from '../kernel/event-stream.ts';
import { runError, runResult } from '../kernel/result.ts';
import type { RunState } from '../kernel/run-state.ts';
import { runtimeClosed } from '../kernel/services.ts';
import { asActoviqError, messageOf, serializeError } from '../util/failure.ts';
import { handled, ignore } from '../util/promises.ts';
import { Runs } from './runs.ts';
import { selectPartialOutput, selectText } from './selectors.ts';
import type { DeepPartial, RunHandle, SerializedRunState } from './types.ts';

const CANCELLED_BY_CALLER = 'The caller cancelled the run.';

/** Returns a function that stops listening. */
function cancelOnAbort(driver: Driver, signal: AbortSignal | undefined): () => void {
  if (!signal) return ignore;
  if (!signal.addEventListener) throw new ActoviqError('invalid_input', 'signal must be an AbortSignal.');
  const cancel = (): void => driver.cancel(`The run's signal was aborted: ${messageOf(signal.reason)}`);
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  return () => signal.removeEventListener('abort', cancel);
}

async function settle(driver: Driver, work: () => Promise<RunState>): Promise<RunResult> {
  let state: RunState;
  try {
    if (driver.host.closed) throw runtimeClosed();
    state = await work();
  } catch (thrown) {
    const error = asActoviqError(thrown, 'store_unavailable');
    throw driver.state ? runError(driver.state, serializeError(error), error.cause) : error;
  }
  const { ending } = driver.execution ?? {};
  return runResult(state, ending && 'error' in ending ? ending.error.cause : undefined);
}

export class Handle implements RunHandle {
  readonly runId: string;
  readonly result: Promise<RunResult>;
  readonly #driver: Driver;
  readonly #stored: Promise<unknown>;
  #stopListening: () => void = ignore;
  #isDriving = true;

  /** `prepare` stores or loads the run, and `drive` takes it to rest. */
  constructor(
    driver: Driver,
    signal: AbortSignal | undefined,
    prepare: () => Promise<unknown>,
    drive: () => Promise<RunState>,
  ) {
    this.runId = driver.runId;
    this.#driver = driver;
    let stored: Promise<unknown> | undefined;
    const work = async (): Promise<RunState> => {
      this.#stopListening = cancelOnAbort(driver, signal);
      await (stored = prepare());
      return drive();
    };
    this.result = driver.host.track(driver, settle(driver, work));
    this.#stored = stored ?? this.result;
    const close = (error?: unknown): void => {
      this.#isDriving = false;
      this.#stopListening();
      driver.stream?.close(error);
    };
    this.result.then(() => close(), close);
  }

  [Symbol.asyncIterator](): AsyncIterator<RunEvent> {
    return this.#read((event) => event);
  }

  get textStream(): AsyncIterable<string> {
    return { [Symbol.asyncIterator]: () => this.#read(selectText(this.runId)) };
  }

  get partialOutput(): AsyncIterable<DeepPartial<unknown>> {
    return { [Symbol.asyncIterator]: () => this.#read(selectPartialOutput(this.runId)) };
  }

  cancel(reason = CANCELLED_BY_CALLER): Promise<void> {
    const { host, tenantId } = this.#driver;
    if (this.#isDriving) this.#driver.cancel(reason);
    // The run may have been interrupted, or have lost its owner, before it heard. It may also have left children.
    const sweep = (): Promise<void> =>
      new Runs(host).cancel(this.runId, { tenantId, reason }).catch((error: unknown) => {
        if (!isActoviqError(error, 'run_not_found')) throw error;
      });
    const hasEnded = (): boolean => !this.#driver.state || this.#driver.state.end?.type === 'run.cancelled';
    return handled(this.result.then(sweep, () => (hasEnded() ? undefined : sweep())));
  }

  detach(): void {
    this.#stopListening();
    this.#driver.stream?.detach();
  }

  steer(input: AgentInput): Promise<void> {
    const { host, tenantId } = this.#driver;
    const sent = this.#stored.then(() => new Runs(host).steer(this.runId, input, { tenantId }));
    sent.catch((error: unknown) => {
      if (isActoviqError(error)) host.diagnose({ code: 'steer_failed', message: error.message, runId: this.runId });
    });
    return sent;
  }

  async snapshot(): Promise<SerializedRunState> {
    const { host, tenantId } = this.#driver;
    await this.result;
    return new Runs(host).snapshot(this.runId, { tenantId });
  }

  #read<T>(select: Selector<T>): AsyncIterator<T> {
    return (this.#driver.stream as EventStream).read(select, () => this.#driver.cancel('Its reader left early.'));
  }
}
