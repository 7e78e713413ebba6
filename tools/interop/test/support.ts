import { aiSdk } from '@actoviq/provider-ai-sdk';
import { anthropic } from '@actoviq/provider-anthropic';
import { google } from '@actoviq/provider-google';
import { openai } from '@actoviq/provider-openai';
import { createAnthropic } from '@ai-sdk/anthropic';

export * from '../../../packages/provider-kit/test/support.ts';

export const API_KEY = 'interop.0123456789';

const protocol =
  (create, usualId) =>
  ({ id = usualId, ...options }) =>
    create({ apiKey: API_KEY, ...options }).model(id);

/** Each makes a model that reasons. The two OpenAI ones share a name, as do the two Anthropic ones. */
export const PROTOCOLS = {
  responses: protocol(openai, 'gpt-6-luna'),
  chat: protocol((options) => openai({ ...options, api: 'chat' }), 'deepseek-reasoner'),
  anthropic: protocol(anthropic, 'claude-opus-5-6'),
  gemini: protocol(google, 'gemini-3.8-flash'),
  'ai-sdk': protocol((options) => aiSdk('anthropic', createAnthropic(options)), 'claude-opus-5-6'),
};

export const NAMES = Object.keys(PROTOCOLS);
