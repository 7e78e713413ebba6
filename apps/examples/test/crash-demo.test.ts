import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { modelServer } from '@actoviq/testing/server';
import { describe, expect, it, onTestFinished } from 'vitest';
import { supportScript } from '../src/crash-demo/script.ts';

const main = join(import.meta.dirname, '../src/crash-demo/main.ts');

/** Runs the demo with one empty folder as both its working and its temporary folder, and no way to a real model. */
async function demo(args: string[], { script = supportScript, key = 'test-key' } = {}) {
  const server = await modelServer(script, { apiKey: 'test-key' });
  const cwd = mkdtempSync(join(tmpdir(), 'crash-demo-test-'));
  onTestFinished(() => server.close().then(() => rmSync(cwd, { recursive: true })));
  const env = { ...process.env, TMPDIR: cwd, NO_COLOR: '1', OPENAI_BASE_URL: server.url, OPENAI_API_KEY: key };
  const ended = await new Promise<{ code; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, [main, ...args], { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
  return { ...ended, requests: server.requests, left: readdirSync(cwd).map((name) => join(cwd, name)) };
}

describe('the crash demo', { timeout: 90_000 }, () => {
  it('is killed between the refund and its receipt, and ends with one refund', async () => {
    const { code, stdout, stderr, left, requests } = await demo(['--keep'], { key: '' });
    expect([code, stderr, requests]).toEqual([0, '', []]);
    expect(stdout).toMatch(/is scripted.*Let me look.*approval.*Approved.*Paid out.*SIGKILL.*reconcile.*on its way/s);
    const [started, killed, resumed] = [...stdout.matchAll(/Process (\d+)/g)].map(([, pid]) => pid);
    expect(stdout).toContain(`Process ${started} was killed by SIGKILL`);
    expect(resumed).not.toBe(killed);

    const runtime = createRuntime({ store: sqlite({ path: join(left[0], 'agents.db') }) });
    const journal = await runtime.runs.journal('ticket-1').finally(() => runtime.close());
    const intents = journal.filter(({ type, data }) => type === 'tool.started' && data.name === 'refund');
    const ledger = readFileSync(join(left[0], 'ledger.jsonl'), 'utf8').trim().split('\n');
    expect(intents).toHaveLength(1);
    expect(ledger.map((line) => JSON.parse(line))).toMatchObject([{ reference: intents[0].data.operationId }]);
    // The first process wrote nothing after its intent: it had no chance to.
    const after = journal.slice(intents[0].sequence).map(({ type }) => type);
    expect(after.slice(0, 4)).toEqual(['run.resumed', 'effect.unknown', 'wait.resolved', 'tool.completed']);
    expect(after.at(-1)).toBe('run.completed');
  });

  it('uses the model that it is given, and leaves nothing behind', async () => {
    const { code, stdout, requests, left } = await demo(['--model', 'openai/gpt-6-luna']);
    expect([code, left]).toEqual([0, []]);
    expect(requests.map(({ model }) => model)).toEqual(Array(3).fill('gpt-6-luna'));
    expect(stdout).not.toContain('scripted');
  });

  it('fails if the model makes no refund, and prints its words as plain text', async () => {
    const script = () => ({ text: 'No.\u001b[2J' });
    const { code, stdout, stderr } = await demo(['--model', 'openai/gpt-6-luna'], { script });
    expect([code, stderr]).toEqual([1, 'The agent stopped before it made a refund.\n']);
    expect(stdout).toContain('No. [2J');
  });

  it.each([
    [['--model', 'openai/gpt-6-luna'], '', /Set OPENAI_API_KEY/],
    [['--model', 'openai/gpt-6-luna'], 'wrong-key', /key/],
    [['--model', 'gpt-6-luna'], 'test-key', /takes openai\/<id>/],
    [['--modle'], 'test-key', /Unknown option '--modle'/],
  ])('explains %j with the key %j, without a stack trace', async (args, key, message) => {
    const { code, stderr, left } = await demo(args, { key });
    expect([code, left]).toEqual([1, []]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
