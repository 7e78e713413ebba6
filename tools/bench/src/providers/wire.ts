// One long answer in each protocol, and how to find its text without a provider.
import { chatEvents, responsesEvents } from '../mock/wire.ts';
import { DELTA, replyAt } from '../sample/script.ts';

export type ProtocolName = keyof typeof PROTOCOLS;

/** The fields that hold a delta, in any protocol. */
interface WireEvent {
  readonly type?: string;
  readonly delta?: string & { readonly text?: string };
  readonly choices?: readonly { readonly delta: { readonly content?: string } }[];
  readonly candidates?: readonly { readonly content: { readonly parts: readonly { readonly text: string }[] } }[];
}

interface Protocol {
  readonly path: string;
  body(deltas: number): string;
  textOf(event: WireEvent): string | undefined;
}

const typed = (type: string, fields: object): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

function anthropicBody(deltas: number): string {
  const usage = { input_tokens: 1, output_tokens: deltas };
  return (
    typed('message_start', { message: { id: 'msg_1', type: 'message', role: 'assistant', content: [], usage } }) +
    typed('content_block_start', { index: 0, content_block: { type: 'text', text: '' } }) +
    typed('content_block_delta', { index: 0, delta: { type: 'text_delta', text: DELTA } }).repeat(deltas) +
    typed('content_block_stop', { index: 0 }) +
    typed('message_delta', { delta: { stop_reason: 'end_turn' }, usage }) +
    typed('message_stop', {})
  );
}

function geminiChunk(count: number, finishReason: string | undefined): string {
  const candidates = [{ content: { role: 'model', parts: [{ text: DELTA }] }, finishReason, index: 0 }];
  const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: count, totalTokenCount: count + 1 };
  return `data: ${JSON.stringify({ candidates, usageMetadata })}\r\n\r\n`;
}

export const PROTOCOLS = {
  responses: {
    path: '/responses',
    body: (deltas) => [...responsesEvents(replyAt(0, { turns: 0, deltas }))].join(''),
    textOf: ({ type, delta }) => (type === 'response.output_text.delta' ? delta : undefined),
  },
  chat: {
    path: '/chat/completions',
    body: (deltas) => [...chatEvents(replyAt(0, { turns: 0, deltas }))].join(''),
    textOf: ({ choices }) => choices?.[0]?.delta.content,
  },
  anthropic: { path: '/messages', body: anthropicBody, textOf: ({ delta }) => delta?.text },
  gemini: {
    path: ':streamGenerateContent',
    body: (deltas) =>
      Array.from({ length: deltas }, (_, at) => geminiChunk(at + 1, at + 1 === deltas ? 'STOP' : undefined)).join(''),
    textOf: ({ candidates }) => candidates?.[0]?.content.parts[0]?.text,
  },
} satisfies Record<string, Protocol>;
