import { openai } from '@actoviq/provider-openai/fetch';
import { answering, running, sse } from '../../../packages/provider-kit/test/support.ts';

export { ask, hurriedClock, IMAGE, serve, spyTool, sse } from '../../../packages/provider-kit/test/support.ts';

export const APIS = ['responses', 'chat'] as const;
export const WIRES = APIS.flatMap((api) => [true, false].map((stream) => ({ api, stream })));

export const setUp = running(openai, 'gpt-6-luna');

export const chatStream = (deltas, finish_reason = 'stop') =>
  sse(
    [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }], usage: { prompt_tokens: 1, completion_tokens: 1 } },
    ],
    'data: [DONE]\n\n',
  );

export const replaying = (api, body, options) => openai({ api, ...answering(body, options) }).model('model');
