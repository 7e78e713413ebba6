import type { Clock } from '../contracts/clock.ts';
import type { Entry } from '../contracts/event.ts';
import type { Command, Commit, CommitResult, NewRun, RunRecord, RunStore, RunSummary } from '../contracts/store.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { asActoviqError } from '../util/failure.ts';
import { ignore } from '../util/promises.ts';
import type { Alarm, Alarms } from './alarms.ts';
import { sleep } from './clock.ts';

/** The execution that a journal writes for. */
export interface JournalOwner {
  readonly clock: Clock;
  readonly alarms: Alarms;
  summary(): RunSummary;
  receive(inbox: readonly Command[]): void;
  halt(error: ActoviqError): void;
}

/** The last commit under a lease. */
export type Parting = Pick<Commit, 'release' | 'send' | 'sessionItems' | 'summary' | 'consume'> & {
  readonly entry?: Entry;
};

const isBlank = ({ interruptions, unknownEffects }: RunSummary): boolean =>
  interruptions.length + unknownEffects.length === 0;

/**
 * Writes a run's entries for the length of one lease, and keeps that lease alive. Entries are committed on the next
 * macrotask, together; only `flush`, `secure` and `release` wait for the store.
 */
export class Journal {
  /** False once the lease has been released or lost. */
  open = true;
  readonly #owner: JournalOwner;
  readonly #runs: RunStore;
  readonly #lease: RunRecord;
  readonly #leaseMs: number;
  readonly #unwatch: () => void;
  readonly #entries: Entry[] = [];
  readonly #consumed: string[] = [];
  readonly #children: NewRun[] = [];
  #committed: number;
  #commits = 0;
  #storedSummaryIsBlank: boolean;
  /** On our own clock, and counted from before the request, so that it errs on the early side. */
  #heldUntil = 0;
  #heartbeat: Alarm | undefined;
  #cancelLazyFlush: (() => void) | undefined;
  #lastWrite: Promise<unknown> | undefined;
  #nextFlush: Promise<void> | undefined;
  #failure: ActoviqError | undefined;

  constructor(owner: JournalOwner, runs: RunStore, lease: RunRecord, leaseMs: number) {
    this.#owner = owner;
    this.#runs = runs;
    this.#lease = lease;
    this.#leaseMs = leaseMs;
    this.#committed = lease.sequence;
    this.#storedSummaryIsBlank = isBlank(lease);
    this.#renewed(owner.clock.now());
    this.#unwatch = runs.watch(lease.runId, 'inbox', () => void this.flush());
  }

  append(entry: Entry): void {
    this.#entries.push(entry);
    this.#cancelLazyFlush ??= this.#owner.clock.schedule(() => void this.flush(), 0);
  }

  /** Takes a command out of the inbox, with the next commit. */
  consume(commandId: string): void {
    this.#consumed.push(commandId);
  }

  createChild(child: NewRun): void {
    this.#children.push(child);
  }

  /** Resolves once everything appended so far is durable. A failure also halts the owner, so it need not be awaited. */
  flush(): Promise<void> {
    return (this.#nextFlush ??= this.#inTurn(async () => {
      this.#nextFlush = undefined;
      if (this.open || this.#failure) await this.#commit();
    }));
  }

  /** Like `flush`, and also makes sure that the lease is held at the moment it resolves. */
  async secure(): Promise<void> {
    do {
      await this.flush();
      if (!this.open) throw new ActoviqError('lease_lost', 'The lease has ended. Resume the run.');
    } while (this.#owner.clock.now() >= this.#heldUntil);
  }

  /**
   * Ends the lease with what `prepare` returns once earlier commits are done. Resolves to false if it returns nothing,
   * or if the inbox holds commands: then the owner has been given them, and nothing was written.
   */
  release(prepare: () => Parting | undefined, onReleased: (parting: Parting) => void = ignore): Promise<boolean> {
    return this.#inTurn(async () => {
      const parting = prepare();
      if (!parting || !(await this.#commit(parting))) return false;
      this.close();
      onReleased(parting);
      return true;
    });
  }

  close(): void {
    if (!this.open) return;
    this.open = false;
    this.#unwatch();
    this.#cancelLazyFlush?.();
    this.#owner.alarms.clear(this.#heartbeat);
  }

  #inTurn<T>(write: () => Promise<T>): Promise<T> {
    const done = Promise.resolve(this.#lastWrite).then(write);
    this.#lastWrite = done.catch(ignore);
    return done;
  }

  async #commit(parting?: Parting): Promise<boolean> {
    if (this.#failure) throw this.#failure;
    this.#cancelLazyFlush?.();
    this.#cancelLazyFlush = undefined;
    const { runId, epoch } = this.#lease;
    const entries = [...this.#entries];
    const consume = [...this.#consumed];
    const children = [...this.#children];
    const summary = parting?.summary ?? this.#owner.summary();
    const sentAt = this.#owner.clock.now();

    const { applied, inbox } = await this.#persist({
      id: `${epoch}:${++this.#commits}`,
      runId,
      epoch,
      after: this.#committed,
      entries: parting?.entry ? [...entries, parting.entry] : entries,
      leaseMs: this.#leaseMs,
      consume: parting?.consume ? [...consume, ...parting.consume] : consume,
      children,
      send: parting?.send,
      sessionItems: parting?.sessionItems,
      summary: this.#storedSummaryIsBlank && isBlank(summary) ? undefined : summary,
      release: parting?.release,
    });

    if (applied) {
      this.#committed += entries.length;
      this.#entries.splice(0, entries.length);
      this.#consumed.splice(0, consume.length);
      this.#children.splice(0, children.length);
      this.#storedSummaryIsBlank = isBlank(summary);
      if (parting) return true;
      this.#renewed(sentAt);
    }
    if (inbox.length > 0) this.#owner.receive(inbox);
    return applied;
  }

  /** A commit's id makes it safe to send again when we cannot tell whether it arrived. */
  async #persist(commit: Commit): Promise<CommitResult> {
    const { clock } = this.#owner;
    for (let delayMs = 5; ; delayMs = Math.min(delayMs * 2, 500)) {
      try {
        return await this.#runs.commit(commit);
      } catch (error) {
        if (!isActoviqError(error) || !error.retryable || clock.now() + delayMs >= this.#heldUntil) {
          this.#failure = asActoviqError(error, 'store_unavailable', 'The store refused a write: ');
          this.close();
          this.#owner.halt(this.#failure);
          throw this.#failure;
        }
        await sleep(clock, delayMs);
      }
    }
  }

  #renewed(at: number): void {
    const { alarms } = this.#owner;
    this.#heldUntil = at + this.#leaseMs;
    alarms.clear(this.#heartbeat);
    this.#heartbeat = alarms.set(at + Math.ceil(this.#leaseMs / 3), () => void this.flush());
  }
}
