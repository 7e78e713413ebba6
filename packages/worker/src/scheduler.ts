import { isActoviqError, isFinished, type RecordStore } from '@actoviq/core';
import type { Runtime } from '@actoviq/core/runtime';
import type { Job } from './loop.ts';
import type { Settings } from './options.ts';
import type { Plan } from './schedule.ts';

/** A tick that is later than this has been missed. */
const GRACE_MS = 60_000;
/** Bounds how long a firing that a dead worker began stays unfinished. */
const LONGEST_REST_MS = 15_000;

/** Where a schedule stands, for all its workers. This is a stored format. */
type Position = {
  /** Every tick up to this time has been decided. */
  readonly through: number;
  /** The last tick that fired. */
  readonly fired: number | null;
  /** Set until that tick's run is known to be stored. */
  readonly pending: { readonly replaces: number | null } | null;
};

function ignoreMissing(error: unknown): undefined {
  if (!isActoviqError(error, 'run_not_found')) throw error;
}

/**
 * Fires one schedule. Workers agree on a tick's fate by moving the stored position, which only one of them can do.
 * Any of them may then submit the run, since its id comes from the tick.
 */
export class Scheduler implements Job {
  readonly failure: Job['failure'];
  readonly #runtime: Runtime;
  readonly #plan: Plan;
  readonly #settings: Settings;
  readonly #key: string;
  readonly #tenant: { readonly tenantId: string | undefined };

  constructor(runtime: Runtime, plan: Plan, settings: Settings) {
    this.failure = { code: 'schedule_failed', message: `Schedule "${plan.id}" failed` };
    this.#runtime = runtime;
    this.#plan = plan;
    this.#settings = settings;
    this.#key = `worker/schedule/${plan.id}`;
    this.#tenant = { tenantId: plan.options?.tenantId };
  }

  async step(): Promise<number> {
    const { ticks, missed, overlap, id } = this.#plan;
    const records = await this.#runtime.records(this.#tenant);
    const position = (await records.get(this.#key)) as Position | undefined;
    const now = this.#settings.clock.now();
    if (!position) {
      await this.#move(records, undefined, { through: now, fired: null, pending: null });
      return 0;
    }
    if (position.pending) {
      await this.#fire(position.through, position.pending.replaces);
      await this.#move(records, position, { ...position, pending: null });
      return 0;
    }

    const first = ticks.after(position.through);
    if (first > now) return Math.min(first - now, LONGEST_REST_MS);
    const tick = missed === 'all' ? first : ticks.latest(first, now);
    const obstacle = await this.#obstacleTo(tick, position, now);
    const pending = { replaces: overlap === 'replace' ? position.fired : null };
    const next = obstacle ? { ...position, through: tick } : { through: tick, fired: tick, pending };
    if ((await this.#move(records, position, next)) && obstacle) {
      const message = `Schedule "${id}" skipped ${new Date(tick).toISOString()}, as ${obstacle}.`;
      this.#settings.onDiagnostic({ code: 'tick_skipped', message });
    }
    return 0;
  }

  #runIdOf(tick: number): string {
    return `${this.#plan.id}@${new Date(tick).toISOString()}`;
  }

  async #obstacleTo(tick: number, { fired }: Position, now: number): Promise<string | undefined> {
    const { missed, overlap } = this.#plan;
    if (missed === 'skip' && now - tick > GRACE_MS) return 'no worker saw it in time';
    if (overlap !== 'skip' || fired === null) return undefined;
    const previous = await this.#runtime.runs.get(this.#runIdOf(fired), this.#tenant).catch(ignoreMissing);
    return previous && !isFinished(previous.status) ? `run "${previous.runId}" is unfinished` : undefined;
  }

  async #fire(tick: number, replaces: number | null): Promise<void> {
    const { agent, input, options } = this.#plan;
    const runId = this.#runIdOf(tick);
    if (replaces !== null) {
      const reason = `Run "${runId}" replaced it.`;
      await this.#runtime.runs.cancel(this.#runIdOf(replaces), { ...this.#tenant, reason }).catch(ignoreMissing);
    }
    const value: unknown = typeof input === 'function' ? await input(new Date(tick)) : input;
    // A list of schedules cannot tie each input's type to its agent. The runtime checks the value.
    await this.#runtime.submit(agent as never, value, { ...options, runId });
  }

  /** Resolves to false, changing nothing, if another worker has moved the position since it was read. */
  async #move(records: RecordStore, from: Position | undefined, to: Position): Promise<boolean> {
    let hasMoved = false;
    await records.update([this.#key], ([value]) => {
      const stored = value as Position | undefined;
      hasMoved = stored?.through === from?.through && !stored?.pending === !from?.pending;
      return [hasMoved ? to : value];
    });
    return hasMoved;
  }
}
