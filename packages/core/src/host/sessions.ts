import { isResult, type Item } from '../contracts/item.ts';
import {
  isFinished,
  type SessionFilter,
  type SessionInfo,
  type SessionRecord,
  type SessionStore,
  type TenantStore,
} from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import { shareArtifacts } from '../kernel/artifacts.ts';
import type { Host } from '../kernel/host.ts';
import { randomId } from '../kernel/ids.ts';
import { demandCount } from '../kernel/scope.ts';
import { fingerprintsIn, sessionSuspectsKey, suspicionOf } from '../kernel/unknown-effect.ts';
import { demandId, tenantOf } from './spec.ts';
import type { TenantOptions } from './types.ts';

/** Conversations. A session comes into being when its first run ends. */
export class Sessions {
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  /** The most recently created first. */
  async list({ tenantId, ...filter }: SessionFilter & TenantOptions = {}): Promise<readonly SessionRecord[]> {
    return (await this.#store({ tenantId })).sessions.list(filter);
  }

  async get(sessionId: string, options?: TenantOptions): Promise<SessionRecord> {
    const session = await (await this.#store(options)).sessions.get(sessionId);
    if (session) return session;
    throw new ActoviqError(
      'session_not_found',
      `There is no session "${sessionId}". Check the id, the tenant and the store.`,
    );
  }

  /** The conversation, oldest first. With a `limit`, only the newest items. */
  async read(sessionId: string, options: TenantOptions & { readonly limit?: number } = {}): Promise<readonly Item[]> {
    const { start = 0, revision } = await this.get(sessionId, options);
    const { limit = revision } = options;
    demandCount('limit', limit, 0);
    return (await this.#store(options)).sessions.read(sessionId, Math.max(start, revision - limit), revision);
  }

  /** Copies the conversation, or what it was at a checkpoint, into a new session, and resolves to its id. */
  async fork(
    sessionId: string,
    options: TenantOptions & { readonly sessionId?: string; readonly checkpoint?: string } = {},
  ): Promise<string> {
    const { sessionId: forkId = `session_${randomId()}`, checkpoint } = options;
    const session = await this.get(sessionId, options);
    const { sessions, artifacts } = await this.#store(options);
    const { title, tags, metadata } = session;
    const items = await itemsAt(sessions, session, checkpoint);
    await shareArtifacts(artifacts, items.filter(isResult), { sessionId: demandId('sessionId', forkId) });
    await sessions.append(forkId, items, 0, { title, tags, metadata });
    return forkId;
  }

  async rename(sessionId: string, title: string, options?: TenantOptions): Promise<void> {
    await this.#update(sessionId, { title: demandId('title', title) }, options);
  }

  /** Replaces the session's tags. */
  async tag(sessionId: string, tags: readonly string[], options?: TenantOptions): Promise<void> {
    await this.#update(sessionId, { tags: [tags].flat().map((tag) => demandId('A tag', tag)) }, options);
  }

  /** An archived session is listed only on request. */
  archive(sessionId: string, archived = true, options?: TenantOptions): Promise<void> {
    return this.#update(sessionId, { archived }, options);
  }

  /** Marks the conversation as it is now. */
  async checkpoint(sessionId: string, label: string, options?: TenantOptions): Promise<void> {
    const range = rangeOf(await this.get(sessionId, options), undefined);
    await this.#update(sessionId, { checkpoints: { [demandId('label', label)]: range } }, options);
  }

  /** Goes back to a checkpoint, by appending its items and starting from them. Nothing is deleted. */
  async restore(sessionId: string, label: string, options?: TenantOptions): Promise<void> {
    const session = await this.get(sessionId, options);
    const { sessions, runs } = await this.#store(options);
    const items = await itemsAt(sessions, session, label);
    const [latest] = await runs.list({ sessionId, limit: 1 });
    const open = latest && (isFinished(latest.status) ? (await runs.ahead(latest.runId))?.first : latest);
    if (open)
      throw new ActoviqError(
        'session_busy',
        `Run "${open.runId}" is using session "${sessionId}". Finish or cancel it first.`,
      );
    await sessions.append(sessionId, items, session.revision, {
      start: session.revision,
    });
  }

  /** Deletes the session and its runs for good. Refused while one is unfinished or has unknown effects. */
  async purge(sessionId: string, options?: TenantOptions): Promise<void> {
    const { sessions, records } = await this.#store(options);
    await sessions.purge(sessionId);
    await records.update([sessionSuspectsKey(sessionId)], () => [undefined]);
  }

  async #store(options: TenantOptions | undefined): Promise<TenantStore> {
    return this.#host.tenant(tenantOf(options));
  }

  async #update(sessionId: string, info: SessionInfo, options: TenantOptions | undefined): Promise<void> {
    await (await this.#store(options)).sessions.update(sessionId, info);
  }
}

function rangeOf(
  { sessionId, start = 0, revision, checkpoints = {} }: SessionRecord,
  label: string | undefined,
): { from: number; to: number } {
  const range =
    label === undefined ? { from: start, to: revision } : Object.hasOwn(checkpoints, label) && checkpoints[label];
  if (range) return range;
  throw new ActoviqError('invalid_input', `Session "${sessionId}" has no checkpoint "${label}".`);
}

/** Going back in a conversation does not undo what may have happened since, so those calls still need approval. */
async function itemsAt(
  sessions: SessionStore,
  session: SessionRecord,
  label: string | undefined,
): Promise<readonly Item[]> {
  const { from, to } = rangeOf(session, label);
  const items = await sessions.read(session.sessionId, from, to);
  const later = await sessions.read(session.sessionId, to, session.revision);
  const fingerprints = new Set(fingerprintsIn(later));
  return items.concat([...fingerprints].map(suspicionOf));
}
