import type { Entry, Intent } from '../contracts/event.ts';
import type { CallItem, ResultItem, ResultStatus } from '../contracts/item.ts';
import type { Awaitable, Json } from '../contracts/json.ts';
import type { RetryPolicy, Toolbox } from '../contracts/program.ts';
import { type Tool, toolContent } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import { withReason } from '../kernel/transcript.ts';
import { fateKey, fateOf } from '../kernel/unknown-effect.ts';
import { asActoviqError, mayHaveLanded, messageOf } from '../util/failure.ts';
import { toItems } from '../util/input.ts';
import { fromJson, toJson } from '../util/json.ts';
import { andThen, whenDone } from '../util/promises.ts';
import { parseArguments, refuseMisspeltTool } from '../util/validation.ts';
import { carryOut } from './attempts.ts';
import type { Frame } from './frame.ts';
import { foldHooks } from './hooks.ts';
import { Ticket } from './ticket.ts';
import { haltOnMismatch, runStep, type Step } from './step.ts';
import { Admission, type Admitted, editOf, validate, writes } from './tool-admission.ts';
import { type Encoded, encodeOutput, lostWork, toolWork } from './tool-work.ts';

type Outcome = Entry<'tool.completed'>;
type Completion = Outcome['data'];

interface Request {
  readonly name: string;
  readonly callId: string;
  /** The result joins the run's conversation. */
  readonly append: boolean;
  readonly retry?: RetryPolicy | undefined;
  /** Each throws an `ActoviqError` if there is none. */
  tool(): Tool;
  json(): Json;
}

const STATUS_BEFORE_INTENT = new Map<string, ResultStatus>([
  ['unknown_tool', 'error'],
  ['invalid_arguments', 'error'],
  ['policy_denied', 'denied'],
  ['rejected', 'denied'],
]);

function explain(execution: Execution, error: ActoviqError, call: Request): string {
  const { name, callId } = call;
  try {
    const text = execution.host.options.formatToolError?.(error, { name, callId });
    if (typeof text === 'string') return text;
  } catch (failure) {
    execution.diagnose('formatter_failed', `formatToolError failed: ${messageOf(failure)}`);
    // The formatter may be there to keep the message from the model.
    return 'The call failed.';
  }
  return messageOf(error);
}

function settle(step: Step, { append }: Request, result: ResultItem, error?: ActoviqError): Outcome {
  const review = step.frame.pipeline.stages.afterToolCall.length > 0 || undefined;
  const editedInput = step.history.opened && editOf(step);
  if (editedInput !== undefined) result = { ...result, editedInput };
  return step.settle('tool.completed', { result, append, review, error: error && step.execution.serialize(error) });
}

function fail(step: Step, request: Request, thrown: unknown): Outcome {
  const { execution, history } = step;
  const intent = history.opened?.data as Intent | undefined;
  const error = asActoviqError(thrown, intent ? 'operation_failed' : 'hook_failed');
  const failed = (status: ResultStatus, output: string): ResultItem => {
    return { type: 'tool-result', callId: request.callId, name: request.name, status, output };
  };
  if (!intent)
    return settle(step, request, failed(STATUS_BEFORE_INTENT.get(error.code) ?? 'not-run', messageOf(error)), error);
  if (intent.effect === 'side-effect' && error.code === 'effect_unknown') {
    const fingerprint = execution.state.suspects.get(fateKey(step.key, intent));
    const text = error.cause
      ? withReason(explain(execution, asActoviqError(error.cause, 'operation_failed'), request))
      : error.message;
    return settle(step, request, { ...failed('unknown', text), fingerprint }, error);
  }
  const isUncertain = intent.effect !== 'read' && intent.effect !== 'side-effect' && mayHaveLanded(thrown);
  const text = explain(execution, error, request);
  return settle(
    step,
    request,
    isUncertain ? failed('unknown', `${text} It may have happened.`) : failed('error', text),
    error,
  );
}

function succeed(step: Step, request: Request, { output, content }: Encoded): Outcome {
  const result: ResultItem = { type: 'tool-result', callId: request.callId, name: request.name, status: 'ok', output };
  return settle(step, request, content ? { ...result, content } : result);
}

function execute(step: Step, request: Request, tool: Tool, admitted: Admitted): Awaitable<Encoded> {
  const { execution, history, key } = step;
  history.parsedInput = admitted.input;
  return andThen(carryOut(step, toolWork(step, tool, admitted, request)), (value) =>
    // Whoever said that the effect took place need not have known its output.
    value === undefined && fateOf(execution.state, key, history.opened?.data as Intent)
      ? { output: null }
      : encodeOutput(tool, value),
  );
}

function takeTicket({ frame, task }: Step, tool: Tool): Ticket | undefined {
  return writes(tool) ? new Ticket((frame.line ??= []), task) : undefined;
}

function keyOf({ concurrencyKey }: Tool, { input }: Admitted): string | undefined {
  return typeof concurrencyKey === 'function' ? concurrencyKey(input) : concurrencyKey;
}

function begin(step: Step, request: Request): Awaitable<Encoded> {
  const tool = request.tool();
  const ticket = takeTicket(step, tool);
  const admission = new Admission(step, tool, request.callId, ticket);
  const proceed = (admitted: Admitted): Awaitable<Encoded> => {
    const turn = ticket?.awaitTurn(keyOf(tool, admitted), admitted.approvals.length > 0);
    return turn
      ? turn.then(() => andThen(admission.reconsider(admitted), proceed))
      : execute(step, request, tool, admitted);
  };
  return andThen(admission.begin(request.json()), proceed);
}

/** A call that has an intent was admitted by an earlier execution. It keeps its arguments and its turn. */
async function takeUp(step: Step, request: Request, intent: Intent): Promise<Encoded> {
  let tool: Tool;
  let admitted: Admitted;
  try {
    tool = request.tool();
    const ticket = takeTicket(step, tool);
    admitted = await validate(step, tool, intent.input ?? null, []);
    ticket?.resume(keyOf(tool, admitted));
  } catch (error) {
    // The tool has gone or changed under an attempt that may have taken effect, which must still be accounted for.
    step.task.throwIfEnded();
    return { output: toJson(await carryOut(step, lostWork(step, intent, error)), 'The output') ?? null };
  }
  return execute(step, request, tool, admitted);
}

function perform(step: Step, request: Request): Awaitable<Outcome> {
  const { opened } = step.history;
  return whenDone(
    () => (opened ? takeUp(step, request, opened.data as Intent) : begin(step, request)),
    (encoded) => succeed(step, request, encoded),
    (error) => fail(step, request, error),
  );
}

/** A step of its own, after the receipt, so that a hook that fails or hangs cannot lose what the tool did. */
function review(frame: Frame, { result: receipt, error, append }: Completion): Promise<Completion> {
  const { type, callId, name } = receipt;
  const start = async (step: Step): Promise<Outcome> => {
    const result = await foldHooks(step.inner(), 'afterToolCall', receipt, (_before, after) => {
      return toItems([{ ...after, type, callId, name }], 'The result of an afterToolCall hook')[0] as ResultItem;
    });
    // The error repeats the text that a hook may just have redacted.
    const reviewed = error && result !== receipt ? { ...error, message: messageOf(result.output) } : error;
    return step.settle('tool.completed', { result, error: reviewed, append });
  };
  return runStep(frame, '~review', 'tool', start, ({ data }) => data);
}

function runTool<T>(frame: Frame, key: string, request: Request, read: (completion: Completion) => T): Promise<T> {
  return runStep(
    frame,
    key,
    'tool',
    (step) => perform(step, request),
    ({ data, key: path }, _execution, task) =>
      data.review ? review(frame.with({ task, prefix: `${path}/` }), data).then(read) : read(data),
  );
}

export function callTool(frame: Frame, key: string, tool: Tool, input: unknown, retry?: RetryPolicy): Promise<unknown> {
  const { execution, prefix } = frame;
  const { name, aliases } = tool;
  const json = (): Json => toJson(input, `The input of "${name}"`) ?? {};
  return runTool(
    frame,
    key,
    { name, callId: prefix + key, append: false, retry, tool: () => (refuseMisspeltTool(tool), tool), json },
    ({ result, error }) => {
      if (result.name !== name && !aliases?.includes(result.name))
        throw haltOnMismatch(execution, prefix + key, result.name, name);
      if (result.status === 'ok') return result.content ? toolContent(result.content) : fromJson(result.output);
      // Inside a tool the message may reach a model, so it is the one that `formatToolError` chose.
      const told = { code: 'operation_failed', ...error, message: messageOf(result.output) };
      throw execution.revive(error && !frame.delegating ? error : told);
    },
  );
}

export function answerCall(frame: Frame, key: string, call: CallItem, toolbox: Toolbox): Promise<ResultItem> {
  const { name, callId } = call;
  const request: Request = {
    name,
    callId,
    append: true,
    tool() {
      const tool = toolbox.byName.get(name);
      if (tool) return tool as Tool;
      const names = toolbox.specs.map((spec) => spec.name).join(', ');
      throw new ActoviqError('unknown_tool', `There is no tool "${name}". The tools are: ${names || 'none'}.`);
    },
    json() {
      let problem = 'The text is not JSON.';
      try {
        const json = toJson(parseArguments(call.arguments), 'The text');
        if (json !== undefined) return json;
      } catch (error) {
        problem = messageOf(error);
      }
      throw new ActoviqError('invalid_arguments', `The arguments of "${name}" are invalid: ${problem}`);
    },
  };
  return runTool(frame, key, request, ({ result, error }) => {
    // A hook failed, which is no news for the model.
    if (error && result.status === 'not-run') throw frame.execution.revive(error);
    return result;
  });
}
