import { ActoviqError, type MessageItem, type Part, type RunContext, type Tool, type Toolset } from '@actoviq/core';
import type { Catalogue } from './catalogue.ts';
import { checkServers } from './check-servers.ts';
import type { Connection } from './connection.ts';
import { getPrompt, readResource } from './library.ts';
import type { McpOptions, Servers, Spawn } from './options.ts';
import { POOL } from './pool.ts';
import { behindSearch, searchToolNames } from './search.ts';

/** Nothing here is journaled, so a program calls `prompt` and `resource` inside an operation. */
export interface McpToolset<TContext = unknown> extends Toolset<TContext> {
  /** A server's prompt, as input for an agent. */
  prompt(
    context: RunContext<TContext>,
    server: string,
    name: string,
    args?: Readonly<Record<string, string>>,
  ): Promise<MessageItem[]>;
  resource(context: RunContext<TContext>, server: string, uri: string): Promise<Part[]>;
}

/** The servers' tools as one list, which stays the same while theirs do. */
interface Offer {
  readonly lists: readonly (readonly Tool[])[];
  readonly tools: readonly Tool[];
  searchable?: readonly Tool[];
  /** The problems that the latest run has been told of. */
  told?: { readonly runId: string; readonly problems: Set<string> };
}

export function createToolset<TContext>(options: McpOptions<TContext>, spawn: Spawn): McpToolset<TContext> {
  const { name = 'mcp', servers, searchAbove = 100, problems = [] } = options;
  if (!/^[a-z][\w-]{0,56}$/i.test(name) || !(searchAbove >= 0)) {
    throw new ActoviqError('invalid_definition', "mcp() needs a name like a tool's, and a searchAbove of 0 or more.");
  }
  if (typeof servers !== 'function') checkServers(servers);
  /** Under the first catalogue, so that it goes when its runtime does. */
  const offers = new WeakMap<object, Offer>();

  async function serversOf(context: RunContext<TContext>): Promise<Servers> {
    return typeof servers === 'function' ? checkServers(await servers(context)) : servers;
  }

  async function cataloguesOf(context: RunContext<TContext>): Promise<Catalogue[]> {
    const [pool, configs] = await Promise.all([context.service(POOL), serversOf(context)]);
    return Promise.all(
      Object.entries(configs).map(([server, config]) => pool.get(server, config, context.tenantId, spawn)),
    );
  }

  async function connectionOf(context: RunContext<TContext>, server: string): Promise<Connection> {
    const found = (await cataloguesOf(context)).find(({ connection }) => connection.name === server);
    if (!found) throw new ActoviqError('invalid_input', `The toolset "${name}" has no MCP server "${server}".`);
    return found.connection;
  }

  function offerOf(catalogues: readonly Catalogue[]): Offer {
    const key = catalogues[0] ?? options;
    const lists = catalogues.map(({ tools }) => tools);
    let offer = offers.get(key);
    if (offer?.lists.length !== lists.length || offer.lists.some((list, at) => list !== lists[at])) {
      offers.set(key, (offer = { lists, tools: lists.flat(), told: offer?.told }));
    }
    return offer;
  }

  function report(offer: Offer, catalogues: readonly Catalogue[], context: RunContext): void {
    const { runId } = context;
    for (const problem of [...problems, ...catalogues.flatMap((catalogue) => catalogue.problems)]) {
      if (offer.told?.runId !== runId) offer.told = { runId, problems: new Set() };
      if (!offer.told.problems.has(problem)) context.diagnose('mcp_degraded', problem);
      offer.told.problems.add(problem);
    }
  }

  return {
    name,
    async list(context) {
      const catalogues = await cataloguesOf(context);
      await Promise.all(catalogues.map((catalogue) => catalogue.refresh(context)));
      const offer = offerOf(catalogues);
      report(offer, catalogues, context);
      // Under a policy that leaves out the search tools, hiding the rest would leave the model nothing.
      const maySearch = searchToolNames(name).every((tool) => context.policy.allowedTools?.includes(tool) !== false);
      if (offer.tools.length <= searchAbove || !maySearch) return offer.tools;
      return (offer.searchable ??= behindSearch(
        name,
        catalogues.map(({ connection }) => connection.name),
        offer.tools,
      ));
    },
    prompt: async (context, server, prompt, args) =>
      getPrompt(await connectionOf(context, server), { name: prompt, arguments: args }, context),
    resource: async (context, server, uri) => readResource(await connectionOf(context, server), uri, context),
  };
}
