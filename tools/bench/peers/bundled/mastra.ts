import { createOpenAI } from '@ai-sdk/openai';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import * as z from 'zod';
import { MODEL } from '../../src/sample/script.ts';

export async function ask(baseURL: string, prompt: string): Promise<string> {
  const inputSchema = z.object({ i: z.number() });
  const echo = createTool({ id: 'echo', description: 'Echo', inputSchema, execute: async ({ i }) => `result-${i};` });
  const model = createOpenAI({ baseURL, apiKey: 'mock' })(MODEL);
  const agent = new Agent({ id: 'bench', name: 'bench', instructions: 'Bench', model, tools: { echo } });
  return (await agent.stream(prompt)).text;
}
