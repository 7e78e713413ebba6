import { isCall, textMessage, textOf } from '@actoviq/core';
import { BetaMessageStream } from '@anthropic-ai/sdk/lib/BetaMessageStream';
import { describe, expect, it } from 'vitest';
import { eventsOf, given, readRecording, recordingsIn, replay, sent, spec, sse } from './support.ts';

/** Each reply, with the message that the vendor's own client makes of it. */
async function repliesOf(file) {
  const text = readRecording(`anthropic/${file}`);
  if (file.endsWith('.json')) return [{ body: text, type: 'application/json', expected: JSON.parse(text) }];
  const replies = text
    .split(/(?<=\{"type":"message_stop"\})\n/)
    .map(eventsOf)
    .filter((events) => events.length > 0);
  return Promise.all(
    replies.map(async (events) => {
      const lines = events
        .filter(({ type }, at) => at === 0 || type !== 'message_start')
        .map((event) => `${JSON.stringify(event)}\n`);
      const expected = await BetaMessageStream.fromReadableStream(new Response(lines.join('')).body).finalMessage();
      return { body: sse(events), expected };
    }),
  );
}

const FINISH_REASONS = { end_turn: 'stop', refusal: 'content-filter' };
const recordings = recordingsIn('anthropic');

describe.skipIf(recordings.length === 0)('the recording', () => {
  it.for(recordings)("%s decodes as the vendor's client reads it, at any chunk boundary", async (file) => {
    for (const { body, type, expected } of await repliesOf(file)) {
      const whole = await replay(body, { type });
      const of = (kind) => expected.content.filter((part) => part.type === kind);
      const passes = expected.usage.iterations ?? [expected.usage];
      const sum = (...fields) =>
        passes.flatMap((pass) => fields.map((field) => pass[field] ?? 0)).reduce((a, b) => a + b);
      expect(textOf(whole.items)).toBe(
        of('text')
          .map(({ text }) => text)
          .join(''),
      );
      expect(whole.items.filter(isCall).map((call) => [call.callId, call.name, JSON.parse(call.arguments)])).toEqual(
        of('tool_use').map(({ id, name, input }) => [id, name, input]),
      );
      expect(whole).toMatchObject({
        finishReason: of('tool_use').length > 0 ? 'tool-calls' : FINISH_REASONS[expected.stop_reason],
        usage: {
          inputTokens: sum('input_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens'),
          outputTokens: sum('output_tokens'),
        },
      });
      expect(whole.events.filter((event) => event.type === 'diagnostic')).toEqual([]);
      for (const sizes of [[1], [7, 300]]) expect(await replay(body, { type, sizes })).toEqual(whole);
    }
  });

  it.for(recordings)('%s can be sent back as history, block for block', async (file) => {
    const items = [textMessage('user', 'Go.')];
    const expected = [];
    for (const reply of await repliesOf(file)) {
      const said = (await replay(reply.body, reply)).items;
      items.push(
        ...said,
        ...said
          .filter(isCall)
          .map(({ callId, name }) => ({ type: 'tool-result', callId, name, status: 'ok', output: 1 })),
      );
      expected.push(...reply.expected.content);
    }
    const { body } = await sent({
      items: [...items, textMessage('user', 'Go on.')],
      tools: [spec('readNoteTree'), spec('executeEditorOperation')],
      settings: given({ context_management: { edits: [{ type: 'compact_20260112' }] } }),
    });
    const blocks = body.messages.flatMap(({ role, content }) => (role === 'assistant' ? content : []));
    // A direct caller is the default, and a refusal has only its explanation to send.
    const plain = ({ caller, encrypted_content, ...rest }) => ({
      ...rest,
      caller: caller?.tool_id,
      encrypted_content: encrypted_content ?? undefined,
    });
    const explanation = [{ type: 'text', text: items.at(-1).text }];
    expect(blocks.map(plain)).toEqual(file.includes('refusal') ? explanation : expected.map(plain));
  });
});
