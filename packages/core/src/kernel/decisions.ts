import type { Entry } from '../contracts/event.ts';
import type { Json } from '../contracts/json.ts';
import type { Decision, Interruption } from '../contracts/run.ts';
import type { Envelope, RunStore } from '../contracts/store.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { cached } from '../util/cached.ts';
import { isList, toJson } from '../util/json.ts';
import { address, getRun, runFinished } from './commands.ts';
import type { Host } from './host.ts';
import { parseStepId, randomId } from './ids.ts';
import { loadState, type RunState } from './run-state.ts';

const ALLOWED: { readonly [K in Interruption['kind']]: readonly Decision['decision'][] } = {
  approval: ['approve', 'reject'],
  question: ['answer', 'reject'],
  message: ['answer'],
  'unknown-effect': ['committed', 'not-started'],
};

/** A decision's value, and the run and step that it settles. */
interface Delivery {
  readonly state: RunState;
  readonly key: string;
  readonly value: Json;
}

const invalid = (message: string): ActoviqError => new ActoviqError('invalid_decision', message);

function noSuchInterruption(id: string): ActoviqError {
  return invalid(`The run has no interruption "${id}". Use an id from its interruptions or unknownEffects.`);
}

function alreadyDecided(what: string): ActoviqError {
  return new ActoviqError('already_decided', `${what} has already been decided. To go on, resume the run without it.`);
}

/** The value that a decision gives its step, or nothing if the step has one already. */
function valueOf(decision: Decision, state: RunState, key: string, now: number): Json | undefined {
  const { id } = decision;
  const wait = state.openWaits.get(key);
  const interruption =
    state.unknownEffects.get(key) ?? ((wait?.wakeAt ?? Infinity) > now ? wait?.interruption : undefined);
  if (!interruption) {
    const { opened, outcome } = state.steps.get(key) ?? {};
    if (outcome?.type === 'wait.resolved') return undefined;
    if (opened?.type !== 'wait.opened' || !opened.data.interruption) throw noSuchInterruption(id);
    throw state.end
      ? runFinished(state.spec.info.runId)
      : invalid(`"${id}" has expired or been withdrawn. Resume the run without it.`);
  }
  const allowed = ALLOWED[interruption.kind];
  if (!allowed.includes(decision.decision)) {
    throw invalid(`"${id}" takes the decision ${allowed.join(' or ')}, not "${decision.decision}".`);
  }
  const stray = Object.keys(decision).find(
    (field) => !/^(id|decision|by|at|metadata|input|reason|value|output)$/.test(field),
  );
  if (stray) throw invalid(`A decision has no field "${stray}". Edited arguments go in input.`);
  const given =
    interruption.kind === 'message' && decision.decision === 'answer' ? decision.value : { ...decision, at: now };
  return toJson(given, `The decision on "${id}"`) ?? null;
}

async function plan(
  decision: Decision,
  root: RunState,
  load: (runId: string) => Promise<RunState>,
  now: number,
): Promise<Delivery[]> {
  const { id } = decision;
  if (typeof id !== 'string' || !id.startsWith(`${root.spec.info.runId}:`)) throw noSuchInterruption(id);
  const { runId, key } = parseStepId(id);
  const state = await load(runId).catch((error: unknown) => {
    throw isActoviqError(error, 'run_not_found') ? noSuchInterruption(id) : error;
  });
  const line = [state];
  for (let parentId; (parentId = line.at(-1)?.spec.info.parentRunId);) line.push(await load(parentId));
  if (!line.includes(root)) throw noSuchInterruption(id);

  // Ancestors list the unknown effects of their settled children. One may have missed an earlier decision.
  const fresh = valueOf(decision, state, key, now);
  const value = fresh ?? (state.steps.get(key)?.outcome as Entry<'wait.resolved'> | undefined)?.data.value ?? null;
  const deliveries = line
    .filter(({ unknownEffects }) => unknownEffects.has(id))
    .map((run) => ({ state: run, key: id, value }));
  if (fresh !== undefined) deliveries.unshift({ state, key, value });
  if (deliveries.length === 0) throw alreadyDecided(`"${id}"`);
  return deliveries;
}

/** Corrects a run that has finished. It has no owner, so the sequence alone guards the write. */
async function amend(host: Host, runs: RunStore, { state, key, value }: Delivery): Promise<void> {
  const { runId } = state.spec.info;
  while (state.unknownEffects.has(key)) {
    const after = state.sequence;
    const entry: Entry = { sequence: after + 1, time: host.clock.now(), type: 'wait.resolved', key, data: { value } };
    const unknownEffects = [...state.unknownEffects].filter(([at]) => at !== key).map(([, effect]) => effect);
    const { epoch } = await getRun(runs, runId);
    try {
      const summary = { interruptions: [], unknownEffects };
      await runs.commit({ id: randomId(), runId, epoch, after, entries: [entry], summary });
      return state.apply(entry);
    } catch (error) {
      if (!isActoviqError(error, 'journal_conflict')) throw error;
      for (const missed of await runs.read(runId, after)) state.apply(missed);
    }
  }
  throw alreadyDecided(`"${key}"`);
}

/** Checks decisions against the journals of a run and its descendants, and records all of them or none. */
export async function decide(
  host: Host,
  tenantId: string,
  runId: string,
  decisions: readonly Decision[],
): Promise<void> {
  if (!isList(decisions)) throw invalid('Decisions must be a list.');
  if (new Set(decisions.map((decision) => decision?.id)).size < decisions.length) {
    throw invalid('Two of the decisions have the same id. Give one for each interruption.');
  }
  const { runs } = await host.tenant(tenantId);
  const states = new Map<string, Promise<RunState>>();
  const load = (id: string): Promise<RunState> =>
    cached(states, id, async () => {
      // A reader in this process hears of an interruption before it is committed.
      await host.leaseHolder(tenantId, id)?.journal.flush();
      return loadState(runs, id);
    });

  const root = await load(runId);
  const deliveries: Delivery[] = [];
  for (const decision of decisions) deliveries.push(...(await plan(decision ?? {}, root, load, host.clock.now())));

  const envelopes: Envelope[] = [];
  for (const { state, key, value } of deliveries) {
    if (state.end) continue;
    envelopes.push(
      ...(await address(runs, state.spec.info.runId, { type: 'decision', id: `decision:${key}`, key, value })),
    );
  }
  const sent = envelopes.length > 0 ? await runs.send(envelopes) : 'sent';
  if (sent === 'duplicate') throw alreadyDecided(decisions.length > 1 ? 'One of these' : `"${decisions[0]?.id}"`);
  // A run finished after it was read, so look again.
  if (sent === 'closed') return decide(host, tenantId, runId, decisions);
  for (const delivery of deliveries) if (delivery.state.end) await amend(host, runs, delivery);
}
