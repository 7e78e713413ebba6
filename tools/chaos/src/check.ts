import { type Entry, isCall, isFinished, isResult, type Item, type RunRecord, textOf } from '@actoviq/core';
import type { Runtime } from '@actoviq/core/runtime';
import { EVERY } from './unfinished.ts';
import type { World } from './world.ts';

export interface Violation {
  readonly kind:
    | 'repeated effect'
    | 'misreported effect'
    | 'lost message'
    | 'stuck run'
    | 'broken run'
    | 'broken session';
  readonly detail: string;
}

export interface Verdict {
  /** How much there was to check. A round that did nothing proves nothing. */
  readonly counts: { readonly [name: string]: number };
  readonly violations: readonly Violation[];
}

interface Run extends RunRecord {
  readonly journal: readonly Entry[];
}

type Runs = ReadonlyMap<string, Run>;

const EFFECT_TOOLS = ['pay', 'fax', 'refund'];

const entriesOf = <T extends Entry['type']>({ journal }: Run, type: T): Entry<T>[] =>
  journal.filter((entry) => entry.type === type) as Entry<T>[];

const jobsIn = (items: readonly Item[]): string[] =>
  items.flatMap((item) => /^job (\S+)/.exec(textOf([item]))?.[1] ?? []);

function* checkRuns(runs: Runs): Generator<Violation> {
  for (const run of runs.values()) {
    const { runId, status } = run;
    const root = runs.get(run.rootRunId);
    // The one thing that cancels here is a new message in the session of an abandoned foreground run.
    const mayBeCancelled = root?.status === 'cancelled' && root.mode === 'foreground' && root.sessionId !== undefined;
    if (!isFinished(status)) yield { kind: 'stuck run', detail: `${runId} is ${status}` };
    else if (status === 'failed' || (status === 'cancelled' && !mayBeCancelled)) {
      yield { kind: 'broken run', detail: `${runId} ${status}: ${JSON.stringify(run.journal.at(-1)?.data)}` };
    }
    if (run.journal.some(({ sequence }, at) => sequence !== at + 1)) {
      yield { kind: 'broken run', detail: `the journal of ${runId} is out of sequence` };
    }
  }
}

/** An effect happened if and only if its run says so, unless the run lists it as unknown. */
function* checkEffects(world: World, runs: Runs): Generator<Violation> {
  for (const effect of world.all('repeat')) yield { kind: 'repeated effect', detail: effect };
  const all = [...runs.values()];
  const results = all.flatMap((run) => entriesOf(run, 'tool.completed').map(({ data }) => data.result));
  const done = new Set(
    results.filter(({ name, status }) => EFFECT_TOOLS.includes(name) && status === 'ok').map(({ callId }) => callId),
  );
  const unknown = new Set(all.flatMap(({ unknownEffects }) => unknownEffects.map(({ callId }) => callId)));
  for (const effect of done) {
    if (!world.has('effect', effect)) yield { kind: 'misreported effect', detail: `${effect} never happened` };
  }
  // A run that is closed keeps what it learns of an effect as the resolution of its fate, with no result.
  const reconciled = new Set(all.flatMap(committedCalls));
  for (const effect of world.all('effect')) {
    if (done.has(effect) || unknown.has(effect) || reconciled.has(effect)) continue;
    yield { kind: 'misreported effect', detail: `${effect} happened, and no run says so` };
  }
}

function committedCalls(run: Run): (string | undefined)[] {
  const isCommitted = ({ data }: Entry<'wait.resolved'>): boolean =>
    (data.value as { decision?: string } | undefined)?.decision === 'committed';
  const keys = new Set(
    entriesOf(run, 'wait.resolved')
      .filter(isCommitted)
      .map(({ key }) => key),
  );
  return entriesOf(run, 'effect.unknown').flatMap(({ key, data }) => (keys.has(key) ? [data.callId] : []));
}

function* checkAcknowledgements(world: World, runs: Runs): Generator<Violation> {
  const lost = (detail: string): Violation => ({ kind: 'lost message', detail });
  for (const runId of world.all('accepted')) if (!runs.has(runId)) yield lost(`${runId} was accepted, and is gone`);
  for (const runId of world.all('completed')) {
    if (runs.get(runId)?.status !== 'completed') yield lost(`${runId} was reported as completed, and is not`);
  }
  for (const note of world.all('steered')) {
    const [text = '', runId = ''] = note.split(' ');
    const run = runs.get(runId);
    // The journal must have it. The conversation must too, unless the run was closed first.
    const types =
      run?.status === 'completed' ? (['message.received', 'items.added'] as const) : (['message.received'] as const);
    for (const type of types) {
      const times = run ? JSON.stringify(entriesOf(run, type)).split(`"${text}"`).length - 1 : 0;
      if (times !== 1) yield lost(`${text} is in ${times} ${type} entries of ${runId}`);
    }
  }
  const decided = new Set<string | undefined>();
  for (const run of runs.values()) {
    const keys = new Set(entriesOf(run, 'wait.resolved').map(({ key }) => key));
    for (const { key, data } of entriesOf(run, 'wait.opened')) {
      if (keys.has(key) || run.status === 'cancelled') decided.add(data.interruption?.id);
    }
  }
  for (const id of world.all('approved')) if (!decided.has(id)) yield lost(`the approval of ${id} never arrived`);
}

/** A session holds the message of each of its runs once, in the order they were stored, and a result for each call. */
async function* checkSessions({ sessions }: Runtime, runs: Runs): AsyncGenerator<Violation> {
  const finished = [...runs.values()].filter(({ status }) => isFinished(status));
  for (const [sessionId, own] of Map.groupBy(finished, (run) => run.sessionId)) {
    if (sessionId === undefined) continue;
    const items = await sessions.read(sessionId);
    const [held, stored] = [jobsIn(items).join(), own.map(({ runId }) => runId).join()];
    if (held !== stored) yield { kind: 'broken session', detail: `${sessionId} holds ${held}, not ${stored}` };
    const [calls, results] = [items.filter(isCall), items.filter(isResult)].map((list) =>
      list.map(({ callId }) => callId).join(),
    );
    if (calls !== results) yield { kind: 'broken session', detail: `${sessionId} answers ${calls} with ${results}` };
  }
}

/** Compares the store with what happened in the world. Call it once no process is at work. */
export async function check(world: World, runtime: Runtime): Promise<Verdict> {
  const runs = new Map<string, Run>();
  for (const record of (await runtime.runs.list({ limit: EVERY })).toReversed()) {
    runs.set(record.runId, { ...record, journal: await runtime.runs.journal(record.runId) });
  }
  const violations = [...checkRuns(runs), ...checkEffects(world, runs), ...checkAcknowledgements(world, runs)];
  for await (const violation of checkSessions(runtime, runs)) violations.push(violation);

  const total = (count: (run: Run) => number | boolean): number =>
    [...runs.values()].reduce((sum, run) => sum + Number(count(run)), 0);
  const counts = {
    runs: runs.size,
    children: total(({ parentRunId }) => parentRunId !== undefined),
    submitted: total(({ mode, parentRunId }) => mode === 'background' && parentRunId === undefined),
    inSessions: total(({ sessionId }) => sessionId !== undefined),
    closedAsAbandoned: total(({ status, parentRunId }) => status === 'cancelled' && parentRunId === undefined),
    effects: world.all('effect').length,
    effectsCutOff: total((run) => entriesOf(run, 'effect.unknown').length),
    steeringMessages: world.all('steered').length,
    approvals: world.all('approved').length,
  };
  return { counts, violations };
}
