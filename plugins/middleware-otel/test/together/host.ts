// One process of a host with all six middleware. Arguments: the model server's URL, a folder, a model, and what to do.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineAgent, defineTool } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { budget } from '@actoviq/middleware-budget';
import { compaction } from '@actoviq/middleware-compaction';
import { guardrails, modelJudge, redactPersonalData } from '@actoviq/middleware-guardrails';
import { credentials, permissions } from '@actoviq/middleware-permissions';
import { resilience } from '@actoviq/middleware-resilience';
import { anthropic } from '@actoviq/provider-anthropic';
import { openai } from '@actoviq/provider-openai';
import { sqlite } from '@actoviq/store-sqlite';
import { SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import * as z from 'zod';
import { otel } from '../../src/index.ts';

const [baseURL, folder, model, action] = process.argv.slice(2);
const log = (file, value) => appendFileSync(join(folder, file), `${JSON.stringify(value)}\n`);

const vault = credentials({ broker: () => process.env.PLANTED_SECRET });
const tool = (name, effect, execute: (input, context) => unknown) =>
  defineTool({ name, description: name, input: z.object({ n: z.number() }), effect, execute });

const read = tool('read', 'read', ({ n }) => `Page ${n}, by writer@example.com. ${'Some words. '.repeat(150)}`);
const wipe = tool('wipe', 'side-effect', () => log('effects', 'wipe'));
const pay = vault.tool({
  name: 'pay',
  description: 'pay',
  input: z.object({ n: z.number() }),
  async execute(_input, { credential, progress, artifacts }) {
    const key = await credential('bank');
    progress(`Using ${key}.`);
    await artifacts.put(new TextEncoder().encode(`Receipt for ${key}`));
    log('effects', 'pay');
    return process.kill(process.pid, 'SIGKILL');
  },
  reconcile: async (_input, { credential }) => ({
    status: 'committed',
    output: `Paid with ${await credential('bank')}`,
  }),
});

const agent = (id, tools) => defineAgent({ id, model, instructions: id, tools, limits: { maxTurns: 100 } });
const clerk = agent('clerk', [wipe, pay]);
const auditor = agent('auditor', [wipe]);
const delegate = tool('delegate', 'composite', async (_input, { ctx }) => {
  await ctx.wait('audited', { child: await ctx.child('audit', auditor, 'Audit.', { detached: true }) });
  return ctx.child('clerk', clerk, 'Pay.');
});
const boss = agent('boss', [read, delegate]);

const exporter = {
  export(spans, done) {
    for (const span of spans) {
      const { name, attributes, events, status } = span;
      log('spans', { name, attributes, events, status, traceId: span.spanContext().traceId });
    }
    done({ code: 0 });
  },
  shutdown: async () => {},
};
const tracerProvider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
const limits = budget({ tenant: { tokens: 1_000_000, usd: 50 }, maxOutputTokens: 500 });
const runtime = createRuntime({
  providers: [
    openai({ baseURL, apiKey: 'test' }),
    anthropic({ baseURL: baseURL.replace(/\/v1$/, ''), apiKey: 'test' }),
  ],
  store: sqlite({ path: join(folder, 'runs.db') }),
  agents: [boss, clerk, auditor],
  leaseMs: 2000,
  middleware: [
    limits,
    vault,
    permissions({ rules: [{ decision: 'deny', tool: 'wipe' }], approval: { notRequester: true } }),
    guardrails({ toolResult: [redactPersonalData()], output: [modelJudge({ model, policy: 'Be polite.' })] }),
    compaction({ contextWindow: 3000 }),
    resilience({ fallback: ['anthropic/claude-haiku-4-5'], providers: { openai: { concurrency: 1 } } }),
    otel({ tracerProvider, content: true }),
  ],
});

async function approve(by) {
  const { interruptions } = await runtime.runs.get('run');
  return runtime.resume('run', [{ id: interruptions[0].id, decision: 'approve', by }]);
}

const actions = {
  start: () => runtime.stream(boss, 'Go.', { runId: 'run', sessionId: 'chat', subject: { user: 'requester' } }),
  'approve-as-requester': () => approve('requester'),
  'approve-and-die': () => approve('manager'),
  resume: () => runtime.resume('run'),
};
const handle = await actions[action]();
for await (const event of handle) log('events', event);
const { status, text, usage } = await handle.result;
const [{ spent, reserved }] = await limits.status({ records: await runtime.records() });
log('results', { status, text, tokens: usage.totalTokens, spent, reserved });
await runtime.close();
await tracerProvider.shutdown();
