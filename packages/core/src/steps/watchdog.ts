import type { ModelContext } from '../contracts/model.ts';
import { ActoviqError } from '../errors.ts';
import type { Alarm } from '../kernel/alarms.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Task } from '../kernel/task.ts';

const CHECKS_PER_TIMEOUT = 4;

/** What a provider is given. Its parts are made on demand. */
class AttemptContext implements ModelContext {
  readonly conversationId: string;
  readonly #task: Task;
  readonly #watchdog: Watchdog;

  constructor(conversationId: string, task: Task, watchdog: Watchdog) {
    this.conversationId = conversationId;
    this.#task = task;
    this.#watchdog = watchdog;
  }

  get signal(): AbortSignal {
    return this.#task.signal;
  }

  get keepAlive(): () => void {
    return () => void (this.#watchdog.silentChecks = 0);
  }
}

/** Aborts an attempt that has gone silent. It looks a few times in each timeout, which spares each event a timer. */
export class Watchdog implements Alarm {
  readonly context: ModelContext;
  rank: number;
  index = -1;
  /** Any sign of life sets it back to zero. */
  silentChecks = 0;
  readonly #execution: Execution;
  readonly #task: Task;

  constructor(execution: Execution, task: Task, startedAt: number) {
    const { info, alarms } = execution;
    this.context = new AttemptContext(info.sessionId ?? info.rootRunId, task, this);
    this.#execution = execution;
    this.#task = task;
    this.rank = startedAt + this.#interval;
    alarms.add(this);
    task.defer(() => alarms.clear(this));
  }

  get #interval(): number {
    return Math.ceil(this.#execution.info.limits.modelTimeoutMs / CHECKS_PER_TIMEOUT);
  }

  run(): void {
    const { info, alarms, clock } = this.#execution;
    if (++this.silentChecks > CHECKS_PER_TIMEOUT) {
      const message = `The model was silent for longer than limits.modelTimeoutMs (${info.limits.modelTimeoutMs} ms).`;
      return this.#task.abort(new ActoviqError('model_timeout', message, { retryable: true }));
    }
    this.rank = clock.now() + this.#interval;
    alarms.add(this);
  }
}
