// Plays a scenario: starts its run, strikes with its faults, and acts as the host and the people who answer.
import { type Decision, type Interruption, isActoviqError, isFinished, type RunRecord } from '@actoviq/core';
import { createRuntime, type RunHandle, type Runtime, type SubmitOptions } from '@actoviq/core/runtime';
import { agentInput, appOf, EXPECTED_CODES, passThrough } from './app.ts';
import { type Fault, LEASE_MS, type Scenario, SETTLE_MS, TIMEOUT_MS } from './scenario.ts';
import { Process, World } from './world.ts';

export const ROOT = 'root';
export const SESSION = 'chat';
const ROUND_MS = 400;
const MAX_ROUNDS = 600;
/** What a host must expect to be told when it races with others, or when its store fails. */
const HOST_CODES =
  /^(run_(busy|finished|not_found)|lease_lost|store_(full|unavailable)|runtime_closed|already_decided|invalid_decision|session_busy)$/;

class Host {
  readonly process: Process;
  readonly app: ReturnType<typeof appOf>;
  readonly runtime: Runtime;
  /** What the host is in the middle of, by run id. */
  readonly busy = new Set<string>();
  handle: RunHandle | undefined;

  constructor(world: World) {
    const { middleware, limit } = world.scenario;
    const one = limit === 'one-at-a-time' ? 1 : undefined;
    this.process = new Process(world);
    this.app = appOf(this.process);
    this.runtime = createRuntime({
      store: this.process.store(),
      clock: this.process.clock,
      agents: [this.app.program, this.app.agent],
      middleware: middleware ? [passThrough] : [],
      leaseMs: LEASE_MS,
      settleMs: SETTLE_MS,
      maxConcurrentRuns: one,
      limits: { maxDepth: 9, maxModelRetries: 9, modelTimeoutMs: TIMEOUT_MS, maxFanout: one, maxParallelTools: one },
      onDiagnostic() {},
    });
  }
}

export class Simulation {
  readonly world: World;
  readonly hosts: Host[] = [];
  /** What callers have been promised. */
  readonly steered: string[] = [];
  readonly decided: Decision[] = [];
  readonly results: { readonly runId: string; readonly output: unknown }[] = [];
  /** The runs that a caller has asked to cancel or supersede. */
  readonly doomed = new Set<string>();
  #host: Host;
  #count = 0;

  constructor(scenario: Scenario) {
    this.world = new World(scenario);
    this.world.onFault = (fault, process) => this.#strike(fault, process);
    this.#host = this.#boot();
  }

  async records(): Promise<readonly RunRecord[]> {
    return (await (await this.world.tenant()).runs.list({ limit: 10_000 })).toReversed();
  }

  /** Resolves once every run has ended and every host has been closed. */
  async play(): Promise<void> {
    const { world } = this;
    for (let round = 0; ; round++) {
      const records = await this.records();
      const open = records.filter(({ status }) => !isFinished(status));
      if (!records.some(({ runId }) => runId === ROOT)) this.#start();
      else if (open.length === 0) break;
      if (round === MAX_ROUNDS) return world.demand(false, `6: ${open.map(({ runId }) => runId).join()} never ended`);
      for (const record of open) this.#tend(record);
      await world.clock.advance(ROUND_MS);
    }
    world.calm();
    await world.clock.advance(4 * LEASE_MS);
    await this.#closeAll();
  }

  async #closeAll(): Promise<void> {
    const { world } = this;
    const closing = new Set(this.hosts.filter(({ process }) => process.state !== 'dead'));
    for (const host of closing) {
      world.demand(host.busy.size === 0, `10: calls about ${[...host.busy].join()} never returned`);
      void host.runtime.close().then(() => host.process.timers === 0 && closing.delete(host));
    }
    await world.clock.advance(LEASE_MS);
    world.demand(closing.size === 0, '10: a runtime did not close, or left a timer');
  }

  #boot(): Host {
    this.hosts.push((this.#host = new Host(this.world)));
    return this.#host;
  }

  /** Does one thing at a time under each name. */
  #attempt(name: string, work: (host: Host) => Promise<unknown>, host = this.#host): void {
    if (host.busy.has(name)) return;
    host.busy.add(name);
    void work(host)
      .catch((error: unknown) => {
        const isExpected = isActoviqError(error) && (EXPECTED_CODES.test(error.code) || HOST_CODES.test(error.code));
        this.world.demand(isExpected, `${name} was told ${(error as { code?: string }).code}: ${String(error)}`);
      })
      .finally(() => host.busy.delete(name));
  }

  async #await(host: Host, handle: RunHandle): Promise<void> {
    if (handle.runId === ROOT) host.handle = handle;
    const { status, runId, output, interruptions } = await handle.result;
    if (status === 'completed') this.results.push({ runId, output });
    else if (host.busy.has(runId))
      this.world.demand(interruptions.length > 0, `6: ${runId} was interrupted by nothing`);
  }

  #start(): void {
    const { plan, submitted, limit } = this.world.scenario;
    const options: SubmitOptions = {
      runId: ROOT,
      sessionId: SESSION,
      limits: limit === 'run-timeout' ? { runTimeoutMs: 1500 } : undefined,
      policy: { maxDepth: 9, deadlineAt: limit === 'deadline' ? 2500 : undefined },
    };
    this.#attempt(ROOT, (host) => {
      const { runtime, app } = host;
      if (plan.kind !== 'agent') {
        if (submitted) return runtime.submit(app.program, plan, options);
        return this.#await(host, runtime.stream(app.program, plan, options));
      }
      if (submitted) return runtime.submit(app.agent, agentInput(plan, ROOT), options);
      return this.#await(host, runtime.stream(app.agent, agentInput(plan, ROOT), options));
    });
  }

  /** People tell the truth, and wait for a request that is on its way. */
  #answer({ id, kind, operationId = '' }: Interruption): Decision[] {
    const { requests, scenario } = this.world;
    if (kind === 'message') return [];
    if (kind === 'question') return [{ id, decision: 'answer', value: ++this.#count }];
    if (kind === 'approval') {
      return [{ id, decision: scenario.approvals[this.#count++ % scenario.approvals.length] ? 'approve' : 'reject' }];
    }
    if (requests.some((one) => one.operationId === operationId && one.state === 'on-the-way')) return [];
    if (this.world.landed(operationId) === 0) return [{ id, decision: 'not-started' }];
    return [{ id, decision: 'committed', output: `did ${operationId}` }];
  }

  #tend({ runId, mode, status, interruptions, wakeAt = Infinity, leaseExpiresAt = 0, readAt }: RunRecord): void {
    const { decisionTimes } = this.world;
    if (mode === 'attached') return;
    for (const decision of status === 'waiting' ? interruptions.flatMap((one) => this.#answer(one)).slice(0, 1) : []) {
      this.#attempt(`deciding ${runId}`, async ({ runtime }) => {
        if (!decisionTimes.has(decision.id)) decisionTimes.set(decision.id, readAt);
        await runtime.runs.decide(runId, [decision]);
        this.decided.push(decision);
      });
    }
    // All at once, so that branches which race for them each get one.
    for (const { id, runId: to } of status === 'waiting'
      ? interruptions.filter(({ kind }) => kind === 'message')
      : []) {
      this.#attempt(`mailing ${id}`, ({ runtime }) => runtime.runs.send(to, 'mail', `mail ${++this.#count}`));
    }
    if (status === 'waiting' ? wakeAt > readAt : leaseExpiresAt > readAt) return;
    if (mode === 'foreground') return this.#attempt(runId, (host) => this.#await(host, host.runtime.resume(runId)));
    this.#attempt('claiming', async (host) => {
      for (const handle of await host.runtime.claim(10)) {
        this.#attempt(`working ${++this.#count}`, () => handle.result, host);
      }
    });
  }

  #cancel(runId: string, cancel: (host: Host) => Promise<void>): void {
    const { world } = this;
    const askedAt = world.clock.now();
    this.doomed.add(runId);
    this.#attempt(`cancelling ${++this.#count}`, async (host) => {
      await cancel(host);
      const isOnlyFault = world.scenario.faults.length === 1;
      world.demand(!isOnlyFault || world.clock.now() - askedAt < TIMEOUT_MS / 2, `10: cancelling ${runId} was slow`);
      const open = (await this.records()).filter(
        (record) => `${record.runId}:`.startsWith(`${runId}:`) && !isFinished(record.status),
      );
      world.demand(open.length === 0, `7: cancelling ${runId} left ${open.map((one) => one.runId).join()} going`);
    });
  }

  #strike({ kind }: Fault, process: Process): void {
    const struck = this.hosts.find((host) => host.process === process) as Host;
    const number = ++this.#count;
    switch (kind) {
      case 'crash':
        process.state = 'dead';
        return void this.#boot();
      case 'pause':
        process.pause(3 * LEASE_MS);
        return void this.#boot();
      case 'close':
        this.doomed.add(ROOT);
        this.#boot();
        return this.#attempt(`closing ${number}`, ({ runtime }) => runtime.close(), struck);
      case 'rival':
        this.#boot();
        return this.#start();
      case 'cancel':
        return this.#cancel(ROOT, ({ runtime }) => runtime.runs.cancel(ROOT));
      case 'cancel-handle':
        return this.#cancel(ROOT, ({ runtime, handle }) => (handle ? handle.cancel() : runtime.runs.cancel(ROOT)));
      case 'cancel-child': {
        const runId = [...this.world.journals.keys()].findLast((id) => id.includes(':'));
        return runId === undefined ? undefined : this.#cancel(runId, ({ runtime }) => runtime.runs.cancel(runId));
      }
      case 'steer':
        return this.#attempt(`steering ${number}`, async ({ runtime }) => {
          await runtime.runs.steer(ROOT, `steer ${number}`);
          this.steered.push(`steer ${number}`);
        });
      case 'next-message':
      case 'supersede': {
        const runId = `next-${number}`;
        const input = agentInput({ kind: 'agent', turns: [] }, runId);
        const options = { runId, sessionId: SESSION, onPending: kind === 'supersede' ? kind : 'queue' } as const;
        this.doomed.add(ROOT);
        return this.#attempt(runId, (host) => this.#await(host, host.runtime.stream(host.app.agent, input, options)));
      }
      default:
        process.storeFault = kind;
    }
  }
}
