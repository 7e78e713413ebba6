import { defineAgent, isCall, textMessage } from '@actoviq/core';
import { anthropic } from '@actoviq/provider-anthropic/fetch';
import { describe, expect, it } from 'vitest';
import { ask, block, given, hosted, message, MODEL, replay, sent, serve, setUp, spec, spyTool } from './support.ts';

const { tool } = spyTool('look');
const calls = [{ name: 'look' }];
const typesIn = ({ body }) => body.messages.flatMap(({ content }) => content.map(({ type }) => type));

it.for([true, false])('F03: signed and redacted thinking go back as they came (stream: %s)', async (stream) => {
  const redacted = { type: 'redacted_thinking', data: 'opaque' };
  const { run, server, stored } = await setUp([{ reasoning: '', items: [hosted(redacted)], calls }, 'Done.'], {
    stream,
    agent: { tools: [tool] },
  });
  await run();
  const { signature } = (await stored())[1].native.data;
  expect(signature).toMatch(/^signed/);
  expect(server.requests[1].body.messages[1].content).toEqual([
    { type: 'thinking', thinking: '', signature },
    redacted,
    { type: 'tool_use', id: expect.any(String), name: 'look', input: {} },
  ]);
});

it('F03: thinking that never got a signature is not sent', async () => {
  const { items } = await replay(
    message([
      ...block(0, { type: 'thinking', thinking: '', signature: '' }, { type: 'thinking_delta', thinking: 'Hm' }),
      ...block(1, { type: 'text', text: 'Hi' }),
    ]),
  );
  expect(items[0]).toEqual({ type: 'reasoning', text: 'Hm' });
  expect(typesIn(await sent({ items: [textMessage('user', 'a'), ...items, textMessage('user', 'b')] }))).toEqual([
    'text',
    'text',
    'text',
  ]);
});

describe('thinking that is bound to its prefix', () => {
  it('is kept while the prefix holds', async () => {
    const thinking = { reasoning: 'Hm.', calls };
    const { run, diagnostics, server } = await setUp([thinking, thinking, 'Done.', 'Again.'], {
      agent: { instructions: 'Look.', tools: [tool] },
    });
    await run();
    await run();
    expect(diagnostics).toEqual([]);
    expect(typesIn(server.requests[3]).filter((type) => type === 'thinking')).toHaveLength(2);
  });

  it('survives a handoff', async () => {
    const expert = defineAgent({ id: 'expert', model: `anthropic/${MODEL}`, instructions: 'Be exact.' });
    const script = [({ tools }) => ({ reasoning: 'Hm.', calls: [{ name: tools[0].name }] }), 'Done.'];
    const { run, diagnostics } = await setUp(script, { agent: { handoffs: [expert] } });
    expect([(await run()).text, diagnostics]).toEqual(['Done.', ['thinking_dropped']]);
  });

  it.for([
    ['a summary in place of older messages', { first: textMessage('user', 'A summary.') }],
    ['a changed tool list', { tools: [spec('other')] }],
  ])('survives %s, which the server otherwise refuses', async ([, { first = textMessage('user', 'Go.'), tools }]) => {
    const server = await serve([{ reasoning: 'Hm.', text: 'Hi.' }, 'Done.']);
    const model = anthropic({ baseURL: server.url }).model(MODEL);
    const items = [first, ...(await ask(model)).items, textMessage('user', 'Go on.')];
    const strict = given({ thinking: { block_binding: null } });
    await expect(ask(model, { items, tools, settings: strict })).rejects.toThrow('bound to a different conversation');
    expect((await ask(model, { items, tools })).events).toContainEqual(
      expect.objectContaining({ code: 'thinking_dropped' }),
    );
  });
});

it("gives another model's thinking only to a model that can drop it", async () => {
  const server = await serve([{ reasoning: 'Hm.', text: 'Hi.' }]);
  const said = (await ask(anthropic({ baseURL: server.url }).model('claude-sonnet-5'))).items;
  const items = [textMessage('user', 'Go.'), ...said, textMessage('user', 'Go on.')];
  expect(typesIn(await sent({ items }))).toContain('thinking');
  expect(typesIn(await sent({ items }, { model: 'claude-opus-4-6' }))).not.toContain('thinking');
});

const binding = { prefix_mismatch_behavior: 'drop_block' };

it.for([
  ['claude-haiku-4-5-20251001', { reasoningEffort: 'medium' }, { type: 'enabled', budget_tokens: 8192 }],
  [
    'claude-opus-4-5@20251101',
    { reasoningEffort: 'max', maxOutputTokens: 3000 },
    { type: 'enabled', budget_tokens: 1500 },
  ],
  ['us.anthropic.claude-opus-4-6-v1', { reasoningEffort: 'max' }, { type: 'adaptive' }, 'max'],
  ['claude-sonnet-5', { reasoningEffort: 'xhigh' }, { type: 'adaptive', display: 'summarized' }, 'xhigh'],
  ['claude-haiku-5-5', { reasoningEffort: 'none' }, { type: 'disabled' }],
  ['claude-opus-5', {}, undefined],
  ['claude-fable-5-2', {}, { type: 'adaptive', block_binding: binding }],
  ['unheard-of', { reasoningEffort: 'low' }, { type: 'adaptive' }, 'low'],
])('%s takes %j in its own form', async ([model, settings, thinking, effort]) => {
  const { body } = await sent({ settings }, { model });
  expect([body.thinking, body.output_config?.effort]).toEqual([thinking, effort]);
});

it.for([
  [MODEL, { reasoningEffort: 'none' }],
  ['claude-fable-5', { reasoningEffort: 'none' }],
  [MODEL, { reasoningEffort: 'minimal' }],
  ['claude-sonnet-4-6', { reasoningEffort: 'xhigh' }],
  ['claude-haiku-4-5', { reasoningEffort: 'low', maxOutputTokens: 500 }],
  [MODEL, { toolPolicy: 'required' }],
  ['claude-haiku-4-5', { temperature: 0 }],
  [MODEL, given({ compaction: {} })],
])('%s is not sent %j', async ([model, settings]) => {
  await expect(sent({ settings }, { model })).rejects.toMatchObject({ code: 'unsupported_capability' });
});

it('goes without a budget through a turn that began with a forced tool', async () => {
  const settings = { reasoningEffort: 'low', toolPolicy: { name: 'look' } };
  const { run, server, diagnostics } = await setUp([{ calls }, 'Done.'], {
    model: 'claude-haiku-4-5',
    agent: { tools: [tool], settings },
  });
  expect((await run()).items.filter(isCall)).toHaveLength(1);
  expect(server.requests.map(({ body }) => [body.thinking, body.tool_choice])).toEqual([
    [undefined, { type: 'tool', name: 'look' }],
    [undefined, undefined],
  ]);
  expect(diagnostics).toContain('thinking_off');
});
