// Everything that can be wrong with a graph before it runs.
import { ActoviqError, type JsonObject } from '@actoviq/core';
import { demand, demandCount, demandKnown } from '../checks.ts';
import { demandPolicy } from '../failure-policy.ts';
import { mismatchOf } from './schemas.ts';
import type { GraphIR, NodeDefinition, NodeIR } from './types.ts';

const MAX_NODES = 100_000;
const MAX_SHOWN = 20;
const OPTIONS =
  'id kind target label after join reduce when input inputSchema outputSchema retry timeoutMs approval onFailure loop domains'.split(
    ' ',
  );

function hasFittingTarget({ kind, target }: NodeDefinition): boolean {
  if (kind === 'approval') return target === undefined;
  if (typeof target !== 'object' || !target) return false;
  if (kind === 'tool') return 'execute' in target;
  return kind === 'workflow' ? 'run' in target : 'kind' in target && target.kind === kind;
}

/** Nodes may come as data, where an option of the wrong type would be passed over, or met only half-way through a run. */
function checkTypes({ when, input, label, approval, retry, loop, domains }: NodeDefinition, place: string): void {
  const expect = (name: string, value: unknown, type: string): void => {
    if (value !== undefined) demand(typeof value === type, `${place}: ${name} must be a ${type}.`);
  };
  expect('when', when, 'function');
  expect('input', input, 'function');
  expect('label', label, 'string');
  if (typeof approval !== 'string') expect('approval', approval, 'boolean');
  for (const domain of domains ?? []) expect('each domain', domain ?? null, 'string');
  if (loop) {
    demandKnown(`${place}: loop`, loop, ['max', 'until']);
    expect('loop.until', loop.until, 'function');
  }
  if (retry) {
    demandKnown(`${place}: retry`, retry, ['maxAttempts', 'initialDelayMs', 'maxDelayMs', 'when']);
    expect('retry.when', retry.when, 'function');
    expect('retry.initialDelayMs', retry.initialDelayMs, 'number');
    expect('retry.maxDelayMs', retry.maxDelayMs, 'number');
  }
}

export function checkNode(node: NodeDefinition, place: string): void {
  const { id, kind, after = [], join = 'all', reduce, retry, timeoutMs, onFailure, loop, domains = [] } = node;
  demand(typeof id === 'string' && /^[^~/][^/]*$/.test(id), `${place} needs an id with no "/" and no leading "~".`);
  demandKnown(place, node, OPTIONS);
  demand(
    /^(tool|agent|workflow|approval|job)$/.test(kind),
    `${place} must be a tool, agent, workflow, approval or job.`,
  );
  demand(hasFittingTarget(node), `${place} has a target that does not fit its kind, ${kind}.`);
  demand(Array.isArray(after) && Array.isArray(domains), `${place} must give after and domains as arrays.`);
  demand(new Set(after).size === after.length, `${place} names a node twice in after.`);
  const needed = join === 'any' ? 1 : join;
  demand(
    needed === 'all' || needed === 'settled' || (Number.isInteger(needed) && needed > 0 && needed <= after.length),
    `${place} has a join that cannot be met. Give all, any, settled, or a number up to the length of after.`,
  );
  demand(
    reduce === undefined ||
      (after.length > 0 && (typeof reduce === 'function' || /^(list|concat|merge)$/.test(reduce))),
    `${place} needs nodes in after to reduce, with list, concat, merge or a function.`,
  );
  demandPolicy(`${place}: onFailure`, onFailure);
  demandCount(`${place}: timeoutMs`, timeoutMs);
  demandCount(`${place}: retry.maxAttempts`, retry && (retry.maxAttempts ?? 0));
  demandCount(`${place}: loop.max`, loop && (loop.max ?? 0));
  checkTypes(node, place);
  const retries = retry ?? onFailure === 'retry-safe';
  demand(!(retries && kind === 'approval'), `${place} is an approval, which cannot be retried.`);
  demand(
    !(kind === 'tool' && node.target.effect === 'composite' && (retries || timeoutMs)),
    `${place} calls a composite tool, whose nested steps it cannot retry or time. Use an agent or workflow node.`,
  );
}

function cycleAmong(stuck: ReadonlyMap<string, NodeDefinition>): string {
  const trail = new Set<string>();
  let id = stuck.keys().next().value as string;
  while (!trail.has(id)) {
    trail.add(id);
    id = stuck.get(id)?.after?.find((source) => stuck.has(source)) as string;
  }
  const walked = [...trail];
  const cycle = [...walked.slice(walked.indexOf(id)), id].reverse();
  return cycle.slice(0, MAX_SHOWN).join(' → ') + (cycle.length > MAX_SHOWN ? ' → …' : '');
}

/** Puts each node after those that it depends on. */
export function inOrder(nodes: readonly NodeDefinition[], graph: string): NodeDefinition[] {
  demand(nodes.length <= MAX_NODES, `${graph} has more than ${MAX_NODES} nodes. Split it into nested graphs.`);
  const slots = new Map<string, { node: NodeDefinition; pending: number; dependants: string[] }>();
  for (const node of nodes) {
    demand(!slots.has(node.id), `${graph} has two nodes with the id "${node.id}".`);
    slots.set(node.id, { node, pending: node.after?.length ?? 0, dependants: [] });
  }
  for (const { id, after = [] } of nodes) {
    for (const source of after) {
      demand(
        slots.get(source)?.dependants.push(id),
        `${graph}: node "${id}" comes after "${source}", which is no node.`,
      );
    }
  }
  const ordered = [...slots.values()].filter(({ pending }) => pending === 0);
  for (const { dependants } of ordered) {
    for (const id of dependants) {
      const slot = slots.get(id);
      if (slot && --slot.pending === 0) ordered.push(slot);
    }
  }
  const stuck = new Map([...slots].filter(([, { pending }]) => pending > 0).map(([id, { node }]) => [id, node]));
  if (stuck.size === 0) return ordered.map(({ node }) => node);
  throw new ActoviqError('invalid_definition', `${graph} has a cycle: ${cycleAmong(stuck)}. To repeat work, use loop.`);
}

/** The schemas of what a node can be handed, as far as they are known. */
function arrivals(node: NodeIR, produced: (id?: string) => JsonObject): JsonObject[] {
  const { after, join, reduce } = node;
  if (node.input || reduce === 'code') return [];
  if (reduce === 'merge') return [{ type: 'object' }];
  if (reduce)
    return after.map((id) => ({ type: 'array', items: reduce === 'list' ? produced(id) : (produced(id).items ?? {}) }));
  if (after.length === 0) return [produced()];
  if (after.length === 1 || join === 'any') return after.map((id) => produced(id));
  const properties = Object.fromEntries(after.map((id) => [id, produced(id)]));
  return [{ type: 'object', properties, additionalProperties: false }];
}

export function checkSchemas({ input, nodes, schemas }: Omit<GraphIR, 'digest'>, graph: string): void {
  const keys = new Map(nodes.map(({ id, produces }) => [id, produces]));
  const produced = (id?: string): JsonObject => schemas[(id === undefined ? input : keys.get(id)) ?? ''] ?? {};
  for (const node of nodes) {
    const wanted = schemas[node.accepts ?? ''];
    const problem =
      wanted &&
      arrivals(node, produced)
        .map((given) => mismatchOf(given, wanted))
        .find(Boolean);
    if (!problem) continue;
    const source =
      node.after
        .slice(0, MAX_SHOWN)
        .map((id) => `"${id}"`)
        .join(', ') || "the graph's input";
    throw new ActoviqError(
      'invalid_definition',
      `${graph}: node "${node.id}" cannot take what comes from ${source}: ${problem}. Give it an input function.`,
    );
  }
}
