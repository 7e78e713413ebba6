import type { Entry, EntryData } from '../contracts/event.ts';
import type { DecisionWait } from '../contracts/program.ts';
import type { Decision, Interruption } from '../contracts/run.ts';
import { ActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import { stepId } from '../kernel/ids.ts';
import { trySettleWait } from '../kernel/inbox.ts';
import { fromJson, frozenCopy, toJson } from '../util/json.ts';
import type { Frame } from './frame.ts';
import { runStep, type Step } from './step.ts';

export type WaitRequest = Partial<
  DecisionWait & { ms: number; until: number; message: string; child: string; timeoutMs: number; tool: string }
> &
  Pick<Interruption, 'callId' | 'operationId'>;

type Outcome = Entry<'wait.resolved' | 'wait.failed'>;

function describe({ execution, key }: Step, request: WaitRequest): EntryData['wait.opened'] {
  const { state, info, clock } = execution;
  const {
    decision,
    message,
    child,
    ms = request.timeoutMs,
    name = message ?? key,
    reason,
    callId,
    operationId,
  } = request;
  const wakeAt = request.until ?? (ms === undefined ? undefined : clock.now() + ms);
  const kind = decision ?? (message === undefined ? undefined : 'message');
  const refuse = (problem: string): ActoviqError => new ActoviqError('invalid_input', `Wait "${key}" ${problem}.`);

  if (wakeAt === undefined ? !kind && !child : !Number.isFinite(wakeAt)) {
    throw refuse('needs a finite ms or until, a decision, a message or a child');
  }
  if (decision && decision !== 'approval' && decision !== 'question') throw refuse('must be an approval or a question');
  if (child !== undefined && !state.settlements.has(child) && !state.children.get(child)?.data.detached) {
    throw refuse(`names "${child}", which is not a detached child of this run`);
  }
  if (!kind) return { child, wakeAt };
  const input = frozenCopy(toJson(request.input, `The input of wait "${key}"`));
  const { runId } = info;
  const agentId = state.manifest.id;
  return {
    interruption: { id: stepId(runId, key), kind, runId, agentId, name, input, reason, callId, operationId },
    wakeAt,
    tool: request.tool,
  };
}

async function perform(step: Step, request: WaitRequest, owner = step.key): Promise<Outcome> {
  const { execution, history, key, task } = step;
  const { data: opened } =
    (history.opened as Entry<'wait.opened'>) ?? step.settle('wait.opened', describe(step, request), owner);
  const { interruption, wakeAt, child } = opened;
  if (!trySettleWait(execution, key, opened)) {
    const interruptions = interruption && [interruption];
    await execution.rest(task, { topic: key, wakeAt, interruptions, selfWaking: !interruption });
  }
  if (history.outcome) return history.outcome as Outcome;
  if (!interruption && !child) return step.settle('wait.resolved', {});
  return step.settle('wait.failed', { error: { code: 'wait_timeout', message: `Wait "${key}" ran out of time.` } });
}

function read(outcome: Outcome, execution: Execution): unknown {
  if (outcome.type === 'wait.failed') throw execution.revive(outcome.data.error);
  return fromJson(outcome.data.value);
}

export function wait(frame: Frame, key: string, request: WaitRequest): Promise<unknown> {
  return runStep(frame, key, 'wait', (step) => perform(step, request ?? {}), read);
}

export function askApproval(frame: Frame, key: string, request: Omit<WaitRequest, 'decision'>): Promise<Decision> {
  const start = (step: Step): Promise<Outcome> => perform(step, { ...request, decision: 'approval' }, frame.owner);
  return runStep(frame, key, 'wait', start, read) as Promise<Decision>;
}

export function rejection(name: string, { reason }: { readonly reason?: string | undefined }): ActoviqError {
  return new ActoviqError('rejected', `A person rejected "${name}"${reason ? `: ${reason}` : '.'}`);
}
