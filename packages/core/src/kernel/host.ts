import type { Clock } from '../contracts/clock.ts';
import type { EventSink } from '../contracts/event.ts';
import type { Awaitable } from '../contracts/json.ts';
import type { RunAccess } from '../contracts/program.ts';
import type { Store, StoreConnection, TenantStore } from '../contracts/store.ts';
import { maskSecrets } from '../text.ts';
import { messageOf } from '../util/failure.ts';
import { Catalog, type Runnable } from './catalog.ts';
import { systemClock } from './clock.ts';
import type { Driver } from './driver.ts';
import type { Execution } from './execution.ts';
import type { Diagnostic, RuntimeOptions } from './options.ts';
import type { RunState } from './run-state.ts';
import { demandCount } from './scope.ts';
import { Semaphore } from './semaphore.ts';
import { runtimeClosed, Services } from './services.ts';
import { Sinks } from './sinks.ts';

const MAX_REMEMBERED = 10_000;
const MAX_KNOWN_STATES = 100_000;

const keyOf = (tenantId: string, runId: string): string => `${tenantId}\0${runId}`;

const sinksOf = ({ sinks = [], middleware = [] }: RuntimeOptions): EventSink[] => [
  ...new Set([...sinks, ...middleware.flatMap(({ sink }) => sink ?? [])]),
];

/** What all the runs of one runtime share. */
export class Host {
  readonly options: RuntimeOptions;
  readonly clock: Clock;
  readonly store: Store;
  readonly leaseMs: number;
  readonly settleMs: number;
  readonly catalog: Catalog;
  readonly slots: Semaphore;
  readonly sinks: Sinks | undefined;
  readonly accessFor: (execution: Execution) => RunAccess;
  readonly services = new Services();
  closed = false;

  readonly #leaseHolders = new Map<string, Execution>();
  readonly #drivers = new Map<Driver, Promise<unknown>>();
  /** The programs of parked runs, so that this process can resume them even if they are not among `agents`. */
  readonly #remembered = new Map<string, Runnable>();
  /** Runs that have left or entered this runtime as snapshots. */
  readonly #knownStates = new Set<string>();
  readonly #warned = new Set<string>();
  #connection: StoreConnection | undefined;
  #closing: Promise<void> | undefined;
  #closeController: AbortController | undefined;

  constructor(options: RuntimeOptions, store: Store, accessFor: Host['accessFor']) {
    const { leaseMs = 15_000, settleMs = 5000, maxConcurrentRuns = 1024, redact = maskSecrets } = options;
    const sinks = sinksOf(options);
    demandCount('leaseMs', leaseMs, 10);
    demandCount('settleMs', settleMs, 0);
    demandCount('maxConcurrentRuns', maxConcurrentRuns);
    this.options = options;
    this.clock = options.clock ?? systemClock;
    this.store = store;
    this.accessFor = accessFor;
    this.leaseMs = leaseMs;
    this.settleMs = settleMs;
    this.catalog = new Catalog(options);
    this.slots = new Semaphore(maxConcurrentRuns);
    this.sinks = sinks.length > 0 ? new Sinks(sinks, redact) : undefined;
  }

  readonly #storeService = {
    open: async () => (this.#connection = await this.store.open()),
    close: (connection: StoreConnection) => {
      this.#connection = undefined;
      return connection.close();
    },
  };

  get closeSignal(): AbortSignal {
    return (this.#closeController ??= new AbortController()).signal;
  }

  connect(): Promise<StoreConnection> {
    return this.services.get(this.#storeService);
  }

  tenant(tenantId: string): Awaitable<TenantStore> {
    return this.#connection?.tenant(tenantId) ?? this.connect().then((connection) => connection.tenant(tenantId));
  }

  hold(execution: Execution): void {
    this.#leaseHolders.set(keyOf(execution.info.tenantId, execution.info.runId), execution);
  }

  drop(execution: Execution): void {
    const key = keyOf(execution.info.tenantId, execution.info.runId);
    if (this.#leaseHolders.get(key) === execution) this.#leaseHolders.delete(key);
  }

  leaseHolder(tenantId: string, runId: string): Execution | undefined {
    const execution = this.#leaseHolders.get(keyOf(tenantId, runId));
    return execution?.journal.open ? execution : undefined;
  }

  remember({ spec: { info }, end }: RunState, target: Runnable | undefined): void {
    const remembered = this.#remembered;
    if (end && remembered.size > 0) remembered.delete(keyOf(info.tenantId, info.runId));
    if (end || !target) return;
    remembered.set(keyOf(info.tenantId, info.runId), target);
    if (remembered.size > MAX_REMEMBERED) remembered.delete(remembered.keys().next().value as string);
  }

  rememberState(tenantId: string, runId: string): void {
    const known = this.#knownStates.add(keyOf(tenantId, runId));
    if (known.size > MAX_KNOWN_STATES) known.delete(known.values().next().value as string);
  }

  knowsState(tenantId: string, runId: string): boolean {
    return this.#knownStates.has(keyOf(tenantId, runId));
  }

  findProgram(tenantId: string, runId: string, programId: string): Runnable | undefined {
    return this.#remembered.get(keyOf(tenantId, runId)) ?? this.catalog.agents.get(programId);
  }

  /** Makes `close` stop the driver and wait for its work. */
  track<T>(driver: Driver, work: Promise<T>): Promise<T> {
    if (this.closed) driver.halt(runtimeClosed());
    const untrack = (): boolean => this.#drivers.delete(driver);
    this.#drivers.set(driver, work.then(untrack, untrack));
    return work;
  }

  diagnose(diagnostic: Diagnostic): void {
    const { code, message } = diagnostic;
    try {
      if (this.options.onDiagnostic) return this.options.onDiagnostic(diagnostic);
    } catch {
      // The console is the last resort.
    }
    if (!this.#warned.has(code)) console.warn(`Actoviq (${code}): ${message}`);
    this.#warned.add(code);
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  async #close(): Promise<void> {
    this.closed = true;
    this.#closeController?.abort();
    for (const driver of this.#drivers.keys()) driver.shutDown();
    while (this.#drivers.size > 0) await Promise.all(this.#drivers.values());

    const report = (error: unknown): void => this.diagnose({ code: 'close_failed', message: messageOf(error) });
    await this.services.close(report);
    const { providers = [] } = this.options;
    const closed = Promise.all(
      [...providers, ...sinksOf(this.options)].map(async (one) => one.close?.()).map((done) => done.catch(report)),
    );
    await new Promise<void>((resolve) => {
      const cancel = this.clock.schedule(() => {
        report('A provider or sink did not close within limits.hookTimeoutMs.');
        resolve();
      }, this.catalog.limits.hookTimeoutMs);
      void closed.then(cancel).then(resolve);
    });
  }
}
