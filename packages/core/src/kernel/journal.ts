import type { Clock } from '../contracts/clock.ts';
import type { Entry } from '../contracts/event.ts';
import type { Awaitable } from '../contracts/json.ts';
import type { Command, Commit, CommitResult, NewRun, RunRecord, RunStore, RunSummary } from '../contracts/store.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { asActoviqError } from '../util/failure.ts';
import { andThen, identity, isPending, whenDone } from '../util/promises.ts';
import type { Alarm, Alarms } from './alarms.ts';
import { sleep } from './clock.ts';

/** The execution that a journal writes for. */
export interface JournalOwner {
  readonly clock: Clock;
  readonly alarms: Alarms;
  summary(): RunSummary;
  /** Takes in an entry that has been committed with a release. */
  accept(entry: Entry): void;
  receive(inbox: readonly Command[]): void;
  halt(error: ActoviqError): void;
}

/** The last commit under a lease. */
export type Parting = Pick<Commit, 'release' | 'send' | 'sessionItems' | 'summary' | 'consume'> & {
  readonly entry?: Entry;
};

const FIRST_RETRY_MS = 5;
const LAST_RETRY_MS = 500;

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
  #entries: Entry[] = [];
  #consumed: string[] | undefined;
  #children: NewRun[] | undefined;
  #committed: number;
  #commits = 0;
  #storedSummaryIsBlank: boolean;
  /** On our own clock, and counted from before the request, so that it errs on the early side. */
  #heldUntil: number;
  #heartbeat: Alarm | undefined;
  #cancelLazyFlush: (() => void) | undefined;
  /** Set while a write is in flight. */
  #lastWrite: PromiseLike<unknown> | undefined;
  #nextFlush: Awaitable<unknown>;
  #failure: ActoviqError | undefined;

  constructor(owner: JournalOwner, runs: RunStore, lease: RunRecord, leaseMs: number) {
    this.#owner = owner;
    this.#runs = runs;
    this.#lease = lease;
    this.#leaseMs = leaseMs;
    this.#committed = lease.sequence;
    this.#storedSummaryIsBlank = isBlank(lease);
    this.#heldUntil = owner.clock.now() + leaseMs;
    this.#beat();
    this.#unwatch = runs.watch(lease.runId, 'inbox', () => void this.flush());
  }

  append(entry: Entry): void {
    this.#entries.push(entry);
    this.#cancelLazyFlush ??= this.#owner.clock.schedule(this.#flushLazily, 0);
  }

  /** Takes a command out of the inbox, with the next commit. */
  consume(commandId: string): void {
    (this.#consumed ??= []).push(commandId);
  }

  createChild(child: NewRun): void {
    (this.#children ??= []).push(child);
  }

  /** Is done once everything appended so far is durable. A failure also halts the owner, so it need not be awaited. */
  flush(): Awaitable<unknown> {
    if (!this.#lastWrite) return this.#inTurn(this.#flushNow);
    return (this.#nextFlush ??= this.#inTurn(this.#flushNow));
  }

  /** Like `flush`, and also makes sure that the lease is held at the moment it is done. */
  secure(): Awaitable<void> {
    return andThen(this.flush(), this.#checkLease);
  }

  /**
   * Ends the lease with what `prepare` returns once earlier commits are done. Gives false if it returns nothing, or if
   * the inbox holds commands: then the owner has been given them, and nothing was written.
   */
  release(prepare: () => Parting | undefined): Awaitable<boolean> {
    return this.#inTurn(() => {
      const parting = prepare();
      return parting ? this.#commit(parting) : false;
    });
  }

  close(): void {
    if (!this.open) return;
    this.open = false;
    this.#unwatch();
    this.#cancelLazyFlush?.();
    this.#owner.alarms.clear(this.#heartbeat);
  }

  readonly #flushNow = (): Awaitable<unknown> => {
    this.#nextFlush = undefined;
    return (this.open || this.#failure) && this.#commit();
  };

  readonly #flushLazily = (): void => {
    this.#cancelLazyFlush = undefined;
    if (this.#entries.length > 0) void this.flush();
  };

  readonly #checkLease = (): Awaitable<void> => {
    if (!this.open) throw new ActoviqError('lease_lost', 'The lease has ended. Resume the run.');
    return this.#owner.clock.now() < this.#heldUntil ? undefined : this.secure();
  };

  /** Renews the lease once a third of it has gone by with no commit. */
  readonly #beat = (): void => {
    const { alarms, clock } = this.#owner;
    const now = clock.now();
    const interval = Math.ceil(this.#leaseMs / 3);
    const dueAt = this.#heldUntil - this.#leaseMs + interval;
    this.#heartbeat = alarms.set(dueAt > now ? dueAt : now + interval, this.#beat);
    if (dueAt <= now) void this.flush();
  };

  #inTurn<T>(write: () => Awaitable<T>): Awaitable<T> {
    const written = andThen(this.#lastWrite, write);
    if (isPending(written)) {
      const done = (): void => {
        if (this.#lastWrite === last) this.#lastWrite = undefined;
      };
      const last = (this.#lastWrite = written.then(done, done));
    }
    return written;
  }

  #commit(parting?: Parting): Awaitable<boolean> {
    if (this.#failure) return Promise.reject(this.#failure);
    const { runId, epoch } = this.#lease;
    const entries = this.#entries;
    const consumed = this.#consumed;
    const children = this.#children;
    const summary = parting?.summary ?? this.#owner.summary();
    const sentAt = this.#owner.clock.now();
    const commit: Commit = {
      id: `${epoch}:${++this.#commits}`,
      runId,
      epoch,
      after: this.#committed,
      entries: parting?.entry ? [...entries, parting.entry] : entries,
      leaseMs: this.#leaseMs,
      consume: parting?.consume ? [...(consumed ?? []), ...parting.consume] : consumed,
      children,
      send: parting?.send,
      sessionItems: parting?.sessionItems,
      summary: this.#storedSummaryIsBlank && isBlank(summary) ? undefined : summary,
      release: parting?.release,
    };
    this.#entries = [];
    this.#consumed = this.#children = undefined;

    return andThen(this.#persist(commit, FIRST_RETRY_MS), ({ applied, inbox }) => {
      if (!applied) {
        this.#entries = entries.concat(this.#entries);
        this.#consumed = consumed?.concat(this.#consumed ?? []) ?? this.#consumed;
        this.#children = children?.concat(this.#children ?? []) ?? this.#children;
      } else if (parting) {
        this.close();
        if (parting.entry) this.#owner.accept(parting.entry);
        return true;
      } else {
        this.#committed += entries.length;
        this.#storedSummaryIsBlank = isBlank(summary);
        this.#heldUntil = sentAt + this.#leaseMs;
      }
      if (inbox.length > 0) this.#owner.receive(inbox);
      return applied;
    });
  }

  /** A commit's id makes it safe to send again when we cannot tell whether it arrived. */
  #persist(commit: Commit, delayMs: number): Awaitable<CommitResult> {
    return whenDone(
      () => this.#runs.commit(commit),
      identity,
      async (error) => {
        const { clock } = this.#owner;
        if (isActoviqError(error) && error.retryable && clock.now() + delayMs < this.#heldUntil) {
          await sleep(clock, delayMs);
          return this.#persist(commit, Math.min(delayMs * 2, LAST_RETRY_MS));
        }
        this.#failure = asActoviqError(error, 'store_unavailable', 'The store refused a write: ');
        this.close();
        this.#owner.halt(this.#failure);
        throw this.#failure;
      },
    );
  }
}
