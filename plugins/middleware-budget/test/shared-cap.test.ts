import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { defineAgent } from '@actoviq/core';
import { budget } from '@actoviq/middleware-budget';
import { sqlite } from '@actoviq/store-sqlite';
import { scriptedModel } from '@actoviq/testing';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { delay, fanOut, greedyAgent, usage, worstUsage } from './greedy.ts';
import { statusOf, testRuntime } from './support.ts';

describe('S8: children under one cap', () => {
  it.each([
    [8, 20_000],
    [100, 20_000],
    [100, 200_000],
  ])('%i children never exceed %i tokens, and use nearly all', async (children, tokens) => {
    let billed = 0;
    const limits = budget({ tokens });
    const runtime = testRuntime(limits);
    const result = await runtime.run(fanOut(greedyAgent((more) => (billed += more))), children);
    expect(result.output).toEqual(Array(children).fill('budget_exceeded'));
    expect(billed).toBeLessThanOrEqual(tokens);
    expect(billed).toBeGreaterThan(tokens - 1000);
    expect(result.usage.totalTokens).toBe(billed);
    expect(await statusOf(limits, runtime, { rootRunId: result.runId })).toEqual([
      { scope: 'run', measure: 'tokens', cap: tokens, spent: billed, reserved: 0 },
    ]);
  });

  it.each([8, 100])('%i children never exceed a cap in dollars', async (children) => {
    const { usage } = await testRuntime(budget({ usd: 0.5 })).run(fanOut(greedyAgent(() => {})), children);
    const usd = (usage.inputTokens * 3 + usage.outputTokens * 15) / 1e6;
    expect(usd).toBeLessThanOrEqual(0.5);
    expect(usd).toBeGreaterThan(0.49);
  });

  it('serves 100 children whose reservations do not fit together, as their real usage does', async () => {
    const model = scriptedModel(() => delay(1).then(() => ({ text: 'ok', usage: usage(10, 10) })));
    const agent = defineAgent({ id: 'a', model, settings: { maxOutputTokens: 1000 } });
    const { output } = await testRuntime(budget({ tokens: 5000 })).run(fanOut(agent), 100);
    expect(output).toEqual(Array(100).fill('ok'));
    expect(new Set(model.requests.map(({ settings }) => settings?.maxOutputTokens))).toEqual(new Set([1000]));
  });

  it('holds for any cap, ceiling and mix of cut calls', async () => {
    const reply = fc.record({ share: fc.double({ min: 0, max: 1, noNaN: true }), isCut: fc.boolean() });
    const scenario = fc.record({
      tokens: fc.integer({ min: 0, max: 5000 }),
      maxOutputTokens: fc.integer({ min: 1, max: 3000 }),
      replies: fc.array(reply, { minLength: 1, maxLength: 12 }),
    });
    const property = fc.asyncProperty(scenario, async ({ tokens, maxOutputTokens, replies }) => {
      let billed = 0;
      const model = scriptedModel((request) => {
        const { share, isCut } = replies[model.requests.length % replies.length];
        const worst = worstUsage(request);
        const real = usage(worst.inputTokens, Math.floor(worst.outputTokens * share));
        billed += real.inputTokens + real.outputTokens;
        return isCut ? { failure: 'cut' } : { text: 'ok', usage: real };
      });
      const limits = budget({ tenant: { tokens }, maxOutputTokens });
      const runtime = testRuntime(limits, { limits: { maxModelRetries: 0 } });
      await runtime.run(fanOut(defineAgent({ id: 'a', model })), replies.length);
      const [{ spent, reserved }] = await statusOf(limits, runtime);
      expect([billed <= spent, spent <= tokens, reserved]).toEqual([true, true, 0]);
    });
    await fc.assert(property, { seed: 8, numRuns: 100 });
  });

  it('holds across two processes that are each killed twice', { timeout: 180_000 }, async () => {
    const folder = mkdtempSync(join(tmpdir(), 'budget-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [path, bills] = [join(folder, 'agents.db'), join(folder, 'bills')];
    const tokens = 200_000;
    const spend = async (runId, killAt, laterMs = 0) => {
      const script = join(import.meta.dirname, 'fixtures/spender.ts');
      const child = spawn(process.execPath, [script, path, bills, runId, `${tokens}`, `${killAt}`, `${laterMs}`], {
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      onTestFinished(() => void child.kill('SIGKILL'));
      const [output, [, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
      return signal ?? JSON.parse(output);
    };

    for (const killAt of [12, 30]) {
      expect(await Promise.all([spend('a', killAt), spend('b', killAt + 1)])).toEqual(['SIGKILL', 'SIGKILL']);
    }
    // A minute later, so that nobody waits for the orphans.
    const ends = await Promise.all([spend('a', 0, 60_000), spend('b', 0, 60_000)]);
    expect(ends.flat()).toEqual(Array(16).fill('budget_exceeded'));

    const charges = readFileSync(bills, 'utf8').trim().split('\n').map(Number);
    const billed = charges.reduce((sum, charge) => sum + charge);
    const limits = budget({ tenant: { tokens } });
    const [{ spent, reserved }] = await statusOf(limits, testRuntime(limits, { store: sqlite({ path }) }));
    // The orphans are charged in full, which is more than the provider billed for them.
    expect(billed).toBeLessThan(spent + reserved);
    expect(billed).toBeGreaterThan(tokens * 0.8);
    expect(spent + reserved).toBeLessThanOrEqual(tokens);
  });
});
