import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import type { Orchestrator } from '../../src/orchestration/cases.ts';
import { create } from './langchain.ts';

// Only a count is kept. Keeping each node's output, as Actoviq does, would have every checkpoint rewrite them all.
const State = Annotation.Root({ done: Annotation<number>({ reducer: (sum, more) => sum + more, default: () => 0 }) });

interface Node {
  readonly after: readonly number[];
  work(): unknown;
}

async function runOnce(nodes: readonly Node[], database: string | undefined): Promise<number> {
  const builder = new StateGraph(State).addNode(
    nodes.map((node, at): [string, () => Promise<{ done: number }>] => [
      `n${at}`,
      async () => (await node.work(), { done: 1 }),
    ]),
  );
  const needed = new Set(nodes.flatMap(({ after }) => after));
  for (const [at, { after }] of nodes.entries()) {
    const sources = after.map((source) => `n${source}`);
    builder.addEdge(sources.length > 1 ? sources : (sources[0] ?? START), `n${at}`);
    if (!needed.has(at)) builder.addEdge(`n${at}`, END);
  }
  const checkpointer = database ? SqliteSaver.fromConnString(database) : undefined;
  const { done } = await builder.compile({ checkpointer }).invoke(
    {},
    {
      recursionLimit: nodes.length + 10,
      ...(checkpointer && { durability: 'sync', configurable: { thread_id: 'run' } }),
    },
  );
  checkpointer?.db.close();
  return done;
}

export const orchestrator: Orchestrator = {
  graph: (after, { script, database }) =>
    runOnce(
      after.map((sources, i) => ({ after: sources, work: () => script.echo({ i }) })),
      database,
    ),
  /** An agent that is called inside a node is a subgraph, and saves through its parent's checkpointer. */
  async team(prompts, { script, database }) {
    const members = prompts.map(async (prompt) => {
      const agent = await create({ script });
      return { after: [], work: () => agent.run(prompt, () => {}) };
    });
    return runOnce(await Promise.all(members), database);
  },
};
