import { openai } from '@actoviq/provider-openai/fetch';
import * as z from 'zod';
import { askOneToolAgent } from '../actoviq/one-tool-agent.ts';

export const ask = (baseURL: string, prompt: string): Promise<string> =>
  askOneToolAgent(openai({ baseURL, apiKey: 'mock' }), z.object({ i: z.number() }), prompt);
