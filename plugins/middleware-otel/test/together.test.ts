// All six production middleware in one runtime, through real providers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineAgent, isCall } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { budget } from '@actoviq/middleware-budget';
import { resilience } from '@actoviq/middleware-resilience';
import { anthropic } from '@actoviq/provider-anthropic';
import { scriptedModel } from '@actoviq/testing';
import { modelServer } from '@actoviq/testing/server';
import { expect, it, onTestFinished, vi } from 'vitest';

const SECRET = 'planted-bank-credential';
const PAGES = 40;

function replyTo({ instructions, items }) {
  const last = items.findLast(isCall);
  const call = (name, n = 0) => ({ calls: [{ name, input: { n }, callId: `${name}_${n}` }] });
  if (instructions.startsWith('You check')) return { text: '{"reason":"Polite.","allow":true}' };
  if (instructions.startsWith('You keep')) return { text: 'Pages were read.' };
  if (instructions === 'auditor') return last ? { text: 'Audited.' } : call('wipe');
  if (instructions === 'clerk') return last?.name === 'pay' ? { text: 'Paid.' } : call(last ? 'pay' : 'wipe');
  if (last?.name === 'delegate') return { text: 'Done.' };
  const page = last ? JSON.parse(last.arguments).n : 0;
  return page < PAGES ? call('read', page + 1) : call('delegate');
}

it.each(['openai/gpt-6-luna', 'anthropic/claude-sonnet-5-5'])(
  'keeps the promises of all six on %s, through children, approvals, restarts and SIGKILL',
  { timeout: 180_000 },
  async (model) => {
    const folder = mkdtempSync(join(tmpdir(), 'together-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const bills = [];
    await using server = await modelServer((request) => {
      const { instructions, items, tools } = request;
      if (instructions === 'auditor' && model.endsWith(request.model)) {
        return { status: 503, headers: { 'retry-after-ms': '1' } };
      }
      const usage = {
        inputTokens: Math.ceil(JSON.stringify([instructions, items, tools]).length / 4),
        outputTokens: 20,
      };
      bills.push(usage.inputTokens + usage.outputTokens);
      return { ...replyTo(request), usage };
    });

    for (const action of ['start', 'approve-as-requester', 'approve-and-die', 'resume']) {
      const args = [join(import.meta.dirname, 'together/host.ts'), server.url, folder, model, action];
      const host = spawn(process.execPath, args, { stdio: 'inherit', env: { ...process.env, PLANTED_SECRET: SECRET } });
      onTestFinished(() => void host.kill('SIGKILL'));
      expect(await once(host, 'exit')).toEqual(action.endsWith('die') ? [null, 'SIGKILL'] : [0, null]);
    }
    const contentOf = (file) => readFileSync(join(folder, file), 'latin1');
    const logged = (file) =>
      contentOf(file)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    const [results, spans] = [logged('results'), logged('spans')];

    expect(results.map(({ status }) => status)).toEqual(['interrupted', 'interrupted', 'completed']);
    expect(logged('effects')).toEqual(['pay']);
    const billed = bills.reduce((sum, bill) => sum + bill);
    expect(results.at(-1)).toMatchObject({ text: 'Done.', spent: billed, reserved: 0 });

    expect(server.requests.filter(({ rejection }) => rejection)).toEqual([]);
    expect(Math.max(...bills)).toBeLessThan(3000);
    expect(server.requests.some((request) => request.model === 'claude-haiku-4-5')).toBe(true);

    const sent = JSON.stringify(server.requests.map(({ body }) => body));
    const shown = sent + contentOf('events') + contentOf('spans');
    expect(shown).not.toContain('writer@example.com');
    expect(sent).toContain('Paid with [redacted]');
    expect(contentOf('runs.db')).toContain('Receipt for [redacted]');
    expect(sent).not.toContain(SECRET);
    expect(readdirSync(folder).filter((file) => contentOf(file).includes(SECRET))).toEqual([]);

    expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1);
    const valuesOf = (name) => new Set(spans.flatMap(({ attributes }) => attributes[name] ?? []));
    expect(valuesOf('gen_ai.agent.name')).toEqual(new Set(['boss', 'auditor', 'clerk']));
    expect(valuesOf('actoviq.purpose')).toEqual(new Set(['turn', 'summary', 'judge']));
    const traced = spans
      .filter(({ name }) => name.startsWith('chat'))
      .flatMap(({ attributes }) => [
        attributes['gen_ai.usage.input_tokens'] ?? 0,
        attributes['gen_ai.usage.output_tokens'] ?? 0,
      ]);
    expect(traced.reduce((sum, tokens) => sum + tokens)).toBe(billed);
  },
);

it("charges nothing for a request that is cancelled in a provider's queue, and all for one that was sent", async () => {
  const limits = budget({ tenant: { tokens: 100_000 } });
  const model = scriptedModel(() => ({ failure: 'hang' }), { provider: 'slow' });
  await using runtime = createRuntime({
    middleware: [limits, resilience({ providers: { slow: { concurrency: 1 } } })],
  });
  const status = async () => (await limits.status({ records: await runtime.records() }))[0];
  const start = () => runtime.stream(defineAgent({ id: 'a', model }), 'Go.');

  const sent = start();
  await vi.waitUntil(() => model.requests.length === 1, 20_000);
  const { reserved } = await status();
  const queued = start();
  await vi.waitUntil(async () => (await status()).reserved > reserved, 20_000);
  await queued.cancel();
  await sent.cancel();
  await vi.waitUntil(async () => (await status()).reserved === 0, 20_000);
  expect([model.requests.length, (await status()).spent]).toEqual([1, reserved]);
});

it('asks for a top-up, and does not shrink a ceiling to one that a model cannot reason within', async () => {
  await using server = await modelServer(['Done.']);
  await using runtime = createRuntime({
    providers: [anthropic({ baseURL: server.url.replace(/\/v1$/, ''), apiKey: 'test' })],
    middleware: [budget({ tokens: 900, onExceeded: 'park' })],
  });
  const agent = defineAgent({ id: 'a', model: 'anthropic/claude-sonnet-4-5', settings: { reasoningEffort: 'low' } });
  const { runId, interruptions } = await runtime.run(agent, 'Go.');
  const topUp = { id: interruptions[0].id, decision: 'answer', value: { tokens: 2000 } };
  expect((await runtime.resume(runId, [topUp], { agent }).result).text).toBe('Done.');
});
