import type { Entry, Settlement } from './event.ts';
import type { Item } from './item.ts';
import type { Awaitable, Json, JsonObject } from './json.ts';
import type { Interruption, UnknownEffect } from './run.ts';

/** `queued` could run now. `running` has an owner, alive or not. `waiting` is parked. */
export type RunStatus = 'queued' | 'running' | 'waiting' | 'completed' | 'failed' | 'cancelled';

export const isFinished = (status: RunStatus): boolean =>
  status === 'completed' || status === 'failed' || status === 'cancelled';

export interface RunHeader {
  readonly runId: string;
  readonly programId: string;
  readonly rootRunId: string;
  readonly parentRunId?: string;
  readonly sessionId?: string;
  /** Who drives the run: its caller, any worker, or its parent. */
  readonly mode: 'foreground' | 'background' | 'attached';
}

/** A digest of the journal, for listing. The kernel writes it, and never relies on it to resume. */
export interface RunSummary {
  readonly interruptions: readonly Interruption[];
  readonly unknownEffects: readonly UnknownEffect[];
}

/** Its times are on the store's clock. */
export interface RunRecord extends RunHeader, RunSummary {
  readonly tenantId: string;
  readonly status: RunStatus;
  /** Of the last entry. */
  readonly sequence: number;
  /** Starts at 0, and grows by one with each lease. */
  readonly epoch: number;
  /** Present while the status is `running`. */
  readonly leaseExpiresAt?: number;
  /** Only while the status is `waiting`. */
  readonly wakeAt?: number;
  readonly createdAt: number;
  /** The last time that the run was created, leased, committed to or woken. */
  readonly updatedAt: number;
  /** When this record was read. */
  readonly readAt: number;
}

export interface NewRun {
  readonly header: RunHeader;
  readonly entries: readonly Entry[];
}

export type Command = { readonly id: string; readonly by?: string } & (
  | { readonly type: 'decision'; readonly key: string; readonly value: Json }
  | { readonly type: 'message'; readonly name: string; readonly value?: Json }
  | { readonly type: 'comment'; readonly text: string }
  | { readonly type: 'cancel'; readonly reason: string }
  /** Something has reached the inbox of that attached child, or of one below it. */
  | { readonly type: 'wake'; readonly child: string }
  | { readonly type: 'child-settled'; readonly settlement: Settlement }
);

export interface Envelope {
  readonly runId: string;
  readonly command: Command;
}

export interface Release {
  readonly status: Exclude<RunStatus, 'running'>;
  readonly wakeAt?: number;
}

export interface Commit {
  /** If it equals the id of the run's last commit, the store applies nothing and answers that it was applied. */
  readonly id: string;
  readonly runId: string;
  /** Unless it is the run's, the commit is refused with `lease_lost`. */
  readonly epoch: number;
  /** Unless it is the run's sequence, the commit is refused with `journal_conflict`. */
  readonly after: number;
  readonly entries: readonly Entry[];
  /** Renews the lease of a running run, for this long from now. */
  readonly leaseMs?: number;
  /** The ids of commands that leave the inbox. The store still remembers them, to spot duplicates. */
  readonly consume?: readonly string[];
  /** Created as `queued`. One that exists already is left as it is. */
  readonly children?: readonly NewRun[];
  /** Each is delivered as by `send`, except that a duplicate, or one for a finished or missing run, is skipped. */
  readonly send?: readonly Envelope[];
  /** Appended to the run's session, which is created if need be. */
  readonly sessionItems?: readonly Item[];
  readonly summary?: RunSummary;
  /** Ends the lease. Unless the status is `queued`, the whole commit applies only if it leaves the inbox empty. */
  readonly release?: Release;
}

export interface CommitResult {
  /** False when commands in the inbox stopped a release, and nothing was written. */
  readonly applied: boolean;
  /** The commands that wait, oldest first, without those named in `consume`. */
  readonly inbox: readonly Command[];
}

export interface RunFilter {
  readonly status?: RunStatus;
  readonly sessionId?: string;
  readonly parentRunId?: string;
  readonly programId?: string;
  /** Only runs with unknown effects. */
  readonly unresolved?: boolean;
  /** Only runs older than the one with this id. */
  readonly before?: string;
  /** Defaults to 100. */
  readonly limit?: number;
}

/**
 * Journals, leases and inboxes. Each write is atomic, and resolves only once it is durable. The store enforces the
 * conditions stated here; the state machine lives in the kernel.
 */
export interface RunStore {
  /**
   * Stores a run: `running` under epoch 1 when given `leaseMs`, and otherwise `queued`.
   * Resolves to nothing, and changes nothing, if the id is taken.
   */
  create(run: NewRun, leaseMs?: number): Promise<RunRecord | undefined>;

  /** Takes the lease under a new epoch. Resolves to nothing if the run is missing, finished or under a live lease. */
  acquire(runId: string, leaseMs: number): Promise<RunRecord | undefined>;

  /** A finished run takes commits too, for corrections. Rejects with `run_not_found` if the run is missing. */
  commit(commit: Commit): Awaitable<CommitResult>;

  /**
   * Delivers all the commands or none: none if an inbox has ever held one of the ids (`duplicate`), or else if a
   * run is finished or missing (`closed`). Any command but a comment turns a `waiting` run into a `queued` one.
   */
  send(envelopes: readonly Envelope[]): Promise<'sent' | 'duplicate' | 'closed'>;

  get(runId: string): Promise<RunRecord | undefined>;

  /** The entries after that sequence, in order. */
  read(runId: string, after?: number): Promise<readonly Entry[]>;

  inbox(runId: string): Promise<readonly Command[]>;

  /** Of the unfinished runs stored before this one in its session, the oldest and the newest. They may be one. */
  ahead(runId: string): Promise<{ readonly first: RunRecord; readonly previous: RunRecord } | undefined>;

  /** Newest first. */
  list(filter?: RunFilter): Promise<readonly RunRecord[]>;

  /**
   * Calls `listener` soon after any process delivers a command to the run (`inbox`), or adds entries to it or
   * releases it (`journal`), until the returned function is called. It is a hint: the kernel copes with a missed
   * or spurious call. The listener does not throw.
   */
  watch(runId: string, topic: 'inbox' | 'journal', listener: () => void): () => void;
}

export interface SessionInfo {
  readonly title?: string;
  readonly tags?: readonly string[];
  readonly archived?: boolean;
  /** The conversation is the items from this position on. Restoring a checkpoint moves it, and deletes nothing. */
  readonly start?: number;
  readonly checkpoints?: { readonly [label: string]: { readonly from: number; readonly to: number } };
  readonly metadata?: JsonObject;
}

export interface SessionRecord extends SessionInfo {
  readonly sessionId: string;
  /** How many items it holds. */
  readonly revision: number;
  readonly createdAt: number;
  readonly updatedAt: number;
}

export interface SessionFilter {
  /** Archived sessions, in place of the others. */
  readonly archived?: boolean;
  readonly tag?: string;
  /** Only sessions created before the one with this id. */
  readonly before?: string;
  /** Defaults to 100. */
  readonly limit?: number;
}

export interface SessionStore {
  /**
   * Adds items, and applies `info` as `update` would, in one step. Revision 0 creates a session. Resolves to the new
   * revision, or rejects with `session_conflict`, writing nothing. It costs what it adds, whatever came before.
   */
  append(sessionId: string, items: readonly Item[], expectedRevision: number, info?: SessionInfo): Promise<number>;

  /** The items in the order they were added, from position `from` up to `to`. Negative positions count back. */
  read(sessionId: string, from?: number, to?: number): Promise<readonly Item[]>;

  get(sessionId: string): Promise<SessionRecord | undefined>;

  /** Replaces the given fields, except `checkpoints`, which it adds to. Rejects with `session_not_found`. */
  update(sessionId: string, info: SessionInfo): Promise<void>;

  /** The most recently created first. */
  list(filter?: SessionFilter): Promise<readonly SessionRecord[]>;

  /**
   * Deletes the session, its runs and their descendants. Rejects with `session_busy`, deleting nothing, while one of
   * those runs is unfinished or has unknown effects.
   */
  purge(sessionId: string): Promise<void>;
}

export type ArtifactOwner = { readonly sessionId: string } | { readonly runId: string };

export interface ArtifactStore {
  /**
   * Resolves to `sha256-` and the bytes' digest in hex. The same bytes are kept once, until all their owners have been
   * purged or evicted, or for good if they were ever put with none. A run puts them for its session, or else its root.
   */
  put(bytes: Uint8Array, owner?: ArtifactOwner): Promise<string>;
  get(artifactId: string): Promise<Uint8Array | undefined>;
  delete(artifactId: string): Promise<void>;
}

/** Records whose keys begin with this go when that root run does: when it is evicted, or its session is purged. */
export const runRecordPrefix = (rootRunId: string): string => `run/${encodeURIComponent(rootRunId)}/`;

export interface RecordStore {
  get(key: string): Promise<Json | undefined>;

  /**
   * Replaces the values of `keys` with those that `change` returns, atomically; `undefined` deletes. `change` must be
   * pure, as it may run more than once. If it throws, nothing is written and the call rejects with that error.
   */
  update(
    keys: readonly string[],
    change: (values: readonly (Json | undefined)[]) => readonly (Json | undefined)[],
  ): Promise<void>;

  /** The records under a prefix, in order of their keys' code points. `limit` defaults to 100. */
  list(
    prefix: string,
    page?: { readonly after?: string; readonly limit?: number },
  ): Promise<readonly { readonly key: string; readonly value: Json }[]>;
}

/** One tenant's data. Nothing in it can reach another's. */
export interface TenantStore {
  readonly runs: RunStore;
  readonly sessions: SessionStore;
  readonly artifacts: ArtifactStore;
  readonly records: RecordStore;
}

export interface Claim {
  readonly programIds: readonly string[];
  readonly limit: number;
  readonly leaseMs: number;
}

export interface StoreConnection {
  tenant(tenantId: string): TenantStore;

  /**
   * Leases `background` runs of any tenant, oldest first, that are queued, past their wake time or under an expired
   * lease, and have no unfinished run ahead of them in their session.
   */
  claim(claim: Claim): Promise<readonly RunRecord[]>;

  /** Finishes the writes it has accepted. Calling it twice is harmless. */
  close(): Awaitable<void>;
}

/** Touches nothing until it is opened. A fault that may pass is thrown as `store_unavailable`, with `retryable`. */
export interface Store {
  /** Its data outlives the process, so a run can park until a person settles an unknown effect. */
  readonly durable: boolean;
  open(): Awaitable<StoreConnection>;
}
