import { join } from 'node:path';
import { isResult } from '@actoviq/core';
import { sqlite } from '@actoviq/store-sqlite';
import { crashTest } from '@actoviq/testing';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { acceptedContent, createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { mcp } from '../src/index.ts';
import { caller, drive, fakeServer, httpServer, openRuntime, scratch, serve, text } from './support/harness.ts';

const requestedSchema = {
  type: 'object',
  properties: { seat: { type: 'string' }, meal: { type: 'boolean', default: true } },
  required: ['seat'],
} as const;
const answers = ({ interruptions }, value) => interruptions.map(({ id }) => ({ id, decision: 'answer', value }));
const outputOf = ({ items }) => items.find(isResult)?.output;

function booking(log: string[]) {
  return {
    async book({ flight }, { server, requestId }) {
      log.push(`begun ${flight}`);
      const form = { message: `Which seat on ${flight}?`, requestedSchema };
      const { action, content } = await server.elicitInput(form, { relatedRequestId: requestId });
      if (action === 'accept') log.push(`booked ${flight}`);
      return text(`${flight} ${action} ${JSON.stringify(content)}`);
    },
  };
}

function booker(log: string[], settings = {}, flight = 'A') {
  const s = { server: () => fakeServer(booking(log)), elicitation: true, ...settings };
  return caller(mcp({ servers: { s } }), ['s__book', { flight }]);
}

describe('a question in the middle of a call', () => {
  test('interrupts the run, is asked again after a bad answer, and goes to the open call', async () => {
    const log: string[] = [];
    const runtime = openRuntime();
    const asked = await drive(runtime, booker(log));
    expect(asked.interruptions).toMatchObject([
      {
        kind: 'question',
        name: 's__book',
        input: { server: 's', message: 'Which seat on A?', schema: requestedSchema },
      },
    ]);
    const again = await runtime.resume(asked.runId, answers(asked, { seat: 7 })).result;
    expect(again.interruptions).toMatchObject([{ reason: expect.stringContaining('seat') }]);
    const done = await runtime.resume(asked.runId, answers(again, { seat: '7A' })).result;
    expect(outputOf(done)).toBe('A accept {"meal":true,"seat":"7A"}');
    expect(log).toEqual(['begun A', 'booked A']);
  });

  test('goes to its own run when several share a connection, and can be declined', async () => {
    const server = await httpServer(booking([]));
    const toolset = mcp({ servers: { s: { url: server.url, elicitation: true } } });
    const runtime = openRuntime();
    const [a, b] = await Promise.all(
      ['A', 'B'].map((flight) => drive(runtime, caller(toolset, ['s__book', { flight }]))),
    );
    expect([a, b].map(({ interruptions }) => interruptions[0].reason)).toEqual([
      'Which seat on A?',
      'Which seat on B?',
    ]);
    expect(outputOf(await runtime.resume(b.runId, answers(b, { seat: '1' })).result)).toMatch(/^B accept/);
    const no = [{ id: a.interruptions[0].id, decision: 'reject' as const }];
    expect(outputOf(await runtime.resume(a.runId, no).result)).toMatch(/^A decline/);
  });

  test('also comes through a v2 client', async () => {
    const { url } = await httpServer(booking([]));
    const client = async () => {
      const made = new Client({ name: 'host', version: '1' }, { capabilities: { elicitation: { form: {} } } });
      await made.connect(new StreamableHTTPClientTransport(new URL(url)));
      return made;
    };
    const runtime = openRuntime();
    const asked = await drive(
      runtime,
      caller(mcp({ servers: { s: { client, elicitation: true } } }), ['s__book', { flight: 'A' }]),
    );
    expect(outputOf(await runtime.resume(asked.runId, answers(asked, { seat: '1' })).result)).toMatch(/^A accept/);
  });

  test('does not take the call past a policy that wants writes approved', async () => {
    const log: string[] = [];
    const { interruptions } = await drive(openRuntime(), booker(log), { policy: { requireApproval: true } });
    expect(interruptions).toMatchObject([{ kind: 'approval', name: 's__book', input: { flight: 'A' } }]);
    expect(log).toEqual([]);
  });

  test('makes an unknown effect after a restart, and the call is repeated only once a person rules it out', async () => {
    const log: string[] = [];
    const path = join(scratch(), 'runs.db');
    const before = openRuntime({ store: sqlite({ path }) });
    const asked = await drive(before, booker(log));
    await before.close();

    const after = openRuntime({ store: sqlite({ path }), agents: [booker(log)] });
    const { interruptions } = await after.resume(asked.runId, answers(asked, { seat: '7A' })).result;
    expect(interruptions).toMatchObject([{ kind: 'unknown-effect', name: 's__book', input: { flight: 'A' } }]);
    expect(log).toEqual(['begun A']);
    const done = await after.resume(asked.runId, [{ id: interruptions[0].id, decision: 'not-started' }]).result;
    expect(outputOf(done)).toMatch(/^A accept.*7A/);
    expect(log).toEqual(['begun A', 'begun A', 'booked A']);
  });

  test('books once, wherever the process is killed', async () => {
    const booked = (log: string[]) => log.filter((line) => line.startsWith('booked'));
    const { points, problems } = await crashTest({
      world: (): string[] => [],
      agent: (log) => booker(log),
      input: 'Go.',
      effects: booked,
      compare: ({ status }) => status,
      decide({ kind }, log) {
        if (kind === 'question') return { decision: 'answer', value: { seat: '7A' } };
        if (kind === 'approval') return { decision: 'approve' };
        return { decision: booked(log).length > 0 ? 'committed' : 'not-started' };
      },
    });
    expect(points.length).toBeGreaterThan(5);
    expect(problems).toEqual([]);
  });
});

describe('a v2 client and a stateless v2 server', () => {
  async function statelessServer(settings = {}) {
    const log: string[] = [];
    const extras: string[] = [];
    const handler = createMcpHandler(() => {
      const server = new McpServer({ name: 'v2', version: '1' });
      server.registerTool(
        'add',
        { inputSchema: z.object({ a: z.number(), b: z.number() }) },
        async ({ a, b }, { mcpReq }) => {
          const params = { progressToken: mcpReq._meta?.progressToken ?? '', progress: 1, message: 'Adding' };
          await mcpReq.notify({ method: 'notifications/progress', params });
          return { content: [], structuredContent: { sum: a + b } };
        },
      );
      const region = z.string().meta({ 'x-mcp-header': 'Region' });
      server.registerTool('route', { inputSchema: z.object({ region }) }, (input) => text(input.region));
      server.registerTool('book', { inputSchema: z.object({}) }, (_input, { mcpReq }) => {
        const given = acceptedContent(mcpReq.inputResponses, 'seat');
        if (!given) {
          const seat = inputRequired.elicit({ message: 'Which seat?', requestedSchema });
          return inputRequired({ inputRequests: { seat }, requestState: 'hold-1' });
        }
        log.push(`booked ${mcpReq.requestState<string>()}`);
        return text(given.seat);
      });
      for (const name of extras) server.registerTool(name, {}, () => text(name));
      return server;
    });
    const { url } = await serve(
      (request) => handler.fetch(request),
      () => handler.close(),
    );
    const eras: unknown[] = [];
    const client = async () => {
      const options = { versionNegotiation: { mode: 'auto' as const }, capabilities: { elicitation: { form: {} } } };
      const made = new Client({ name: 'host', version: '1' }, options);
      await made.connect(new StreamableHTTPClientTransport(new URL(url)));
      eras.push(made.getProtocolEra());
      return made;
    };
    return { toolset: mcp({ servers: { s: { client, ...settings } } }), handler, log, eras, extras };
  }

  test('list, call, report progress and pass on change notices', async () => {
    const { toolset, handler, eras, extras } = await statelessServer();
    const runtime = openRuntime();
    const { results, progress } = await drive(
      runtime,
      caller(toolset, ['s__add', { a: 1, b: 2 }], ['s__book'], ['s__route', { region: 'eu' }]),
    );
    expect(eras).toEqual(['modern']);
    expect(results).toMatchObject([
      { output: { sum: 3 } },
      { status: 'error', output: expect.stringContaining('elicitation') },
      { output: 'eu' },
    ]);
    expect(progress).toEqual(['Adding\n']);
    extras.push('late');
    handler.notify.toolsChanged();
    await expect
      .poll(async () => (await drive(runtime, caller(toolset))).offered, { timeout: 10_000 })
      .toContain('s__late');
  });

  test('take an answer in another process, with nothing unknown', async () => {
    const { toolset, log } = await statelessServer({ elicitation: true });
    const agent = caller(toolset, ['s__book']);
    const path = join(scratch(), 'runs.db');
    const before = openRuntime({ store: sqlite({ path }) });
    const asked = await drive(before, agent);
    await before.close();
    const after = openRuntime({ store: sqlite({ path }), agents: [agent] });
    expect(outputOf(await after.resume(asked.runId, answers(asked, { seat: '7A' })).result)).toBe('7A');
    expect(log).toEqual(['booked hold-1']);
  });
});
