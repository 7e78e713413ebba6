import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineProgram } from '@actoviq/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toolName } from '../src/client/names.ts';
import { mcp } from '../src/index.ts';
import { caller, drive, fakeServer, httpServer, openRuntime, scratch, text } from './support/harness.ts';

test('F21: every page is read before the allow-list is applied', async () => {
  const tools = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [name, () => text(name)]));
  const log = [];
  const toolset = mcp({ servers: { s: { server: fakeServer(tools, { pageSize: 2, log }), allowedTools: ['e'] } } });
  const { offered, results } = await drive(openRuntime(), caller(toolset, ['s__e']));
  expect(offered).toEqual(['s__e']);
  expect(results).toMatchObject([{ status: 'ok', output: 'e' }]);
  expect(log).toEqual(['initialized', 'list', 'list', 'list', 'call e']);
});

describe.skipIf(process.platform === 'win32')('F22', () => {
  function isAlive(pid) {
    try {
      // Where nothing reaps orphans, a killed process stays listed.
      if (process.platform === 'linux') return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  }

  async function start(mode) {
    const file = join(scratch(), 'log');
    const args = [join(import.meta.dirname, 'support/stubborn.ts'), file, mode];
    const runtime = openRuntime();
    const run = await drive(runtime, caller(mcp({ servers: { s: { command: process.execPath, args } } })));
    const lines = () => readFileSync(file, 'utf8').trim().split('\n');
    const pids = lines().flatMap((line) => line.match(/pid (\d+)/)?.[1] ?? []);
    expect(pids).toHaveLength(2);
    return { ...run, runtime, seen: () => lines().slice(2), alive: () => pids.map(Number).filter(isAlive) };
  }

  function expectOrderlyEnd([first, ...rest]: string[]) {
    expect([first, rest.sort()]).toEqual(['server input closed', ['server SIGTERM', 'wrapper SIGTERM']]);
  }

  test('F22: closing ends the input, asks the tree to stop, then kills it, and may be done twice', async () => {
    const { runtime, offered, seen, alive } = await start('serve');
    expect(offered).toEqual(['s__stay']);
    expect(alive()).toHaveLength(2);
    await Promise.all([runtime.close(), runtime.close()]);
    await expect.poll(alive, { timeout: 10_000 }).toEqual([]);
    expectOrderlyEnd(seen());
  });

  test('F22: a wrapper that dies takes its server with it', async () => {
    const { alive } = await start('serve');
    process.kill(alive()[0], 'SIGKILL');
    await expect.poll(alive, { timeout: 10_000 }).toEqual([]);
  });

  test('F22: a failed start-up ends the tree as closing does', async () => {
    const { diagnostics, seen, alive } = await start('refuse');
    expect(diagnostics).toEqual([expect.stringContaining('Not today.')]);
    await expect.poll(alive, { timeout: 10_000 }).toEqual([]);
    expectOrderlyEnd(seen());
  });
});

test('F23: awkward names become valid, unique and stable, and calls arrive under the original', async () => {
  const long = 'x'.repeat(100);
  const pairs = [
    ...['a.b', 'a/b', 'a_b', `${long}1`, `${long}2`, 'b__c', '查询'].map((tool) => ['s', tool]),
    ['s__b', 'c'],
    ['1 s', 'a.b'],
  ] as [string, string][];
  const toolsetOf = (some: [string, string][]) => {
    const servers = [...Map.groupBy(some, ([server]) => server)].map(([server, own]) => {
      const tools = Object.fromEntries(own.map(([, tool]) => [tool, () => text(`${server} ${tool}`)]));
      return [server, { server: () => fakeServer(tools) }];
    });
    return mcp({ servers: Object.fromEntries(servers) });
  };
  const { offered } = await drive(openRuntime(), caller(toolsetOf(pairs)));
  expect(new Set(offered).size).toBe(pairs.length);
  for (const name of offered) expect(name).toMatch(/^[a-z][\w-]{0,63}$/i);

  const { results } = await drive(
    openRuntime(),
    caller(toolsetOf(pairs.toReversed()), ...offered.map((name) => [name])),
  );
  expect(results.map(({ output }) => output)).toEqual(pairs.map((pair) => pair.join(' ')));
  expect((await drive(openRuntime(), caller(toolsetOf(pairs.slice(1, 2))))).offered).toEqual([offered[1]]);
  expect(offered.slice(0, 3)).toMatchInlineSnapshot(`
    [
      "s__a_b_4ud1tjv7us",
      "s__a_b_w8a0gykhd8",
      "s__a_b",
    ]
  `);
});

test('F23: any two pairs of names give valid names that differ', () => {
  const name = fc.oneof(
    fc.string({ unit: fc.constantFrom('a', '_', '.'), maxLength: 4 }),
    fc.string({ unit: 'binary', maxLength: 80 }),
  );
  const pairs = fc.uniqueArray(fc.tuple(name, name), { selector: (pair) => JSON.stringify(pair), size: 'medium' });
  const property = fc.property(pairs, (all) => {
    const names = all.map(([server, tool]) => toolName(server, tool));
    expect(new Set(names).size).toBe(all.length);
    expect(names.filter((made) => !/^[a-z][\w-]{0,63}$/i.test(made))).toEqual([]);
  });
  fc.assert(property, { seed: 23 });
});

test('F24: after a 404 the client initialises again without the id, and repeats the request once', async () => {
  const server = await httpServer({ pay: () => text('paid') });
  const runtime = openRuntime();
  const agent = caller(mcp({ servers: { s: { url: server.url } } }), ['s__pay']);
  await drive(runtime, agent);
  server.restart();
  server.requests.length = 0;

  expect((await drive(runtime, agent)).results).toMatchObject([{ status: 'ok', output: 'paid' }]);
  const sent = server.requests.filter(({ method }) => method === 'tools/call' || method === 'initialize');
  expect(sent.map(({ method, headers }) => [method, headers.has('mcp-session-id')])).toEqual([
    ['tools/call', true],
    ['initialize', false],
    ['tools/call', true],
  ]);
  expect(server.log.filter((line) => line === 'call pay')).toHaveLength(2);
});

test('F24: a second 404 is an error', async () => {
  const server = await httpServer({ pay: () => text('paid') }, ({ method }) =>
    method === 'tools/call' ? new Response('Unknown.', { status: 404 }) : undefined,
  );
  const { results, unknownEffects } = await drive(
    openRuntime(),
    caller(mcp({ servers: { s: { url: server.url } } }), ['s__pay']),
  );
  expect(results).toMatchObject([{ status: 'error', output: expect.stringContaining('HTTP 404') }]);
  expect(unknownEffects).toEqual([]);
  expect(server.requests.filter(({ method }) => method === 'tools/call')).toHaveLength(2);
});

describe('F25', () => {
  const structuredContent = { rows: [1, 2] };
  const caution =
    'The server reported an error. It may have done some of the work, so check before repeating the call.';
  const data = { type: 'text', text: '{"rows":[1,2]}' };

  async function seenByModel(result) {
    const agent = caller(mcp({ servers: { s: { server: fakeServer({ get: () => result }) } } }), ['s__get']);
    await drive(openRuntime(), agent);
    return agent.model.requests.at(-1)?.items.at(-1);
  }

  test('F25a: structured data reaches the model beside its summary', async () => {
    const seen = await seenByModel({ ...text('Two rows.'), structuredContent });
    expect(seen).toMatchObject({ status: 'ok', output: `Two rows.\n${data.text}` });
  });

  test('F25a: text that only repeats the data is left out', async () => {
    expect(await seenByModel({ content: [data], structuredContent })).toMatchObject({ output: structuredContent });
  });

  test('F25b: so does an image, as an image', async () => {
    const seen = await seenByModel({
      content: [{ type: 'image', mimeType: 'image/png', data: 'AAAA' }],
      structuredContent,
    });
    expect(seen).toMatchObject({ content: [{ type: 'image', mediaType: 'image/png', data: 'AAAA' }, data] });
  });

  test('F25c: error text is marked as an error', async () => {
    const seen = await seenByModel({ ...text('No such table.'), isError: true, structuredContent });
    expect(seen).toMatchObject({ status: 'error', output: `${caution}\nNo such table.\n${data.text}` });
  });

  const said = 'The connection to the bank timed out.';
  const failure = () => ({ ...text(said), isError: true });
  const warned = `${caution}\n${said}`;

  test.for([
    { kind: 'a side effect', output: warned },
    { kind: 'an eliciting server', settings: { elicitation: true }, output: warned },
    { kind: 'a tool behind search', searchAbove: 0, output: warned },
    { kind: 'an idempotent write', annotations: { idempotentHint: true }, output: said },
    { kind: 'a read', annotations: { readOnlyHint: true }, output: said },
  ])(
    'F25c: so is text that speaks of a timeout, from $kind',
    async ({ settings, searchAbove, annotations, output }) => {
      const s = { server: fakeServer({ pay: { run: failure, annotations } }), trustHints: true, ...settings };
      const call = searchAbove === 0 ? ['mcp_call', { name: 's__pay' }] : ['s__pay'];
      const agent = caller(mcp({ servers: { s }, searchAbove }), call);
      expect((await drive(openRuntime(), agent)).unknownEffects).toEqual([]);
      expect(agent.model.requests.at(-1)?.items.at(-1)).toMatchObject({ status: 'error', output });
    },
  );

  test('F25c: a retry policy does not repeat a side effect that reported an error', async () => {
    const log = [];
    const toolset = mcp({ servers: { s: { server: fakeServer({ pay: failure }, { log }) } } });
    const program = defineProgram({
      id: 'payer',
      async run(_input, ctx) {
        const [pay] = await toolset.list(ctx);
        return ctx.callTool('pay', pay, {}, { retry: { maxAttempts: 3, initialDelayMs: 1 } });
      },
    });
    await expect(openRuntime().run(program, null)).rejects.toThrow(said);
    expect(log).toEqual(['initialized', 'list', 'call pay']);
  });
});
