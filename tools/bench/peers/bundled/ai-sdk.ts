import { createOpenAI } from '@ai-sdk/openai';
import { stepCountIs, streamText, tool } from 'ai';
import * as z from 'zod';
import { MODEL } from '../../src/sample/script.ts';

export async function ask(baseURL: string, prompt: string): Promise<string> {
  const echo = tool({ inputSchema: z.object({ i: z.number() }), execute: async ({ i }) => `result-${i};` });
  const model = createOpenAI({ baseURL, apiKey: 'mock' })(MODEL);
  return streamText({ model, tools: { echo }, stopWhen: stepCountIs(5), prompt }).text;
}
