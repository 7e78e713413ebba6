import { isResult, jsonSchema, textOf, toolContent } from '@actoviq/core';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { APIS, IMAGE, setUp, spyTool, WIRES } from './support.ts';

describe.for([true, false])('with stream: %s', (stream) => {
  it('F02: stored reasoning goes back encrypted, directly before the call that it led to', async () => {
    const script = [{ reasoning: 'Look it up.', calls: [{ name: 'look' }] }, 'Found.', 'Again.'];
    const { server, run, stored } = await setUp(script, { stream, agent: { tools: [spyTool('look').tool] } });
    await run();
    await run('And now?');
    const [, reasoning, call] = await stored();
    const { body } = server.requests[2];
    expect(body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'] });
    expect(body.input.slice(1, 4)).toMatchObject([
      { type: 'reasoning', id: reasoning.native.data.id, encrypted_content: expect.stringMatching(/./) },
      { type: 'function_call', id: call.native.data.id, call_id: call.callId },
      { type: 'function_call_output', call_id: call.callId },
    ]);
  });

  it('F02: reasoning that led to nothing is not sent', async () => {
    const { server, run } = await setUp([{ reasoning: 'Too long.', finishReason: 'length' }, 'Short.'], { stream });
    expect((await run()).text).toBe('Short.');
    expect(server.requests[1].items.map(({ type }) => type)).toEqual(['message', 'message']);
  });

  it.for(['deepseek-reasoner', 'an-alias'])('F06: %s gets reasoning_content on every call it made', async (model) => {
    const script = [{ reasoning: 'First "this".', calls: [{ name: 'look' }] }, { calls: [{ name: 'look' }] }, 'Done.'];
    const { server, run } = await setUp(script, {
      api: 'chat',
      stream,
      model,
      agent: { tools: [spyTool('look').tool] },
    });
    await run();
    const said = server.requests[2].body.messages.filter(({ role }) => role === 'assistant');
    expect(said.map((message) => message.reasoning_content)).toEqual(['First "this".', '']);
  });
});

describe.for(APIS)('over %s', (api) => {
  const huge = { ...IMAGE, data: 'A'.repeat(27_000_000) };
  const tooManyPixels = { status: 400, error: { message: 'Image dimensions exceed 8000 pixels.' } };

  it("F08: a user's image over the byte limit is refused unsent, and the conversation goes on", async () => {
    const { server, run, diagnostics } = await setUp(['Fine.'], { api });
    await expect(run([huge])).rejects.toMatchObject({
      code: 'unsupported_capability',
      message: expect.stringContaining('20250000 bytes'),
    });
    expect(server.requests).toEqual([]);
    expect((await run('Never mind.')).text).toBe('Fine.');
    expect(textOf(server.requests[0].items)).toMatch(/Left out.*image/);
    expect(diagnostics).toEqual(['media_left_out']);
  });

  it("F08: a tool's image over the byte limit becomes a note", async () => {
    const { tool } = spyTool('shoot', z.object({}), toolContent([huge]));
    const { server, run } = await setUp([{ calls: [{ name: 'shoot' }] }, 'Too big.', 'Fine.'], {
      api,
      agent: { tools: [tool] },
    });
    await run();
    expect((await run('Go on.')).text).toBe('Fine.');
    expect(server.requests[2].items.find(isResult).output).toMatch(/Left out.*image/);
  });

  it("F08: a user's image that the service refuses for its pixels is a note from then on", async () => {
    const { server, run } = await setUp(['A dot.', tooManyPixels, 'Fine.'], { api });
    await run([IMAGE]);
    await expect(run([{ ...IMAGE, data: 'V0lERQ==' }])).rejects.toMatchObject({ code: 'invalid_media' });
    await run('Never mind.');
    const sent = JSON.stringify(server.requests[2].body);
    expect(sent).toContain(IMAGE.data);
    expect(sent).not.toContain('V0lERQ==');
  });

  it("F08: so is a tool's", async () => {
    const { tool } = spyTool('shoot', z.object({}), toolContent([IMAGE]));
    const { server, run } = await setUp([{ calls: [{ name: 'shoot' }] }, tooManyPixels, 'Fine.'], {
      api,
      agent: { tools: [tool] },
    });
    await expect(run()).rejects.toMatchObject({ code: 'invalid_media' });
    await run('Never mind.');
    expect(server.requests.map(({ body }) => JSON.stringify(body).includes(IMAGE.data))).toEqual([false, true, false]);
  });

  it('F17: open and propertyless schemas are accepted, and only a fixed shape is strict', async () => {
    const filter = { type: 'object', properties: { tag: { type: 'string' } } };
    const schemas = {
      optional: { type: 'object', properties: { filter }, required: ['filter'] },
      freeform: { type: 'object', properties: { data: { type: 'object' } }, required: ['data'] },
      bare: { type: 'object' },
      fixed: { type: 'object', properties: { filter: { ...filter, required: ['tag'] } }, required: ['filter'] },
    };
    const tools = Object.entries(schemas).map(
      ([name, schema]) =>
        spyTool(
          name,
          jsonSchema(schema, (value) => ({ value })),
        ).tool,
    );
    const { server, run } = await setUp(['Accepted.'], { api, agent: { tools } });
    expect((await run()).text).toBe('Accepted.');
    const sent = Object.fromEntries(
      server.requests[0].body.tools.map((tool) => tool.function ?? tool).map((tool) => [tool.name, tool]),
    );
    expect(Object.keys(sent).filter((name) => sent[name].strict)).toEqual(['fixed']);
    expect(sent.optional.parameters).toEqual(schemas.optional);
    expect(sent.bare.parameters).toEqual({ type: 'object', properties: {} });
  });

  it('F29: shortening a result never splits an emoji', async () => {
    const { tool } = spyTool('read', z.object({}), `x${'😀'.repeat(500)}`);
    const options = { api, agent: { tools: [tool] }, limits: { maxToolResultChars: 100 } };
    const { server, run } = await setUp([{ calls: [{ name: 'read' }] }, 'Read.'], options);
    await run();
    expect(server.requests[1].items.find(isResult).output).toMatch(/^x(😀){49}\n\[Cut[^\n]*$/u);
  });

  it('F29: half a pair is stored as it is, and sent well-formed', async () => {
    const agent = { instructions: 'Half \udc00', tools: [spyTool('read', z.object({}), 'half \ud83d').tool] };
    const { server, run, stored } = await setUp([{ calls: [{ name: 'read' }] }, 'Read.'], { api, agent });
    await run('Not an escape: \\ud83d');
    const { items, instructions } = server.requests[1];
    expect([instructions, textOf(items), items.at(-1).output]).toEqual([
      'Half \ufffd',
      'Not an escape: \\ud83d',
      'half \ufffd',
    ]);
    expect((await stored()).find(isResult).output).toBe('half \ud83d');
  });
});

it.for(WIRES)('each request begins with the one before it: %o', async (wire) => {
  const repeated = { calls: [{ name: 'look', callId: 'functions.look:0' }] };
  const { server, run } = await setUp([repeated, repeated, repeated, 'Done.'], {
    ...wire,
    agent: { tools: [spyTool('look').tool] },
  });
  await run();
  const histories = server.requests.map(({ body }) => body.input ?? body.messages);
  expect(histories.map(({ length }) => length)).toEqual([1, 3, 5, 7]);
  for (const history of histories) expect(histories[3].slice(0, history.length)).toEqual(history);
  expect(new Set(server.requests.map(({ body }) => body.prompt_cache_key)).size).toBe(1);
  expect(server.requests[0].body.prompt_cache_key).toMatch(/^(?!chat$)\w+$/);
});
