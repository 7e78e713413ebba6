// A support agent is killed between a refund and its receipt. A second process finishes the run, and refunds no more.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { modelServer } from '@actoviq/testing/server';
import { complain, heading, say } from './narrator.ts';
import { type Options, readOptions } from './options.ts';
import { supportScript } from './script.ts';
import { openShop } from './shop.ts';

const HOST = fileURLToPath(import.meta.resolve('./host.ts'));

async function crashAndRecover(folder: string, { model }: Options): Promise<void> {
  const scripted = model ? undefined : await modelServer(supportScript);
  say('demo', model ? `The model is ${model}.` : 'The model is scripted, on a loopback server: it needs no API key.');
  say('demo', 'The OpenAI provider, the SQLite store, the processes and the kill are real.');

  let agent: ChildProcess | undefined;
  const shop = await openShop(join(folder, 'ledger.jsonl'), async () => {
    // The worst moment: the money has left, and the agent has not heard so.
    if (shop.ledger().length === 1 && agent?.kill('SIGKILL')) await once(agent, 'exit');
  });

  const env = { ...process.env, ...(scripted && { OPENAI_BASE_URL: scripted.url, OPENAI_API_KEY: 'scripted' }) };
  async function runAgent(action: 'start' | 'resume'): Promise<ChildProcess> {
    const args = [action, model ?? 'openai/scripted', join(folder, 'agents.db'), shop.url];
    agent = spawn(process.execPath, [...process.execArgv, HOST, ...args], { env, stdio: 'inherit' });
    await once(agent, 'exit');
    return agent;
  }

  try {
    heading('1. A customer asks for a refund');
    const first = await runAgent('start');
    if (first.signalCode !== 'SIGKILL') throw new Error('The agent stopped before it made a refund.');
    say('crash', `Process ${first.pid} was killed by ${first.signalCode}, after the refund and before its receipt.`);

    heading('2. A new process resumes the run');
    const second = await runAgent('resume');
    if (second.exitCode !== 0) throw new Error('The agent did not finish.');
  } finally {
    await Promise.all([shop.close(), scripted?.close()]);
  }

  heading("3. The shop's ledger");
  const refunds = shop.ledger();
  for (const { id, orderId, amount } of refunds) say('shop', `${id}: ${amount} for order ${orderId}`);
  if (refunds.length !== 1) throw new Error(`The ledger should hold one refund, and holds ${refunds.length}.`);
  say('demo', 'One crash, one refund. This shop does not deduplicate, so a blind retry would have paid twice.');
}

async function main(): Promise<void> {
  const options = readOptions();
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-demo-'));
  process.once('SIGINT', () => process.exit(130));
  process.once('exit', () => {
    if (options.keep) say('demo', `The database and the ledger are in ${folder}`);
    else rmSync(folder, { recursive: true, force: true });
  });
  await crashAndRecover(folder, options);
}

await main().catch(complain);
