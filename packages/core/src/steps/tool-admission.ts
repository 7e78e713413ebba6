// A tool call is validated, rewritten, checked against policy and approved here, in that order.
import type { Entry } from '../contracts/event.ts';
import type { Awaitable, Json } from '../contracts/json.ts';
import type { ToolCall, ToolVerdict } from '../contracts/middleware.ts';
import type { Decision } from '../contracts/run.ts';
import type { Validation } from '../contracts/schema.ts';
import type { Tool } from '../contracts/tool.ts';
import { ActoviqError, isActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import { operationIdOf } from '../kernel/ids.ts';
import { policyRequiresApproval } from '../kernel/scope.ts';
import { fingerprintOf } from '../kernel/unknown-effect.ts';
import { digest } from '../util/digest.ts';
import { messageOf } from '../util/failure.ts';
import { fromJson, toJson } from '../util/json.ts';
import { isPending } from '../util/promises.ts';
import { describeIssues } from '../util/validation.ts';
import { foldHooks, supervise } from './hooks.ts';
import { RunView } from './run-context.ts';
import type { Step } from './step.ts';
import { askApproval, rejection } from './wait.ts';

/** Arguments as they are stored and shown, and as the tool's schema has parsed them. */
export interface Arguments {
  readonly json: Json;
  readonly input: unknown;
}

export interface Admitted extends Arguments {
  readonly approvals: readonly Decision[];
}

export const writes = ({ effect }: Tool): boolean => effect !== 'read' && effect !== 'composite';

export function validate(step: Step, tool: Tool, json: Json): Awaitable<Arguments> {
  const refuse = (problem: string): never => {
    throw new ActoviqError('invalid_arguments', `The arguments of "${tool.name}" are invalid: ${problem}`);
  };
  const accept = (checked: Validation<unknown>): Arguments =>
    checked.issues ? refuse(describeIssues(checked.issues)) : { json, input: checked.value };
  let checked;
  try {
    checked = tool.input['~standard'].validate(fromJson(json));
  } catch (error) {
    return refuse(messageOf(error));
  }
  if (!isPending(checked)) return accept(checked);
  const pending = checked.catch((error: unknown) => refuse(messageOf(error)));
  return supervise(step.inner(), `The schema of "${tool.name}"`, () => pending).then(accept);
}

/** Whether this run, its session or a run above it has made the same call with an unknown outcome. */
function repeatsUnknown(execution: Execution, name: string, json: Json): boolean {
  let fingerprint: string | undefined;
  for (let run: Execution | undefined = execution; run; run = run.driver.options.parent) {
    run.inheritedSuspects ??= run.history.flatMap((item) => ('fingerprint' in item && item.fingerprint) || []);
    if (run.state.suspects.size + run.inheritedSuspects.length === 0) continue;
    fingerprint ??= fingerprintOf(name, json);
    if ([...run.state.suspects.values(), ...run.inheritedSuspects].includes(fingerprint)) return true;
  }
  return false;
}

function reasonToAsk(step: Step, tool: Tool, { json, input }: Arguments): Awaitable<string | undefined> {
  const { execution } = step;
  const { name, requiresApproval } = tool;
  if (writes(tool) && repeatsUnknown(execution, name, json)) return 'The same call may already have happened.';
  if (policyRequiresApproval(execution.info.policy, name, writes(tool))) return "The run's policy requires approval.";
  const verdict = (required: unknown): string | undefined => (required ? 'The tool requires approval.' : undefined);
  if (typeof requiresApproval !== 'function') return verdict(requiresApproval);
  const what = `The requiresApproval of "${name}"`;
  return supervise(step.inner(), what, (task) => requiresApproval(input, new RunView(execution, task))).then(verdict);
}

async function consultHooks(
  step: Step,
  round: number,
  call: ToolCall,
  given: Admitted,
  mayRewrite: boolean,
): Promise<Admitted & ToolVerdict> {
  const { tool } = call;
  let judged: Admitted & ToolVerdict = given;
  await foldHooks(step.inner(`~round-${round}/`), 'beforeToolCall', call, async (_call, verdict) => {
    if (typeof verdict !== 'object' || !verdict) throw new Error('A verdict must be an object.');
    if (verdict.deny !== undefined)
      throw new ActoviqError('policy_denied', `"${tool.name}" was denied: ${verdict.deny}`);
    judged = { ...judged, ask: judged.ask ?? verdict.ask, askAgain: judged.askAgain ?? verdict.askAgain };
    const json = mayRewrite ? toJson(verdict.input, `The rewritten input of "${tool.name}"`) : undefined;
    if (json !== undefined && digest(json) !== digest(judged.json)) {
      // Nobody has approved these arguments.
      judged = { ...judged, ...(await validate(step, tool as Tool, json)), approvals: [] };
    }
    return { ...call, input: judged.input, approvals: judged.approvals };
  });
  return judged;
}

/** Resolves to what may run. Rejects if the call is invalid, denied or rejected, or if a hook fails. */
export async function admit(
  step: Step,
  tool: Tool,
  callId: string,
  json: Json,
  onWaiting: (undecided: boolean) => void,
): Promise<Admitted> {
  const { execution, frame, key } = step;
  const { info, state } = execution;
  const { name } = tool;
  let approvals: readonly Decision[] = [];
  let edit: Json | undefined;

  for (let round = 1; ; round++) {
    const waitKey = `~approval-${round}`;
    const asked =
      execution.replayEnd > 0 || state.openWaits.size > 0 ? state.steps.get(`${key}/${waitKey}`)?.opened : undefined;
    let reason: string | undefined;
    if (asked) {
      // A decision is bound to the arguments that were shown, whatever hooks would make of them today.
      const shown = (asked as Entry<'wait.opened'>).data.interruption?.input ?? null;
      if (digest(shown) !== digest(edit ?? json)) approvals = [];
      json = shown;
    } else {
      try {
        const valid = validate(step, tool, edit ?? json);
        let judged: Admitted & ToolVerdict = { ...(isPending(valid) ? await valid : valid), approvals };
        if (frame.pipeline.stages.beforeToolCall.length > 0) {
          const call = { tool, callId, operationId: operationIdOf(info, key), input: judged.input, approvals };
          judged = await consultHooks(step, round, call, judged, approvals.length === 0 || edit !== undefined);
        }
        if (info.policy.allowedTools?.includes(name) === false) {
          throw new ActoviqError('policy_denied', `The run's policy does not allow the tool "${name}".`);
        }
        ({ json, approvals } = judged);
        const needed =
          judged.askAgain ?? (approvals.length > 0 ? undefined : (judged.ask ?? reasonToAsk(step, tool, judged)));
        reason = isPending(needed) ? await needed : needed;
        if (reason === undefined) return judged;
      } catch (error) {
        // A slip in an edit must not cost the call: show the arguments as they were, and ask again.
        if (edit === undefined || !isActoviqError(error, 'invalid_arguments')) throw error;
        reason = error.message;
        approvals = [];
      }
    }

    onWaiting(true);
    const request = { name, input: fromJson(json), reason, callId, operationId: operationIdOf(info, key) };
    const decision = await askApproval(step.inner(), waitKey, request);
    onWaiting(false);
    if (decision.decision !== 'approve') throw rejection(name, decision as { reason?: string });
    edit = toJson(decision.input, 'The edited input');
    approvals = edit === undefined ? [...approvals, decision] : [decision];
  }
}
