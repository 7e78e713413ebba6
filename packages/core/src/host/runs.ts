import type { Entry, RunEvent } from '../contracts/event.ts';
import type { AgentInput } from '../contracts/item.ts';
import type { Decision } from '../contracts/run.ts';
import type { Command, RunFilter, RunRecord, RunStore } from '../contracts/store.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { getRun, sendCommand } from '../kernel/commands.ts';
import { decide } from '../kernel/decisions.ts';
import { Driver } from '../kernel/driver.ts';
import { eventOf } from '../kernel/events.ts';
import type { Host } from '../kernel/host.ts';
import { randomId } from '../kernel/ids.ts';
import { foldJournal, runNotFound } from '../kernel/run-state.ts';
import { inputToItems } from '../util/input.ts';
import { toJson } from '../util/json.ts';
import { type Feed, follow, type FollowOptions } from './follow.ts';
import { fork, type ForkOptions } from './fork.ts';
import { exportState } from './snapshot.ts';
import { demandId, tenantOf } from './spec.ts';
import type { SerializedRunState, TenantOptions } from './types.ts';

export interface CommandOptions extends TenantOptions {
  /** A command is delivered once, however often it is sent with the same id. */
  readonly id?: string;
  /** Who sent it. */
  readonly by?: string;
}

type Unsent<C = Command> = C extends Command ? Omit<C, 'id' | 'by'> : never;

/** Reads stored runs and sends them commands. None of it needs their agents, and only `cancel` drives a run. */
export class Runs {
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Newest first. */
  async list({ tenantId, ...filter }: RunFilter & TenantOptions = {}): Promise<readonly RunRecord[]> {
    return (await this.#store({ tenantId })).list(filter);
  }

  async get(runId: string, options?: TenantOptions): Promise<RunRecord> {
    return getRun(await this.#store(options), runId);
  }

  /** The run's entries as they are stored, with content that guardrails and hooks kept from its events. */
  async journal(runId: string, options?: TenantOptions): Promise<readonly Entry[]> {
    const entries = await (await this.#store(options)).read(runId);
    if (entries.length === 0) throw runNotFound(runId);
    return entries;
  }

  /** The run's own journaled events so far. */
  async read(runId: string, options?: TenantOptions): Promise<readonly RunEvent[]> {
    const entries = await this.journal(runId, options);
    const { info } = foldJournal(runId, entries).spec;
    return entries.map((entry) => eventOf(info, entry));
  }

  /** The journaled events of a run and its attached descendants, as they are committed, until it ends. */
  follow(runId: string, options: FollowOptions = {}): Feed {
    return follow(this.#host, runId, options);
  }

  /** Stores a new run that shares this one's past up to a settled step, and resolves to its id. `resume` drives it. */
  fork(runId: string, options: ForkOptions): Promise<string> {
    return fork(this.#host, runId, options);
  }

  snapshot(runId: string, options?: TenantOptions): Promise<SerializedRunState> {
    return exportState(this.#host, runId, options);
  }

  /** Records decisions, all or none, for whoever drives the run next. */
  async decide(runId: string, decisions: readonly Decision[], options?: TenantOptions): Promise<void> {
    await decide(this.#host, tenantOf(options), runId, decisions);
  }

  /** Delivers a message, for a program's `wait({ message })` or `receive`. */
  async send(runId: string, name: string, value?: unknown, options?: CommandOptions): Promise<void> {
    if (name === 'steer') value = inputToItems(value as AgentInput, 'The steering message');
    await this.#send(
      runId,
      { type: 'message', name: demandId('name', name), value: toJson(value, 'The message') },
      options,
    );
  }

  /** Gives an agent a message before its next turn. */
  async steer(runId: string, input: AgentInput, options?: CommandOptions): Promise<void> {
    await this.send(runId, 'steer', input, options);
  }

  /** Adds a note for people to the journal, when the run next moves. The model does not see it. */
  async comment(runId: string, text: string, options?: CommandOptions): Promise<void> {
    if (typeof text !== 'string') throw new ActoviqError('invalid_input', 'A comment must be a string.');
    await this.#send(runId, { type: 'comment', text }, options);
  }

  /** Ends a run and its whole tree, wherever they are running, and resolves when they have ended. */
  async cancel(runId: string, options: TenantOptions & { readonly reason?: string } = {}): Promise<void> {
    const { reason = 'The run was cancelled.' } = options;
    // The command outlives this process, and wakes the parent of an attached child.
    await this.#send(runId, { type: 'cancel', reason }, { ...options, id: 'cancel' }).catch((error: unknown) => {
      if (!isActoviqError(error, 'run_finished')) throw error;
    });
    const driver = new Driver(this.#host, tenantOf(options), runId);
    await this.#host.track(driver, driver.stop(reason));
  }

  async #store(options: TenantOptions | undefined): Promise<RunStore> {
    return (await this.#host.tenant(tenantOf(options))).runs;
  }

  async #send(runId: string, command: Unsent, options: CommandOptions = {}): Promise<void> {
    const id = `${command.type}:${demandId('id', options.id ?? randomId())}`;
    await sendCommand(await this.#store(options), runId, { ...command, id, by: options.by });
  }
}
