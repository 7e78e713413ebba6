import type { Entry, RunSpec } from '../contracts/event.ts';
import type { JsonObject } from '../contracts/json.ts';
import type { ChildOptions } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import type { Runnable } from '../kernel/catalog.ts';
import type { Driver } from '../kernel/driver.ts';
import type { Execution } from '../kernel/execution.ts';
import { stepId } from '../kernel/ids.ts';
import { newRun } from '../kernel/new-run.ts';
import { settlementOf } from '../kernel/result.ts';
import type { RunState } from '../kernel/run-state.ts';
import { tighten, withLimits } from '../kernel/scope.ts';
import { Semaphore } from '../kernel/semaphore.ts';
import { asActoviqError } from '../util/failure.ts';
import { fromJson, toJson } from '../util/json.ts';
import { ignore } from '../util/promises.ts';
import type { Frame } from './frame.ts';
import { spreadSuspect, suspectsOf } from './repeats.ts';
import { runStep, type Step } from './step.ts';

export type ChildRequest = ChildOptions & { readonly detached?: boolean };

type Outcome = Entry<'child.started' | 'child.settled'>;

/** The child's scope is its parent's, tightened. It never has a session. */
function specOf({ execution, frame, key }: Step, target: Runnable, input: unknown, options: ChildRequest): RunSpec {
  const { info, state, host } = execution;
  const compiled = host.catalog.compile(target);
  const delegationDepth = (state.spec.delegationDepth ?? 0) + (frame.delegating ? 1 : 0);
  const generations = info.policy.maxDepth;
  if (generations === 0 || (frame.delegating && delegationDepth > info.limits.maxDepth)) {
    const bound = generations === 0 ? 'policy' : 'limits';
    throw new ActoviqError('policy_denied', `Starting "${target.id}" would go deeper than ${bound}.maxDepth allows.`);
  }
  const asked = { ...compiled.program.limits, ...options.limits };
  const limits = {
    ...withLimits(compiled.limits, options.limits),
    maxDepth: Math.min(info.limits.maxDepth, asked.maxDepth ?? Infinity),
    maxFanout: Math.min(info.limits.maxFanout, asked.maxFanout ?? Infinity),
  };
  const inherited = generations === undefined ? info.policy : { ...info.policy, maxDepth: generations - 1 };
  const added = toJson(options.metadata, "A child's metadata") as JsonObject | undefined;
  return {
    info: {
      ...info,
      runId: stepId(info.runId, key),
      parentRunId: info.runId,
      ancestorRunIds: [...(info.ancestorRunIds ?? []), info.runId],
      rootSessionId: info.rootSessionId ?? info.sessionId,
      sessionId: undefined,
      metadata: added ? { ...info.metadata, ...added } : info.metadata,
      policy: tighten(inherited, options.policy),
      limits,
    },
    manifest: compiled.manifest,
    input: compiled.encodeInput(input),
    append: compiled.appendsInput,
    hasContext: state.spec.hasContext,
    detached: options.detached,
    suspects: options.detached ? suspectsOf(execution) : undefined,
    delegationDepth,
  };
}

function driverOf(execution: Execution, runId: string, target: Runnable, attached: boolean): Driver {
  const { driver } = execution;
  const shared = { target, context: driver.binding?.context, acceptChanges: driver.options.acceptChanges };
  return driver.relative(
    runId,
    attached ? { ...shared, parent: execution, stream: driver.stream, closing: driver.closing } : shared,
  );
}

/** A parent and its running children hold one slot for each child: the first borrows the parent's, the last returns it. */
async function advanceInSlot({ execution, task }: Step, driver: Driver): Promise<RunState> {
  const { slots } = execution.host;
  // Not abortable: the count of slots stays right only if each child that asks for one also gives one back.
  if (execution.runningChildren++ > 0) await slots.acquireRegardless();
  try {
    return await task.spawn(() => driver.advance());
  } finally {
    if (--execution.runningChildren > 0) slots.release();
  }
}

async function driveAttached(step: Step, driver: Driver): Promise<RunState> {
  const { execution, task, frame } = step;
  const fanout = frame.delegating
    ? (execution.fanoutPermits ??= new Semaphore(execution.info.limits.maxFanout))
    : undefined;
  for (;;) {
    await fanout?.acquire(task, false);
    const state = await advanceInSlot(step, driver).finally(() => fanout?.release());
    if (state.spec.info.parentRunId !== execution.info.runId) {
      throw new ActoviqError('invalid_input', `The child id "${driver.runId}" belongs to another run.`);
    }
    if (state.end) return state;
    for (const { fingerprint } of state.unknownEffects.values()) spreadSuspect(execution, fingerprint);
    const childCalls = state.calls.concat(state.parked?.childCalls ?? []);
    if (!driver.nudged) await execution.rest(task, { ...state.parked, childCalls, topic: driver.runId });
  }
}

async function perform(step: Step, target: Runnable, input: unknown, options: ChildRequest): Promise<Outcome> {
  const { execution, history, task, key } = step;
  const runId = stepId(execution.info.runId, key);
  if (!history.opened) {
    const { detached } = options;
    const run = newRun(execution.host, specOf(step, target, input, options), detached ? 'background' : 'attached');
    const started = step.write('child.started', { runId, agentId: target.id, detached });
    execution.journal.createChild(run);
    if (detached) return started;
  }
  const driver = driverOf(execution, runId, target, true);
  try {
    await execution.journal.flush();
    task.throwIfEnded();
    execution.childDrivers.set(runId, driver);
    const state = await driveAttached(step, driver);
    // That cancel was ours, and is no outcome for the program to act on.
    if (driver.closing && state.end?.type === 'run.cancelled') await step.refrain();
    const settled = step.settle('child.settled', settlementOf(state));
    execution.childDrivers.delete(runId);
    return settled;
  } catch (error) {
    // A child's own failure is in its settlement. This is a failure to drive it, which must not end the parent.
    if (!task.ended) execution.halt(asActoviqError(error, 'store_unavailable'));
    throw error;
  }
}

const bound = ({ execution, pipeline }: Frame, target: Runnable): Runnable =>
  execution.host.catalog.bind(pipeline, target);

function driveDetached(execution: Execution, runId: string, target: Runnable): void {
  const driven = (execution.drivenDetached ??= new Set());
  if (!execution.state.children.has(runId) || execution.driver.closing || driven.has(runId)) return;
  driven.add(runId);
  // A flush that fails has halted the run already.
  Promise.resolve(execution.journal.flush()).then(
    () => driverOf(execution, runId, target, false).driveDetached(),
    ignore,
  );
}

/** A replay does not reach a child that was started inside a step which has since settled. */
export function driveKnownDetached(frame: Frame): void {
  const { state, host, info } = frame.execution;
  for (const { data } of state.children.values()) {
    const target = data.detached && host.findProgram(info.tenantId, data.runId, data.agentId);
    if (target) driveDetached(frame.execution, data.runId, bound(frame, target));
  }
}

export function child(
  frame: Frame,
  key: string,
  given: Runnable,
  input: unknown,
  options: ChildRequest,
): Promise<unknown> {
  const target = bound(frame, given);
  const read = ({ type, data }: Outcome, execution: Execution): unknown => {
    if (type === 'child.settled') {
      if (data.error) throw execution.revive(data.error, data.runId);
      return fromJson(data.value);
    }
    driveDetached(execution, data.runId, target);
    return data.runId;
  };
  return runStep(frame, key, 'child', (step) => perform(step, target, input, options), read, target?.id);
}
