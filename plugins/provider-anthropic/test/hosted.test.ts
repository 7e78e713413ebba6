import { textMessage } from '@actoviq/core';
import { expect, it } from 'vitest';
import { block, given, hosted, message, replay, saying, sent, setUp, spec, sse } from './support.ts';

const search = { type: 'server_tool_use', id: 'srv_1', name: 'web_search', input: { query: 'tides' } };
const found = { type: 'web_search_tool_result', tool_use_id: 'srv_1', content: [] };
const paused = { reasoning: 'Hm.', items: [hosted(search)], finishReason: 'pause' };
const settings = given({ tools: [{ type: 'web_search_20250305', name: 'web_search' }] });
const [GO, ON] = [textMessage('user', 'Go.'), textMessage('user', 'Go on.')];

it('F07: a paused turn is sent back unchanged as the last message, and its usage is summed', async () => {
  const { run, server, diagnostics } = await setUp([paused, { items: [hosted(found)], text: 'High at noon.' }], {
    agent: { settings },
  });
  expect(await run()).toMatchObject({ text: 'High at noon.', usage: { inputTokens: 20, outputTokens: 10 } });
  expect(server.requests[1].body.messages.at(-1)).toEqual({
    role: 'assistant',
    content: [{ type: 'thinking', thinking: 'Hm.', signature: expect.any(String) }, search],
  });
  expect(diagnostics).toEqual([]);
});

it('F07: continuations are capped, and the search that never ended does not spoil the session', async () => {
  const script = [paused, { text: 'Still', finishReason: 'pause' }, 'Hello.'];
  const { run, server } = await setUp(script, { agent: { settings }, limits: { maxTurns: 2 } });
  await expect(run()).rejects.toMatchObject({ code: 'max_turns' });
  expect((await run('Hello?')).text).toBe('Hello.');
  expect(JSON.stringify(server.requests[2].body)).not.toContain('srv_1');
});

it('resumes hosted code in its container, and makes its calls plain once it is abandoned', async () => {
  const caller = { type: 'code_execution_20250825', tool_id: 'srv_1' };
  const content = [
    { ...search, name: 'code_execution' },
    { type: 'tool_use', id: 'a', name: 'roll', input: {}, caller },
  ];
  const whole = { id: 'msg', content, stop_reason: 'tool_use', container: { id: 'box' } };
  const items = [GO, ...(await replay(JSON.stringify(whole), { type: 'application/json' })).items];
  const { body } = await sent({ items });
  expect([body.container, body.messages[1].content]).toEqual(['box', content]);
  const later = (await sent({ items: [...items, ON] })).body;
  expect([later.container, later.messages[1].content]).toEqual([undefined, [{ ...content[1], caller: undefined }]]);
});

it('defers tools behind a search, and leaves out a search whose tools are gone', async () => {
  const result = {
    type: 'tool_search_tool_result',
    tool_use_id: 'srv_1',
    content: { tool_references: [{ tool_name: 'a' }] },
  };
  const items = [GO, hosted(search), hosted(result), ON];
  const tools = [spec('a'), { ...spec('to_b'), handoff: true }];
  const { body } = await sent({ items, tools, settings: given({ deferTools: true }) });
  expect(body.tools.map(({ name, defer_loading }) => [name, defer_loading])).toEqual([
    ['a', true],
    ['to_b', undefined],
    ['tool_search_tool_bm25', undefined],
  ]);
  expect(body.messages[1].content).toEqual([search, result]);
  const other = await sent({ items, tools: [spec('c'), spec('d')], settings: given({ deferTools: ['d'] }) });
  expect(other.body.tools.map((tool) => !!tool.defer_loading)).toEqual([false, true, false]);
  expect(other.items).toEqual([GO, ON]);
});

it('sends a summary back untouched while compaction is on, and the whole history otherwise', async () => {
  const delta = { type: 'compaction_delta', content: 'So far.', encrypted_content: 'opaque' };
  const { items, finishReason } = await replay(
    message(block(0, { type: 'compaction', content: null }, delta), { stop: 'compaction' }),
  );
  expect(finishReason).toBe('pause');
  const compacting = given({ context_management: { edits: [{ type: 'compact_20260112' }] }, betas: ['mine'] });
  const { body, headers } = await sent({ items: [GO, ...items], settings: compacting });
  expect(body.messages[1].content).toEqual([{ ...delta, type: 'compaction' }]);
  expect(headers['anthropic-beta']).toMatch(/compact-2026-01-12,mine$/);
  expect((await sent({ items: [GO, ...items, ON] })).items).toEqual([GO, ON]);
});

it('puts citations on their text, and sends back only those that need no document', async () => {
  const web = {
    type: 'web_search_result_location',
    url: 'https://example.com',
    title: 'Tides',
    cited_text: 'noon',
    encrypted_index: 'x',
  };
  const page = { type: 'page_location', document_index: 0, document_title: 'Table', cited_text: 'dusk', file_id: null };
  const cited = (index, text, citation) =>
    block(index, { type: 'text', text: '' }, { type: 'citations_delta', citation }, { type: 'text_delta', text });
  const { items } = await replay(message([...cited(0, 'High. ', web), ...cited(1, 'Low.', page)]));
  expect(items[0].content.map(({ citations }) => citations)).toEqual([
    [{ url: web.url, title: 'Tides', quote: 'noon', start: 0, end: 6 }],
    [{ title: 'Table', quote: 'dusk', start: 0, end: 4 }],
  ]);
  expect((await sent({ items: [GO, ...items, ON] })).body.messages[1].content).toEqual([
    { type: 'text', text: 'High. ', citations: [web] },
    { type: 'text', text: 'Low.' },
  ]);
});

it('asks for citations of documents, with any output schema in the instructions', async () => {
  const document = { type: 'document', mediaType: 'application/pdf', data: 'JVBERg==' };
  const output = { type: 'object', properties: { a: { type: 'string' } } };
  const request = await sent({ ...saying(document), output, settings: given({ citations: true }) });
  expect(request.body.messages[0].content[0].citations).toEqual({ enabled: true });
  expect([request.output, request.instructions]).toEqual([undefined, expect.stringContaining(JSON.stringify(output))]);
});

const counts = { input_tokens: 10, cache_read_input_tokens: 200, cache_creation_input_tokens: 30, output_tokens: 5 };

it.for([
  ['at the start and again at the end', { start: { ...counts, input_tokens: 4, output_tokens: 1 }, end: counts }],
  ['only at the end', { start: {}, end: counts }],
  [
    'at the start, and null at the end',
    { start: counts, end: { input_tokens: null, cache_read_input_tokens: null, output_tokens: 5 } },
  ],
])('F15: counts that come %s agree with an unstreamed answer', async ([, usage]) => {
  const whole = await replay(JSON.stringify({ id: 'msg', content: [], stop_reason: 'end_turn', usage: counts }), {
    type: 'application/json',
  });
  expect(whole.usage).toEqual({ inputTokens: 240, outputTokens: 5, cachedInputTokens: 200, cacheWriteTokens: 30 });
  expect((await replay(message([], usage))).usage).toEqual(whole.usage);
});

it('keeps the last signature and the last summary of a block, as the official client does', async () => {
  const signatures = ['a', 'b'].map((signature) => ({ type: 'signature_delta', signature }));
  const summaries = ['Draft.', 'Final.'].map((content) => ({ type: 'compaction_delta', content }));
  const { items } = await replay(
    message([...block(0, { type: 'thinking' }, ...signatures), ...block(1, { type: 'compaction' }, ...summaries)]),
  );
  expect(items.map(({ native }) => native.data)).toMatchObject([{ signature: 'b' }, { content: 'Final.' }]);
});

it("knows Bedrock's words for an overflow, so that compaction can answer it", async () => {
  const refusal = replay('{"message":"Input is too long for requested model."}', { status: 400 });
  await expect(refusal).rejects.toMatchObject({ code: 'context_overflow' });
});

const spoken = block(0, { type: 'text', text: '' }, { type: 'text_delta', text: 'Hi' });
const start = (id) => ({ type: 'message_start', message: { id, content: [] } });

it.for([
  [
    'a broken schema',
    message(block(0, { type: 'tool_use', id: 'a', name: 'pay', input: {} }), { stop: 'schema_enforcement_failed' }),
    'invalid_response',
  ],
  ['a server timeout', message([], { stop: 'server_timeout' }), 'model_unavailable'],
  ['no stop reason', message([], { stop: null }), 'stream_incomplete'],
  ['a block that starts twice', message([...spoken, ...spoken]), 'invalid_response'],
  [
    'a signature that is missing',
    message(block(0, { type: 'thinking' }, { type: 'signature_delta' })),
    'invalid_response',
  ],
  ["Bedrock's throttling", sse([{ type: 'error', error: { message: 'Too many requests' } }]), 'rate_limited'],
  ['a second message', sse([start('a'), start('b')]), 'invalid_response'],
  ['a delta for no block', message(block(0, {}, { type: 'text_delta', text: 'a' }).slice(1)), 'invalid_response'],
  ['a delta with no text', message(block(0, { type: 'text' }, { type: 'text_delta', text: 5 })), 'invalid_response'],
])('discards a response with %s', async ([, body, code]) => {
  await expect(replay(body)).rejects.toMatchObject({ code, retryable: true });
});

it('keeps a block of an unknown kind, and notes unknown events once', async () => {
  const { items, events, finishReason } = await replay(
    message([{ type: 'novel' }, ...block(0, { type: 'gadget' }, { type: 'gadget_delta' })], { stop: 'novel' }),
  );
  expect([items, finishReason]).toEqual([[hosted({ type: 'gadget' })], 'other']);
  expect(events.filter(({ type }) => type === 'diagnostic').map(({ code }) => code)).toEqual(['unknown_event']);
});
