import { Agent } from '@mastra/core/agent';
import type { ChunkType } from '@mastra/core/stream';
import { createTool } from '@mastra/core/tools';
import * as z from 'zod';
import type { Adapter, BenchAgent } from '../../src/sample/adapter.ts';
import { modelFor } from './ai-sdk-model.ts';

async function readDeltas(stream: AsyncIterable<ChunkType>, onDelta: (text: string) => void): Promise<void> {
  for await (const part of stream) {
    if (part.type === 'text-delta') onDelta(part.payload.text);
    else if (part.type === 'error') throw part.payload.error;
  }
}

async function durable(agent: Agent, maxSteps: number, database: string): Promise<BenchAgent> {
  const { Mastra } = await import('@mastra/core/mastra');
  const { createDurableAgent } = await import('@mastra/core/agent/durable');
  const { LibSQLStore } = await import('@mastra/libsql');
  const storage = new LibSQLStore({ id: 'bench', url: `file:${database}` });
  await storage.init();
  const bench = createDurableAgent({ agent, maxSteps });
  // This gives the agent its storage. Without `recovery`, Mastra does not save a running agent.
  new Mastra({ agents: { bench }, storage, recovery: { durableAgents: 'auto' } });
  return {
    async run(prompt, onDelta) {
      const result = await bench.stream(prompt, { maxSteps });
      await readDeltas(result.fullStream, onDelta);
      const text = await result.output.text;
      result.cleanup();
      return text;
    },
    close: () => storage.close(),
  };
}

export const create: Adapter = async ({ script, http, database }) => {
  const echo = createTool({
    id: 'echo',
    description: 'Echo',
    inputSchema: z.object({ i: z.number() }),
    execute: async (input) => script.echo(input),
  });
  const model = await modelFor(script, http);
  const agent = new Agent({ id: 'bench', name: 'bench', instructions: 'Bench', model, tools: { echo } });
  const maxSteps = script.plan.turns + 1;
  if (database) return durable(agent, maxSteps, database);
  return {
    async run(prompt, onDelta) {
      const result = await agent.stream(prompt, { maxSteps });
      await readDeltas(result.fullStream, onDelta);
      return result.text;
    },
  };
};
