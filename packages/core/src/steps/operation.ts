import type { Entry } from '../contracts/event.ts';
import type { OperationContext, OperationOptions, ProgramContext } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import { demandCount, policyRequiresApproval } from '../kernel/scope.ts';
import { asActoviqError } from '../util/failure.ts';
import { fromJson, toJson } from '../util/json.ts';
import { carryOut, type Work } from './attempts.ts';
import { keepIfLate } from './fate.ts';
import type { Frame } from './frame.ts';
import { AttemptView } from './run-context.ts';
import { runStep, type Step } from './step.ts';
import { askApproval, rejection } from './wait.ts';

export type Branch = (ctx: ProgramContext) => unknown;

type Outcome = Entry<'operation.completed' | 'operation.failed'>;

async function perform(step: Step, work: Work): Promise<Outcome> {
  const { execution, history } = step;
  const { name, effect } = work;
  const writes = effect === 'side-effect' || effect === 'idempotent-write';
  try {
    if (!history.opened && policyRequiresApproval(execution.info.policy, name, writes)) {
      const decision = await askApproval(step.inner(), '~approval', { name, input: fromJson(work.input) });
      if (decision.decision === 'reject') throw rejection(name, decision);
      if ('input' in decision)
        throw new ActoviqError('rejected', `"${name}" was approved with edits, which only a tool can take.`);
    }
    const value = await carryOut(step, work);
    const what = writes ? `"${name}" took effect, but its result` : `The result of "${name}"`;
    return step.settle('operation.completed', { value: toJson(value, what) });
  } catch (error) {
    return step.settle('operation.failed', { error: execution.serialize(asActoviqError(error, 'operation_failed')) });
  }
}

function read(outcome: Outcome, execution: Execution): unknown {
  if (outcome.type === 'operation.failed') throw execution.revive(outcome.data.error);
  return fromJson(outcome.data.value);
}

function describe(step: Step, options: OperationOptions<unknown>, run: Work['perform']): Work {
  const {
    effect = 'side-effect',
    name = step.key,
    timeoutMs = step.execution.info.limits.toolTimeoutMs,
    retry,
    reconcile,
  } = options;
  if (!/^(read|idempotent-write|side-effect|composite)$/.test(effect)) {
    throw new ActoviqError(
      'invalid_input',
      `The effect of "${name}" must be read, idempotent-write, side-effect or composite.`,
    );
  }
  demandCount('timeoutMs', timeoutMs);
  if (retry) demandCount('retry.maxAttempts', retry.maxAttempts);
  return {
    type: 'operation.started',
    name,
    effect,
    timeoutMs,
    retry,
    input: toJson(options.input, `The input of "${name}"`),
    perform: run,
    reconcile: reconcile && ((task, intent) => reconcile(new AttemptView(step, task, intent))),
  };
}

export function operation(
  frame: Frame,
  key: string,
  run: (context: OperationContext) => unknown,
  options: OperationOptions<unknown> = {},
): Promise<unknown> {
  const start = (step: Step): Promise<Outcome> =>
    perform(
      step,
      describe(step, options, (task, intent) => {
        const running = run(new AttemptView(step, task, intent));
        keepIfLate(step, task, intent, running);
        return running;
      }),
    );
  return runStep(frame, key, 'operation', start, read, options.name);
}

/** A composite whose body works on a frame, for the kernel's own use. */
export function composite(frame: Frame, key: string, body: (inner: Frame) => unknown): Promise<unknown> {
  const start = (step: Step): Promise<Outcome> =>
    perform(
      step,
      describe(step, { effect: 'composite' }, (task) => body(step.inner('', task))),
    );
  return runStep(frame, key, 'operation', start, read);
}

/** Ending the composite cancels the branches that lost. */
export function race(frame: Frame, key: string, branches: Record<string, Branch>): Promise<unknown> {
  return composite(frame, key, (inner) => {
    const entries = Object.entries(branches);
    if (entries.length === 0) throw new ActoviqError('invalid_input', `Race "${key}" needs at least one branch.`);
    return Promise.race(
      entries.map(([winner, branch]) =>
        inner.task.spawn(async (task) => ({
          winner,
          value: await branch(inner.with({ task, prefix: `${inner.prefix}${winner}/` }).context()),
        })),
      ),
    );
  });
}

/** Records a value that needs no intent, since getting it changes nothing. */
export function remember(frame: Frame, key: string, get: () => number): Promise<number> {
  return runStep<Outcome, unknown>(
    frame,
    key,
    'operation',
    (step) => step.settle('operation.completed', { value: get() }),
    read,
  ) as Promise<number>;
}
