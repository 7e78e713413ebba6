import { isCall, textMessage, textOf } from '@actoviq/core';
import { openai } from '@actoviq/provider-openai/fetch';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { APIS, ask, chatStream, replaying, serve, setUp, sse, WIRES } from './support.ts';

const usage = { input_tokens: 3, output_tokens: 2 };
const completed = (output) => sse([{ type: 'response.completed', response: { output, usage } }]);
const message = (text, more = {}) => ({
  type: 'message',
  id: 'msg',
  content: [{ type: 'output_text', text, ...more }],
});

it.for(APIS)('%s: any text and arguments survive any chunking and line ending', async (api) => {
  const text = fc.string({ unit: 'binary', minLength: 1, maxLength: 12 });
  const server = await serve(({ items }) => JSON.parse(textOf(items)));
  const property = fc.asyncProperty(
    fc.array(text, { minLength: 1 }),
    fc.array(fc.dictionary(text, text, { maxKeys: 2 }), { maxLength: 3 }),
    fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }),
    fc.constantFrom('\n', '\r\n', '\r'),
    async (deltas, inputs, sizes, newline) => {
      const content = JSON.stringify({ text: deltas, calls: inputs.map((input) => ({ name: 'put', input })) });
      const request = {
        model: 'm',
        stream: true,
        [api === 'chat' ? 'messages' : 'input']: [{ role: 'user', content }],
      };
      const path = api === 'chat' ? '/chat/completions' : '/responses';
      const body = await (await fetch(server.url + path, { method: 'POST', body: JSON.stringify(request) })).text();
      const { items, events } = await ask(replaying(api, body.replaceAll('\n', newline), { sizes }));
      const streamed = (type) => events.filter((event) => event.type === type).map((event) => event.text);
      expect([textOf(items), streamed('text.delta')]).toEqual([deltas.join(''), deltas]);
      const json = inputs.map((input) => JSON.stringify(input));
      expect(items.filter(isCall).map((call) => call.arguments)).toEqual(json);
      expect(streamed('tool-call.delta').join('')).toBe(json.join(''));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

it.for(APIS)('%s: a stream that is cut anywhere never finishes', async (api) => {
  const body =
    api === 'chat' ? chatStream([{ content: 'Hi' }]).replace('data: [DONE]\n\n', '') : completed([message('Hi')]);
  expect(textOf((await ask(replaying(api, body))).items)).toBe('Hi');
  for (let length = 0; length < body.length; length++) {
    await expect(ask(replaying(api, body.slice(0, length)))).rejects.toMatchObject({ code: 'stream_incomplete' });
  }
});

describe.for(WIRES)('%o', (wire) => {
  it.for([{ items: [{ type: 'refusal', text: 'No.' }] }, { finishReason: 'content-filter' }])(
    'refuses with %o',
    async (reply) => {
      const { run } = await setUp([reply, 'Fine.'], wire);
      await expect(run()).rejects.toMatchObject({ code: 'model_refused' });
      expect((await run('Something else.')).text).toBe('Fine.');
    },
  );

  it('takes an unknown stop reason for a cut', async () => {
    const server = await serve([{ text: 'Half', finishReason: 'other' }]);
    expect((await ask(openai({ ...wire, baseURL: server.url }).model('m'))).finishReason).toBe('other');
  });
});

describe('Responses', () => {
  it('reads citations, and passes over events that it does not know', async () => {
    const annotations = [
      { type: 'url_citation', url: 'https://example.com', title: 'Example', start_index: 0, end_index: 2 },
      { type: 'file_citation', file_id: 'file_1', filename: 'a.pdf', index: 2 },
    ];
    const { items } = await ask(
      replaying('responses', sse([{ type: 'response.novel' }]) + completed([message('Hi', { annotations })])),
    );
    expect(items[0].content[0].citations).toStrictEqual([
      { url: 'https://example.com', title: 'Example', start: 0, end: 2 },
      { title: 'a.pdf', sourceId: 'file_1', start: 2, end: 2 },
    ]);
  });

  it('keeps commentary out of an answer that must be JSON', async () => {
    const server = await serve([
      { body: completed([{ ...message('Searching.'), phase: 'commentary' }, message('{}')]) },
    ]);
    const { items } = await ask(openai({ baseURL: server.url }).model('gpt-6-luna'), { output: { type: 'object' } });
    expect(textOf(items)).toBe('{}');
  });

  it('counts the usage of a failed response', async () => {
    const response = { usage, error: { code: 'server_error', message: 'Oops.' } };
    const { run } = await setUp([{ body: sse([{ type: 'response.failed', response }]) }], {
      limits: { maxModelRetries: 0 },
    });
    await expect(run()).rejects.toMatchObject({
      code: 'model_unavailable',
      usage: { inputTokens: 3, outputTokens: 2 },
    });
  });

  it('reads an error event whose fields are at the top', async () => {
    const body = sse([{ type: 'error', code: 'rate_limit_exceeded', message: 'Slow.' }]);
    await expect(ask(replaying('responses', body))).rejects.toMatchObject({ code: 'rate_limited' });
  });

  it('unpacks calls wrapped in "parallel", unless a tool has that name', async () => {
    const uses = ['a', 'b'].map((name) => ({ recipient_name: `functions.${name}`, parameters: {} }));
    const call = {
      type: 'function_call',
      call_id: 'c',
      name: 'parallel',
      arguments: JSON.stringify({ tool_uses: uses }),
    };
    const names = async (tools) =>
      (await ask(replaying('responses', completed([call])), { tools })).items.map(({ name }) => name);
    expect(await names([])).toEqual(['a', 'b']);
    expect(await names([{ name: 'parallel', description: '', inputSchema: {} }])).toEqual(['parallel']);
  });

  it('says so when it ignores a request for approval, and does not send it back', async () => {
    const request = {
      type: 'provider',
      native: { provider: 'openai', data: { type: 'mcp_approval_request', id: 'r' } },
    };
    const { run, diagnostics } = await setUp([{ items: [request] }, 'Fine.']);
    await run();
    expect([(await run()).text, diagnostics]).toEqual(['Fine.', ['unanswered_item']]);
  });
});

describe('Chat Completions', () => {
  it('reads thinking and text parts, and citations', async () => {
    const content = [{ thinking: [{ text: 'Hm.' }] }, { text: 'Hi' }];
    const annotations = [{ url_citation: { url: 'https://example.com' } }];
    expect((await ask(replaying('chat', chatStream([{ content, annotations }])))).items).toEqual([
      { type: 'reasoning', text: 'Hm.' },
      {
        type: 'message',
        role: 'assistant',
        content: [{ type: 'text', text: 'Hi', citations: [{ url: 'https://example.com' }] }],
      },
    ]);
  });

  it('sends a signature back with its call', async () => {
    const extra_content = { google: { thought_signature: 'signed' } };
    const server = await serve([
      { body: chatStream([{ tool_calls: [{ id: 'a', function: { name: 'f' }, extra_content }] }]) },
      'Done.',
    ]);
    const model = openai({ api: 'chat', baseURL: server.url }).model('m');
    await ask(model, { items: [...(await ask(model)).items, textMessage('user', 'Go on.')] });
    expect(server.requests[1].body.messages[0].tool_calls[0].extra_content).toEqual(extra_content);
  });

  it('says so when the server reports no usage', async () => {
    const body = sse([{ choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop' }] }], 'data: [DONE]\n\n');
    const { run, diagnostics } = await setUp([{ body }], { api: 'chat' });
    expect([(await run()).text, diagnostics]).toEqual(['Hi', ['usage_missing']]);
  });

  it('fails, retryably, on a stop for want of resources', async () => {
    const body = chatStream([{ content: 'Half' }], 'insufficient_system_resource');
    await expect(ask(replaying('chat', body))).rejects.toMatchObject({ retryable: true });
  });
});

it.for(APIS)('%s: JSON of another shape is an invalid response', async (api) => {
  await expect(ask(replaying(api, '{"ok":true}', { type: 'application/json' }))).rejects.toMatchObject({
    code: 'invalid_response',
  });
});
