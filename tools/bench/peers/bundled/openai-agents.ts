import { Agent, OpenAIProvider, Runner, tool } from '@openai/agents';
import * as z from 'zod';
import { MODEL } from '../../src/sample/script.ts';

export async function ask(baseURL: string, prompt: string): Promise<string> {
  const parameters = z.object({ i: z.number() });
  const echo = tool({ name: 'echo', description: 'Echo', parameters, execute: async ({ i }) => `result-${i};` });
  const model = await new OpenAIProvider({ baseURL, apiKey: 'mock' }).getModel(MODEL);
  const agent = new Agent({ name: 'bench', model, tools: [echo] });
  const result = await new Runner({ tracingDisabled: true }).run(agent, prompt, { stream: true });
  let text = '';
  for await (const delta of result.toTextStream()) text += delta;
  return text;
}
