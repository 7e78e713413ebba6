import type { Entry } from '../contracts/event.ts';
import type { Item } from '../contracts/item.ts';
import { type Command, isFinished, type RunHeader, type RunStore } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import { artifactsNamedIn, ownerOf } from '../kernel/artifacts.ts';
import { getRun, runFinished } from '../kernel/commands.ts';
import type { Host } from '../kernel/host.ts';
import { randomId } from '../kernel/ids.ts';
import { headerOf } from '../kernel/new-run.ts';
import type { RuntimeOptions } from '../kernel/options.ts';
import { foldJournal } from '../kernel/run-state.ts';
import { fromBase64, toBase64 } from '../util/json.ts';
import { tenantOf } from './spec.ts';
import type { SerializedRunState, TenantOptions } from './types.ts';

const FORMAT = 1;
const DEFAULT_TTL_MS = 30 * 24 * 3600_000;
const HMAC = { name: 'HMAC', hash: 'SHA-256' };

interface StoredRun {
  readonly header: RunHeader;
  readonly entries: readonly Entry[];
  readonly inbox: readonly Command[];
}

/** A stored format: add to it, and change nothing. */
interface Payload {
  readonly tenantId: string;
  /** The root, and then each descendant that its parent has yet to hear the end of. */
  readonly runs: readonly StoredRun[];
  /** In base64: those that the rest names. */
  readonly artifacts: readonly string[];
  /** The session's items from before the run. */
  readonly session?: { readonly sessionId: string; readonly items: readonly Item[] };
}

export function demandStateKey({ stateKey }: RuntimeOptions): void {
  if (stateKey !== undefined && !(stateKey?.length >= 32)) {
    throw new ActoviqError('invalid_input', 'stateKey must be a secret of at least 32 characters.');
  }
}

const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
const signedBytes = ({ format, runId, expiresAt, payload }: SerializedRunState) =>
  encode(JSON.stringify([format, runId, expiresAt, payload]));
const importKey = (secret: string) => crypto.subtle.importKey('raw', encode(secret), HMAC, false, ['sign', 'verify']);

async function collect(runs: RunStore, runId: string, into: StoredRun[]): Promise<void> {
  const { mode, status } = await getRun(runs, runId);
  if (status === 'running')
    throw new ActoviqError('run_busy', `Run "${runId}" is working. Take the snapshot once it is interrupted.`);
  if (isFinished(status) && into.length === 0) throw runFinished(runId);
  const entries = await runs.read(runId);
  const state = foldJournal(runId, entries);
  into.push({ header: headerOf(state.spec, mode), entries, inbox: await runs.inbox(runId) });
  for (const childId of state.children.keys()) await collect(runs, childId, into);
}

export async function exportState(
  host: Host,
  runId: string,
  options: TenantOptions | undefined,
): Promise<SerializedRunState> {
  const tenantId = tenantOf(options);
  const store = await host.tenant(tenantId);
  const runs: StoredRun[] = [];
  await collect(store.runs, runId, runs);
  const history = foldJournal(runId, runs[0]?.entries ?? []).started?.history;
  const session = history && {
    sessionId: history.sessionId,
    items: await store.sessions.read(history.sessionId, 0, history.to),
  };

  const { stateKey, stateTtlMs = DEFAULT_TTL_MS } = host.options;
  const artifacts = (await artifactsNamedIn(store.artifacts, [runs, session])).map(toBase64);
  host.rememberState(tenantId, runId);
  const payload = JSON.stringify({ tenantId, runs, session, artifacts } satisfies Payload);
  const state = { format: FORMAT, runId, expiresAt: host.clock.now() + stateTtlMs, payload } as const;
  if (stateKey === undefined) return state;
  const signature = await crypto.subtle.sign(HMAC, await importKey(stateKey), signedBytes(state));
  return { ...state, signature: toBase64(new Uint8Array(signature)) };
}

const invalid = (problem: string): ActoviqError =>
  new ActoviqError('state_invalid', `The state ${problem}. Pass what snapshot() returned, unchanged.`);

async function isSignedWith(secret: string, state: SerializedRunState): Promise<boolean> {
  try {
    return await crypto.subtle.verify(
      HMAC,
      await importKey(secret),
      fromBase64(state.signature ?? ''),
      signedBytes(state),
    );
  } catch {
    return false;
  }
}

async function openState(host: Host, state: SerializedRunState, isTrusted: boolean): Promise<Payload> {
  const { stateKey } = host.options;
  if (state?.format > FORMAT)
    throw new ActoviqError('store_too_new', 'A newer Actoviq made this state. Upgrade to resume it.');
  if (state?.format !== FORMAT || typeof state.payload !== 'string') throw invalid('is not a snapshot');
  if (stateKey !== undefined && state.signature !== undefined) {
    if (!(await isSignedWith(stateKey, state))) throw invalid('has been altered, or was signed with another key');
  } else if (!isTrusted) {
    throw new ActoviqError(
      'state_untrusted',
      'The state cannot be verified. Give both runtimes one stateKey, or pass trustState.',
    );
  }
  if (!(host.clock.now() < state.expiresAt)) {
    throw new ActoviqError(
      'state_expired',
      'The state has expired. Start a new run, or raise stateTtlMs for later ones.',
    );
  }
  try {
    const payload = JSON.parse(state.payload) as Payload;
    for (const { header, entries, inbox } of payload.runs) {
      if (foldJournal(header.runId, entries).spec.info.tenantId !== payload.tenantId || !Array.isArray(inbox))
        throw new Error();
    }
    if (payload.runs[0]?.header.runId === state.runId) return payload;
  } catch {
    // Reported below.
  }
  throw invalid('is damaged');
}

/** Adds what the store lacks. If it knows as much or more, it wins: that is what stops a replay in this process. */
async function restore(host: Host, runs: RunStore, { header, entries, inbox }: StoredRun): Promise<void> {
  const { runId } = header;
  const created = await runs.create({ header, entries });
  const known = created ? entries : await runs.read(runId);
  const shared = Math.min(known.length, entries.length) - 1;
  const { end } = foldJournal(runId, entries);
  if (known.length < entries.length || (created && end)) {
    if (JSON.stringify(known[shared]) !== JSON.stringify(entries[shared]))
      throw invalid('has parted from the stored run');
    const lease = await runs.acquire(runId, host.leaseMs);
    if (!lease) throw new ActoviqError('run_busy', `Run "${runId}" is in use, so the state cannot replace it.`);
    const consume = (await runs.inbox(runId)).map(({ id }) => id);
    const release = { status: end ? (end.type.slice(4) as 'completed') : 'queued' } as const;
    await runs.commit({
      id: randomId(),
      runId,
      epoch: lease.epoch,
      after: known.length,
      entries: entries.slice(known.length),
      consume,
      release,
    });
  }
  if (known.length <= entries.length) for (const command of inbox) await runs.send([{ runId, command }]);
}

export async function importState(
  host: Host,
  tenantId: string,
  state: SerializedRunState,
  isTrusted: boolean,
): Promise<void> {
  const payload = await openState(host, state, isTrusted);
  if (payload.tenantId !== tenantId)
    throw new ActoviqError('state_invalid', 'The state belongs to another tenant. Pass its tenantId.');
  const { runs, sessions, artifacts } = await host.tenant(tenantId);
  // The default store forgets finished runs, which must not make their states good again.
  if (host.knowsState(tenantId, state.runId) && !(await runs.get(state.runId))) throw runFinished(state.runId);
  const owner = ownerOf(foldJournal(state.runId, payload.runs[0]?.entries ?? []).spec.info);
  for (const artifact of payload.artifacts) await artifacts.put(fromBase64(artifact), owner);
  if (payload.session) {
    const { sessionId, items } = payload.session;
    const revision = (await sessions.get(sessionId))?.revision ?? 0;
    const shared = Math.min(revision, items.length);
    const [last] = shared > 0 ? await sessions.read(sessionId, shared - 1, shared) : [];
    if (JSON.stringify(last) !== JSON.stringify(items[shared - 1])) {
      throw new ActoviqError(
        'session_conflict',
        `Session "${sessionId}" here is not the one that the state was taken from.`,
      );
    }
    if (revision < items.length) await sessions.append(sessionId, items.slice(revision), revision);
  }
  for (const run of payload.runs) await restore(host, runs, run);
  host.rememberState(tenantId, state.runId);
}
