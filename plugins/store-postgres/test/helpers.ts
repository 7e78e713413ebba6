import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { postgres } from '../src/index.ts';
import { openShop } from './app/shop.ts';
import { scratchFolder } from './cluster.ts';

export const LONG_MS = 3_600_000;

export const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });

export const entry = (sequence) => ({ sequence, time: 0, type: 'custom', key: `${sequence}`, data: { name: 'note' } });

export const newRun = (runId, header = {}) => ({
  header: { runId, programId: 'program', rootRunId: runId, mode: 'background', ...header },
  entries: [entry(1)],
});

export async function open(options) {
  const connection = await postgres(options).open();
  onTestFinished(() => connection.close());
  return { connection, ...connection.tenant('tenant') };
}

export function emptyLedger() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'ledger'), '');
  return join(folder, 'ledger');
}

export function localShop(options) {
  const shop = openShop(options);
  onTestFinished(() => shop.runtime.close());
  return shop;
}

/** Starts the shop in a process. What it returns makes calls there, and resolves to their outcomes or to a signal. */
export async function spawnShop(options) {
  const child = fork(join(import.meta.dirname, 'app/main.ts'), [JSON.stringify(options)], { execArgv: [] });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  await once(child, 'message');
  return async (...calls) => {
    let outcomes;
    child.once('message', (message) => (outcomes = message)).send(calls);
    const [, signal] = await closed;
    return signal ?? outcomes;
  };
}

export const altered = (url, parts) => Object.assign(new URL(url), parts).href;

/** A relay to the server. It drops the connection in place of the answer to a message that `loses` picks. */
export async function lossyRelay(url, loses) {
  const { hostname, port } = new URL(url);
  const relay = createServer((client) => {
    const server = connect(Number(port || 5432), hostname);
    let isDoomed = false;
    client.on('data', (bytes) => {
      isDoomed ||= loses(bytes.toString());
      server.write(bytes);
    });
    server.on('data', (bytes) => {
      if (!isDoomed) client.write(bytes);
      // ReadyForQuery, which follows the commit.
      else if (bytes.includes('Z\0\0\0\x05I')) server.destroy();
    });
    client.on('error', () => {}).on('close', () => server.destroy());
    server.on('error', () => {}).on('close', () => client.destroy());
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());
  return altered(url, { host: `127.0.0.1:${relay.address().port}` });
}
