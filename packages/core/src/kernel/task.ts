import type { Clock } from '../contracts/clock.ts';
import type { Awaitable } from '../contracts/json.ts';
import { ActoviqError } from '../errors.ts';
import { handled, ignore, isPending } from '../util/promises.ts';
import type { Alarm, Alarms } from './alarms.ts';

export interface Scheduler {
  readonly clock: Clock;
  readonly alarms: Alarms;
  /** Told each time that a task starts (1) or stops (-1) working. When none works, the run can park. */
  countWorking(change: 1 | -1): void;
  readonly parked: boolean;
  /** Calls back at once or, if the run is parked, when it has a lease again. */
  whenActive(callback: () => void): void;
}

/**
 * A node in the tree of everything that an execution is doing. A task *works* while it has no children, unless it is
 * an idle wait. Ending a task aborts its children, and an aborted task rejects at once, whatever its body does.
 */
export class Task {
  ended = false;
  /** Why it was aborted. */
  reason: ActoviqError | undefined;
  /** It ended while children were still going, so steps below it may have been left open. */
  leftChildren = false;

  readonly #scheduler: Scheduler;
  readonly #parent: Task | undefined;
  readonly #idle: boolean;
  #working = false;
  #lastChild: Task | undefined;
  #older: Task | undefined;
  #younger: Task | undefined;
  #controller: AbortController | undefined;
  #cleanup: (() => void) | undefined;
  #promise: Promise<unknown> | undefined;
  #resolve: (value: never) => void = ignore;
  #reject: (error: unknown) => void = ignore;
  #ownTime: { leftMs: number; expire: () => void; alarm?: Alarm } | undefined;

  constructor(scheduler: Scheduler, parent?: Task, idle = false) {
    this.#scheduler = scheduler;
    this.#parent = parent;
    this.#idle = idle;
    this.#update();
    if (!parent) return;
    this.#older = parent.#lastChild;
    if (this.#older) this.#older.#younger = this;
    parent.#lastChild = this;
    parent.#update();
  }

  /** Made on first use: most tasks never need one, and it costs more than the rest of a step. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.reason) this.#controller.abort(this.reason);
    return this.#controller.signal;
  }

  /**
   * Runs `body` as a child, and returns or throws at once if it does. All user code is entered and left through here,
   * and only while the run is active: code that was busy outside `ctx` when the run parked cannot act without a lease.
   */
  run<T>(body: (task: Task) => Awaitable<T>): Awaitable<T> {
    this.throwIfEnded();
    const task = new Task(this.#scheduler, this);
    if (this.#scheduler.parked) return task.#runWhenActive(body);
    let result: Awaitable<T>;
    try {
      result = body(task);
    } catch (error) {
      task.#end();
      throw task.reason ?? error;
    }
    if (isPending(result)) task.#follow(result);
    else task.#end();
    if (task.reason) throw task.reason;
    return task.ended ? result : task.#outcome();
  }

  /** Like `run`, but always gives a promise. */
  spawn<T>(body: (task: Task) => Awaitable<T>): Promise<T> {
    try {
      return Promise.resolve(this.run(body));
    } catch (error) {
      return handled(Promise.reject(error));
    }
  }

  /** Waits until `subscribe` calls back. An `idle` wait lets the run park. `subscribe` returns its own undoing. */
  until(idle: boolean, subscribe: (wake: () => void) => () => void): Promise<void> {
    if (this.ended) return handled(Promise.reject(this.reason ?? leftBehind()));
    const task = new Task(this.#scheduler, this, idle);
    const outcome = task.#outcome<void>();
    task.defer(subscribe(() => task.#succeed(undefined)));
    return outcome;
  }

  /** Waits for a time without letting the run park. */
  sleepUntil(at: number): Promise<void> {
    const { alarms } = this.#scheduler;
    return this.until(false, (wake) => {
      const alarm = alarms.set(at, wake);
      return () => alarms.clear(alarm);
    });
  }

  /** Runs `cleanup` at the very moment the task ends, however it ends. */
  defer(cleanup: () => void): void {
    const earlier = this.#cleanup;
    if (this.ended) cleanup();
    else this.#cleanup = earlier ? () => (earlier(), cleanup()) : cleanup;
  }

  /** Aborts the task at that time. */
  limitTo(deadlineAt: number, reason: () => ActoviqError): void {
    const { alarms } = this.#scheduler;
    const alarm = alarms.set(deadlineAt, () => this.abort(reason()));
    this.defer(() => alarms.clear(alarm));
  }

  /** Aborts the task once it has itself worked this long. Time spent in children does not count. */
  limitOwnTime(leftMs: number, reason: () => ActoviqError): void {
    if (this.ended) return;
    this.#ownTime = { leftMs, expire: () => this.abort(reason()) };
    this.#meterOwnTime();
  }

  abort(reason: ActoviqError): void {
    if (this.ended) return;
    this.reason = reason;
    this.#fail(reason);
    this.#controller?.abort(reason);
  }

  throwIfEnded(): void {
    if (this.ended) throw this.reason ?? leftBehind();
  }

  #outcome<T>(): Promise<T> {
    return (this.#promise = new Promise<T>((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    }));
  }

  #follow(result: PromiseLike<unknown>): void {
    Promise.resolve(result).then(
      (value) => (this.#isHeld ? this.#scheduler.whenActive(() => this.#succeed(value)) : this.#succeed(value)),
      (error: unknown) => (this.#isHeld ? this.#scheduler.whenActive(() => this.#fail(error)) : this.#fail(error)),
    );
  }

  get #isHeld(): boolean {
    return this.#scheduler.parked && !this.ended;
  }

  #runWhenActive<T>(body: (task: Task) => Awaitable<T>): Promise<T> {
    this.#scheduler.whenActive(() => this.ended || this.#follow(new Promise((resolve) => resolve(body(this)))));
    return this.#outcome();
  }

  #succeed(value: unknown): void {
    if (this.#end()) this.#resolve(value as never);
  }

  #fail(error: unknown): void {
    if (!this.#end()) return;
    // A program may start a step and await it only later. The failure is in the journal either way.
    this.#promise?.catch(ignore);
    this.#reject(error);
  }

  #end(): boolean {
    if (this.ended) return false;
    this.ended = true;
    while (this.#lastChild) {
      this.leftChildren = true;
      this.#lastChild.abort(this.reason ?? leftBehind());
    }
    const parent = this.#parent;
    if (parent) {
      if (this.#older) this.#older.#younger = this.#younger;
      if (this.#younger) this.#younger.#older = this.#older;
      else parent.#lastChild = this.#older;
      parent.#update();
    }
    this.#update();
    this.#cleanup?.();
    return true;
  }

  #update(): void {
    const working = !this.ended && !this.#idle && !this.#lastChild;
    if (working === this.#working) return;
    this.#working = working;
    this.#scheduler.countWorking(working ? 1 : -1);
    this.#meterOwnTime();
  }

  #meterOwnTime(): void {
    const time = this.#ownTime;
    if (!time) return;
    const { alarms, clock } = this.#scheduler;
    if (this.#working) time.alarm = alarms.set(clock.now() + time.leftMs, time.expire);
    else if (time.alarm) {
      time.leftMs = time.alarm.rank - clock.now();
      alarms.clear(time.alarm);
    }
  }
}

function leftBehind(): ActoviqError {
  return new ActoviqError('cancelled', 'The step was cancelled, because what started it has ended.');
}
