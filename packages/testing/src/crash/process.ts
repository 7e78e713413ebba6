import type { Clock, Commit, EventSink, ModelEvent, NewRun, Store, StoreConnection, TenantStore } from '@actoviq/core';
import { type Interceptor, override } from '../harness/intercept.ts';
import { forever } from '../harness/waiting.ts';
import type { VirtualClock } from '../virtual-clock.ts';
import type { Player } from './model-tape.ts';

/** What a process runs on, and what is left when it has died. */
export interface Machine {
  readonly clock: VirtualClock;
  readonly store: Store;
  readonly play: Player;
  /** Told of each crash point as it is reached. Returns whether the process dies there. */
  diesAt(name: string): boolean;
  /** A step's id as people are shown it. */
  label(stepId: string): string;
}

const WRITES = new Set('create acquire commit send append update purge put delete'.split(' '));

function describeWrite(part: string, method: string, [first]: readonly unknown[]): string {
  if (part !== 'runs') return `writing to the ${part}`;
  if (method === 'create') return `creating run "${(first as NewRun).header.runId}"`;
  if (method === 'acquire') return `taking the lease of "${String(first)}"`;
  if (method === 'send') return 'sending a command';
  const { runId, entries } = first as Commit;
  const names = entries.map(({ type, key }) => `${type} ${key}`.trim());
  return names.length > 0 ? `storing ${names.join(', ')} in "${runId}"` : `renewing the lease of "${runId}"`;
}

function aroundCalls<T extends object>(
  store: T,
  around: (call: () => unknown, method: string, args: unknown[]) => unknown,
): T {
  return new Proxy(store, {
    get(_store, method: string) {
      const call = Reflect.get(store, method) as ((...args: unknown[]) => unknown) | undefined;
      return call && ((...args: unknown[]) => around(() => call.apply(store, args), method, args));
    },
  });
}

/**
 * Stands between a runtime and all that it can act on. Once it is dead nothing passes, in either direction: no timer
 * rings, no call returns and no signal is aborted, so no `catch` or `finally` gets to tidy up.
 */
export class Process implements Interceptor {
  isDead = false;
  /** Tools, operations, model calls and store calls that are under way. */
  #underWay = 0;
  /** For each such tool or operation, how many of its own store calls have not returned. */
  readonly #works = new Set<{ storeCalls: number }>();
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** How much can still move. A store call never returns to a dead process, so work that awaits one is over. */
  get busy(): number {
    return this.#underWay - (this.isDead ? [...this.#works].filter(({ storeCalls }) => storeCalls > 0).length : 0);
  }

  readonly clock: Clock = {
    now: () => this.#machine.clock.now(),
    schedule: (callback, delayMs) => this.#machine.clock.schedule(() => this.isDead || callback(), delayMs),
  };

  readonly store: Store = {
    durable: true,
    open: async () => {
      const connection = await this.#machine.store.open();
      return {
        tenant: (tenantId) => this.#tenant(connection.tenant(tenantId)),
        claim: (claim) => this.#guard(undefined, () => connection.claim(claim)),
        close() {},
      } satisfies StoreConnection;
    },
  };

  sink(sink: EventSink): EventSink {
    return override(sink, { emit: (event) => (this.isDead ? undefined : sink.emit(event)) });
  }

  work: Interceptor['work'] = (what, context, run) =>
    this.#guard(`${what} (${this.#machine.label(context.operationId)})`, async () => {
      const work = { storeCalls: 0 };
      const counted = <T extends object>(store: T): T =>
        aroundCalls(store, (call) => {
          const result = call();
          if (!(result instanceof Promise)) return result;
          work.storeCalls++;
          return result.finally(() => work.storeCalls--);
        });
      const stores = {
        records: counted(context.records),
        runs: counted(context.runs),
        artifacts: counted(context.artifacts),
      };
      this.#works.add(work);
      try {
        return await this.#slowly(() => run(override(context, stores as Partial<typeof context>)));
      } finally {
        this.#works.delete(work);
      }
    });

  model: Interceptor['model'] = (attempt, stream) => this.#stream(attempt, stream);

  async *#stream(...[attempt, stream]: Parameters<Player>): ReturnType<Player> {
    const events: ModelEvent[] = [];
    const listen = async (): Promise<void> => {
      for await (const event of this.#machine.play(attempt, stream)) {
        attempt.context.keepAlive();
        events.push(event);
      }
    };
    const name = `the model call (${this.#machine.label(attempt.started.spanId)})`;
    const [call] = await Promise.allSettled([this.#guard(name, () => this.#slowly(listen))]);
    yield* events;
    if (call.status === 'rejected') throw call.reason;
  }

  /** A real call takes time, in which the kernel stores what it has. An instant one would hide those crash points. */
  async #slowly<T>(call: () => T): Promise<Awaited<T> | undefined> {
    await this.#machine.clock.sleep(0);
    return this.isDead ? undefined : await call();
  }

  #survives(point: string | undefined): boolean {
    this.isDead ||= point !== undefined && this.#machine.diesAt(point);
    return !this.isDead;
  }

  /** Without a name, the call is no crash point. */
  async #guard<T>(name: string | undefined, call: () => T): Promise<Awaited<T>> {
    if (!this.#survives(name && `before ${name}`)) await forever();
    this.#underWay++;
    try {
      return await call();
    } finally {
      this.#underWay--;
      if (!this.#survives(name && `after ${name}`)) await forever();
    }
  }

  #tenant({ runs, sessions, artifacts, records }: TenantStore): TenantStore {
    const guarded = <T extends object>(part: string, store: T): T =>
      aroundCalls(store, (call, method, args) =>
        this.#guard(WRITES.has(method) ? describeWrite(part, method, args) : undefined, call),
      );
    return {
      runs: override(guarded('runs', runs), {
        watch: (runId, topic, listener) => runs.watch(runId, topic, () => this.isDead || listener()),
      }),
      sessions: guarded('sessions', sessions),
      artifacts: guarded('artifacts', artifacts),
      records: guarded('records', records),
    };
  }
}
