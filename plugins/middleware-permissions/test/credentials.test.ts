import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { isResult, toolContent } from '@actoviq/core';
import { credentials } from '@actoviq/middleware-permissions';
import { sqlite } from '@actoviq/store-sqlite';
import { crashTest } from '@actoviq/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import { call, caller, testRuntime, tool } from './support.ts';

/** Of no known form, so that only the broker's own masking can catch it. */
const SECRET = 'planted "horse"/battery+staple';
const TRACE = /horse|battery/;

const secured = (vault, execute: (input, context) => unknown, rest = {}) =>
  vault.tool({ name: 'use', description: 'use', input: z.looseObject({}), execute, ...rest });

const leaks = {
  output: (secret) => ({ nested: [`key=${secret}`], [secret]: 1 }),
  encodings: (secret) => [
    encodeURIComponent(secret),
    JSON.stringify(secret),
    new URLSearchParams({ secret }).toString(),
  ],
  content: (secret) => toolContent([{ type: 'text', text: secret }]),
  error: (secret) =>
    Promise.reject(Object.assign(new Error(secret, { cause: new Error(secret) }), { headers: { secret } })),
  'thrown value': (secret) => Promise.reject({ secret }),
  artifact: (secret, { artifacts }) => artifacts.put(new TextEncoder().encode(`a ${secret} b`)),
  progress: (secret, { progress }) => `Using ${secret}.`.match(/.{1,7}/g).forEach((piece) => progress(piece)),
};

describe('a planted secret', () => {
  it.each(Object.keys(leaks))("is in no journal, artifact, event or span after a leak in a tool's %s", async (kind) => {
    const folder = mkdtempSync(join(tmpdir(), 'credentials-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const vault = credentials({ broker: async () => SECRET });
    const seen: unknown[] = [];
    const used = vi.fn(leaks[kind]);
    const agent = caller([secured(vault, async (_input, context) => used(await context.credential('key'), context))]);
    // Spans are made from what wrappers and sinks see.
    const tracer = {
      name: 'tracer',
      wrapToolCall: (_call, next) =>
        next().then(
          (output) => (seen.push(output), output),
          (error) => Promise.reject((seen.push(error), error)),
        ),
    };
    const runtime = testRuntime([tracer], {
      store: sqlite({ path: join(folder, 'agents.db') }),
      sinks: [{ name: 'all', content: true, emit: (event) => void seen.push(event) }],
    });
    const handle = runtime.stream(agent, call('use'), { sessionId: 's' });
    let progress = '';
    for await (const event of handle) {
      seen.push(event);
      if (event.type === 'tool.progress') progress += event.data.text;
    }
    seen.push(await handle.result, agent.model.requests, progress);
    await runtime.close();

    const stored = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'latin1'));
    const everything = stored.join() + inspect(seen, { depth: null, maxStringLength: null, maxArrayLength: null });
    expect(used).toHaveBeenCalledWith(SECRET, expect.anything());
    expect(everything).toContain('[redacted]');
    expect(everything).not.toMatch(TRACE);
  });

  it('is masked in bytes, and at any offset in base64', async () => {
    const vault = credentials({ broker: () => SECRET });
    const execute = async (_input, { credential }) => {
      const secret = await credential('key');
      return [new TextEncoder().encode(secret), ...['', 'a', 'a:'].map((lead) => btoa(`${lead}${secret}!`))];
    };
    const { items } = await testRuntime([]).run(caller([secured(vault, execute)]), call('use'));
    const masked = expect.stringMatching(/^.{0,3}\[redacted\].{1,5}$/);
    expect(items.find(isResult).output).toEqual([{ $bytes: btoa('[redacted]') }, masked, masked, masked]);
  });

  it('is masked when another tool comes across it', async () => {
    const vault = credentials({ broker: () => `${SECRET}\n` });
    let file = '';
    const write = secured(vault, async (_input, { credential }) => void (file = (await credential('key')).trim()));
    const agent = caller([write, tool('read', 'read', { execute: () => file })]);
    const runtime = testRuntime([vault]);
    await runtime.run(agent, call('use'));
    expect((await runtime.run(agent, call('read'))).items.find(isResult).output).toBe('[redacted]');
  });

  it('is masked in what reconcile finds after a crash at any point', async () => {
    const { outcome } = await crashTest({
      world: () => [] as string[],
      agent: (sent) => {
        const execute = async (_input, { credential }) => (sent.push('sent'), credential('key'));
        const reconcile = async (_input, { credential }) =>
          sent.length > 0 ? { status: 'committed', output: await credential('key') } : { status: 'not-started' };
        return caller([secured(credentials({ broker: () => SECRET }), execute, { reconcile })]);
      },
      input: call('use'),
      effects: (sent) => sent,
    });
    expect(outcome.items.find(isResult).output).toBe('[redacted]');
  });
});

describe('the broker', () => {
  const resultWith = async (broker, execute = (_input, { credential }) => credential('key'), options = {}) => {
    const { items } = await testRuntime([]).run(
      caller([secured(credentials({ broker }), execute)]),
      call('use'),
      options,
    );
    return items.find(isResult);
  };

  it('learns who asks for what', async () => {
    const broker = vi.fn(() => SECRET);
    await resultWith(broker, undefined, { subject: { user: 'u1' } });
    expect(broker.mock.calls).toMatchObject([[{ name: 'key', tool: 'use' }, { subject: { user: 'u1' } }]]);
  });

  it.each([
    [() => undefined, 'refused'],
    [() => 'short', 'fewer than 8'],
    [() => Promise.reject(new Error(`socket hang up: ${SECRET}`)), 'failed to give'],
  ])('fails the call plainly when it gives nothing usable (%#)', async (broker, problem) => {
    const { status, output } = await resultWith(broker);
    expect([status, output.includes(problem), TRACE.test(output)]).toEqual(['error', true, false]);
  });

  it('leaves a lost connection an unknown effect', async () => {
    const execute = async (_input, { credential }) => {
      throw new Error(await credential('key'), { cause: Object.assign(new Error('Gone'), { code: 'ECONNRESET' }) });
    };
    expect((await resultWith(() => SECRET, execute)).status).toBe('unknown');
  });

  it('is required, and serves no composite', () => {
    expect(() => credentials({})).toThrow(/broker/);
    expect(() => secured(credentials({ broker: () => SECRET }), () => 1, { effect: 'composite' })).toThrow(/composite/);
  });
});
