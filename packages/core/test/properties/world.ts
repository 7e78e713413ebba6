// Everything that outlives a process: the time, the store, and the outside system that effects act on.
import { ActoviqError, type Commit, type Entry, type RunStore, type Store, type TenantStore } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { virtualClock } from '@actoviq/testing';
import type { Fault, Scenario } from './scenario.ts';

export interface Request {
  readonly runId: string;
  readonly operationId: string;
  readonly effect: string;
  state: 'on-the-way' | 'landed' | 'dropped';
}

export class World {
  readonly clock = virtualClock(0);
  readonly scenario: Scenario;
  readonly requests: Request[] = [];
  readonly violations: string[] = [];
  /** What the store holds, kept beside it so that an effect can check it without yielding. */
  readonly journals = new Map<string, Entry[]>();
  readonly leases = new Map<string, { readonly owner: Process; readonly until: number }>();
  /** The messages that have reached a model or a program. */
  readonly heard = new Set<string>();
  /** When each interruption was first answered. */
  readonly decisionTimes = new Map<string, number>();
  readonly attempted = new Set<string>();
  readonly memory = memoryStore({ now: this.clock.now });
  onFault: (fault: Fault, process: Process) => void = () => {};
  readonly #faults: Fault[];
  #moments = 0;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.#faults = [...scenario.faults];
  }

  async tenant(): Promise<TenantStore> {
    return (await this.memory.open()).tenant('default');
  }

  demand(condition: unknown, violation: string): void {
    if (!condition) this.violations.push(violation);
  }

  moment(process: Process): void {
    const [fault] = this.#faults;
    if (!fault || this.#moments++ < fault.after) return;
    this.#moments = 0;
    this.#faults.shift();
    this.onFault(fault, process);
  }

  calm(): void {
    this.#faults.length = 0;
  }

  landed(operationId: string): number {
    return this.requests.filter((one) => one.operationId === operationId && one.state === 'landed').length;
  }

  isFirst(attempt: string): boolean {
    return this.attempted.size < this.attempted.add(attempt).size;
  }
}

/** As a real store would, so that nothing can rest on sharing objects with it. */
const copy = <T>(value: T): T => (value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T));

const storeBusy = () => new ActoviqError('store_unavailable', 'The store is busy.', { retryable: true });

/** One operating-system process. Whatever reaches its code passes `gate`, so it can be paused or killed. */
export class Process {
  readonly world: World;
  state: 'live' | 'paused' | 'dead' = 'live';
  storeFault: Fault['kind'] | undefined;
  timers = 0;
  #held: (() => void)[] = [];
  #storeCalls = 0;

  constructor(world: World) {
    this.world = world;
  }

  readonly clock = {
    now: () => this.world.clock.now(),
    schedule: (callback: () => void, delayMs: number) => {
      let isSet = true;
      const unset = (): void => {
        if (isSet) this.timers--;
        isSet = false;
      };
      this.timers++;
      const ring = (): void => {
        if (!isSet) return;
        unset();
        callback();
      };
      const cancel = this.world.clock.schedule(() => this.#whenLive(ring), delayMs);
      return () => {
        unset();
        cancel();
      };
    },
  };

  pause(ms: number): void {
    if (this.state !== 'live') return;
    this.state = 'paused';
    this.world.clock.schedule(() => {
      if (this.state === 'dead') return;
      this.state = 'live';
      for (const held of this.#held.splice(0)) this.clock.schedule(held, 0);
    }, ms);
  }

  /** A moment at which a fault may strike. */
  async gate(): Promise<void> {
    if (this.state === 'live') this.world.moment(this);
    await new Promise<void>((resolve) => this.#whenLive(resolve));
  }

  store(): Store {
    const { memory, scenario } = this.world;
    const open = async () => {
      const connection = await memory.open();
      const tenant = connection.tenant('default');
      const wrapped = { ...tenant, runs: this.#runs(tenant.runs) };
      return {
        tenant: () => wrapped,
        claim: (claim: Parameters<typeof connection.claim>[0]) =>
          this.#call(async () => (await connection.claim(claim)).map((lease) => this.#leased(lease))),
        close() {},
      };
    };
    return { durable: scenario.durable, open };
  }

  #whenLive(callback: () => void): void {
    if (this.state === 'live') callback();
    else if (this.state === 'paused') this.#held.push(callback);
  }

  async #lag(): Promise<void> {
    const { latencies } = this.world.scenario;
    const ms = latencies[this.#storeCalls++ % latencies.length] ?? -1;
    if (ms >= 0) await this.world.clock.sleep(ms);
  }

  async #call<T>(call: () => Promise<T>): Promise<T> {
    await this.gate();
    await this.#lag();
    try {
      if (this.storeFault === 'call-fails') {
        this.storeFault = undefined;
        throw storeBusy();
      }
      return copy(await call());
    } finally {
      await this.#lag();
      await this.gate();
    }
  }

  #leased<T extends { runId: string; leaseExpiresAt?: number } | undefined>(lease: T): T {
    if (lease?.leaseExpiresAt) this.world.leases.set(lease.runId, { owner: this, until: lease.leaseExpiresAt });
    return lease;
  }

  async #commit(runs: RunStore, commit: Commit) {
    const { journals, leases } = this.world;
    // A correction to a finished run has no owner to retry it.
    const fault = commit.leaseMs === undefined ? undefined : this.storeFault;
    if (fault) this.storeFault = undefined;
    if (fault === 'disk-full') throw new ActoviqError('store_full', 'The disk is full.');
    if (fault === 'write-fails') throw storeBusy();
    const result = await runs.commit(commit);
    for (const runId of [commit.runId, ...(commit.children ?? []).map(({ header }) => header.runId)]) {
      journals.set(runId, [...(await runs.read(runId))]);
    }
    const record = await runs.get(commit.runId);
    if (record?.status !== 'running') leases.delete(commit.runId);
    else if (record.epoch === commit.epoch) this.#leased(record);
    if (fault === 'reply-fails') throw storeBusy();
    return result;
  }

  #runs(runs: RunStore): RunStore {
    return {
      create: (run, leaseMs) => this.#call(async () => this.#leased(await runs.create(copy(run), leaseMs))),
      acquire: (runId, leaseMs) => this.#call(async () => this.#leased(await runs.acquire(runId, leaseMs))),
      commit: (commit) => this.#call(() => this.#commit(runs, copy(commit))),
      send: (envelopes) => this.#call(() => runs.send(copy(envelopes))),
      get: (runId) => this.#call(() => runs.get(runId)),
      read: (runId, after) => this.#call(() => runs.read(runId, after)),
      inbox: (runId) => this.#call(() => runs.inbox(runId)),
      ahead: (runId) => this.#call(() => runs.ahead(runId)),
      list: (filter) => this.#call(() => runs.list(filter)),
      watch: (runId, topic, listener) => runs.watch(runId, topic, () => this.#whenLive(listener)),
    };
  }
}
