import type { RunSpec } from '../contracts/event.ts';
import type { Command, RunRecord, TenantStore } from '../contracts/store.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { digest } from '../util/digest.ts';
import { messageOf } from '../util/failure.ts';
import type { Compiled, Runnable } from './catalog.ts';
import { getRun, sendCommand } from './commands.ts';
import type { EventStream } from './event-stream.ts';
import { eventOf, wholeTextEventOf } from './events.ts';
import { Execution } from './execution.ts';
import type { Host } from './host.ts';
import { ABANDONED, holdLease } from './lease.ts';
import { demandCompatible } from './manifest.ts';
import { newRun } from './new-run.ts';
import { outlivingOf } from './result.ts';
import { foldJournal, loadState, RunState } from './run-state.ts';
import { runtimeClosed } from './services.ts';
import { untilChanged } from './watch.ts';

export interface DriverOptions {
  /** Without it, the program is looked up by the id in the journal. */
  readonly target?: Runnable | undefined;
  readonly context?: unknown;
  readonly stream?: EventStream | undefined;
  /** The execution that drives this run as an attached child. */
  readonly parent?: Execution;
  readonly acceptChanges?: boolean | undefined;
  /** Replay only to reconcile what was in flight, start nothing, and then cancel the run. */
  readonly closing?: boolean | undefined;
}

/** Moves one run forward from this process: takes its lease when it can move, and follows it when another holds it. */
export class Driver {
  readonly host: Host;
  readonly tenantId: string;
  readonly runId: string;
  readonly options: DriverOptions;
  readonly stream: EventStream | undefined;
  readonly closing: boolean;
  /** Set by `create` or `load`. */
  store!: TenantStore;
  state: RunState | undefined;
  binding: (Compiled & { readonly context: unknown }) | undefined;
  execution: Execution | undefined;
  /** Fail with `run_busy`, rather than follow, on finding an owner that is alive. */
  reportsLiveOwner = false;
  /** Something has changed since the run last parked. */
  nudged = false;

  #lease: RunRecord | undefined;
  #isNew = false;
  /** We have held the lease, or watched another hold it. */
  #sawOwner = false;
  #ownsForeground = false;
  /** The state holds entries that a failed write may never have stored. */
  #isAheadOfStore = false;
  #advancing: Promise<RunState> | undefined;
  #cancelReason: string | undefined;
  #halted: ActoviqError | undefined;
  #sleep: AbortController | undefined;

  constructor(host: Host, tenantId: string, runId: string, options: DriverOptions = {}) {
    this.host = host;
    this.tenantId = tenantId;
    this.runId = runId;
    this.options = options;
    this.stream = options.stream;
    this.closing = options.closing === true;
  }

  /** A driver for another run of this tenant. */
  relative(runId: string, options?: DriverOptions): Driver {
    return new Driver(this.host, this.tenantId, runId, options);
  }

  /** Stores a new run under our lease. If its id is taken, attaches to that run, and streams it from the start. */
  async create(spec: RunSpec): Promise<void> {
    const { host } = this;
    this.store = await host.tenant(this.tenantId);
    const run = newRun(host, spec, 'foreground');
    const [first] = run.entries;
    this.#lease = await this.store.runs.create(run, host.leaseMs);
    if (!this.#lease) {
      const stored = await loadState(this.store.runs, this.runId);
      const identity = ({ manifest, info }: RunSpec): string => digest([manifest.id, info.sessionId, info.subject]);
      if (identity(stored.spec) !== identity(spec)) {
        throw new ActoviqError(
          'invalid_input',
          `The id "${this.runId}" belongs to a run of another agent, session or subject.`,
        );
      }
      await this.load(true);
      return;
    }
    this.#isNew = true;
    // Closed while the run was being stored. No caller would ever come back for it.
    if (host.closed) {
      this.#halted = undefined;
      this.cancel('The runtime was closed.');
    }
    this.state = new RunState(first.data);
    if (!this.stream && !host.sinks) return;
    const created = eventOf(spec.info, first);
    this.stream?.push(created);
    host.sinks?.emit(created, false, (code, message) => host.diagnose({ code, message, runId: this.runId }));
  }

  /** Takes over a lease that a claim has won. */
  adopt(lease: RunRecord): void {
    this.#lease = lease;
  }

  /** Brings the state up to date with the store, streaming what others have added. */
  async load(streamPast = false): Promise<RunState> {
    this.store ??= await this.host.tenant(this.tenantId);
    const known = this.state;
    const entries = await this.store.runs.read(this.runId, known?.sequence);
    const state = (this.state = known ?? foldJournal(this.runId, entries));
    for (const entry of entries) {
      known?.apply(entry);
      if (!this.stream || !(known || streamPast)) continue;
      const text = wholeTextEventOf(state.spec.info, entry);
      if (text) this.stream.push(text);
      this.stream.push(eventOf(state.spec.info, entry));
    }
    // Its tasks know nothing of what the other owner did.
    if (entries.length > 0) this.execution = undefined;
    return state;
  }

  /** The run's program, if it is at hand. */
  compiled({ manifest }: RunState): Compiled | undefined {
    const target = this.options.target ?? this.host.findProgram(this.tenantId, this.runId, manifest.id);
    return target && this.host.catalog.compile(target);
  }

  /** Finds the program and the context, and checks that they fit the run. */
  async bind(state: RunState): Promise<void> {
    const { host, options } = this;
    const { info, hasContext } = state.spec;
    if (this.binding || state.end || this.#cancelReason !== undefined) return;
    const compiled = this.compiled(state);
    if (!compiled) {
      throw new ActoviqError(
        'unknown_agent',
        `Run "${this.runId}" needs "${state.manifest.id}". Add it to the runtime's agents.`,
      );
    }
    if (compiled.manifest.id !== state.manifest.id) {
      throw new ActoviqError(
        'agent_changed',
        `Run "${this.runId}" belongs to "${state.manifest.id}". Resume it with that.`,
      );
    }
    if (!options.acceptChanges) demandCompatible(state, compiled.manifest);
    const { resolveContext } = host.options;
    const context = options.context ?? (resolveContext && (await resolveContext(info)));
    if (hasContext && context === undefined) {
      throw new ActoviqError(
        'context_missing',
        `Run "${this.runId}" had a context, which is never stored. Pass one to resume, or set resolveContext.`,
      );
    }
    this.binding = { ...compiled, context };
  }

  /** Resolves when the run has parked or ended. */
  advance(): Promise<RunState> {
    return (this.#advancing ??= this.#advance());
  }

  /** Advances through timers and detached children, until the run has ended or needs outside input. */
  async drive(): Promise<RunState> {
    for (;;) {
      const state = await this.advance();
      const { parked, sequence } = state;
      if (!parked || !(parked.selfWaking || this.nudged)) return state;
      const ms = Math.min((parked.wakeAt ?? Infinity) - this.host.clock.now(), this.host.leaseMs);
      await this.#untilChanged({ runId: this.runId, status: 'waiting', sequence }, ms);
    }
  }

  /** Drives a detached child in the background. Its parent learns how it ended from its inbox. */
  driveDetached(): void {
    void this.host.track(this, this.drive()).catch((error: unknown) => {
      const message = `A detached run stopped, and can be resumed: ${messageOf(error)}`;
      if (!this.host.closed) this.host.diagnose({ code: 'child_stopped', message, runId: this.runId });
    });
  }

  /** Reconciles and ends a run whose caller has gone. If its program is not at hand, its effects stay unknown. */
  async closeAbandoned({ runId, programId }: RunRecord): Promise<void> {
    const isSameProgram = programId === this.state?.manifest.id;
    const closer = this.relative(runId, {
      closing: true,
      target: isSameProgram ? this.options.target : undefined,
      context: isSameProgram && !this.host.options.resolveContext ? this.options.context : undefined,
    });
    closer.reportsLiveOwner = true;
    try {
      await closer.advance();
    } catch (error) {
      if (isActoviqError(error, 'run_busy')) return;
      this.execution?.diagnose('not_reconciled', `Abandoned run "${runId}" is closed as it is: ${messageOf(error)}`);
      await this.relative(runId).stop(ABANDONED);
    }
  }

  nudge(): void {
    this.nudged = true;
    this.#sleep?.abort();
    this.options.parent?.notify(this.runId);
  }

  cancel(reason: string): void {
    this.#cancelReason ??= reason;
    this.execution?.end({ type: 'run.cancelled', error: new ActoviqError('cancelled', this.#cancelReason) });
    this.nudge();
  }

  /** Cancels the run and its whole tree, and resolves when they have ended. */
  async stop(reason: string): Promise<RunState> {
    this.cancel(reason);
    let state: RunState;
    do state = await this.advance();
    while (!state.end);
    if (state.end.type !== 'run.cancelled') {
      await Promise.all(outlivingOf(state).map((runId) => this.relative(runId).stop(reason)));
    }
    return state;
  }

  /** Stops driving, and leaves the run for another owner. */
  halt(error: ActoviqError): void {
    this.#halted ??= error;
    if (!this.execution?.ending) this.execution?.halt(error);
    this.nudge();
  }

  /** Cancels a foreground run that we own, since its caller is going away. Any other is left for someone else. */
  shutDown(): void {
    if (this.#ownsForeground) this.cancel('The runtime was closed.');
    else this.halt(runtimeClosed());
  }

  async #advance(): Promise<RunState> {
    if (this.#isAheadOfStore && !this.#halted) this.state = this.execution = undefined;
    try {
      for (;;) {
        const lease = this.#lease ?? (await this.#acquire());
        this.#lease = undefined;
        if (!lease) return this.state as RunState;
        const state = await this.#hold(lease);
        this.host.remember(state, this.options.target);
        if (state.end || (state.parked && !this.nudged)) return state;
        // Neither parked nor ended: a message came as the program returned, and a replay will find it.
        if (!state.parked) this.execution = undefined;
      }
    } finally {
      this.#advancing = undefined;
    }
  }

  async #hold(lease: RunRecord): Promise<RunState> {
    const state = this.state?.sequence === lease.sequence ? this.state : await this.load();
    const inbox: readonly Command[] = this.#isNew ? [] : await this.store.runs.inbox(this.runId);
    this.#isNew = this.reportsLiveOwner = false;
    this.#sawOwner = true;
    this.#ownsForeground = lease.mode === 'foreground';
    if (!this.binding) await this.bind(state);
    const execution = (this.execution ??= new Execution(this, state));
    if (this.#halted) execution.halt(this.#halted);
    else if (this.#cancelReason !== undefined) this.cancel(this.#cancelReason);
    this.nudged = false;
    this.#isAheadOfStore = true;
    await holdLease(execution, lease, inbox);
    this.#isAheadOfStore = false;
    return state;
  }

  /** Resolves to a lease, or to nothing if the run has ended or has nothing to do. */
  async #acquire(): Promise<RunRecord | undefined> {
    const { leaseMs } = this.host;
    const { runs } = (this.store ??= await this.host.tenant(this.tenantId));
    for (let before: RunRecord | undefined; ;) {
      if (this.#halted) throw this.#halted;
      const record = await getRun(runs, this.runId);
      const state = this.state?.sequence === record.sequence ? this.state : await this.load();
      if (state.end) return undefined;
      if (record.status === 'waiting' && !this.#hasWork(state)) return undefined;
      await this.bind(state);

      const leaseLeftMs = (record.leaseExpiresAt ?? 0) - record.readAt;
      if (leaseLeftMs <= 0) {
        const lease = await runs.acquire(this.runId, leaseMs);
        if (lease) return lease;
        continue;
      }
      const renewed = before && before.leaseExpiresAt !== record.leaseExpiresAt;
      if (this.#cancelReason !== undefined) await this.storeCancel(this.#cancelReason);
      else if (this.reportsLiveOwner && (renewed || this.host.leaseHolder(this.tenantId, this.runId))) {
        throw new ActoviqError('run_busy', `Run "${this.runId}" has a live owner. Follow it with runs.follow().`);
      }
      before = record;
      this.#sawOwner = true;
      this.nudged = false;
      await this.#untilChanged(record, Math.min(leaseLeftMs, leaseMs / 3));
    }
  }

  #hasWork({ parked }: RunState): boolean {
    if (!parked || this.nudged || this.closing || this.#cancelReason !== undefined) return true;
    if ((parked.wakeAt ?? Infinity) <= this.host.clock.now()) return true;
    // On first sight of a run, its detached children may need a driver, and `reconcile` may have an answer by now.
    const mayHaveMoved =
      parked.selfWaking === true || parked.interruptions.some(({ kind }) => kind === 'unknown-effect');
    return mayHaveMoved && !this.#sawOwner;
  }

  /** Puts a cancel in the inbox, where it reaches any owner, now or after a crash. */
  async storeCancel(reason: string): Promise<void> {
    await sendCommand(this.store.runs, this.runId, { type: 'cancel', id: 'cancel:cancel', reason }).catch(
      (error: unknown) => {
        if (!isActoviqError(error, 'run_finished')) throw error;
      },
    );
  }

  #untilChanged(seen: Pick<RunRecord, 'runId' | 'status' | 'sequence'>, ms: number): Promise<void> | undefined {
    if (this.nudged || this.#halted) return undefined;
    this.#sleep = new AbortController();
    return untilChanged(this.host.clock, this.store.runs, [seen], ms, this.#sleep.signal);
  }
}
