import { ActoviqError, isResult } from '@actoviq/core';
import { canonical, diff, indented } from '../harness/diff.ts';
import { ModelTape, type Player } from './model-tape.ts';
import type { CrashProblem, CrashReport, CrashTestOptions, Outcome } from './options.ts';
import { Trial } from './trial.ts';

const MAX_SHOWN = 5;

interface Observation<TOutcome = Outcome | Error> {
  readonly points: readonly string[];
  readonly crash: string | undefined;
  readonly outcome: TOutcome;
  readonly effects: readonly unknown[];
}

type Finding = Omit<CrashProblem, 'point'>;

/** Its message names the first few problems, and its `report` holds them all. */
export class CrashTestError extends ActoviqError {
  readonly report: CrashReport;

  constructor(report: CrashReport) {
    const { points, problems } = report;
    const failed = new Set(problems.map(({ point }) => point.number));
    const shown = problems
      .slice(0, MAX_SHOWN)
      .map(({ point, kind, message }) => `Point ${point.number}, killed ${point.name}: ${kind}\n${indented(message)}`);
    const summary = `The run is not safe at ${failed.size} of its ${points.length} crash points (${[...failed].join(', ')}).`;
    super('crash_test_failed', [summary, ...shown, 'Pass `only` with a number to try one point alone.'].join('\n\n'));
    this.report = report;
  }
}

async function observe<TWorld>(
  test: CrashTestOptions<TWorld>,
  play: Player,
  upToCrash?: readonly string[],
): Promise<Observation> {
  const world = await test.world();
  try {
    const trial = new Trial(test, world, play, upToCrash);
    const outcome = await trial.run();
    return { points: trial.points, crash: trial.crash, outcome, effects: [...(await test.effects(world))] };
  } finally {
    await test.dispose?.(world);
  }
}

function compareEffects(expected: readonly unknown[], found: readonly unknown[]): Finding[] {
  const counts = new Map<string, [expected: number, found: number]>();
  for (const side of [0, 1] as const) {
    for (const effect of side === 0 ? expected : found) {
      const text = canonical(effect);
      const count = counts.get(text) ?? [0, 0];
      count[side]++;
      counts.set(text, count);
    }
  }
  const times = (count: number): string => ['never', 'once', 'twice'][count] ?? `${count} times`;
  return [...counts]
    .filter(([, [before, after]]) => before !== after)
    .map(([effect, [before, after]]) => ({
      kind: after > before ? 'repeated-effect' : 'lost-effect',
      message: `${effect} happens ${times(before)} with no crash, and ${times(after)} with this one.`,
    }));
}

function compareOutcomes(
  expected: Outcome,
  found: Outcome | Error,
  compare?: (outcome: Outcome) => unknown,
): Finding[] {
  if (found instanceof Error) return [{ kind: 'stuck', message: found.message }];
  if (found.waitsFor) {
    const message = `The run waits on ${found.waitsFor.join(' and ')}. Answer it in decide or, for an unknown effect, add reconcile.`;
    return [{ kind: 'stuck', message }];
  }
  const [before, after] = compare ? [compare(expected), compare(found)] : [expected, found];
  if (canonical(before) === canonical(after)) return [];

  const results = new Map(found.items.filter(isResult).map((result) => [result.callId, result]));
  for (const result of compare ? [] : expected.items.filter(isResult)) {
    const kept = results.get(result.callId);
    if (result.status !== 'ok' || !kept || canonical(kept) === canonical(result)) continue;
    return [
      { kind: 'lost-result', message: `The model got another result of "${result.name}":\n${diff(result, kept)}` },
    ];
  }
  return [{ kind: 'different-outcome', message: diff(before, after) }];
}

function findingsOf<TWorld>(test: CrashTestOptions<TWorld>, expected: Observation<Outcome>, found: Observation) {
  const ofOutcome = compareOutcomes(expected.outcome, found.outcome, test.compare);
  // A run that is stuck has not come to its later effects.
  const isStuck = ofOutcome[0]?.kind === 'stuck';
  const ofEffects = compareEffects(expected.effects, found.effects);
  return [...ofEffects.filter(({ kind }) => !isStuck || kind === 'repeated-effect'), ...ofOutcome];
}

/** A run that stopped early would pass at every point, and prove nothing. */
function demandIntended({ outcome, ...rest }: Observation, failsWith: string | undefined): Observation<Outcome> {
  if (outcome instanceof Error) throw outcome;
  const { waitsFor, error } = outcome;
  if (!waitsFor && error?.code === failsWith) return { outcome, ...rest };
  let problem = `completes, though failsWith is "${failsWith}".`;
  if (error) problem = `fails with ${error.code}: ${error.message} If it is meant to, pass failsWith.`;
  if (waitsFor) problem = `waits on ${waitsFor.join(' and ')}. Answer it in decide.`;
  throw new ActoviqError('invalid_input', `With no crash, the run ${problem}`);
}

/**
 * Runs an agent or program once for each of its crash points, kills it there, and recovers it in a new runtime.
 * Rejects with a `CrashTestError` unless its effects and its outcome are always those of a run with no crash.
 */
export async function crashTest<TWorld>(test: CrashTestOptions<TWorld>): Promise<CrashReport> {
  const tape = new ModelTape();
  const expected = demandIntended(await observe(test, tape.recorder()), test.failsWith);
  const again = await observe(test, tape.player());
  const [unsteady] = findingsOf(test, expected, again);
  if (unsteady) {
    throw new ActoviqError(
      'invalid_input',
      `Two runs with no crash differ. Make a new world each time, and leave what varies out of effects and compare.\n${unsteady.message}`,
    );
  }
  const numbers = again.points.map((_name, at) => at + 1).filter((number) => number === (test.only ?? number));
  if (numbers.length === 0) {
    throw new ActoviqError('invalid_input', `There is no crash point ${test.only}. Use 1 to ${again.points.length}.`);
  }

  const points = [];
  const problems = [];
  for (const number of numbers) {
    const found = await observe(test, tape.player(), again.points.slice(0, number));
    // With real I/O, this run may have needed fewer commits.
    if (found.crash === undefined) continue;
    const point = { number, name: found.crash };
    points.push(point);
    problems.push(...findingsOf(test, expected, found).map((finding) => ({ point, ...finding })));
  }
  const report = { points, problems, outcome: expected.outcome, effects: expected.effects };
  if (problems.length > 0) throw new CrashTestError(report);
  return report;
}
