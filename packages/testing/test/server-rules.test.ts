import { modelServer } from '@actoviq/testing/server';
import { describe, expect, it } from 'vitest';

/** Sends each body in turn, and gives why the last was refused. A function is given the reply before it. */
async function rejectionOf(path, ...bodies) {
  await using server = await modelServer(() => ({ reasoning: 'Hm.', calls: [{ name: 'f', callId: 'a' }] }));
  let reply;
  for (const body of bodies) {
    const json = JSON.stringify(typeof body === 'function' ? body(reply) : body);
    const headers = { 'anthropic-version': '2026-10-21' };
    reply = await (await fetch(server.url + path, { method: 'POST', headers, body: json })).json();
  }
  return server.requests.at(-1).rejection;
}

describe("Anthropic's protocol", () => {
  const user = (content) => ({ role: 'user', content });
  const assistant = (...content) => ({ role: 'assistant', content });
  const use = (id) => assistant({ type: 'tool_use', id, name: 'f', input: {} });
  const result = (id) => user([{ type: 'tool_result', tool_use_id: id }]);
  const asking = (fields, ...more) => ({
    model: 'claude-opus-5-6',
    max_tokens: 2000,
    messages: [user('Go.'), ...more],
    ...fields,
  });
  const format = (schema) => ({ output_config: { format: { type: 'json_schema', schema } } });

  it.for([
    ['No tool output', asking({}, use('a'), user('And?'))],
    ['No tool call', asking({}, result('a'))],
    ['pattern', asking({}, use('a|b'), result('a|b'))],
    ['non-whitespace', asking({}, user(' '))],
    [
      'signature',
      asking({}, assistant({ type: 'thinking', thinking: '', signature: 'x' }, { type: 'text', text: 'a' })),
    ],
    ['corresponding result', asking({}, assistant({ type: 'server_tool_use', id: 's' }), user('And?'))],
    ['additionalProperties', asking(format({ type: 'object' }))],
    ['"minimum"', asking(format({ type: 'number', minimum: 1 }))],
    ['recursion', asking(format({ type: 'array', items: { $ref: '#' } }))],
    ['temperature', asking({ temperature: 0 })],
    ['always thinks', asking({ thinking: { type: 'disabled' } })],
    ['not supported', asking({ thinking: { type: 'enabled', budget_tokens: 1024 } })],
    ['Adaptive', asking({ model: 'claude-haiku-4-5', thinking: { type: 'adaptive' } })],
    [
      'start with thinking',
      asking({ model: 'claude-haiku-4-5', thinking: { type: 'enabled', budget_tokens: 1024 } }, use('a'), result('a')),
    ],
    ['needs its beta', asking({ thinking: { type: 'adaptive', block_binding: {} } })],
  ])('refuses with "%s"', async ([reason, body]) => {
    expect(await rejectionOf('/messages', body)).toContain(reason);
  });

  it.for([
    ['Hm.', {}, /^undefined$/],
    ['Altered.', {}, /signature/],
    ['Hm.', { system: 'Changed.' }, /different conversation/],
  ])('judges thinking sent back with %j and %j', async ([thinking, fields, reason]) => {
    const next = ({ content: [{ signature }, call] }) =>
      asking(fields, assistant({ type: 'thinking', thinking, signature }, call), result('a'));
    expect(String(await rejectionOf('/messages', asking({}), next))).toMatch(reason);
  });
});

describe("Gemini's protocol", () => {
  const PATH = '/models/gemini-3.8-flash:generateContent';
  const asking = (fields, ...more) => ({ contents: [{ role: 'user', parts: [{ text: 'Go.' }] }, ...more], ...fields });
  const call = (fields) => ({ role: 'model', parts: [{ functionCall: { name: 'f' }, ...fields }] });
  const answer = (name) => ({ role: 'user', parts: [{ functionResponse: { name, response: {} } }] });
  const skipping = { thoughtSignature: 'skip_thought_signature_validator' };
  const declaring = (parametersJsonSchema) => ({
    tools: [{ functionDeclarations: [{ name: 'f', parametersJsonSchema }] }],
  });

  it.for([
    ['number of function response', asking({}, call(skipping), { role: 'user', parts: [{ text: 'And?' }] })],
    ['does not name', asking({}, call(skipping), answer('g'))],
    ['missing a thought_signature', asking({}, call({}), answer('f'))],
    ['"const"', asking(declaring({ const: 1 }))],
    ['cannot be a list', asking(declaring({ type: ['string', 'null'] }))],
    ['refers to itself', asking(declaring({ items: { $ref: '#' } }))],
  ])('refuses with "%s"', async ([reason, body]) => {
    expect(await rejectionOf(PATH, body)).toContain(reason);
  });

  it('refuses tools with a schema before Gemini 3', async () => {
    const generationConfig = { responseMimeType: 'application/json', responseJsonSchema: {} };
    expect(await rejectionOf(PATH.replace('3.8', '2.5'), asking({ ...declaring({}), generationConfig }))).toContain(
      'unsupported',
    );
  });

  it.for([
    ['', /^undefined$/],
    ['0', /Corrupted/],
  ])('judges a signature with "%s" added', async ([extra, reason]) => {
    const next = ({ candidates }) =>
      asking({}, call({ thoughtSignature: candidates[0].content.parts[1].thoughtSignature + extra }), answer('f'));
    expect(String(await rejectionOf(PATH, asking({}), next))).toMatch(reason);
  });
});
