import { defineAgent, defineProgram, isResult, jsonSchema } from '@actoviq/core';
import { codeMode } from '@actoviq/orchestration/scripts';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { approveAll, sandbox, testRuntime, tool } from './support.ts';

const writing = (code) => ({ calls: [{ name: 'run_script', input: { code } }] });
const coder = (scripts, options) =>
  defineAgent({
    id: 'coder',
    model: scriptedModel([...scripts.map(writing), 'Done.']),
    tools: [codeMode({ sandbox, ...options })],
  });
const resultsOf = ({ items }) => items.filter(isResult).map(({ status, output }) => [status, output]);

it('is refused without a sandbox, whatever the trust', () => {
  expect(() => codeMode({ tools: [], trusted: true })).toThrow(/needs a sandbox/);
});

it('shows the model what it can mend, and what it must not repeat', async () => {
  const refund = vi.fn(({ id }) => `Refunded ${id}`);
  const tools = [tool('refund', refund, { input: z.object({ id: z.string() }) })];
  const scripts = [
    undefined,
    'const id: string = "a";',
    `await tools.refund({ id: 'a' });\nawait tools.refund({ id: 2 });`,
    '```js\nconsole.log("Mended"); await tools.refund({}).catch(() => {}); return tools.refund({ id: "2" });\n```\n',
    'return 1',
  ];
  expect(resultsOf(await testRuntime().run(coder(scripts, { tools }), 'Go.'))).toEqual([
    ['error', expect.stringContaining('code: Give a string.')],
    ['error', expect.stringMatching(/SyntaxError.*\(line 1\)/)],
    [
      'error',
      expect.stringMatching(/expected string.*\(line 2\)\n\n.*Do not repeat them:\n- tools.refund\({"id":"a"}\)$/),
    ],
    ['ok', { result: 'Refunded 2', logs: ['Mended'], failures: [expect.stringMatching(/^tools.refund\({}\): .*id/)] }],
    ['ok', { result: 1 }],
  ]);
  expect(refund).toHaveBeenCalledTimes(2);
});

it('asks for approval of the script and of its calls, and keeps to policy', async () => {
  const tools = [tool('send', () => 'sent', { requiresApproval: true }), tool('wipe', () => 'wiped')];
  const code = 'return [await tools.send({ to: 1 }), await tools.wipe().catch(({ code }) => code)]';
  const runtime = testRuntime();
  const policy = { allowedTools: ['run_script', 'send'] };
  const first = await runtime.run(coder([code], { tools, requiresApproval: true }), 'Go.', { policy });
  expect(first.interruptions).toMatchObject([{ name: 'run_script', input: { code } }]);
  const second = await runtime.resume(first.runId, approveAll(first)).result;
  expect(second.interruptions).toMatchObject([{ name: 'send', input: { to: 1 } }]);
  expect(resultsOf(await runtime.resume(first.runId, approveAll(second)).result)).toEqual([
    ['ok', { result: ['sent', 'policy_denied'], failures: [expect.stringContaining('tools.wipe()')] }],
  ]);
});

it('survives a crash at every point', { timeout: 180_000 }, async () => {
  const { outcome } = await crashTest({
    world: () => [],
    agent: (sent) => {
      const send = tool('send', (_input, { operationId }) => (sent.push(operationId), 'sent'), {
        reconcile: (_input, { operationId }) =>
          sent.includes(operationId) ? { status: 'committed', output: 'sent' } : { status: 'not-started' },
      });
      return coder(['return Promise.all([1, 2].map((n) => tools.send({ n })))'], { tools: [send] });
    },
    input: 'Go.',
    effects: (sent) => sent,
  });
  expect(resultsOf(outcome)).toEqual([['ok', { result: ['sent', 'sent'] }]]);
});

describe('the description', () => {
  const globalsOf = (options) => codeMode({ sandbox, ...options }).description.split('globals:\n\n')[1];
  const raw = (schema) => jsonSchema(schema, (value) => ({ value }));

  it('declares tools, agents and the types that they share', () => {
    const tree = z.object({ children: z.lazy(() => z.array(tree)) });
    const find = tool('find-orders', () => [], {
      description: 'Matches */ too.',
      input: z.object({ text: z.string().describe('A word.'), limit: z.int().max(50).default(10) }),
      output: z.array(tree),
    });
    const model = 'any/model';
    const agents = [
      defineAgent({ id: 'writer', description: 'Writes.', model }),
      defineAgent({ id: 'judge', model, output: z.boolean() }),
      defineProgram({ id: 'flow', run() {} }),
    ];
    expect(globalsOf({ tools: [find], agents })).toBe(`type T1 = { children: T1[] };
declare const tools: {
  /** Matches * / too. */ "find-orders"(input: { /** A word. */ text: string; /** @integer @default 10 @maximum 50 */ limit?: number }): Promise<T1[]>;
};
declare const agents: {
  /** Writes. */ writer(input: string): Promise<string>;
  judge(input: string): Promise<boolean>;
  flow(input: unknown): Promise<unknown>;
};
declare function sleep(ms: number): Promise<void>;`);
  });

  it.for([
    [z.array(z.enum(['a', 'b'])), '("a" | "b")[]'],
    [z.literal(1).nullable(), '1 | null'],
    [z.tuple([z.string(), z.number()]), '[string, number]'],
    [z.record(z.string(), z.boolean()), '{ [key: string]: boolean }'],
    [z.strictObject({}), '{}'],
    [z.object({ to: z.email() }), '{ /** @format "email" */ to: string }'],
    [z.string().transform(Number), 'unknown'],
    [raw({ type: ['string', 'null'] }), 'string | null'],
    [raw({ allOf: [{ properties: { a: true } }, { type: 'object' }] }), '{ a?: unknown } & { [key: string]: unknown }'],
    [raw({ $ref: 'https://example.com/other.json' }), 'T1'],
  ] as const)('gives output %# as $1', ([output, type]) => {
    expect(globalsOf({ tools: [tool('t', () => 0, { output })] })).toContain(`): Promise<${type}>;`);
  });
});
