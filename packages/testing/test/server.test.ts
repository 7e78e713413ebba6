import { ActoviqError } from '@actoviq/core';
import { modelServer } from '@actoviq/testing/server';
import { expect, it, onTestFinished } from 'vitest';

const CHAT = '/chat/completions';
const user = { role: 'user', content: 'Hi' };
const call = { type: 'function_call', call_id: 'a', name: 'f', arguments: '{}' };
const output = { type: 'function_call_output', call_id: 'a', output: 'done' };
const calling = (id = 'a') => ({ role: 'assistant', tool_calls: [{ id, function: { name: 'f', arguments: '{}' } }] });
const answer = { role: 'tool', tool_call_id: 'a', content: 'done' };
const offering = (parameters, strict = true) => ({
  input: [user],
  tools: [{ type: 'function', name: 'f', parameters, strict }],
});
const closed = (a) => ({ type: 'object', properties: { a }, required: ['a'], additionalProperties: false });

async function start(script) {
  const server = await modelServer(script);
  onTestFinished(() => server.close());
  const post = (path, body) =>
    fetch(server.url + path, { method: 'POST', body: JSON.stringify({ model: 'm', ...body }) });
  return { server, post };
}

it.for([
  ['No tool output', '/responses', { input: [call] }],
  ['No tool call', '/responses', { input: [output] }],
  ['Duplicate call id', '/responses', { input: [call, output, call, output] }],
  ['not a JSON object', '/responses', { input: [{ ...call, arguments: '{"a' }, output] }],
  ['not found', '/responses', { input: [{ type: 'reasoning', id: 'rs', summary: [] }, user] }],
  ['well-formed', '/responses', { input: 'Half \ud83d' }],
  ['missing properties', '/responses', offering({ type: 'object' }, false)],
  ['additionalProperties', '/responses', offering(closed({ type: 'object' }))],
  ['required', '/responses', offering({ ...closed({ type: 'string' }), required: [] })],
  ['oneOf', '/responses', offering(closed({ oneOf: [] }))],
  ['No tool output', CHAT, { messages: [calling(), user, answer] }],
  ['too long', CHAT, { messages: [calling('a'.repeat(41))] }],
  ['reasoning_content', CHAT, { model: 'deepseek', messages: [calling(), answer] }],
  ['max_tokens', CHAT, { model: 'gpt-6-luna', max_tokens: 1, messages: [user] }],
  ['empty', '/embeddings', { input: [''] }],
])('rejects with "%s" at %s, and uses up no reply', async ([reason, path, body]) => {
  const { server, post } = await start(['First.']);
  expect((await post(path, body)).status).toBe(400);
  expect(server.requests[0].rejection).toContain(reason);
  expect(await (await post(CHAT, { messages: [user] })).text()).toContain('First.');
});

it('takes reasoning and its follower only together and unaltered', async () => {
  const { post } = await start(() => ({ reasoning: 'Hm.', text: 'Hi' }));
  const [reasoning, follower] = (await (await post('/responses', { input: 'Hi' })).json()).output;
  const histories = [[reasoning, follower], [reasoning], [follower], [reasoning, { ...follower, id: 'other' }]];
  const responses = await Promise.all(histories.map((input) => post('/responses', { input: [...input, user] })));
  expect(responses.map(({ status }) => status)).toEqual([200, 400, 400, 400]);
});

it('turns what a script throws into the status that a service would send', async () => {
  const { post } = await start([
    () => {
      throw new ActoviqError('rate_limited', 'Slow.', { retryAfterMs: 5 });
    },
  ]);
  const { status, headers } = await post(CHAT, { messages: [user] });
  expect([status, headers.get('retry-after-ms')]).toEqual([429, '5']);
  expect(await (await post(CHAT, { messages: [user] })).text()).toContain('no reply for request 2');
});
