import type { Entry, ModelRequest, Program, RunInfo } from '@actoviq/core';
import { createRuntime, memoryStore, type Runnable, type Runtime, type RuntimeOptions } from '@actoviq/core/runtime';
import { fromJson } from '@actoviq/core/util';
import { Interception } from '../harness/intercept.ts';
import { settleUntil } from '../harness/waiting.ts';
import { type VirtualClock, virtualClock } from '../virtual-clock.ts';
import { compare, differentInput, type Divergence, missingStep, ReplayError } from './divergence.ts';
import { type Fact, factOf, idOf, stepOf } from './facts.ts';
import { type Recording, type Requests, unpackRequests } from './recording.ts';
import { AT_THE_START, type Cue, isPerAttempt, Script, specOf } from './script.ts';
import { type Caller, StandIn } from './stand-in.ts';

export interface ReplayOptions {
  /** The providers, middleware and registry that the agent needs. No provider is asked to send anything. */
  readonly runtime?: Omit<RuntimeOptions, 'store' | 'clock' | 'sinks'>;
  readonly context?: unknown;
  /** How much real time code gets to reach its next step. Defaults to 2,000. */
  readonly patienceMs?: number;
}

/** A step of today's run that reaches outside it. */
interface Call {
  readonly start: Fact;
  readonly callerId: string;
}

/** Runs today's code from the start, and tells each step its recorded outcome when its turn comes. */
export class Playback {
  /** What today's code sent to models. */
  readonly requests = new Map<string, ModelRequest>();
  readonly #recording: Recording;
  readonly #script: Script;
  readonly #recordedRequests: Requests;
  readonly #info: RunInfo;
  readonly #context: unknown;
  readonly #patienceMs: number;
  readonly #clock: VirtualClock;
  readonly #store = memoryStore({ now: () => this.#clock.now() });
  readonly #standIn = new StandIn();
  readonly #runtime: Runtime;
  readonly #target: Runnable;
  readonly #calls = new Map<string, Call>();
  readonly #seen = new Set<string>();
  readonly #told = new Set<string>();
  /** For each of today's runs, how much of its journal has been compared. */
  readonly #read = new Map<string, number>();
  #failure: { readonly error: unknown } | undefined;

  constructor(recording: Recording, target: Runnable, options: ReplayOptions) {
    const [journal = []] = recording.journals;
    const interception = new Interception(this.#standIn);
    this.#recording = recording;
    this.#script = new Script(recording);
    this.#recordedRequests = unpackRequests(recording.requests ?? []);
    this.#info = specOf(journal).info;
    this.#context = options.context;
    this.#patienceMs = options.patienceMs ?? 2000;
    // It stands still, so nothing times out.
    this.#clock = virtualClock(journal[0]?.time);
    this.#target = interception.runnable(target);
    this.#runtime = createRuntime({
      onDiagnostic() {},
      ...interception.options({ ...options.runtime, agents: [target], sinks: [] }),
      store: this.#store,
      clock: this.#clock,
    });
  }

  /** Rejects with a `ReplayError` at the first divergence. */
  async run(): Promise<void> {
    try {
      await this.#submit();
      for (const cue of this.#script.cues) await this.#give(cue);
      for (const fact of this.#script.facts.values()) {
        if (this.#isOwed(fact)) await this.#until(() => this.#seen.has(idOf(fact)), fact);
      }
      await this.#clock.settle();
      await this.#catchUp();
    } finally {
      let isClosed = false;
      void this.#runtime.close().then(() => (isClosed = true));
      await settleUntil(this.#clock, this.#patienceMs, () => isClosed);
    }
  }

  async #submit(): Promise<void> {
    const {
      journals: [journal = []],
      history,
    } = this.#recording;
    const { manifest, input } = specOf(journal);
    const { runId, tenantId, sessionId, subject, workspace, metadata, policy, limits } = this.#info;
    if (sessionId !== undefined) await (await this.#data()).sessions.append(sessionId, history, 0);
    // A child that waits for its cue holds its place, where the recorded one had parked and given it up.
    const wide = { ...limits, maxFanout: Number.MAX_SAFE_INTEGER };
    const options = { runId, tenantId, sessionId, subject, workspace, metadata, policy, limits: wide };
    await this.#runtime.submit(this.#target as Program, manifest.kind === 'agent' ? input : fromJson(input), options);
  }

  #isOwed(fact: Fact): boolean {
    const { runId, key, side } = fact;
    const isGiven = side === 'end' && this.#script.outcomes.has(stepOf(runId, key));
    return !this.#seen.has(idOf(fact)) && !isGiven && !this.#script.mayDiffer(runId, key);
  }

  async #give(cue: Cue): Promise<void> {
    const { runs } = this.#runtime;
    const { tenantId } = this.#info;
    const { runId, key } = cue;
    const step = stepOf(runId, key);
    const start = this.#script.facts.get(`start ${cue.type === 'message' ? stepOf(runId, '') : step}`) as Fact;
    const hasStarted = (): boolean => this.#seen.has(idOf(start));

    if (cue.type === 'outcome') {
      await this.#until(() => this.#callerOf(step) !== undefined || this.#seen.has(`end ${step}`), start);
      this.#told.add(step);
      return this.#tell(step);
    }
    // The root is not driven until something is awaited of it, so it can be sent what it finds at its start.
    const isFirst = cue.type === 'message' && cue.time === AT_THE_START && runId === this.#info.runId;
    if (!isFirst) await this.#until(hasStarted, start);
    if (cue.type === 'decision') await runs.decide(runId, [cue.decision], { tenantId });
    else if (cue.type === 'message') await runs.send(runId, cue.name, cue.value, { tenantId });
    else runs.cancel(runId, { tenantId, reason: cue.reason }).catch((error: unknown) => (this.#failure ??= { error }));
  }

  #callerOf(step: string): Caller | undefined {
    return this.#standIn.callers.get(this.#calls.get(step)?.callerId ?? '');
  }

  #tell(step: string): void {
    const outcome = this.#script.outcomes.get(step);
    const caller = this.#callerOf(step);
    if (!outcome || !caller) return;
    this.#calls.delete(step);
    caller.tell(outcome);
  }

  async #until(condition: () => boolean, awaited: Fact): Promise<void> {
    const isMet = await settleUntil(this.#clock, this.#patienceMs, async () => {
      try {
        await this.#catchUp();
      } catch (error) {
        throw withNext(error, awaited, this.#seen);
      }
      return condition();
    });
    if (!isMet) throw new ReplayError(missingStep(awaited));
  }

  async #catchUp(): Promise<void> {
    while (await this.#look()) await this.#clock.settle();
  }

  /** Compares what is new, and sets going whatever can move. Resolves to whether anything could. */
  async #look(): Promise<boolean> {
    const { runs } = await this.#data();
    const { tenantId } = this.#info;
    let hasMoved = false;
    for (const { runId, sequence, status, mode } of (
      await runs.list({ limit: Number.MAX_SAFE_INTEGER })
    ).toReversed()) {
      for (const entry of await runs.read(runId, this.#read.get(runId))) this.#check(runId, entry);
      this.#read.set(runId, sequence);
      if (status !== 'queued' || mode === 'attached' || this.#failure) continue;
      const handle = this.#runtime.resume(runId, [], { tenantId, context: this.#context });
      handle.detach();
      handle.result.catch(async (error: unknown) => {
        if ((await runs.get(runId))?.status === 'queued') this.#failure ??= { error };
      });
      hasMoved = true;
    }
    if (this.#failure) throw this.#failure.error;

    for (const [step, { start }] of this.#calls) {
      const caller = this.#callerOf(step);
      if (caller?.request && !this.requests.has(step)) {
        this.requests.set(step, caller.request);
        report(differentInput(start, this.#recordedRequests.get(step) ?? caller.request, caller.request));
      }
      if (!caller || !this.#script.outcomes.has(step) || !(this.#told.has(step) || isPerAttempt(start.key))) continue;
      this.#tell(step);
      hasMoved = true;
    }
    return hasMoved;
  }

  #check(runId: string, entry: Entry): void {
    const fact = factOf(runId, entry);
    if (!fact) return;
    const { type, key, sequence, data } = entry;
    const callerId = type === 'model.started' ? `${runId}#${sequence}` : 'deadlineAt' in data && data.operationId;
    if (callerId) this.#calls.set(stepOf(runId, key), { start: fact, callerId });
    if (this.#seen.has(idOf(fact))) return;
    const approval = this.#script.facts.get(idOf({ ...fact, key: `${key}/~approval-1` }));
    if (approval && !this.#seen.has(idOf(approval))) report(missingStep(approval));
    const recorded = this.#script.facts.get(idOf(fact));
    if (recorded || !this.#script.mayDiffer(runId, key)) report(compare(recorded, fact));
    this.#seen.add(idOf(fact));
  }

  async #data() {
    return (await this.#store.open()).tenant(this.#info.tenantId);
  }
}

function report(divergence: Divergence | undefined): void {
  if (divergence) throw new ReplayError(divergence);
}

/** A step that is new, or an end that is early, is best understood beside what should have come. */
function withNext(error: unknown, awaited: Fact, seen: ReadonlySet<string>): unknown {
  if (!(error instanceof ReplayError) || awaited.side === 'end' || seen.has(idOf(awaited))) return error;
  const { divergence } = error;
  if (divergence.kind !== 'new-step' && divergence.kind !== 'different-output') return error;
  const message = `${divergence.message}\nThe recording goes on with ${awaited.what} at "${awaited.key}".`;
  return new ReplayError({ ...divergence, message });
}
