import { anthropic } from '@actoviq/provider-anthropic/fetch';
import { answering, ask, running, sending, sse } from '../../../packages/provider-kit/test/support.ts';

export * from '../../../packages/provider-kit/test/support.ts';

export const MODEL = 'claude-opus-5-6';
export const setUp = running(anthropic, MODEL);
export const sent = sending(anthropic, MODEL);
export const replay = (body, options) => ask(anthropic(answering(body, options)).model(MODEL));
export const hosted = (data) => ({ type: 'provider', native: { provider: 'anthropic', model: MODEL, data } });
export const given = (options, settings = {}) => ({ ...settings, providerOptions: { anthropic: options } });

/** A stream around `events`. */
export const message = (events, { start = { input_tokens: 1 }, end = { output_tokens: 1 }, stop = 'end_turn' } = {}) =>
  sse([
    { type: 'message_start', message: { id: 'msg', content: [], usage: start } },
    ...events,
    { type: 'message_delta', delta: { stop_reason: stop }, usage: end },
    { type: 'message_stop' },
  ]);

export const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
];
