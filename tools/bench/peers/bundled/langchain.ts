import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import * as z from 'zod';
import { MODEL } from '../../src/sample/script.ts';

export async function ask(baseURL: string, prompt: string): Promise<string> {
  const schema = z.object({ i: z.number() });
  const echo = tool(async ({ i }) => `result-${i};`, { name: 'echo', description: 'Echo', schema });
  const model = new ChatOpenAI({
    model: MODEL,
    apiKey: 'mock',
    streaming: true,
    useResponsesApi: true,
    configuration: { baseURL },
  });
  const agent = createAgent({ model, tools: [echo] });
  const { messages } = await agent.invoke({ messages: [{ role: 'user', content: prompt }] });
  return messages.at(-1)?.text ?? '';
}
