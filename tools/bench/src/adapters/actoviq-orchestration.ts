import { defineTool, type Program } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { defineGraph, defineWorkflow, type NodeDefinition } from '@actoviq/orchestration';
import { sqlite } from '@actoviq/store-sqlite';
import { echoInput } from '../actoviq/echo-input.ts';
import { scriptedAgent } from '../actoviq/scripted-agent.ts';
import type { Orchestrator } from '../orchestration/cases.ts';

async function runOnce(program: Program<unknown, unknown, number>, path: string | undefined): Promise<number> {
  const runtime = createRuntime({ store: path ? sqlite({ path }) : undefined });
  return runtime.generate(program, null).finally(() => runtime.close());
}

/** Every tool is a side effect, so each intent is durable before its call. */
export const orchestrator: Orchestrator = {
  graph(after, { script, database, defaults }) {
    const target = defineTool({
      name: 'echo',
      description: 'Echo',
      input: echoInput,
      execute: (given) => script.echo(given),
    });
    const nodes = after.map((sources, i): NodeDefinition => {
      return { id: `n${i}`, kind: 'tool', target, after: sources.map((at) => `n${at}`), input: () => ({ i }) };
    });
    // LangGraph runs every ready node at once.
    const limits = defaults ? {} : { maxParallelTools: nodes.length };
    return runOnce(
      defineGraph({ id: 'graph', nodes, limits, output: ({ results }) => Object.keys(results).length }),
      database,
    );
  },
  team(prompts, { script, database }) {
    const members = prompts.map((prompt) => ({ prompt, agent: scriptedAgent(script, echoInput) }));
    const team = defineWorkflow({
      id: 'team',
      run: async (_input, flow) =>
        (await flow.map('all', members, ({ agent, prompt }, one) => one.run('answer', agent, prompt))).length,
    });
    return runOnce(team, database);
  },
};
