import { defineAgent, defineTool, type ModelProvider, type Schema } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { type EchoInput, MODEL } from '../sample/script.ts';

export function askOneToolAgent(provider: ModelProvider, input: Schema<EchoInput>, prompt: string): Promise<string> {
  const echo = defineTool({ name: 'echo', description: 'Echo', input, execute: ({ i }) => `result-${i};` });
  const agent = defineAgent({ id: 'bench', model: `openai/${MODEL}`, tools: [echo] });
  return createRuntime({ providers: [provider] }).generate(agent, prompt);
}
