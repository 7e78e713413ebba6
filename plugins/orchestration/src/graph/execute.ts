import { ActoviqError, isActoviqError, type Program, type SerializedError, type Tool } from '@actoviq/core';
import { asText, demand, parse } from '../checks.ts';
import { failureOf } from '../failure-policy.ts';
import type { TaskStatus } from '../scheduler.ts';
import type { Flow, FlowTask } from '../workflow/types.ts';
import type { GraphResult, NodeDefinition, NodeIR, NodeView, Round } from './types.ts';

/** The IR says what happens. The definition supplies the code that JSON cannot hold. */
export interface BoundNode {
  readonly ir: NodeIR;
  readonly node: NodeDefinition;
}

/** `place` counts the nodes that completed earlier. */
type Outputs = Map<string, { readonly output: unknown; readonly place: number }>;

interface GraphRun {
  readonly input: unknown;
  readonly outputs: Outputs;
  readonly failures: Map<string, SerializedError>;
}

function fieldsOf(output: unknown): [string, unknown][] {
  const isObject = typeof output === 'object' && !Array.isArray(output);
  demand(
    isObject || output === undefined,
    'The merge reducer takes only objects. Use list or concat.',
    'invalid_input',
  );
  return Object.entries(output ?? {});
}

const REDUCERS = {
  list: (outputs: unknown[]) => outputs,
  concat: (outputs: unknown[]) => outputs.flat(),
  merge: (outputs: unknown[]) => Object.fromEntries(outputs.flatMap(fieldsOf)),
};

function viewOf({ ir: { after, join }, node: { reduce } }: BoundNode, { input, outputs }: GraphRun): NodeView {
  const arrived = [];
  // With no prototype, any id is a safe key, and the engine makes no hidden class for each set of ids.
  const results = Object.create(null) as Record<string, unknown>;
  for (const id of after) {
    const found = outputs.get(id);
    if (!found) continue;
    arrived.push(found);
    results[id] = found.output;
  }
  let value: unknown = results;
  if (reduce) value = (typeof reduce === 'function' ? reduce : REDUCERS[reduce])(arrived.map(({ output }) => output));
  else if (after.length === 0) value = input;
  else if (after.length === 1 || join === 'any') value = arrived.sort((a, b) => a.place - b.place)[0]?.output;
  return { input, results, value };
}

/** The input of one iteration, checked and, if need be, approved. */
async function admit({ ir, node }: BoundNode, view: NodeView, round: Round, flow: Flow): Promise<unknown> {
  const check = (value: unknown) => parse(node.inputSchema, value, 'invalid_input', 'Its input');
  const input = await check(node.input ? node.input({ ...view, ...round }) : view.value);
  if (!ir.approval) return input;
  const timeoutMs = ir.kind === 'approval' ? ir.timeoutMs : undefined;
  const decision = await flow.approve(`approval-${round.iteration}`, { name: ir.id, input, timeoutMs, ...ir.approval });
  return decision.input === undefined ? input : check(decision.input);
}

async function call({ ir, node }: BoundNode, input: unknown, key: string, flow: Flow): Promise<unknown> {
  const { kind, timeoutMs } = ir;
  if (kind === 'approval') return input;
  const retry = ir.retry && { ...ir.retry, when: node.retry?.when };
  if (kind === 'tool') {
    const tool = node.target as Tool;
    return flow.tool(key, timeoutMs ? { ...tool, timeoutMs } : tool, input, { retry });
  }
  const target = node.target as Program;
  if (target.kind === 'job' && timeoutMs) {
    // A job's time passes while its run is parked.
    const deadlineAt = (await flow.ctx.now(`${key}-began`)) + timeoutMs;
    return flow.run(key, target, input, { retry, policy: { deadlineAt } });
  }
  const limits = timeoutMs ? { runTimeoutMs: timeoutMs } : undefined;
  return flow.run(key, target, kind === 'agent' && !node.input ? asText(input) : input, { retry, limits });
}

async function iterate(bound: BoundNode, view: NodeView, first: unknown, flow: Flow): Promise<unknown> {
  const { outputSchema, loop } = bound.node;
  const max = bound.ir.loop?.max ?? 1;
  for (let iteration = 1, input = first; ; iteration++) {
    const given = await call(bound, input, `${iteration}`, flow);
    const output = await parse(outputSchema, given, 'invalid_output', 'Its output');
    if (loop?.until ? loop.until(output) : iteration === max) return output;
    demand(iteration < max, `Its loop's condition was still false after ${max} iterations.`, 'loop_limit');
    input = await admit(bound, view, { iteration: iteration + 1, previous: output }, flow);
  }
}

function tasksOf(bound: BoundNode, run: GraphRun): FlowTask[] {
  const { id, after, join, domains, approval, onFailure } = bound.ir;
  let view: NodeView;
  let input: unknown;

  const enter = async (flow: Flow): Promise<TaskStatus> => {
    view = viewOf(bound, run);
    if (bound.node.when && !bound.node.when(view)) return 'skipped';
    input = await admit(bound, view, { iteration: 1 }, flow);
    return 'completed';
  };
  const work = async (flow: Flow): Promise<TaskStatus> => {
    const output = await iterate(bound, view, input, flow);
    run.outputs.set(id, { output, place: run.outputs.size });
    return 'completed';
  };
  const fail = (cause: unknown): TaskStatus => {
    const failure = failureOf(cause);
    if (onFailure === 'collect' && !isActoviqError(cause, 'duplicate_key')) run.failures.set(id, failure);
    else throw new ActoviqError(failure.code, `Node "${id}" failed: ${failure.message}`, { cause });
    return 'failed';
  };

  if (!approval) {
    const whole = async (flow: Flow) => ((await enter(flow)) === 'skipped' ? 'skipped' : work(flow));
    return [{ id, after, join, domains, run: (flow) => whole(flow).catch(fail) }];
  }
  // A task of its own, so that the node holds no domain and no place while a person decides.
  const gate = `${id}/gate`;
  return [
    { id: gate, after, join, onlyWaits: true, run: (flow) => enter(flow).catch(fail) },
    { id, after: [gate], domains, run: (flow) => work(flow).catch(fail) },
  ];
}

export async function execute(
  nodes: readonly BoundNode[],
  input: unknown,
  flow: Flow,
  concurrency?: number,
): Promise<GraphResult> {
  const run: GraphRun = { input, outputs: new Map(), failures: new Map() };
  const schedule = await flow.schedule(
    nodes.flatMap((bound) => tasksOf(bound, run)),
    { concurrency, endsRun: true },
  );
  const ids = nodes.map(({ ir }) => ir.id);
  const { outputs, failures } = run;
  return {
    results: Object.fromEntries(ids.filter((id) => outputs.has(id)).map((id) => [id, outputs.get(id)?.output])),
    failures: Object.fromEntries(failures),
    skipped: ids.filter((id) => schedule.statusOf(id) === 'skipped'),
    blocked: ids.filter((id) => schedule.statusOf(id) === 'blocked' && !failures.has(id)),
  };
}
