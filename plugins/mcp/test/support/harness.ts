import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineAgent, isResult } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';
import { listen } from '../../src/server-node.ts';

export const text = (value) => ({ content: [{ type: 'text', text: value }] });

export function openRuntime(options = {}) {
  const runtime = createRuntime(options);
  onTestFinished(() => runtime.close());
  return runtime;
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-mcp-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** An agent that makes these calls, one a turn. */
export function caller(toolset, ...calls) {
  const model = scriptedModel(({ items }) => {
    const [name, input] = calls[items.filter(isResult).length] ?? [];
    return name ? { calls: [{ name, input }] } : 'Done.';
  });
  return Object.assign({}, defineAgent({ id: 'caller', model, tools: [toolset] }), { model });
}

export async function drive(runtime, agent, options = {}) {
  const handle = runtime.stream(agent, 'Go.', options);
  const events = await Array.fromAsync(handle);
  const result = await handle.result;
  const dataOf = (type) => events.filter((event) => event.type === type).map(({ data }) => data);
  return {
    ...result,
    events,
    results: result.items.filter(isResult),
    offered: agent.model.requests.at(-1)?.tools?.map(({ name }) => name) ?? [],
    diagnostics: dataOf('diagnostic').map(({ message }) => message),
    progress: dataOf('tool.progress').map((data) => data.text),
  };
}

/** A tool is a handler, or a definition with a `run`. `tools` is read afresh on each request. */
export function fakeServer(tools, { pageSize = 1000, log = [] as string[] } = {}) {
  const server = new Server({ name: 'fake', version: '1' }, { capabilities: { tools: { listChanged: true } } });
  server.oninitialized = () => void log.push('initialized');
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    log.push('list');
    const all = Object.keys(tools).map((name) => ({
      name,
      inputSchema: { type: 'object' },
      ...tools[name],
      run: undefined,
    }));
    const from = Number(params?.cursor ?? 0);
    const to = from + pageSize;
    return { tools: all.slice(from, to), nextCursor: to < all.length ? `${to}` : undefined };
  });
  server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
    log.push(`call ${params.name}`);
    return (tools[params.name].run ?? tools[params.name])(params.arguments, { ...extra, server });
  });
  return server;
}

export async function serve(fetch, close = async () => {}) {
  const listener = await listen({ fetch, close });
  onTestFinished(() => listener.close());
  return listener;
}

/** A server with sessions. `intercept` may answer in its place. */
export async function httpServer(tools, intercept = (_message, _request): Response | undefined => undefined) {
  const sessions = new Map();
  const log: string[] = [];
  const requests: { method?: string; headers: Headers }[] = [];
  const listener = await serve(async (request) => {
    const message = request.method === 'POST' ? await request.clone().json() : {};
    requests.push({ method: message.method ?? request.method, headers: request.headers });
    const instead = intercept(message, request);
    if (instead) return instead;
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response('Unknown.', { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    await fakeServer(tools, { log }).connect(transport);
    return transport.handleRequest(request);
  });
  return { ...listener, log, requests, restart: () => sessions.clear() };
}
