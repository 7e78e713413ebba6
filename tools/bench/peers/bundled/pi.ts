import { Agent, type AgentTool, type StreamFn } from '@earendil-works/pi-agent-core';
import { streamSimple } from '@earendil-works/pi-ai/api/openai-responses';
import { ECHO_SCHEMA } from '../../src/sample/script.ts';
import { describeModel, textOf } from '../adapters/pi-model.ts';

export async function ask(baseURL: string, prompt: string): Promise<string> {
  const echo: AgentTool = {
    name: 'echo',
    label: 'echo',
    description: 'Echo',
    parameters: ECHO_SCHEMA,
    execute: async () => ({ content: [{ type: 'text', text: 'result-0;' }], details: {} }),
  };
  const initialState = { model: describeModel({ baseURL, api: 'responses' }), tools: [echo] };
  const agent = new Agent({ initialState, streamFn: streamSimple as StreamFn, getApiKey: () => 'mock' });
  await agent.prompt(prompt);
  return textOf(agent.state.messages.at(-1));
}
