import { type ActoviqError, type Decision, isFinished, type Program, type RunRecord } from '@actoviq/core';
import { createRuntime, memoryStore, type RunHandle, type RunOptions, type Runtime } from '@actoviq/core/runtime';
import { Interception } from '../harness/intercept.ts';
import { DEFAULT_PATIENCE_MS, settleUntil } from '../harness/waiting.ts';
import { virtualClock } from '../virtual-clock.ts';
import type { Player } from './model-tape.ts';
import type { CrashTestOptions, Outcome } from './options.ts';
import { type Machine, Process } from './process.ts';

const MAX_ROUNDS = 10_000;

/** Real I/O can change how entries are grouped into commits, so a point is found again among those of its kind. */
const kindOf = (point: string): string => point.replace(/^(\w+) (storing|renewing) .*/s, '$1 a commit');

interface Host {
  readonly process: Process;
  readonly runtime: Runtime;
  readonly options: RunOptions & { readonly runId: string };
  /** Why handles gave up on runs that had not ended. */
  readonly errors: Error[];
  /** The model calls that wait to be retried. */
  readonly retrying: Set<string>;
}

/** One run in one world, from its start to its end, through at most one crash. */
export class Trial<TWorld> implements Machine {
  readonly clock = virtualClock();
  readonly store = memoryStore({ now: this.clock.now });
  readonly play: Player;
  /** The names of the crash points that were reached, up to the crash. */
  readonly points: string[] = [];
  /** The point at which the process died. */
  crash: string | undefined;
  readonly #test: CrashTestOptions<TWorld>;
  readonly #world: TWorld;
  /** The points of another run, up to the one at which this run is to die. */
  readonly #upToCrash: readonly string[];
  readonly #patienceMs: number;
  #runId = 'run';
  #tenantId = 'default';
  #isOver = false;

  constructor(test: CrashTestOptions<TWorld>, world: TWorld, play: Player, upToCrash: readonly string[] = []) {
    this.#test = test;
    this.#world = world;
    this.play = play;
    this.#upToCrash = upToCrash;
    this.#patienceMs = test.patienceMs ?? DEFAULT_PATIENCE_MS;
  }

  diesAt(name: string): boolean {
    if (this.#isOver || this.crash !== undefined) return false;
    this.points.push(name);
    const kind = kindOf(this.#upToCrash.at(-1) ?? '');
    const count = (names: readonly string[]): number => names.filter((one) => kindOf(one) === kind).length;
    if (kindOf(name) === kind && count(this.points) === count(this.#upToCrash)) this.crash = name;
    return this.crash !== undefined;
  }

  label(stepId: string): string {
    return stepId.slice(this.#runId.length + 1);
  }

  /** Resolves to the outcome, or to the reason why the run is stuck. */
  async run(): Promise<Outcome | Error> {
    let host = await this.#boot();
    if (!(await this.#drive(host))) {
      const { process } = host;
      // JavaScript cannot stop a tool half-way. It ends as a request on the wire would, and nobody hears of it.
      await settleUntil(this.clock, this.#patienceMs, () => process.busy === 0);
      const leases = (await this.#open()).map(({ leaseExpiresAt = 0 }) => leaseExpiresAt);
      this.clock.skip(Math.max(0, ...leases) - this.clock.now());
      host = await this.#boot();
      await this.#drive(host);
    }
    const outcome = await this.#outcome(host);
    this.#isOver = true;
    let isClosed = false;
    void host.runtime.close().then(() => (isClosed = true));
    await settleUntil(this.clock, this.#patienceMs, () => isClosed);
    return outcome;
  }

  /** Starts the run under its id, which attaches to it if it has been stored. */
  async #boot(): Promise<Host> {
    const { agent, input, runtime: runtimeOptions, run, history } = this.#test;
    const process = new Process(this);
    const interception = new Interception(process);
    const target = interception.runnable(agent(this.#world));
    const given = runtimeOptions?.(this.#world) ?? {};
    const retrying = new Set<string>();
    const runtime = createRuntime({
      onDiagnostic() {},
      ...interception.options({
        ...given,
        agents: [target, ...(given.agents ?? []).filter(({ id }) => id !== target.id)],
        sinks: [
          ...(given.sinks ?? []).map((sink) => process.sink(sink)),
          {
            name: 'retries',
            emit: ({ type, spanId }) => void retrying[type === 'model.reset' ? 'add' : 'delete'](spanId),
          },
        ],
      }),
      store: process.store,
      clock: process.clock,
    });
    const options = { runId: this.#runId, sessionId: history && 'session', ...run?.(this.#world) };
    const { runId, tenantId = this.#tenantId, sessionId } = options;
    this.#runId = runId;
    this.#tenantId = tenantId;
    if (history && sessionId && this.points.length === 0)
      await (await this.#data()).sessions.append(sessionId, history, 0);

    const host = { process, runtime, options, errors: [], retrying };
    this.#watch(host, runtime.stream(target as Program, input, options));
    return host;
  }

  /** Plays the host and the people who decide, until nothing can move. Resolves to false on a crash. */
  async #drive(host: Host): Promise<boolean> {
    const { process, retrying } = host;
    const { clock } = this;
    const isWorking = async (): Promise<boolean> =>
      process.busy > 0 ||
      (retrying.size === 0 && (await this.#open()).some(({ leaseExpiresAt = 0 }) => leaseExpiresAt > clock.now()));
    let waitedAt = -1;

    for (let round = 0; round < MAX_ROUNDS; round++) {
      // Code that has used up its patience once gets no more until the run has moved.
      const patienceMs = waitedAt === (await this.#progress()) ? 0 : this.#patienceMs;
      const isIdle = await settleUntil(clock, patienceMs, async () => process.isDead || !(await isWorking()));
      if (process.isDead) return false;
      if (!isIdle) waitedAt = await this.#progress();
      const open = await this.#open();
      if (open.length === 0) break;
      if (await this.#tend(host, open)) continue;

      const isLeased = open.some(({ leaseExpiresAt = 0 }) => leaseExpiresAt > clock.now());
      const wakes = open.flatMap(({ wakeAt = 0 }) => (wakeAt > clock.now() ? wakeAt : []));
      const next = Math.min(...wakes, isLeased ? (clock.nextAt ?? Infinity) : Infinity);
      if (next === Infinity) break;
      clock.skip(next - clock.now());
    }
    return true;
  }

  #watch({ errors }: Host, handle: RunHandle): void {
    handle.detach();
    handle.result.catch(async (error: ActoviqError) => {
      const run = await (await this.#data()).runs.get(handle.runId);
      // A run's own failure is its outcome, and a run that is busy has another driver.
      if (!(run && isFinished(run.status)) && error.code !== 'run_busy') errors.push(error);
    });
  }

  /** Resolves to whether it set anything going. */
  async #tend(host: Host, open: readonly RunRecord[]): Promise<boolean> {
    const { runtime, errors, options } = host;
    if (errors.length > 0) return false;
    const resume = (runId: string, decisions?: Decision[]): true => {
      this.#watch(host, runtime.resume(runId, decisions, { tenantId: options.tenantId, context: options.context }));
      return true;
    };
    for (const { runId, mode, status, interruptions, wakeAt = Infinity, leaseExpiresAt = 0, readAt } of open) {
      if (mode === 'attached') continue;
      if (status === 'waiting' ? wakeAt <= readAt : leaseExpiresAt <= readAt) return resume(runId);
      const decisions: Decision[] = [];
      for (const interruption of interruptions) {
        const answer = status === 'waiting' && (await this.#test.decide?.(interruption, this.#world));
        if (answer) decisions.push({ ...answer, id: interruption.id });
      }
      if (decisions.length > 0) return resume(runId, decisions);
    }
    return false;
  }

  async #outcome({ errors, options: { runId, tenantId, sessionId } }: Host): Promise<Outcome | Error> {
    const { runs, sessions } = await this.#data();
    const open = await this.#open();
    const root = await runs.get(runId);
    const waitsFor = open.flatMap(({ mode, interruptions }) =>
      mode === 'attached' ? [] : interruptions.map(({ kind, name }) => `the ${kind} "${name}"`),
    );
    if (!root || (open.length > 0 && (errors.length > 0 || waitsFor.length === 0))) {
      const [error = new Error(`Run "${open[0]?.runId}" does not come to an end.`)] = errors;
      return error;
    }
    const session = sessionId === undefined ? undefined : await sessions.read(sessionId);
    if (open.length > 0) return { status: 'interrupted', waitsFor, items: [], session };

    // Reading the result afresh shows what a caller who comes later gets.
    return createRuntime({ store: this.store, clock: this.clock })
      .resume(runId, [], { tenantId })
      .result.then(
        ({ status, output, items }) => ({ status, output, items, session }),
        ({ code, message, items = [] }: ActoviqError) => {
          return { status: root.status as 'failed' | 'cancelled', error: { code, message }, items, session };
        },
      );
  }

  async #data() {
    return (await this.store.open()).tenant(this.#tenantId);
  }

  /** Oldest first. */
  async #all(): Promise<RunRecord[]> {
    return (await (await this.#data()).runs.list({ limit: Number.MAX_SAFE_INTEGER })).toReversed();
  }

  async #open(): Promise<RunRecord[]> {
    return (await this.#all()).filter(({ status }) => !isFinished(status));
  }

  async #progress(): Promise<number> {
    return (await this.#all()).reduce((entries, { sequence }) => entries + sequence, 0);
  }
}
