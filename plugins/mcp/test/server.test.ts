import { defineAgent, defineTool, textOf } from '@actoviq/core';
import { scriptedModel } from '@actoviq/testing';
import { Client as V2Client, StreamableHTTPClientTransport as V2Transport } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { mcpServer, toolProgram } from '../src/server.ts';
import { openRuntime, serve, text } from './support/harness.ts';

const input = z.object({});
const tool = (name, execute, more = {}) => defineTool({ name, description: name, input, execute, ...more });

async function start(options, reply?) {
  const runtime = openRuntime();
  const server = mcpServer({ runtime, ...options });
  const { url } = await serve(server.fetch, server.close);
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: reply }));
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { 'x-user': 'one' } } });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return { runtime, server, url, client, transport };
}

function ping(url, headers = {}) {
  return new Request(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
  });
}

test('agents and tools are served to clients of both SDKs', async () => {
  const agents = [defineAgent({ id: 'team/echo', model: scriptedModel(({ items }) => `Heard ${textOf(items)}`) })];
  const tools = [tool('add', ({ a }) => ({ sum: a + 1 }), { input: z.object({ a: z.number() }), effect: 'read' })];
  const { client, url } = await start({ agents, tools });
  const second = new V2Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  await second.connect(new V2Transport(new URL(url)));
  onTestFinished(() => second.close());

  for (const each of [client, second]) {
    expect((await each.listTools()).tools).toMatchObject([
      { name: 'team_echo' },
      { name: 'add', annotations: { readOnlyHint: true } },
    ]);
    expect(await each.callTool({ name: 'team_echo', arguments: { message: 'hi' } })).toMatchObject(text('Heard hi'));
    expect(await each.callTool({ name: 'add', arguments: { a: 1 } })).toMatchObject({ structuredContent: { sum: 2 } });
    expect(await each.callTool({ name: 'add', arguments: { a: 'x' } })).toMatchObject({ isError: true });
    expect(await each.callTool({ name: 'team_echo' })).toMatchObject({ isError: true });
    await expect(each.callTool({ name: 'none' })).rejects.toThrow('no tool');
  }
});

test.for([
  ['http://localhost:1', {}, {}, 200],
  ['http://[::1]:1', { origin: 'http://[::1]:1' }, {}, 200],
  ['http://other.invalid', {}, {}, 403],
  ['http://localhost.other.invalid', {}, {}, 403],
  ['http://localhost:1', { origin: 'http://other.invalid' }, {}, 403],
  ['http://localhost:1', { origin: 'http://localhost:2' }, {}, 403],
  ['http://localhost:1', { origin: 'null' }, {}, 403],
  ['http://localhost:1', { origin: 'http://app.invalid' }, { allowedOrigins: ['http://app.invalid'] }, 200],
  ['http://api.invalid', {}, { allowedHosts: ['API.invalid'] }, 200],
  ['http://localhost', {}, { allowedHosts: ['api.invalid'] }, 403],
] as const)('a request for %s with %j under %j gets %i', async ([url, headers, options, status]) => {
  const response = await mcpServer({ runtime: openRuntime(), ...options }).fetch(ping(url, headers));
  expect(response.status).toBe(status);
});

test('authorize names the caller of each run, and a session is only for its owner', async () => {
  const authorize = ({ headers }) =>
    headers.get('x-user') && { tenantId: 't', subject: { user: headers.get('x-user') }, context: 7 };
  const tools = [tool('who', (_input, { tenantId, subject, context }) => `${tenantId} ${subject.user} ${context}`)];
  const { client, server, url, transport } = await start({ tools, authorize, sessions: true });
  expect(await client.callTool({ name: 'who' })).toEqual(text('t one 7'));
  const statusFor = async (headers) =>
    (await server.fetch(ping(url, { 'mcp-session-id': transport.sessionId, ...headers }))).status;
  expect([await statusFor({}), await statusFor({ 'x-user': 'two' }), await statusFor({ 'x-user': 'one' })]).toEqual([
    401, 404, 200,
  ]);
});

test('an approval is for the host to give, unless it says otherwise', async () => {
  let paid = 0;
  const pay = tool('pay', () => `Paid ${++paid}.`, { requiresApproval: true });
  const strict = await start({ tools: [pay], sessions: true }, { approve: true });
  const { isError, _meta } = await strict.client.callTool({ name: 'pay' });
  expect([isError, paid]).toEqual([true, 0]);
  const runId = String(_meta?.['actoviq/runId']);
  const { interruptions } = await strict.runtime.resume(runId).result;
  const decisions = interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));
  expect((await strict.runtime.resume(runId, decisions, { agent: toolProgram(pay) }).result).output).toBe('Paid 1.');

  const options = { tools: [pay], sessions: true, clientApproves: true };
  expect(await (await start(options, { approve: false })).client.callTool({ name: 'pay' })).toMatchObject({
    isError: true,
  });
  expect(await (await start(options, { approve: true })).client.callTool({ name: 'pay' })).toEqual(text('Paid 2.'));
});

test('a plain question is asked as a form with one field', async () => {
  const execute = async (_input, { ctx }) => (await ctx.wait('q', { decision: 'question', input: 'Colour?' })).value;
  const { client } = await start(
    { tools: [tool('ask', execute, { effect: 'composite' })], sessions: true },
    { answer: 'red' },
  );
  expect(await client.callTool({ name: 'ask' })).toEqual(text('red'));
});

test.for([true, false])('with sessions %s, a client that gives up cancels the run', async (sessions) => {
  const [begun, aborted] = [Promise.withResolvers(), Promise.withResolvers()];
  const hang = tool('hang', (_input, { signal }) => {
    signal.addEventListener('abort', aborted.resolve);
    begun.resolve(undefined);
    return new Promise(() => {});
  });
  const { client } = await start({ tools: [hang], sessions });
  const controller = new AbortController();
  const call = client.callTool({ name: 'hang' }, undefined, { signal: controller.signal }).catch(() => 'gave up');
  await begun.promise;
  if (sessions) controller.abort();
  else await client.close();
  await aborted.promise;
  expect(await call).toBe('gave up');
});

test('a call that is cancelled while its question is open ends the run', async () => {
  let runId = '';
  const execute = (_input, context) => {
    runId = context.runId;
    return context.ctx.wait('q', { decision: 'question' });
  };
  const { client, runtime } = await start({ tools: [tool('ask', execute, { effect: 'composite' })], sessions: true });
  const controller = new AbortController();
  client.setRequestHandler(ElicitRequestSchema, () => new Promise(() => controller.abort()));
  await expect(client.callTool({ name: 'ask' }, undefined, { signal: controller.signal })).rejects.toThrow('abort');
  await expect.poll(async () => (await runtime.runs.get(runId)).status, { timeout: 10_000 }).toBe('cancelled');
});
