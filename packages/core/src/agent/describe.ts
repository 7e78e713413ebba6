import type { Manifest } from '../contracts/event.ts';
import type { Tool } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';
import type { Catalog } from '../kernel/catalog.ts';
import type { Pipeline } from '../kernel/pipeline.ts';
import { digest } from '../util/digest.ts';
import { jsonSchemaOf, refuseMisspelt } from '../util/validation.ts';
import type { AnyAgent } from './conversation.ts';
import { routesOf } from './handoff.ts';

const MAX_AGENTS = 1000;

type Description = Pick<Manifest, 'guards' | 'tools' | 'output'> & { readonly prompts: unknown };

function demandDistinct(agent: AnyAgent, what: string, names: readonly string[]): void {
  const seen = new Set<string>();
  const twice = names.find((name) => seen.size === seen.add(name).size);
  if (twice)
    throw new ActoviqError('invalid_definition', `Agent "${agent.id}" has two ${what} named "${twice}". Rename one.`);
}

/** Reads an agent and all that it can hand off to, so that a fault in any of them shows before a run is stored. */
export function describeAgent(root: AnyAgent, pipeline: Pipeline, catalog: Catalog): Description {
  const agents = new Map([[root.id, root]]);
  const guards = new Set<string>();
  const tools = new Map<string, string>();
  const outputs = new Set<string>();
  const prompts: unknown[] = [];

  for (const agent of agents.values()) {
    const { id, inputGuardrails = [], outputGuardrails = [], output } = agent;
    refuseMisspelt(
      `Agent "${id}"`,
      agent,
      /^(?!(in|out)putGuardrails$).*(guardrail|approv|policy|middlewares|^limit$)/i,
    );
    const own = catalog.extend(pipeline, agent.middleware);
    const model = catalog.model(agent.model);
    const routes = routesOf(agent);
    const sources = new Set([...(agent.tools ?? []), ...own.tools].map((source) => catalog.toolSource(source)));
    const known = [...sources].filter((source): source is Tool => 'execute' in source);

    demandDistinct(agent, 'tools', [
      ...known.flatMap(({ name, aliases = [] }) => [name, ...aliases]),
      ...routes.map(({ spec }) => spec.name),
    ]);
    for (const list of [inputGuardrails, outputGuardrails, own.middleware]) {
      const names = list.map(({ name }) => name);
      demandDistinct(agent, 'guardrails', names);
      for (const name of names) guards.add(name);
    }
    for (const tool of known) {
      // Throws now if the tool cannot be offered.
      catalog.spec(tool);
      for (const name of [tool.name, ...(tool.aliases ?? [])])
        tools.set(name, mergeDigests(tools.get(name), catalog.digestOf(tool)));
    }
    if (agent !== root && agent.version !== undefined) guards.add(`${id}, version ${agent.version}`);
    if (output && output !== root.output && root.outputGuardrails?.length && outputGuardrails.length === 0) {
      throw new ActoviqError(
        'invalid_definition',
        `"${id}" has an output that the guardrails of "${root.id}" cannot check. Give it its own.`,
      );
    }
    if (output) outputs.add(digest(jsonSchemaOf(output, `The output of agent "${id}"`)));
    prompts.push([id, String(agent.instructions), model.provider, model.id]);
    for (const { to } of routes) if (!agents.has(to.id)) agents.set(to.id, to);
    if (agents.size > MAX_AGENTS)
      throw new ActoviqError('invalid_definition', `"${root.id}" can reach over ${MAX_AGENTS} agents.`);
  }
  return {
    guards: [...guards],
    tools: Object.fromEntries(tools),
    output: [...outputs].sort().join() || undefined,
    prompts,
  };
}

/** Agents may each have their own tool of one name. */
function mergeDigests(known: string | undefined, added: string): string {
  return [...new Set([...(known?.split(',') ?? []), added])].sort().join();
}
