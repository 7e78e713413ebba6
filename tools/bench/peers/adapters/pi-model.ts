import type { Message, Model } from '@earendil-works/pi-ai';
import type { Endpoint } from '../../src/sample/adapter.ts';
import { MODEL } from '../../src/sample/script.ts';

export const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export const describeModel = (http?: Endpoint): Model<string> => ({
  id: MODEL,
  name: MODEL,
  api: http?.api === 'chat' ? 'openai-completions' : 'openai-responses',
  provider: 'openai',
  baseUrl: http?.baseURL ?? '',
  reasoning: false,
  input: ['text'],
  cost,
  contextWindow: 1e6,
  maxTokens: 1e4,
});

export function textOf(message?: Message): string {
  const first = message?.content[0];
  return typeof first === 'object' && first.type === 'text' ? first.text : '';
}
