import type { Agent, Schema } from '@actoviq/core';
import { digest, jsonSchemaOf } from '@actoviq/core/util';
import { demand, demandCount, demandKnown } from '../checks.ts';
import { SAFE_RETRY } from '../failure-policy.ts';
import type { Job } from '../job.ts';
import { defineWorkflow, type Workflow, type WorkflowOptions } from '../workflow/define.ts';
import { checkNode, checkSchemas, inOrder } from './check.ts';
import { type BoundNode, execute } from './execute.ts';
import { mismatchOf, SchemaTable } from './schemas.ts';
import type { GraphIR, GraphResult, NodeDefinition, NodeIR } from './types.ts';

export interface GraphOptions<TContext = unknown, TInput = unknown> extends WorkflowOptions<TContext> {
  readonly input?: Schema<TInput>;
  /** How many nodes may run at once. Defaults to all that are ready. */
  readonly concurrency?: number;
}

export interface GraphDefinition<TContext, TInput, TOutput> extends GraphOptions<TContext, TInput> {
  /** In any order. */
  readonly nodes: readonly NodeDefinition[];
  /** Defaults to the whole result. */
  readonly output?: (result: GraphResult, input: TInput) => TOutput;
}

export interface Graph<TContext = unknown, TInput = unknown, TOutput = unknown> extends Workflow<
  TContext,
  TInput,
  TOutput
> {
  readonly ir: GraphIR;
}

const OPTIONS = ['id', 'version', 'description', 'middleware', 'limits', 'input', 'concurrency', 'nodes', 'output'];

const code = (given: unknown): 'code' | undefined => (given ? 'code' : undefined);

function targetOf({ kind, target }: NodeDefinition): NodeIR['target'] {
  if (kind === 'tool') return { id: target.name, effect: target.effect ?? 'side-effect' };
  return target && { id: target.id, version: target.version, supports: (target as Job).supports };
}

function producedBy(node: NodeDefinition, table: SchemaTable, place: string): string | undefined {
  const { output, handoffs } = (node.target ?? {}) as Partial<Agent>;
  // After a handoff, the answer is in another agent's schema.
  const schema = node.outputSchema ?? (handoffs?.length ? undefined : output);
  if (schema) return table.keyOf(schema, 'output', place);
  return node.kind === 'agent' && !handoffs?.length ? table.add({ type: 'string' }) : undefined;
}

/** A nested graph has its own scheduler, so its node holds every domain inside it. */
function domainsOf({ domains = [], target }: NodeDefinition): string[] {
  const { concurrencyKey, ir } = (target ?? {}) as { concurrencyKey?: unknown; ir?: GraphIR };
  const own = typeof concurrencyKey === 'string' ? [concurrencyKey] : ir?.nodes.flatMap((inner) => inner.domains);
  return own ? [...new Set([...domains, ...own])] : [...domains];
}

/** A node's schemas are checked as well as its target's, so each pair must have some value in common. */
function checkOwnSchemas(node: NodeDefinition, table: SchemaTable, place: string): void {
  const { inputSchema, outputSchema } = node;
  const { input } = (node.target ?? {}) as { input?: Schema };
  const compare = (option: string, given: string | undefined, wanted: Schema): void => {
    const problem = given && mismatchOf(table.schemas[given] ?? {}, jsonSchemaOf(wanted, place));
    demand(!problem, `${place} has an ${option} that cannot fit its target's: ${problem}.`);
  };
  if (inputSchema && input) compare('inputSchema', table.keyOf(inputSchema, 'output', place), input);
  if (outputSchema)
    compare('outputSchema', producedBy({ ...node, outputSchema: undefined }, table, place), outputSchema);
}

function lower(node: NodeDefinition, table: SchemaTable, place: string): NodeIR {
  const { id, kind, label, after = [], join = 'all', reduce, timeoutMs, approval, loop } = node;
  const { onFailure = 'fail-fast', retry = onFailure === 'retry-safe' ? SAFE_RETRY : undefined } = node;
  const { input } = (node.target ?? {}) as { input?: Schema };
  const accepts = node.inputSchema ?? input;
  return {
    id,
    kind,
    label,
    target: targetOf(node),
    after: [...after],
    join,
    reduce: typeof reduce === 'function' ? 'code' : reduce,
    when: code(node.when),
    input: code(node.input),
    accepts: accepts && table.keyOf(accepts, 'input', place),
    produces: producedBy(node, table, place),
    retry: retry && {
      maxAttempts: retry.maxAttempts,
      initialDelayMs: retry.initialDelayMs,
      maxDelayMs: retry.maxDelayMs,
    },
    timeoutMs,
    approval: typeof approval === 'string' ? { reason: approval } : approval || kind === 'approval' ? {} : undefined,
    onFailure,
    loop: loop && { max: loop.max, until: code(loop.until) },
    domains: domainsOf(node),
  };
}

/** Compiles nodes given as data, such as a plan that a model made. `graph()` is the typed way to write one by hand. */
export function defineGraph<TInput, TOutput = GraphResult, TContext = unknown>(
  definition: GraphDefinition<TContext, TInput, TOutput>,
): Graph<TContext, TInput, TOutput> {
  const { nodes, output = (result) => result as TOutput, concurrency, ...options } = definition;
  const { id, version, input } = options;
  const name = `Graph "${id}"`;
  demandKnown(name, definition, OPTIONS);
  demand(Array.isArray(nodes), `${name} needs an array of nodes.`);
  demandCount(`${name}: concurrency`, concurrency);
  const placeOf = (node: NodeDefinition): string => `${name}: node "${node.id}"`;
  // Apart from the IR's table, which holds only what its nodes name.
  const compared = new SchemaTable();
  for (const node of definition.nodes) {
    demand(typeof node === 'object' && node, `${name} has a node that is not an object.`);
    checkNode(node, placeOf(node));
    checkOwnSchemas(node, compared, placeOf(node));
  }

  const table = new SchemaTable();
  const bound = inOrder(nodes, name).map((node): BoundNode => ({ ir: lower(node, table, placeOf(node)), node }));
  const body = {
    format: 1 as const,
    id,
    version,
    input: input && table.keyOf(input, 'output', `The input of graph "${id}"`),
    nodes: bound.map(({ ir }) => ir),
    schemas: table.schemas,
  };
  checkSchemas(body, name);
  // Text, since `lower` fixes the order of the keys, and sorting them would cost more than the rest of compiling.
  const text = JSON.stringify(
    body.nodes.map((node) => (node.label === undefined ? node : { ...node, label: undefined })),
  );
  const ir = { ...body, digest: digest([body.format, id, version, body.input, text]) };

  const workflow = defineWorkflow<TInput, TOutput, TContext>({
    ...options,
    // The kernel refuses to resume a run under another version.
    version: version === undefined ? ir.digest : `${version}+${ir.digest}`,
    run: async (given, flow) => output(await execute(bound, given, flow, concurrency), given),
  });
  return Object.freeze({ ...workflow, kind: 'graph', ir });
}
