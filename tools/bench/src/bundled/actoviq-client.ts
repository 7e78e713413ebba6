import { openai } from '@actoviq/provider-openai';
import { echoInput } from '../actoviq/echo-input.ts';
import { askOneToolAgent } from '../actoviq/one-tool-agent.ts';

export const ask = (baseURL: string, prompt: string): Promise<string> =>
  askOneToolAgent(openai({ baseURL, apiKey: 'mock' }), echoInput, prompt);
