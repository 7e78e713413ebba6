import { aiSdkModel } from '@actoviq/provider-ai-sdk';
import { describeModel } from '@actoviq/testing/conformance';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogle } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';

const adapting =
  (make) =>
  ({ capabilities, ...given }) =>
    aiSdkModel(make(given), { capabilities: { structuredOutput: true, ...capabilities } });

describeModel("The AI SDK's Anthropic", { model: adapting((given) => createAnthropic(given)('claude-sonnet-5')) });

describeModel("The AI SDK's Gemini", { model: adapting((given) => createGoogle(given)('gemini-3.8-flash')) });

describeModel("The AI SDK's OpenAI Chat", {
  model: adapting((given) => createOpenAI(given).chat('gpt-4.1')),
  skip: { 'sends its own reasoning back after storage': 'That provider reads no reasoning over Chat Completions.' },
});
