import type { Item } from '../contracts/item.ts';
import type { SessionFilter, SessionInfo, SessionRecord, SessionStore } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import { cached } from '../util/cached.ts';
import { frozenCopy } from '../util/json.ts';
import type { Capacity } from './capacity.ts';

interface Session {
  record: SessionRecord;
  readonly items: Item[];
}

function withInfo(record: SessionRecord, info: SessionInfo): SessionRecord {
  const given = JSON.parse(JSON.stringify(info)) as SessionInfo;
  return {
    ...record,
    ...given,
    ...(given.checkpoints && { checkpoints: { ...record.checkpoints, ...given.checkpoints } }),
  };
}

export class MemorySessions implements SessionStore {
  readonly #sessions = new Map<string, Session>();
  readonly #capacity: Capacity;
  readonly #purgeRuns: (sessionId: string) => void;

  constructor(capacity: Capacity, purgeRuns: (sessionId: string) => void) {
    this.#capacity = capacity;
    this.#purgeRuns = purgeRuns;
  }

  /** Adds a run's items. It is never refused, as the run has happened: a full store refuses to start one. */
  add(sessionId: string, items: readonly Item[]): Session {
    const now = this.#capacity.now();
    const session = cached(this.#sessions, sessionId, () => ({
      record: { sessionId, revision: 0, createdAt: now, updatedAt: now },
      items: [],
    }));
    // Callers go on holding these items, and one that changes them must not change the session.
    for (const item of items) session.items.push(frozenCopy(item));
    session.record = { ...session.record, revision: session.items.length, updatedAt: now };
    this.#capacity.count('maxSessionItems', items.length);
    return session;
  }

  async append(
    sessionId: string,
    items: readonly Item[],
    expectedRevision: number,
    info?: SessionInfo,
  ): Promise<number> {
    const revision = this.#sessions.get(sessionId)?.items.length ?? 0;
    if (revision !== expectedRevision) {
      throw new ActoviqError(
        'session_conflict',
        `Session "${sessionId}" is at revision ${revision}, not ${expectedRevision}.`,
      );
    }
    this.#capacity.demandRoom('maxSessionItems', items.length);
    const session = this.add(sessionId, items);
    if (info) session.record = withInfo(session.record, info);
    return session.items.length;
  }

  async read(sessionId: string, from?: number, to?: number): Promise<readonly Item[]> {
    return this.#sessions.get(sessionId)?.items.slice(from, to) ?? [];
  }

  async get(sessionId: string): Promise<SessionRecord | undefined> {
    return this.#sessions.get(sessionId)?.record;
  }

  async update(sessionId: string, info: SessionInfo): Promise<void> {
    const session = this.#sessions.get(sessionId);
    if (!session) throw new ActoviqError('session_not_found', `There is no session "${sessionId}".`);
    session.record = { ...withInfo(session.record, info), updatedAt: this.#capacity.now() };
  }

  async list({ archived = false, tag, before, limit = 100 }: SessionFilter = {}): Promise<readonly SessionRecord[]> {
    const all = [...this.#sessions.values()].map(({ record }) => record);
    const end = before === undefined ? all.length : all.findIndex(({ sessionId }) => sessionId === before);
    const matches = (record: SessionRecord): boolean =>
      !!record.archived === archived && (tag === undefined || !!record.tags?.includes(tag));
    return all.slice(0, Math.max(end, 0)).filter(matches).reverse().slice(0, limit);
  }

  async purge(sessionId: string): Promise<void> {
    this.#purgeRuns(sessionId);
    this.#capacity.count('maxSessionItems', -(this.#sessions.get(sessionId)?.items.length ?? 0));
    this.#sessions.delete(sessionId);
  }
}
