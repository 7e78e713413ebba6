// What must hold once a simulation is over. Each violation begins with the number of the invariant that it breaks.
import { isDeepStrictEqual } from 'node:util';
import { type Entry, isCall, isFinished, isResult, type RunRecord, textOf } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { EXPECTED_CODES } from './app.ts';
import type { Scenario } from './scenario.ts';
import { ROOT, SESSION, Simulation } from './simulation.ts';
import type { World } from './world.ts';

interface Run extends RunRecord {
  readonly journal: readonly Entry[];
}

type Runs = ReadonlyMap<string, Run>;

const ENDING = /^run\.(completed|failed|cancelled)$/;
const OUTCOME = /^(operation|model|tool|wait)\.(completed|failed|resolved)$|^(child\.settled|items\.added)$/;

const ofType = <T extends Entry['type']>({ journal }: Run, type: T) =>
  journal.filter((entry) => entry.type === type) as Entry<T>[];
const endOf = ({ journal }: Run) => journal.find(({ type }) => ENDING.test(type));

function checkJournal({ world, doomed }: Simulation, run: Run): void {
  const { runId, journal, status } = run;
  const end = endOf(run);
  const outcomes = journal.filter(({ type }) => OUTCOME.test(type)).map(({ key }) => key);
  world.demand(
    journal.every(({ sequence }, at) => sequence === at + 1),
    `3: the journal of ${runId} has a gap`,
  );
  world.demand(new Set(outcomes).size === outcomes.length, `3: a step of ${runId} has two outcomes`);
  world.demand(end?.type === `run.${status}`, `3: ${runId} is ${status}, and its journal ends with ${end?.type}`);
  world.demand(
    journal.slice(end?.sequence).every(({ type }) => type === 'wait.resolved'),
    `9: ${runId} went on after its end`,
  );
  for (const { key, data } of ofType(run, 'wait.opened')) {
    const answered = data.interruption && ofType(run, 'wait.resolved').find((entry) => entry.key === key);
    const sentAt = answered && world.decisionTimes.get(`${runId}:${key}`);
    world.demand(
      (sentAt ?? 0) <= (data.wakeAt ?? Infinity),
      `10: ${runId} took a decision made after its wait expired`,
    );
  }
  if (end?.type === 'run.failed') {
    const { code, message } = end.data.error;
    world.demand(EXPECTED_CODES.test(code) || code === 'session_busy', `4: ${runId} failed with ${code}: ${message}`);
  }
  if (runId === ROOT && status === 'cancelled') world.demand(doomed.has(ROOT), '4: the run was cancelled by nobody');
}

function checkMail(world: World, run: Run): void {
  const [end] = ofType(run, 'run.completed');
  const output = JSON.stringify(end?.data) ?? '';
  for (const { data } of end ? ofType(run, 'message.received') : []) {
    if (typeof data.value !== 'string') continue;
    const last = run.journal.findLast((entry) => 'value' in entry.data && entry.data.value === data.value);
    const isUnread = last?.type === 'message.received';
    world.demand(isUnread || world.heard.has(data.value), `6: "${data.value}" was taken, and handed to nobody`);
    world.demand(output.split(`"${data.value}"`).length <= 2, `6: "${data.value}" was handed over twice`);
  }
}

/** What the journal claims about an operation's effect. */
function claimOf(run: Run, operationId: string): 'happened' | 'did not happen' | 'is unknown' {
  if (run.unknownEffects.some((effect) => effect.operationId === operationId)) return 'is unknown';
  const says = run.journal.some(
    ({ type, key, data }) =>
      `${run.runId}:${key}/`.startsWith(`${operationId}/`) &&
      (type === 'operation.completed' ||
        (type === 'tool.completed' && data.result.status === 'ok') ||
        (type === 'wait.resolved' && JSON.stringify(data).includes('"committed"'))),
  );
  return says ? 'happened' : 'did not happen';
}

function checkEffects(world: World, runs: Runs): void {
  for (const { runId, operationId, effect } of world.requests) {
    if (effect !== 'side-effect') continue;
    const run = runs.get(runId) as Run;
    const landed = world.landed(operationId);
    const claim = claimOf(run, operationId);
    world.demand(landed <= 1, `2: ${operationId} happened ${landed} times`);
    world.demand(
      claim === 'is unknown' || (claim === 'happened') === landed > 0,
      `2: ${operationId} landed ${landed} times, and the journal says that it ${claim}`,
    );
    const parent = run.mode === 'attached' && runs.get(run.parentRunId ?? '');
    if (!parent) continue;
    const isListed = parent.unknownEffects.some((one) => one.operationId === operationId);
    world.demand(isListed || claim !== 'is unknown', `2: ${operationId} is unknown, and its parent does not list it`);
  }
}

async function checkResolvable(world: World): Promise<void> {
  const { runs } = createRuntime({ store: world.memory });
  const listed = (await runs.list({ unresolved: true })).flatMap(({ unknownEffects }) => unknownEffects);
  for (const { id, runId } of new Map(listed.map((effect) => [effect.id, effect])).values()) {
    await runs.decide(runId, [{ id, decision: 'committed' }]).catch((error: unknown) => {
      world.demand(false, `2: ${id} is listed, and cannot be settled: ${String(error)}`);
    });
  }
  world.demand((await runs.list({ unresolved: true })).length === 0, '2: an effect is still listed once it is settled');
}

function checkTree(world: World, run: Run, runs: Runs): void {
  const parent = runs.get(run.parentRunId ?? '');
  if (!parent) return;
  const [own, above] = [run, parent].map((one) => ofType(one, 'run.created')[0]?.data.info);
  world.demand(
    own?.traceId === above?.traceId &&
      own?.sessionId === undefined &&
      own?.policy.deadlineAt === above?.policy.deadlineAt &&
      (own?.policy.maxDepth ?? Infinity) < (above?.policy.maxDepth ?? 0),
    `7: the scope of ${run.runId} is not within its parent's`,
  );
  if (run.mode !== 'attached' && parent.status !== 'cancelled') return;
  const settled = ofType(parent, 'child.settled').find(({ data }) => data.runId === run.runId);
  world.demand(settled, `7: ${parent.runId} ended without ${run.runId}`);
  world.demand(!settled?.data.error === (run.status === 'completed'), `7: ${parent.runId} misreports ${run.runId}`);
}

function checkPromises({ world, steered, decided, results }: Simulation, runs: Runs): void {
  const root = runs.get(ROOT) as Run;
  for (const text of steered) {
    const received = ofType(root, 'message.received').filter(({ data }) => JSON.stringify(data).includes(`"${text}"`));
    world.demand(received.length === 1, `6: "${text}" was received ${received.length} times`);
    if (root.programId === 'agent' && root.status === 'completed') {
      world.demand(world.heard.has(text), `6: the agent finished without hearing "${text}"`);
    }
  }
  world.demand(
    new Set(decided.map(({ id }) => id)).size === decided.length,
    '6: two decisions on one id were accepted',
  );
  for (const decision of decided) {
    const colon = decision.id.lastIndexOf(':');
    const run = runs.get(decision.id.slice(0, colon)) as Run;
    const outcome = run.journal.find(({ type, key }) => key === decision.id.slice(colon + 1) && OUTCOME.test(type));
    // A wait may time out or be withdrawn first, and an effect may be reconciled first.
    const wasOvertaken = outcome?.type === 'wait.failed' || JSON.stringify(outcome ?? '').includes('"reconcile"');
    const kept: unknown = outcome?.type === 'wait.resolved' && outcome.data.value;
    world.demand(
      wasOvertaken || isDeepStrictEqual(kept, { ...Object(kept), ...decision }),
      `6: the decision on ${decision.id} was lost`,
    );
  }
  for (const { runId, output } of results) {
    const [stored] = ofType(runs.get(runId) as Run, 'run.completed');
    world.demand(
      stored && isDeepStrictEqual(stored.data.value, output),
      `3: ${runId} gave an output that is not stored`,
    );
  }
}

async function checkSession(world: World, runs: Runs): Promise<void> {
  const items = await (await world.tenant()).sessions.read(SESSION);
  const line = [...runs.values()].filter(({ sessionId }) => sessionId === SESSION);
  const ids = (some: readonly { callId: string }[]): string => some.map(({ callId }) => callId).join();
  world.demand(ids(items.filter(isCall)) === ids(items.filter(isResult)), '5: the session has an unpaired call');

  const inputs = items.map((item) => textOf([item])).filter((text) => text.startsWith('{'));
  const said = inputs.map((text) => (JSON.parse(text) as { name: string }).name);
  const owed = line.filter(
    (run) => said.includes(run.runId) || (run.programId === 'agent' && run.status === 'completed'),
  );
  world.demand(said.join() === owed.map(({ runId }) => runId).join(), `5: the session holds ${said.join()}`);
  for (const [at, run] of line.entries()) {
    const startedAt = ofType(run, 'run.started')[0]?.time ?? Infinity;
    const isInTurn = line.slice(0, at).every((before) => (endOf(before)?.time ?? Infinity) <= startedAt);
    world.demand(isInTurn, `5: ${run.runId} started before its turn`);
  }

  const intents = ofType(runs.get(ROOT) as Run, 'tool.started').map(({ data }) => data);
  for (const { callId, status } of items.filter(isResult)) {
    const intent = intents.find((one) => one.callId === callId && one.effect !== 'read');
    const promisesNothingHappened = status === 'not-run' || status === 'denied';
    if (intent && promisesNothingHappened) {
      world.demand(world.landed(intent.operationId) === 0, `5: ${callId} happened, and the session says ${status}`);
    }
  }
}

async function checkFeed(world: World, runs: Runs): Promise<void> {
  const isInFeed = (run: Run | undefined): boolean =>
    run?.runId === ROOT || (run?.mode === 'attached' && isInFeed(runs.get(run.parentRunId ?? '')));
  const owed = [...runs.values()]
    .filter(isInFeed)
    .flatMap(({ runId, journal }) => journal.map(({ sequence }) => `${runId}#${sequence}`));
  const fed: string[] = [];
  for await (const { eventId } of createRuntime({ store: world.memory }).runs.follow(ROOT)) fed.push(eventId);
  world.demand(isDeepStrictEqual(fed.sort(), owed.sort()), '11: the feed is not the journals, each entry once');
}

export async function violationsOf(simulation: Simulation): Promise<string[]> {
  const { world } = simulation;
  const store = (await world.tenant()).runs;
  const runs = new Map<string, Run>();
  for (const record of await simulation.records()) {
    runs.set(record.runId, { ...record, journal: await store.read(record.runId) });
  }
  if ([...runs.values()].every(({ status }) => isFinished(status))) {
    for (const run of runs.values()) {
      checkJournal(simulation, run);
      checkMail(world, run);
      checkTree(world, run, runs);
    }
    checkEffects(world, runs);
    checkPromises(simulation, runs);
    await checkSession(world, runs);
    await checkFeed(world, runs);
    await checkResolvable(world);
  }
  return [...new Set(world.violations)];
}

export async function play(scenario: Scenario): Promise<string[]> {
  const simulation = new Simulation(scenario);
  await simulation.play();
  return violationsOf(simulation);
}
