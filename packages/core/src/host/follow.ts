import type { Entry, RunEvent } from '../contracts/event.ts';
import type { RunInfo } from '../contracts/run.ts';
import { isFinished, type RunRecord, type RunStore } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import { getRun } from '../kernel/commands.ts';
import { createEvent, eventOf, spanIdOf } from '../kernel/events.ts';
import type { Host } from '../kernel/host.ts';
import { foldJournal } from '../kernel/run-state.ts';
import { untilChanged } from '../kernel/watch.ts';
import { tenantOf } from './spec.ts';
import type { TenantOptions } from './types.ts';

export interface FollowOptions extends TenantOptions {
  /** A feed's `cursor`, to go on from there. */
  readonly cursor?: string;
  /** Aborting it ends the feed. */
  readonly signal?: AbortSignal;
}

export interface Feed extends AsyncIterable<RunEvent> {
  /** Opaque. It stands just after the last event that was delivered. */
  readonly cursor: string;
}

const POLL_MS = 1000;

/** For each run that is being followed, the sequence that has been delivered. */
type Positions = Map<string, number>;

function parseCursor(runId: string, cursor: string | undefined): Positions {
  if (cursor === undefined) return new Map([[runId, 0]]);
  try {
    const positions: Positions = new Map(JSON.parse(decodeURIComponent(cursor)) as [string, number][]);
    const isInTree = ([id, at]: [string, number]): boolean =>
      `${id}:`.startsWith(`${runId}:`) && Number.isSafeInteger(at);
    if (positions.has(runId) && [...positions].every(isInTree)) return positions;
  } catch {
    // Reported below.
  }
  throw new ActoviqError('invalid_input', `That is not a cursor of run "${runId}". Follow it without one.`);
}

/** A reader that reconnects has lost some deltas of any message that was open, so it must drop those it has. */
function* resetsOfOpenMessages(info: RunInfo, seen: readonly Entry[], time: number): Generator<RunEvent> {
  for (const [key, { opened, setback, outcome }] of foldJournal(info.runId, seen).steps) {
    if (opened?.type !== 'model.started' || setback || outcome) continue;
    const data = { attempt: opened.data.attempt, calls: [] };
    yield createEvent(
      info,
      `${info.runId}#${opened.sequence}.reset`,
      seen.length,
      spanIdOf(info, key),
      time,
      'model.reset',
      data,
    );
  }
}

async function* tail(
  host: Host,
  runs: RunStore,
  rootId: string,
  positions: Positions,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  const infos = new Map<string, RunInfo>();

  async function* drain(runId: string): AsyncGenerator<RunEvent> {
    const after = positions.get(runId) ?? 0;
    let info = infos.get(runId);
    let entries = await runs.read(runId, info && after);
    if (!info) {
      infos.set(runId, (info = foldJournal(runId, entries.slice(0, 1)).spec.info));
      if (after > 0) yield* resetsOfOpenMessages(info, entries.slice(0, after), host.clock.now());
      entries = entries.slice(after);
    }
    for (const entry of entries) {
      if (entry.type === 'child.settled' && positions.has(entry.data.runId)) {
        yield* drain(entry.data.runId);
        positions.delete(entry.data.runId);
        infos.delete(entry.data.runId);
      }
      if (entry.type === 'child.started' && !entry.data.detached) positions.set(entry.data.runId, 0);
      positions.set(runId, entry.sequence);
      yield eventOf(info, entry);
    }
  }

  while (!signal.aborted) {
    const seen: RunRecord[] = [];
    for (const runId of positions.keys()) {
      seen.push(await getRun(runs, runId));
      yield* drain(runId);
    }
    if (seen.some(({ runId, status }) => runId === rootId && isFinished(status))) return;
    await untilChanged(host.clock, runs, seen, POLL_MS, signal);
  }
}

export function follow(host: Host, runId: string, options: FollowOptions): Feed {
  const positions = parseCursor(runId, options.cursor);
  return {
    get cursor() {
      return encodeURIComponent(JSON.stringify([...positions]));
    },
    async *[Symbol.asyncIterator]() {
      const { runs } = await host.tenant(tenantOf(options));
      const signal = AbortSignal.any([host.closeSignal, ...(options.signal ? [options.signal] : [])]);
      yield* tail(host, runs, runId, positions, signal);
    },
  };
}
