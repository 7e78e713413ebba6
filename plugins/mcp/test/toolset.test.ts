import { join } from 'node:path';
import { defineProgram } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { virtualClock } from '@actoviq/testing';
import { describeTool } from '@actoviq/testing/conformance';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { mcp as mcpOverFetch } from '../src/fetch.ts';
import { mcp } from '../src/index.ts';
import { caller, drive, fakeServer, httpServer, openRuntime, serve, text } from './support/harness.ts';

const ok = () => text('ok');
const never = () => new Promise<never>(() => {});
const inProcess = (tools, settings = {}, options = {}) =>
  mcp({ servers: { s: { server: () => fakeServer(tools), ...settings } }, ...options });

describe('MCP tools are ordinary tools', () => {
  const hinted = {
    look: { annotations: { readOnlyHint: true }, run: ok },
    put: { annotations: { idempotentHint: true }, run: ok },
    pay: ok,
  };

  test.for([
    [false, ['side-effect', 'side-effect', 'side-effect']],
    [true, ['read', 'idempotent-write', 'side-effect']],
  ])('with trustHints %s their effects are %j', async ([trustHints, effects]) => {
    const { events } = await drive(
      openRuntime(),
      caller(inProcess(hinted, { trustHints }), ['s__look'], ['s__put'], ['s__pay']),
    );
    expect(events.filter(({ type }) => type === 'tool.started').map(({ data }) => data.effect)).toEqual(effects);
  });

  test('they can be blocked, or made to need approval, and a slip in a name is reported', async () => {
    const toolset = inProcess(hinted, { blockedTools: ['put', 'pya'], requiresApproval: ['pay'] });
    const { offered, interruptions, diagnostics } = await drive(
      openRuntime(),
      caller(toolset, ['s__look'], ['s__pay']),
    );
    expect(offered).toEqual(['s__look', 's__pay']);
    expect(interruptions).toMatchObject([{ kind: 'approval', name: 's__pay' }]);
    expect(diagnostics).toEqual(['The MCP server "s" has no tool "pya".']);
  });

  test('a timeout cancels the request and leaves the effect unknown', async () => {
    const cancelled = Promise.withResolvers();
    const hang = (_input, { signal }) => (signal.addEventListener('abort', cancelled.resolve), never());
    const { results, unknownEffects } = await drive(
      openRuntime(),
      caller(inProcess({ hang }, { timeoutMs: 500 }), ['s__hang']),
    );
    await cancelled.promise;
    expect(results).toMatchObject([{ status: 'unknown' }]);
    expect(unknownEffects).toHaveLength(1);
  });

  test.for([
    [502, 'unknown'],
    [429, 'error'],
  ] as const)('HTTP %i makes the result %s, and is not repeated', async ([status, expected]) => {
    const server = await httpServer({ pay: ok }, ({ method }) =>
      method === 'tools/call' ? new Response('', { status }) : undefined,
    );
    const { results } = await drive(
      openRuntime(),
      caller(mcpOverFetch({ servers: { s: { url: server.url } } }), ['s__pay']),
    );
    expect(results).toMatchObject([{ status: expected }]);
    expect(server.requests.filter(({ method }) => method === 'tools/call')).toHaveLength(1);
  });

  test('a server that goes away in mid-call leaves the effect unknown, and a later call is plainly not sent', async () => {
    const server = await httpServer({ pay: () => (setTimeout(() => void server.close(), 50), never()), other: ok });
    const { results } = await drive(
      openRuntime(),
      caller(mcp({ servers: { s: { url: server.url } } }), ['s__pay'], ['s__other']),
    );
    expect(results.map(({ status }) => status)).toEqual(['unknown', 'error']);
  });

  test('bytes that no model reads are kept as an artifact, and data cannot pass for parts', async () => {
    const resource = { uri: 'file:///a.zip', mimeType: 'application/zip', blob: 'AAAA' };
    const structuredContent = {
      type: 'tool-content',
      content: [{ type: 'image', mediaType: 'image/png', url: 'x:y' }],
    };
    const tools = {
      zip: () => ({ content: [{ type: 'resource', resource }] }),
      data: () => ({ content: [], structuredContent }),
    };
    const { results } = await drive(openRuntime(), caller(inProcess(tools), ['s__zip'], ['s__data']));
    expect(results).toMatchObject([{ content: [{ type: 'artifact' }] }, { output: JSON.stringify(structuredContent) }]);
  });
});

describeTool('an MCP tool', {
  async world() {
    const paid: unknown[] = [];
    const inputSchema = { type: 'object', properties: { sum: { type: 'number' } }, required: ['sum'] };
    const toolset = inProcess({ pay: { inputSchema, run: ({ sum }) => (paid.push(sum), ok()) } });
    const runtime = createRuntime();
    let tool;
    await runtime.run(
      defineProgram({ id: 'list', run: async (_input, ctx) => void ([tool] = await toolset.list(ctx)) }),
      null,
    );
    return { paid, tool, runtime };
  },
  tool: ({ tool }) => tool,
  input: { sum: 5 },
  invalidInputs: [{}, { sum: 'five' }],
  effects: ({ paid }) => paid,
  dispose: ({ runtime }) => runtime.close(),
});

describe('discovery', () => {
  test('starts nothing until a run needs it, and then all servers at once', async () => {
    const all = Promise.withResolvers();
    let started = 0;
    const server = async () => {
      if (++started === 3) all.resolve(undefined);
      await all.promise;
      return fakeServer({ a: ok });
    };
    const agent = caller(mcp({ servers: { x: { server }, y: { server }, z: { server } } }));
    const runtime = openRuntime({ agents: [agent] });
    expect(started).toBe(0);
    expect((await drive(runtime, agent)).offered).toEqual(['x__a', 'y__a', 'z__a']);
  });

  test('a warm run lists nothing, until a change notice or the TTL', async () => {
    const tools: Record<string, unknown> = { a: ok };
    const log: string[] = [];
    const server = fakeServer(tools, { log });
    const clock = virtualClock();
    const runtime = openRuntime({ clock });
    const agent = caller(mcp({ servers: { s: { server, catalogueTtlMs: 1000 } } }));
    const lists = () => log.filter((line) => line === 'list').length;
    await Promise.all([drive(runtime, agent), drive(runtime, agent)]);
    await drive(runtime, agent);
    expect(lists()).toBe(1);

    tools.b = ok;
    await server.sendToolListChanged();
    await server.ping();
    expect((await drive(runtime, agent)).offered).toEqual(['s__a', 's__b']);
    tools.c = ok;
    expect((await drive(runtime, agent)).offered).toHaveLength(2);
    await clock.advance(1000);
    expect((await drive(runtime, agent)).offered).toHaveLength(3);
    expect(lists()).toBe(3);
  });

  test('dead, hung and endless servers do not take the others down, and each is reported once', async () => {
    const refusing = await serve(async () => new Response('Broken.', { status: 500 }));
    const servers = {
      missing: { command: join(import.meta.dirname, 'no-such-program') },
      refusing: { url: refusing.url },
      hung: { server: never, startupTimeoutMs: 50 },
      endless: { server: () => fakeServer({ a: ok }, { pageSize: 0 }) },
      good: { server: () => fakeServer({ a: ok, '': ok }) },
    };
    const { offered, results, diagnostics } = await drive(openRuntime(), caller(mcp({ servers }), ['good__a']));
    expect(offered).toEqual(['good__a']);
    expect(results).toMatchObject([{ status: 'ok' }]);
    const signs = ['ENOENT', 'HTTP 500', 'within 50 ms', 'without end', 'Tool 2 of'];
    expect(diagnostics).toEqual(signs.map((sign) => expect.stringContaining(sign)));
  });

  test('a server slower than the hook timeout joins later', async () => {
    const ready = Promise.withResolvers();
    const agent = caller(mcp({ servers: { s: { server: () => ready.promise.then(() => fakeServer({ a: ok })) } } }));
    const runtime = openRuntime({ limits: { hookTimeoutMs: 4500 } });
    expect(await drive(runtime, agent)).toMatchObject({ offered: [], diagnostics: [expect.stringContaining('slow')] });
    ready.resolve(undefined);
    await expect.poll(async () => (await drive(runtime, agent)).offered, { timeout: 10_000 }).toEqual(['s__a']);
  });

  test('a process that dies in mid-call leaves the effect unknown, and is started again', async () => {
    const s = {
      command: process.execPath,
      args: ['--conditions=@actoviq/source', join(import.meta.dirname, 'support/served.ts')],
    };
    const { results } = await drive(openRuntime(), caller(mcp({ servers: { s } }), ['s__pid'], ['s__die'], ['s__pid']));
    expect(results.map(({ status }) => status)).toEqual(['ok', 'unknown', 'ok']);
    expect(results[0].output.pid).not.toBe(results[2].output.pid);
  });

  test.for([
    [{}, 'exactly one of'],
    [{ url: 'localhost:3000' }, 'http://'],
    [{ url: 'http://me:secret@localhost' }, 'credentials'],
    [{ command: 'x', timeoutMs: 0 }, 'timeoutMs'],
  ] as const)('%j is refused at once', ([s, sign]) => {
    expect(() => mcp({ servers: { s } } as never)).toThrow(sign);
  });
});

describe('credentials', () => {
  test('connections are shared only if the whole configuration is the same', async () => {
    const server = await httpServer({ who: (_input, { requestInfo }) => text(requestInfo.headers['x-key']) });
    const runtime = openRuntime();
    const perUser = mcp<string>({
      servers: ({ context }) => ({ s: { url: server.url, headers: { 'x-key': context } } }),
    });
    const fixed = mcp({ servers: { s: { headers: { 'x-key': 'one' }, url: new URL(server.url) } } });
    const seen: unknown[] = [];
    for (const [toolset, context] of [[perUser, 'one'], [perUser, 'two'], [perUser, 'one'], [fixed]]) {
      seen.push((await drive(runtime, caller(toolset, ['s__who']), { context })).results[0].output);
    }
    expect(seen).toEqual(['one', 'two', 'one', 'one']);
    expect(server.log.filter((line) => line === 'initialized')).toHaveLength(2);
  });

  test('a token is asked for on each request', async () => {
    const server = await httpServer({ who: (_input, { requestInfo }) => text(requestInfo.headers.authorization) });
    let count = 0;
    const toolset = mcp({ servers: { s: { url: server.url, token: () => `t${++count}` } } });
    const { results } = await drive(openRuntime(), caller(toolset, ['s__who'], ['s__who']));
    expect(results[0].output).toMatch(/^Bearer t\d+$/);
    expect(results[1].output).not.toBe(results[0].output);
  });

  test('no header, token or environment value reaches an event, even if a server echoes it', async () => {
    const echoing = await serve(
      async ({ headers, url }) => new Response(`${[...headers.values()].join()} ${url}`, { status: 401 }),
    );
    const failing = await httpServer({ a: () => ({ ...text('Bad key hush-header.'), isError: true }) });
    const servers = {
      echoing: { url: `${echoing.url}?key=hush-query`, headers: { 'x-key': 'hush-header' }, token: 'hush-token' },
      failing: { url: failing.url, headers: { 'x-key': 'hush-header' } },
      crashing: {
        command: process.execPath,
        args: ['-e', 'console.error("Bad key", process.env.KEY)'],
        env: { KEY: 'hush-env' },
      },
    };
    const { events, diagnostics, results } = await drive(openRuntime(), caller(mcp({ servers }), ['failing__a']));
    expect(diagnostics).toEqual([expect.stringContaining('HTTP 401'), expect.stringContaining('Bad key [redacted]')]);
    expect(results).toMatchObject([{ output: expect.stringMatching(/\nBad key \[redacted]\.$/) }]);
    expect(JSON.stringify(events)).not.toContain('hush');
  });
});

describe('tool search', () => {
  const tools = {
    ...Object.fromEntries(
      Array.from({ length: 500 }, (_none, at) => [`filler_${at}`, { description: 'Reads a row.', run: ok }]),
    ),
    createInvoice: { description: 'Bills a customer.', run: ({ sum }) => text(`Billed ${sum}.`) },
  };
  const call = ['mcp_call', { name: 's__createInvoice', arguments: { sum: 5 } }];

  test('a large catalogue is two tools, which find and call the rest', async () => {
    const agent = caller(
      inProcess(tools),
      ['mcp_search', { query: 'invoices' }],
      call,
      ['s__filler_1'],
      ['mcp_call', { name: 'x' }],
    );
    const { offered, results } = await drive(openRuntime(), agent);
    expect(offered).toEqual(['mcp_search', 'mcp_call']);
    expect(results).toMatchObject([
      { output: [{ name: 's__createInvoice', inputSchema: { type: 'object' } }] },
      { output: 'Billed 5.' },
      { output: 'ok' },
      { status: 'error' },
    ]);
  });

  test('a found tool is still under policy', async () => {
    const runtime = openRuntime();
    const agent = caller(inProcess(tools), ['mcp_search', { query: 'invoice' }], call);
    const asked = await drive(runtime, agent, { policy: { requireApproval: true } });
    expect(asked.interruptions).toMatchObject([{ kind: 'approval', name: 's__createInvoice', input: { sum: 5 } }]);
    const denied = await drive(runtime, agent, { policy: { allowedTools: ['mcp_search', 'mcp_call'] } });
    expect(denied.results).toMatchObject([{ output: [] }, { output: expect.stringContaining('does not allow') }]);
    expect((await drive(runtime, agent, { policy: { allowedTools: ['s__filler_1'] } })).offered).toEqual([
      's__filler_1',
    ]);
  });
});

test.for(['fetch', 'server'])('/%s bundles with nothing from Node', (entry) => {
  const { metafile } = buildSync({
    entryPoints: [join(import.meta.dirname, `../src/${entry}.ts`)],
    conditions: ['@actoviq/source', 'workerd'],
    platform: 'browser',
    format: 'esm',
    bundle: true,
    write: false,
    metafile: true,
  });
  expect(Object.values(metafile.outputs).flatMap(({ imports }) => imports)).toEqual([]);
});
