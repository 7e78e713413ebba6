import type { Entry } from '../contracts/event.ts';
import type { Awaitable } from '../contracts/json.ts';
import {
  type Command,
  type Commit,
  type CommitResult,
  type Envelope,
  isFinished,
  type NewRun,
  type RunFilter,
  type RunHeader,
  type RunRecord,
  type RunStatus,
  type RunStore,
  type RunSummary,
} from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import { runNotFound } from '../kernel/run-state.ts';
import { cached } from '../util/cached.ts';
import type { Capacity } from './capacity.ts';
import type { MemorySessions } from './sessions.ts';

interface Run {
  readonly header: RunHeader;
  readonly order: number;
  readonly createdAt: number;
  readonly entries: Entry[];
  /** Shared by a root and its descendants, which are kept and forgotten together. */
  readonly tree: { readonly runs: Run[]; unsettled: number };
  status: RunStatus;
  summary: RunSummary;
  epoch: number;
  updatedAt: number;
  leaseExpiresAt: number | undefined;
  wakeAt: number | undefined;
  lastCommitId: string | undefined;
  inbox: readonly Command[];
  commandIds: Set<string> | undefined;
}

const NOTHING: readonly never[] = [];
const BLANK: RunSummary = { interruptions: NOTHING, unknownEffects: NOTHING };

const isSettled = ({ status, summary }: Run): boolean => isFinished(status) && summary.unknownEffects.length === 0;

export class MemoryRuns implements RunStore {
  readonly #tenantId: string;
  readonly #capacity: Capacity;
  readonly #sessions: MemorySessions;
  readonly #onForget: (rootRunId: string) => void;
  readonly #runs = new Map<string, Run>();
  /** The unfinished runs of each session, oldest first. */
  readonly #lines = new Map<string, Run[]>();
  readonly #watchers = { inbox: new Map<string, (() => void)[]>(), journal: new Map<string, (() => void)[]>() };

  constructor(tenantId: string, capacity: Capacity, sessions: MemorySessions, onForget: (rootRunId: string) => void) {
    this.#onForget = onForget;
    this.#tenantId = tenantId;
    this.#capacity = capacity;
    this.#sessions = sessions;
  }

  async create(given: NewRun, leaseMs?: number): Promise<RunRecord | undefined> {
    if (this.#runs.has(given.header.runId)) return undefined;
    this.#capacity.demandRoom('maxRuns', 1);
    if (given.header.sessionId !== undefined) this.#capacity.demandRoom('maxSessionItems', 1);
    const run = this.#add(given);
    return leaseMs === undefined ? this.#recordOf(run) : this.lease(run, leaseMs);
  }

  async acquire(runId: string, leaseMs: number): Promise<RunRecord | undefined> {
    const run = this.#runs.get(runId);
    return run && !isFinished(run.status) && !this.#isLeased(run) ? this.lease(run, leaseMs) : undefined;
  }

  /** Answers at once, so that a run in memory waits for nothing before an effect. */
  commit(commit: Commit): Awaitable<CommitResult> {
    try {
      return this.#apply(commit);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  #apply(commit: Commit): CommitResult {
    const { runId, consume, release, entries, leaseMs } = commit;
    const run = this.#runs.get(runId);
    if (!run) throw runNotFound(runId);
    if (commit.id === run.lastCommitId) return { applied: true, inbox: run.inbox };
    if (commit.epoch !== run.epoch) throw new ActoviqError('lease_lost', `Run "${runId}" has passed to another owner.`);
    if (commit.after !== run.entries.length)
      throw new ActoviqError('journal_conflict', `Run "${runId}" has changed since it was read.`);
    const consumed = consume?.length ? new Set(consume) : undefined;
    const inbox = consumed ? run.inbox.filter(({ id }) => !consumed.has(id)) : run.inbox;
    if (release && release.status !== 'queued' && inbox.length > 0) return { applied: false, inbox };

    const wasSettled = isSettled(run);
    run.lastCommitId = commit.id;
    run.updatedAt = this.#capacity.now();
    run.inbox = inbox;
    run.summary = commit.summary ?? run.summary;
    for (const entry of entries) run.entries.push(entry);
    if (leaseMs !== undefined && run.status === 'running') run.leaseExpiresAt = run.updatedAt + leaseMs;
    if (release) this.#release(run, release.status, release.wakeAt);
    const { sessionId } = run.header;
    if (commit.sessionItems && sessionId !== undefined) this.#sessions.add(sessionId, commit.sessionItems);
    for (const child of commit.children ?? NOTHING) if (!this.#runs.has(child.header.runId)) this.#add(child);
    for (const envelope of commit.send ?? NOTHING) if (this.#check(envelope) === 'sent') this.#deliver(envelope);
    if (release || entries.length > 0) this.#notify('journal', runId);
    if (wasSettled !== isSettled(run)) this.#countUnsettled(run, wasSettled ? 1 : -1);
    return { applied: true, inbox: run.inbox };
  }

  async send(envelopes: readonly Envelope[]): Promise<'sent' | 'duplicate' | 'closed'> {
    const verdicts = envelopes.map((envelope) => this.#check(envelope));
    if (verdicts.includes('duplicate')) return 'duplicate';
    if (verdicts.includes('closed')) return 'closed';
    for (const envelope of envelopes) if (this.#check(envelope) === 'sent') this.#deliver(envelope);
    return 'sent';
  }

  async get(runId: string): Promise<RunRecord | undefined> {
    const run = this.#runs.get(runId);
    return run && this.#recordOf(run);
  }

  async read(runId: string, after = 0): Promise<readonly Entry[]> {
    return this.#runs.get(runId)?.entries.slice(after) ?? [];
  }

  async inbox(runId: string): Promise<readonly Command[]> {
    return this.#runs.get(runId)?.inbox ?? [];
  }

  async ahead(runId: string): Promise<{ first: RunRecord; previous: RunRecord } | undefined> {
    const run = this.#runs.get(runId);
    const line = run && this.#lineOf(run);
    const first = line?.[0];
    const previous = run && first && first.order < run.order && line.findLast(({ order }) => order < run.order);
    return previous ? { first: this.#recordOf(first), previous: this.#recordOf(previous) } : undefined;
  }

  async list({ status, before, unresolved, limit = 100, ...names }: RunFilter = {}): Promise<readonly RunRecord[]> {
    const end = before === undefined ? Infinity : (this.#runs.get(before)?.order ?? 0);
    const wanted = Object.entries(names) as [keyof RunHeader, string | undefined][];
    const matches = (run: Run): boolean =>
      run.order < end &&
      (!status || run.status === status) &&
      (!unresolved || run.summary.unknownEffects.length > 0) &&
      wanted.every(([field, value]) => value === undefined || run.header[field] === value);
    return [...this.#runs.values()]
      .filter(matches)
      .reverse()
      .slice(0, limit)
      .map((run) => this.#recordOf(run));
  }

  watch(runId: string, topic: 'inbox' | 'journal', listener: () => void): () => void {
    const watchers = this.#watchers[topic];
    const own = (): void => listener();
    watchers.set(runId, [...(watchers.get(runId) ?? NOTHING), own]);
    return () => {
      const others = watchers.get(runId)?.filter((other) => other !== own);
      if (others?.length) watchers.set(runId, others);
      else watchers.delete(runId);
    };
  }

  claimable(programIds: readonly string[]): Run[] {
    const isDue = (run: Run): boolean =>
      run.status === 'waiting'
        ? (run.wakeAt ?? Infinity) <= this.#capacity.now()
        : !isFinished(run.status) && !this.#isLeased(run);
    return [...this.#runs.values()].filter(
      (run) =>
        run.header.mode === 'background' &&
        programIds.includes(run.header.programId) &&
        isDue(run) &&
        (this.#lineOf(run)?.[0] ?? run) === run,
    );
  }

  lease(run: Run, leaseMs: number): RunRecord {
    run.status = 'running';
    run.epoch++;
    run.updatedAt = this.#capacity.now();
    run.leaseExpiresAt = run.updatedAt + leaseMs;
    run.wakeAt = undefined;
    return this.#recordOf(run);
  }

  purge(sessionId: string): void {
    const trees = [...this.#runs.values()]
      .filter(({ header }) => header.sessionId === sessionId)
      .map(({ tree }) => tree);
    const busy = trees.flatMap(({ runs }) => runs).find((run) => !isSettled(run));
    if (busy)
      throw new ActoviqError(
        'session_busy',
        `Run "${busy.header.runId}" is unfinished, or has unknown effects. Settle it first.`,
      );
    for (const tree of trees) this.#forget(tree);
  }

  #add({ header, entries }: NewRun): Run {
    const now = this.#capacity.now();
    const run: Run = {
      header,
      order: this.#capacity.nextOrder++,
      createdAt: now,
      entries: [...entries],
      tree: this.#runs.get(header.parentRunId ?? '')?.tree ?? { runs: [], unsettled: 0 },
      status: 'queued',
      summary: BLANK,
      epoch: 0,
      updatedAt: now,
      leaseExpiresAt: undefined,
      wakeAt: undefined,
      lastCommitId: undefined,
      inbox: NOTHING,
      commandIds: undefined,
    };
    this.#runs.set(header.runId, run);
    run.tree.runs.push(run);
    this.#countUnsettled(run, 1);
    if (header.sessionId !== undefined) cached(this.#lines, header.sessionId, () => []).push(run);
    return run;
  }

  #release(run: Run, status: RunStatus, wakeAt: number | undefined): void {
    const line = isFinished(status) && !isFinished(run.status) && this.#lineOf(run);
    if (line) line.splice(line.indexOf(run), 1);
    if (line && line.length === 0) this.#lines.delete(run.header.sessionId as string);
    run.status = status;
    run.wakeAt = status === 'waiting' ? wakeAt : undefined;
    run.leaseExpiresAt = undefined;
  }

  #countUnsettled({ tree }: Run, change: 1 | -1): void {
    this.#capacity.count('maxRuns', change);
    tree.unsettled += change;
    if (tree.unsettled === 0) this.#capacity.retire(() => tree.unsettled === 0 && this.#forget(tree));
  }

  #forget(tree: Run['tree']): void {
    if (tree.runs[0]) this.#onForget(tree.runs[0].header.runId);
    for (const { header } of tree.runs.splice(0)) this.#runs.delete(header.runId);
  }

  #check({ runId, command }: Envelope): 'sent' | 'duplicate' | 'closed' {
    const run = this.#runs.get(runId);
    if (run?.commandIds?.has(command.id)) return 'duplicate';
    return run && !isFinished(run.status) ? 'sent' : 'closed';
  }

  #deliver({ runId, command }: Envelope): void {
    const run = this.#runs.get(runId) as Run;
    (run.commandIds ??= new Set()).add(command.id);
    run.inbox = [...run.inbox, command];
    if (run.status === 'waiting' && command.type !== 'comment') {
      this.#release(run, 'queued', undefined);
      run.updatedAt = this.#capacity.now();
    }
    this.#notify('inbox', runId);
  }

  #notify(topic: 'inbox' | 'journal', runId: string): void {
    for (const listener of this.#watchers[topic].get(runId) ?? NOTHING) queueMicrotask(listener);
  }

  #lineOf({ header: { sessionId } }: Run): Run[] | undefined {
    return sessionId === undefined ? undefined : this.#lines.get(sessionId);
  }

  #isLeased({ leaseExpiresAt = 0 }: Run): boolean {
    return leaseExpiresAt > this.#capacity.now();
  }

  #recordOf(run: Run): RunRecord {
    const { header, summary } = run;
    return {
      runId: header.runId,
      programId: header.programId,
      rootRunId: header.rootRunId,
      parentRunId: header.parentRunId,
      sessionId: header.sessionId,
      mode: header.mode,
      tenantId: this.#tenantId,
      interruptions: summary.interruptions,
      unknownEffects: summary.unknownEffects,
      status: run.status,
      sequence: run.entries.length,
      epoch: run.epoch,
      leaseExpiresAt: run.leaseExpiresAt,
      wakeAt: run.wakeAt,
      createdAt: run.createdAt,
      updatedAt: run.updatedAt,
      readAt: this.#capacity.now(),
    };
  }
}
