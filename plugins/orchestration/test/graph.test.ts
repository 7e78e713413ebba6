import { setTimeout as delay } from 'node:timers/promises';
import { memoryStore } from '@actoviq/core/runtime';
import { defineGraph, defineJob, graph, toMermaid } from '@actoviq/orchestration';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import {
  agent,
  decideAll,
  fail,
  gate,
  lastText,
  never,
  quickly,
  read,
  rejectionOf,
  testRuntime,
  tool,
  workflow,
} from './support.ts';

const start = (options = {}) => graph({ id: 'g', ...options });
const same = tool('same', (input) => input, read);
const gives = (value, options = {}) => tool('gives', () => value, { ...read, ...options });
const broken = tool('broken', () => fail());
const run = (builder, input = 0) => testRuntime().generate(builder.build(), input);
const node = (id, options = {}) => ({ id, kind: 'tool', target: same, ...options });

describe('a graph', () => {
  it('passes values between every kind of node', async () => {
    const inner = start({ id: 'inner' })
      .tool('same', same)
      .build(({ results }) => results.same);
    const whole = start({ input: z.object({ n: z.number() }) })
      .tool(
        'double',
        tool('double', ({ n }) => ({ n: n * 2 })),
      )
      .agent(
        'say',
        agent('say', (request) => `got ${lastText(request)}`),
        { after: ['double'] },
      )
      .workflow('nested', inner, { after: ['say', 'double'] })
      .approval('ok', { after: ['nested'], input: ({ input, results }) => [input.n, results.nested.say] })
      .build(({ results }, input) => [results.nested, results.ok, input]);
    const runtime = testRuntime();
    const first = await runtime.run(whole, { n: 2 });
    expect(first.interruptions).toMatchObject([{ name: 'ok', input: [2, 'got {"n":4}'] }]);
    const { output } = await runtime.resume(first.runId, decideAll(first, { decision: 'approve', input: 'edited' }))
      .result;
    expect(output).toEqual([{ say: 'got {"n":4}', double: { n: 4 } }, 'edited', { n: 2 }]);
  });

  it('starts a node as soon as it is ready, whatever else is running', async () => {
    const { open, opened } = gate();
    const built = start()
      .tool(
        'slow',
        tool('slow', () => opened),
      )
      .tool('a', same)
      .tool(
        'b',
        tool('b', () => open(1)),
        { after: ['a'] },
      );
    expect((await run(built)).results.slow).toBe(1);
  });

  it('skips on a condition, and joins the branch that ran', async () => {
    const built = start()
      .tool('small', gives('small'), { when: ({ input }) => input < 10 })
      .tool('large', gives('large'), { when: ({ input }) => input >= 10 })
      .tool('only-small', same, { after: ['small'], approval: true })
      .tool('either', same, { after: ['small', 'large'], join: 'any' });
    expect(await run(built, 11)).toEqual({
      results: { large: 'large', either: 'large' },
      failures: {},
      skipped: ['small', 'only-small'],
      blocked: [],
    });
  });

  it('meets a quorum without waiting for the rest', async () => {
    const { open, opened } = gate();
    const built = start()
      .tool(
        'slow',
        tool('slow', () => opened),
      )
      .tool('a', gives(1))
      .tool('b', gives(2))
      .tool(
        'two',
        tool('two', (list) => (open(0), list)),
        { after: ['slow', 'b', 'a'], join: 2, reduce: 'list' },
      );
    expect((await run(built)).results.two).toEqual([2, 1]);
  });

  it.each([
    ['concat', [[1], [2, 3]], [1, 2, 3]],
    ['merge', [{ a: 1, b: 1 }, { b: 2 }], { a: 1, b: 2 }],
    [([a, b]) => a + b, [1, 2], 3],
  ])('reduces with %s', async (reduce, [a, b], expected) => {
    const built = start()
      .tool('a', gives(a))
      .tool('b', gives(b))
      .tool('c', same, { after: ['a', 'b'], reduce });
    expect((await run(built)).results.c).toEqual(expected);
  });

  it('collects a failure, blocks what needs it, and runs the rest', async () => {
    const built = start()
      .tool('bad', broken, { onFailure: 'collect' })
      .approval('unasked', { inputSchema: z.string(), onFailure: 'collect' })
      .tool('good', gives(1))
      .tool('needy', same, { after: ['bad', 'good'] })
      .tool('report', same, { after: ['needy', 'good'], join: 'settled' });
    expect(await run(built)).toEqual({
      results: { good: 1, report: { good: 1 } },
      failures: {
        bad: { code: 'operation_failed', message: 'Broken' },
        unasked: expect.objectContaining({ code: 'invalid_input' }),
      },
      skipped: [],
      blocked: ['needy'],
    });
  });

  it('fails fast by default, naming the node', async () => {
    const later = vi.fn();
    const built = start()
      .agent('hung', agent('hung', never))
      .tool('bad', broken)
      .tool('later', tool('later', later), { after: ['bad'], join: 'settled' });
    await expect(run(built)).rejects.toMatchObject({ code: 'operation_failed', message: 'Node "bad" failed: Broken' });
    expect(later).not.toHaveBeenCalled();
  });

  it('lets a write in flight finish when it fails fast, and starts none that was queued', async () => {
    const [began, log] = [gate(), []];
    const slow = async () => (began.open(), await new Promise((resolve) => setTimeout(resolve, 50)), log.push('slow'));
    const built = start({ limits: { maxParallelTools: 1 } })
      .tool('slow', tool('slow', slow))
      .tool(
        'queued',
        tool('queued', () => log.push('queued')),
      )
      .workflow(
        'bad',
        workflow(() => began.opened.then(() => fail())),
      );
    expect([(await rejectionOf(run(built))).unknownEffects, log]).toEqual([[], ['slow']]);
  });

  it('retries with backoff, under one operationId', async () => {
    const flaky = tool('flaky', (_input, { attempt }) => (attempt < 3 ? fail() : attempt));
    const runtime = testRuntime();
    const built = start()
      .tool('flaky', flaky, { retry: { maxAttempts: 3, initialDelayMs: 20, maxDelayMs: 30 } })
      .agent('shaky', agent('shaky', [{ failure: new Error('Down') }, 'Up']), { onFailure: 'retry-safe' })
      .tool('hopeless', flaky, { retry: { ...quickly, when: () => false }, onFailure: 'collect' });
    const { runId, output } = await runtime.run(built.build(), 0);
    expect([output.results, Object.keys(output.failures)]).toEqual([{ flaky: 3, shaky: 'Up' }, ['hopeless']]);
    const entries = (await runtime.runs.journal(runId)).filter(({ key }) => key.startsWith('flaky'));
    const intents = entries.filter(({ type }) => type === 'tool.started');
    expect(new Set(intents.map(({ data }) => data.operationId)).size).toBe(1);
    expect(intents[2].time - intents[0].time).toBeGreaterThanOrEqual(50);
  });

  it('times each kind of node out', async () => {
    const limit = { timeoutMs: 20, onFailure: 'collect' };
    const built = start()
      .tool('tool', tool('hung', never, read), limit)
      .agent('agent', agent('hung', never), limit)
      .workflow('workflow', workflow(never), limit)
      .approval('person', limit)
      .workflow(
        'patience',
        workflow((_input, flow) => flow.sleep('nap', 300)),
      );
    const codes = Object.entries((await run(built)).failures).map(([id, { code }]) => [id, code]);
    expect(Object.fromEntries(codes)).toEqual({
      tool: 'operation_timeout',
      agent: 'run_timeout',
      workflow: 'run_timeout',
      person: 'wait_timeout',
    });
  });

  it("asks before each run of a node that needs approval, with the node's domains free meanwhile", async () => {
    const sent = vi.fn((input) => input);
    const built = start()
      .tool('send', tool('send', sent), {
        approval: 'It costs',
        domains: ['mail'],
        loop: { max: 2 },
        inputSchema: z.number(),
      })
      .tool('other', tool('other', sent), { domains: ['mail'], input: () => 'other' });
    const runtime = testRuntime();
    const first = await runtime.run(built.build(), 1);
    expect([first.interruptions[0].reason, sent.mock.calls.length]).toEqual(['It costs', 1]);
    const second = await runtime.resume(first.runId, decideAll(first, { decision: 'approve', input: 5 })).result;
    await expect(runtime.resume(first.runId, decideAll(second, { decision: 'reject' })).result).rejects.toMatchObject({
      code: 'rejected',
    });
    expect(sent.mock.calls.map(([input]) => input)).toEqual(['other', 5]);
  });

  it('runs other nodes while a person decides, whatever its concurrency', async () => {
    const other = vi.fn();
    const built = start({ concurrency: 1 }).approval('check').tool('other', tool('other', other)).build();
    expect((await testRuntime().run(built, 0)).status).toBe('interrupted');
    expect(other).toHaveBeenCalledOnce();
  });

  it('asks for approval even if the reason is empty', async () => {
    expect((await testRuntime().run(start().tool('a', same, { approval: '' }).build(), 0)).status).toBe('interrupted');
  });

  it('keeps to the domains inside a nested graph, at any depth', async () => {
    const log = [];
    const write = tool('write', async () => (log.push('in'), await delay(30), log.push('out')));
    const inner = graph({ id: 'inner' })
      .tool('a', write, { domains: ['db'] })
      .build();
    const middle = graph({ id: 'middle' }).workflow('inner', inner).build();
    await run(
      start()
        .workflow('middle', middle)
        .tool('b', write, { domains: ['db'] }),
    );
    expect(log).toEqual(['in', 'out', 'in', 'out']);
  });

  it('times a job out that was added as a workflow', async () => {
    const job = defineJob({ id: 'job', start: () => 1, observe: () => ({ status: 'running' }) });
    await expect(run(start().workflow('job', job, { timeoutMs: 50 }))).rejects.toMatchObject({ code: 'run_timeout' });
  });

  it.each(['text', ['list'], 7])('does not merge %j as if it were an object', async (output) => {
    const built = start()
      .tool('a', gives(output))
      .tool('b', same, { after: ['a'], reduce: 'merge' });
    await expect(run(built)).rejects.toThrow('Node "b" failed: The merge reducer takes only objects');
  });

  it('loops within its bound', async () => {
    const looping = (loop) =>
      start().tool('grow', same, { loop, input: ({ previous = 1, iteration }) => previous + iteration });
    expect((await run(looping({ max: 3 }))).results.grow).toBe(7);
    expect((await run(looping({ max: 3, until: (n) => n > 3 }))).results.grow).toBe(4);
    expect((await rejectionOf(run(looping({ max: 3, until: (n) => n > 7 })))).code).toBe('loop_limit');
  });

  it('checks the output that a node declares', async () => {
    await expect(run(start().tool('a', same, { outputSchema: z.string() }))).rejects.toThrow(
      /Node "a" failed: Its output is invalid/,
    );
  });

  it.each([1, 2, 3, 4, 5])('keeps to dependencies, domains and concurrency (seed %i)', async (seed) => {
    const pick = (n) => (seed = (seed * 48_271) % 2_147_483_647) % n;
    const [running, done] = [new Set(), new Set()];
    let peak = 0;
    const nodes = Array.from({ length: 60 }, (_none, at) => {
      const after = [...new Set(Array.from({ length: at && pick(3) }, () => `n${pick(at)}`))];
      const domains = Array.from({ length: pick(3) }, () => `d${pick(4)}`);
      const ms = pick(3);
      const work = async () => {
        expect(after.filter((id) => !done.has(id))).toEqual([]);
        expect([...running].flat().filter((domain) => domains.includes(domain))).toEqual([]);
        peak = Math.max(peak, running.add(domains).size);
        await new Promise((resolve) => setTimeout(resolve, ms));
        running.delete(domains);
        done.add(`n${at}`);
      };
      return node(`n${at}`, {
        after,
        domains: domains.slice(1),
        target: tool('work', work, { concurrencyKey: domains[0] }),
      });
    });
    await testRuntime().run(defineGraph({ id: 'g', nodes: nodes.reverse(), concurrency: 4 }), 0);
    expect([done.size, peak]).toEqual([60, 4]);
  });

  it('runs, and skips, a chain of 10,000 nodes', async () => {
    const nodes = Array.from({ length: 10_000 }, (_none, at) =>
      node(`n${at}`, at ? { after: [`n${at - 1}`] } : { when: ({ input }) => input }),
    );
    const chain = defineGraph({ id: 'g', nodes });
    expect((await testRuntime().generate(chain, true)).results.n9999).toBe(true);
    expect((await testRuntime().generate(chain, false)).skipped).toHaveLength(10_000);
  });
});

describe('the IR', () => {
  const versioned = (options = {}) =>
    start({ version: '1' })
      .approval('ok')
      .tool('a', same, { after: ['ok'], ...options })
      .build();

  it('is JSON whose digest follows all but the labels', () => {
    const { ir } = versioned({ retry: { ...quickly, when: () => true }, when: () => true });
    expect(JSON.parse(JSON.stringify(ir))).toEqual(ir);
    expect(ir).toMatchObject({
      format: 1,
      version: '1',
      nodes: [{ id: 'ok' }, { target: { id: 'same' }, when: 'code', retry: quickly }],
    });
    const variants = [
      {},
      { label: 'A' },
      { timeoutMs: 1 },
      { after: [] },
      { inputSchema: z.string() },
      { domains: ['d'] },
    ];
    expect(new Set(variants.map((options) => versioned(options).ir.digest)).size).toBe(variants.length - 1);
  });

  it('is pinned by a run', async () => {
    const store = memoryStore();
    const first = await testRuntime({ store }).run(versioned(), 1);
    const resume = (changed) => testRuntime({ store, agents: [changed] }).resume(first.runId, decideAll(first)).result;
    await expect(resume(versioned({ timeoutMs: 5 }))).rejects.toMatchObject({
      code: 'agent_changed',
      message: expect.stringContaining(versioned().ir.digest),
    });
    expect((await resume(versioned())).output.results.a).toBe(1);
  });

  it('exports to Mermaid, where a label stays text', () => {
    const { ir } = start()
      .tool('end', same, { label: '"] --> x\n<b>`é`#1;' })
      .agent('b', agent('b', 'Hi'), { after: ['end'], when: () => true, loop: { max: 2 } })
      .approval('c', { after: ['end', 'b'], join: 'any' })
      .build();
    expect(toMermaid(ir).split('\n')).toEqual([
      'flowchart TD',
      '  n0["#34;#93; #45;#45;#62; x#10;#60;b#62;#96;é#96;#35;1#59;"]',
      '  n1(["b"])',
      '  n2{"c"}',
      '  n0 -.-> n1',
      '  n1 -->|"up to 2"| n1',
      '  n0 -->|"any"| n2',
      '  n1 -->|"any"| n2',
      '',
    ]);
  });
});

describe('a bad graph is refused before it runs', () => {
  it.each([
    [
      [
        node('z', { after: ['a'] }),
        node('a', { after: ['c'] }),
        node('b', { after: ['a'] }),
        node('c', { after: ['b'] }),
      ],
      'has a cycle: a → b → c → a.',
    ],
    [[node('a', { after: ['a'] })], 'has a cycle: a → a.'],
    [[node('a', { after: ['ghost'] })], 'node "a" comes after "ghost", which is no node'],
    [[node('a'), node('a')], 'two nodes with the id "a"'],
    [[node('a/b')], 'node "a/b" needs an id with no "/"'],
    [[node('a', { timeout: 5 })], 'node "a" has no option "timeout"'],
    [[node('a', { kind: 'spell' })], 'node "a" must be a tool, agent'],
    [[node('a', { kind: 'agent' })], 'node "a" has a target that does not fit'],
    [[node('a', { target: undefined })], 'node "a" has a target that does not fit'],
    [[node('a', { after: 'b' })], 'node "a" must give after and domains as arrays'],
    [[node('a'), node('b', { after: ['a', 'a'] })], 'node "b" names a node twice'],
    [[node('a'), node('b', { after: ['a'], join: 2 })], 'node "b" has a join that cannot be met'],
    [[node('a', { reduce: 'list' })], 'node "a" needs nodes in after to reduce'],
    [[node('a', { loop: {} })], 'node "a": loop.max must be'],
    [[node('a', { retry: {} })], 'node "a": retry.maxAttempts must be'],
    [[{ id: 'a', kind: 'approval', retry: quickly }], 'node "a" is an approval, which cannot be retried'],
    [
      [node('a', { target: tool('sub', () => {}, { effect: 'composite' }), retry: quickly })],
      'node "a" calls a composite tool',
    ],
    [[node('a', { when: false })], 'node "a": when must be a function'],
    [[node('a', { input: { id: 7 } })], 'node "a": input must be a function'],
    [[node('a', { label: 7 })], 'node "a": label must be a string'],
    [[node('a', { approval: null })], 'node "a": approval must be a boolean'],
    [[node('a', { domains: [['db']] })], 'node "a": each domain must be a string'],
    [[node('a', { loop: { max: 2, while: () => true } })], 'node "a": loop has no option "while"'],
    [[node('a', { retry: { maxAttempts: 2, backoffMs: 9 } })], 'node "a": retry has no option "backoffMs"'],
    [
      [node('a', { target: gives(0, { output: z.number() }), outputSchema: z.string() })],
      `node "a" has an outputSchema that cannot fit its target's: the value is number`,
    ],
    [
      [node('a', { target: gives(0, { input: z.number() }), inputSchema: z.string() })],
      `node "a" has an inputSchema that cannot fit its target's: the value is string`,
    ],
    [[null], 'has a node that is not an object'],
    [undefined, 'needs an array of nodes'],
  ])('case %#', (nodes, message) => {
    expect(() => defineGraph({ id: 'g', nodes })).toThrow(message);
  });

  const wired =
    (output, inputSchema, options = {}) =>
    () =>
      start()
        .tool('a', gives(0, { output }))
        .tool('b', same)
        .tool('c', same, { after: ['a'], inputSchema, ...options })
        .build();

  it.each([
    [z.string(), z.number(), {}, 'the value is string, and must be number'],
    [z.object({ id: z.string() }), z.object({ orderId: z.string() }), {}, '"orderId" is missing'],
    [
      z.object({ a: z.array(z.string()) }),
      z.object({ a: z.array(z.boolean()) }),
      {},
      '"a[]" is string, and must be boolean',
    ],
    [z.literal('x'), z.enum(['y', 'z']), {}, 'the value is "x", and must be "y" or "z"'],
    [z.string(), z.array(z.number()), { reduce: 'list' }, '"[]" is string, and must be number'],
    [z.array(z.string()), z.array(z.number()), { reduce: 'concat' }, '"[]" is string, and must be number'],
    [z.object({}), z.string(), { reduce: 'merge' }, 'the value is object, and must be string'],
    [z.string(), z.object({ a: z.number() }), { after: ['a', 'b'] }, '"a" is string, and must be number'],
  ])('schema mismatch %#', (output, input, options, problem) => {
    expect(wired(output, input, options)).toThrow(/^Graph "g": node "c" cannot take what comes from "a"/);
    expect(wired(output, input, options)).toThrow(problem);
  });

  it("as is a mismatch with the graph's input, or with an agent's text", () => {
    const counting = gives(0, { input: z.number() });
    expect(() => start({ input: z.string() }).tool('a', counting).build()).toThrow("the graph's input");
    expect(() =>
      start()
        .agent('a', agent('a', 'Hi'))
        .tool('b', counting, { after: ['a'] })
        .build(),
    ).toThrow('is string');
  });

  it.each([
    [z.int(), z.number(), {}],
    [z.string().transform(Number), z.number(), {}],
    [z.looseObject({}), z.object({ id: z.string() }), {}],
    [z.string(), z.number(), { input: () => 1 }],
  ])('but not one that may fit, case %#', (output, input, options) => {
    expect(wired(output, input, options)).not.toThrow();
  });
});
