import type { Entry, RunSpec } from '../contracts/event.ts';
import { ActoviqError } from '../errors.ts';
import { shareArtifacts } from '../kernel/artifacts.ts';
import type { Host } from '../kernel/host.ts';
import { randomId } from '../kernel/ids.ts';
import { headerOf } from '../kernel/new-run.ts';
import { foldJournal, type RunState } from '../kernel/run-state.ts';
import { tighten } from '../kernel/scope.ts';
import { demandId, tenantOf } from './spec.ts';
import type { TenantOptions } from './types.ts';

export interface ForkOptions extends TenantOptions {
  /** The last step to keep: its key, or the sequence of any entry. */
  readonly at: string | number;
  readonly runId?: string;
  /** Lets the fork's own writes run without approval. The original may have made them already. */
  readonly liveEffects?: boolean;
}

/** An entry belongs to the fork if its step had settled, or is a composite that the fork will enter again. */
function isInherited(past: RunState, entry: Entry): boolean {
  const { type, key } = entry;
  if (type === 'run.started') return true;
  if (key === '' || type === 'effect.unknown' || type === 'message.received') return false;
  // An approval, or the fate of an attempt, was given for the original's step and means nothing for the fork's.
  const decided = /^(.*)\/~(?:approval|unknown)[^/]*$/s.exec(key);
  if (past.steps.get(decided?.[1] ?? key)?.outcome) return true;
  return past.intents.get(key)?.effect === 'composite';
}

export async function fork(host: Host, sourceId: string, options: ForkOptions): Promise<string> {
  const { at, liveEffects } = options;
  const { runs, sessions, artifacts } = await host.tenant(tenantOf(options));
  const journal = await runs.read(sourceId);
  const source = foldJournal(sourceId, journal);
  const sequence = typeof at === 'string' ? source.steps.get(at)?.outcome?.sequence : journal[at - 1]?.sequence;
  if (!sequence)
    throw new ActoviqError('invalid_input', `Run "${sourceId}" has no settled step or entry "${at}" to fork at.`);

  const past = foldJournal(sourceId, journal.slice(0, sequence));
  const [openChild] = past.children.values();
  if (openChild) {
    throw new ActoviqError(
      'invalid_input',
      `At "${at}" the child "${openChild.key}" had not ended, and a fork would repeat it. Fork before or after it.`,
    );
  }
  const traceId = randomId();
  const runId = demandId('runId', options.runId ?? `run_${traceId}`);
  const { info } = source.spec;
  const original = source.spec.forkedFrom?.policy ?? info.policy;
  const policy = tighten(original, liveEffects ? undefined : { requireApproval: true });
  const spec: RunSpec = {
    ...source.spec,
    info: {
      ...info,
      runId,
      traceId,
      rootRunId: runId,
      parentRunId: undefined,
      ancestorRunIds: undefined,
      traceparent: undefined,
      rootSessionId: undefined,
      sessionId: undefined,
      policy,
    },
    manifest: past.manifest,
    detached: undefined,
    forkedFrom: { runId: sourceId, sequence, policy: original },
  };

  const entries: Entry[] = [{ sequence: 1, time: host.clock.now(), type: 'run.created', key: '', data: spec }];
  for (const entry of journal.slice(1, sequence)) {
    if (!isInherited(past, entry)) continue;
    let { data } = entry;
    if (entry.type === 'child.settled') data = { ...entry.data, unknownEffects: [], outliving: [] };
    // The session may be purged, and its id used again.
    const history = entry.type === 'run.started' && entry.data.history;
    if (history) data = { items: await sessions.read(history.sessionId, history.from, history.to) };
    entries.push({ ...entry, data, sequence: entries.length + 1 } as Entry);
  }
  await shareArtifacts(artifacts, entries, { runId });
  if (await runs.create({ header: headerOf(spec, 'foreground'), entries })) return runId;
  throw new ActoviqError('invalid_input', `There is a run "${runId}" already. Choose another id for the fork.`);
}
