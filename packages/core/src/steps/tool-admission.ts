// A tool call is validated, rewritten, checked against policy and approved here, in that order.
import type { Awaitable, Json } from '../contracts/json.ts';
import type { ToolCall, ToolVerdict } from '../contracts/middleware.ts';
import type { Decision } from '../contracts/run.ts';
import type { Tool } from '../contracts/tool.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import { operationIdOf } from '../kernel/ids.ts';
import { least, policyRequiresApproval } from '../kernel/scope.ts';
import { digest } from '../util/digest.ts';
import { messageOf } from '../util/failure.ts';
import { fromJson, toJson } from '../util/json.ts';
import { andThen, identity, isPending, whenDone } from '../util/promises.ts';
import { describeIssues } from '../util/validation.ts';
import { foldHooks, supervise } from './hooks.ts';
import { repeatsUnknown } from './repeats.ts';
import { RunView } from './run-context.ts';
import type { Step } from './step.ts';
import type { Ticket } from './ticket.ts';
import { isAllowed } from './toolbox.ts';
import { askApproval, rejection } from './wait.ts';

export interface Admitted {
  /** The arguments as they are stored and shown. */
  readonly json: Json;
  /** The arguments as the tool's schema has parsed them. */
  readonly input: unknown;
  /** Of these very arguments, oldest first. */
  readonly approvals: readonly Decision[];
}

/** Someone must be asked if there is a `reason`. */
type Judged = Admitted & Pick<ToolVerdict, 'ask' | 'askAgain' | 'timeoutMs'> & { readonly reason?: string };

const NO_APPROVALS: readonly Decision[] = [];

export const writes = ({ effect }: Tool): boolean => effect !== 'read' && effect !== 'composite';

export function validate(step: Step, tool: Tool, json: Json, approvals: readonly Decision[]): Awaitable<Admitted> {
  const refuse = (problem: unknown): never => {
    throw new ActoviqError('invalid_arguments', `The arguments of "${tool.name}" are invalid: ${messageOf(problem)}`);
  };
  const checked = whenDone(
    () => tool.input['~standard'].validate(fromJson(json)),
    (found) => (found.issues ? refuse(describeIssues(found.issues)) : { json, input: found.value, approvals }),
    refuse,
  );
  return isPending(checked) ? supervise(step.inner(), `The schema of "${tool.name}"`, () => checked) : checked;
}

const MAY_REPEAT = 'The same call may already have happened.';

function reasonToAsk(step: Step, tool: Tool, judged: Judged): Awaitable<string | undefined> {
  const { execution } = step;
  const { name, requiresApproval } = tool;
  const { input, approvals, ask, askAgain } = judged;
  if (askAgain !== undefined || approvals.length > 0) return askAgain;
  if (ask !== undefined) return ask;
  if (writes(tool) && repeatsUnknown(execution, name, judged)) return MAY_REPEAT;
  if (policyRequiresApproval(execution.info.policy, name, writes(tool))) return "The run's policy requires approval.";
  if (!requiresApproval) return undefined;
  const isRequired =
    typeof requiresApproval !== 'function' ||
    supervise(step.inner(), `The requiresApproval of "${name}"`, (task) =>
      requiresApproval(input, new RunView(execution, task)),
    );
  return andThen(isRequired, (required) => (required ? 'The tool requires approval.' : undefined));
}

/** The arguments that a person last put in place of the model's, if any did. */
export function editOf({ execution: { state }, key }: Step): Json | undefined {
  let edit: Json | undefined;
  for (
    let round = 1, decided;
    state.hasWaited && (decided = state.steps.get(`${key}/~approval-${round}`)?.outcome);
    round++
  ) {
    if (decided.type === 'wait.resolved') edit = (decided.data.value as { input?: Json }).input ?? edit;
  }
  return edit;
}

/** One call's way in. Each round judges the arguments afresh, and ends by admitting them or by asking a person. */
export class Admission {
  readonly #step: Step;
  readonly #tool: Tool;
  readonly #callId: string;
  readonly #ticket: Ticket | undefined;
  #round = 0;

  constructor(step: Step, tool: Tool, callId: string, ticket: Ticket | undefined) {
    this.#step = step;
    this.#tool = tool;
    this.#callId = callId;
    this.#ticket = ticket;
  }

  /** Gives what may run. Fails if the call is invalid, denied or rejected, or if a hook fails. */
  begin(json: Json): Awaitable<Admitted> {
    return this.#nextRound(json, undefined, NO_APPROVALS);
  }

  /** While a call waited its turn, an equal one ahead of it may have come to an unknown end. */
  reconsider(admitted: Admitted): Awaitable<Admitted> {
    const isSuspect =
      admitted.approvals.length === 0 && repeatsUnknown(this.#step.execution, this.#tool.name, admitted);
    return isSuspect ? this.#ask({ ...admitted, reason: MAY_REPEAT }) : admitted;
  }

  #nextRound(json: Json, edit: Json | undefined, approvals: readonly Decision[]): Awaitable<Admitted> {
    this.#round++;
    // A decision is bound to the arguments that were shown, whatever hooks would make of them today.
    const shown = this.#alreadyShown();
    if (shown !== undefined)
      return this.#ask({ json: shown, approvals: digest(shown) === digest(edit ?? json) ? approvals : NO_APPROVALS });
    const judged =
      edit === undefined
        ? this.#judge(json, approvals, approvals.length === 0)
        : this.#judgeEdit(json, edit, approvals);
    return andThen(judged, (found) => (found.reason === undefined ? found : this.#ask(found)));
  }

  #alreadyShown(): Json | undefined {
    const { execution, key } = this.#step;
    const opened = execution.state.hasWaited
      ? execution.state.steps.get(`${key}/~approval-${this.#round}`)?.opened
      : undefined;
    if (opened?.type !== 'wait.opened') return undefined;
    // A manifest cannot vouch for a toolset's tools, nor for a program's.
    if (opened.data.tool !== execution.host.catalog.digestOf(this.#tool) && !execution.driver.options.acceptChanges) {
      const message = `The tool "${this.#tool.name}" has changed since approval was asked. Restore it, or resume with acceptChanges.`;
      execution.halt(new ActoviqError('agent_changed', message));
      this.#step.task.throwIfEnded();
    }
    return opened.data.interruption?.input;
  }

  #judge(json: Json, approvals: readonly Decision[], mayRewrite: boolean): Awaitable<Judged> {
    const step = this.#step;
    const tool = this.#tool;
    const valid = validate(step, tool, json, approvals);
    const hasHooks = step.frame.pipeline.stages.beforeToolCall.length > 0;
    return andThen(hasHooks ? this.#consultHooks(valid, mayRewrite) : valid, (judged: Judged) => {
      if (!isAllowed(step.execution.info.policy, tool)) {
        throw new ActoviqError('policy_denied', `The run's policy does not allow the tool "${tool.name}".`);
      }
      return andThen(reasonToAsk(step, tool, judged), (reason) =>
        reason === undefined ? judged : { ...judged, reason },
      );
    });
  }

  /** A slip in an edit must not cost the call: the arguments are shown as they were, and the person is asked again. */
  #judgeEdit(json: Json, edit: Json, approvals: readonly Decision[]): Awaitable<Judged> {
    return whenDone(
      () => this.#judge(edit, approvals, true),
      identity,
      (error): Judged => {
        if (!isActoviqError(error, 'invalid_arguments')) throw error;
        return { json, input: undefined, approvals: NO_APPROVALS, reason: error.message };
      },
    );
  }

  async #consultHooks(valid: Awaitable<Admitted>, mayRewrite: boolean): Promise<Judged> {
    const step = this.#step;
    const tool = this.#tool;
    const operationId = operationIdOf(step.execution.info, step.key);
    let judged: Judged = await valid;
    const call = (): ToolCall => ({
      tool,
      callId: this.#callId,
      operationId,
      input: judged.input,
      arguments: fromJson(judged.json),
      approvals: judged.approvals,
    });

    await foldHooks(step.inner(`~round-${this.#round}/`), 'beforeToolCall', call(), async (_call, verdict) => {
      if (typeof verdict !== 'object' || !verdict) throw new Error('A verdict must be an object.');
      if (verdict.deny !== undefined)
        throw new ActoviqError('policy_denied', `"${tool.name}" was denied: ${verdict.deny}`);
      judged = {
        ...judged,
        ask: judged.ask ?? verdict.ask,
        askAgain: judged.askAgain ?? verdict.askAgain,
        timeoutMs: least(judged.timeoutMs, verdict.timeoutMs),
      };
      const json = mayRewrite ? toJson(verdict.input, `The rewritten input of "${tool.name}"`) : undefined;
      if (json !== undefined && digest(json) !== digest(judged.json)) {
        judged = { ...judged, ...(await validate(step, tool, json, NO_APPROVALS)) };
      }
      return call();
    });
    return judged;
  }

  async #ask({ json, approvals, reason, timeoutMs }: Omit<Judged, 'input'>): Promise<Admitted> {
    const step = this.#step;
    const { name } = this.#tool;
    const operationId = operationIdOf(step.execution.info, step.key);
    this.#ticket?.moveTo('undecided');
    const request = {
      name,
      input: fromJson(json),
      reason,
      callId: this.#callId,
      operationId,
      timeoutMs,
      tool: step.execution.host.catalog.digestOf(this.#tool),
    };
    const decision = await askApproval(step.inner(), `~approval-${this.#round}`, request).catch((error: unknown) => {
      throw isActoviqError(error, 'wait_timeout')
        ? new ActoviqError('rejected', `The request to approve "${name}" expired.`)
        : error;
    });
    this.#ticket?.moveTo('waiting');
    if (decision.decision !== 'approve') throw rejection(name, decision as { reason?: string });
    const edit = toJson(decision.input, 'The edited input');
    return this.#nextRound(json, edit, edit === undefined ? [...approvals, decision] : [decision]);
  }
}
