import { google } from '@actoviq/provider-google';
import { answering, ask, running, sending } from '../../../packages/provider-kit/test/support.ts';

export * from '../../../packages/provider-kit/test/support.ts';

export const MODEL = 'gemini-3.8-flash';
export const setUp = running(google, MODEL);
export const sent = sending(google, MODEL);
export const replay = (body, options) => ask(google(answering(body, options)).model(MODEL));

export const chunk = (parts, fields = {}) => ({
  candidates: [{ content: { role: 'model', parts }, ...fields }],
  usageMetadata: { promptTokenCount: 1 },
});

export const STOP = { finishReason: 'STOP' };
