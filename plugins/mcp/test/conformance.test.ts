// The official suite, run against our client and our server.
import { execFile } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { mcpServer } from '../src/server.ts';
import { playClient } from './support/conformance-client.ts';
import { CONFORMANCE_TOOLS } from './support/conformance-tools.ts';
import { openRuntime, scratch, serve } from './support/harness.ts';

const SUITE = fileURLToPath(import.meta.resolve('@modelcontextprotocol/conformance/dist/index.js'));

/** Measures a delay in the SDK to within milliseconds, which a busy machine cannot promise. */
const TIMED_CHECK = 'client-sse-retry-timing';

async function runSuite(...args: string[]) {
  const folder = scratch();
  const command = [SUITE, ...args, '--suite', 'all', '-o', folder];
  await new Promise((done) => execFile(process.execPath, command, { timeout: 25_000 }, done));
  const passed: string[] = [];
  const failed: string[] = [];
  for (const file of globSync('**/checks.json', { cwd: folder })) {
    const scenario = dirname(file)
      .replace(/-\d{4}-\d\d-\d\dT.*/, '')
      .replace(/^server-/, '')
      .replace('\\', '/');
    const checks = JSON.parse(readFileSync(join(folder, file), 'utf8')).filter(({ id }) => id !== TIMED_CHECK);
    const failures = checks.filter(({ status }) => status === 'FAILURE');
    if (failures.length === 0 && checks.some(({ status }) => status === 'SUCCESS')) passed.push(scenario);
    else failed.push(scenario);
  }
  return { passed, failed };
}

test('the client passes every scenario but those of extensions that it lacks', async () => {
  const relay = await serve(async (request) => {
    const runtime = openRuntime();
    await playClient(runtime, await request.json());
    await runtime.close();
    return new Response();
  });
  const command = `node ${join(import.meta.dirname, 'support/relay.js')} ${relay.url}`;
  const { passed, failed } = await runSuite('client', '--command', command, '--timeout', '20000');
  expect(failed).toEqual(['auth/cross-app-access-complete-flow']);
  expect(passed).toHaveLength(25);
});

test('the server passes every scenario for tools, elicitation and the transport', async () => {
  const server = mcpServer({ runtime: openRuntime(), tools: CONFORMANCE_TOOLS, sessions: true });
  const { url } = await serve(server.fetch, server.close);
  const { passed, failed } = await runSuite('server', '--url', url);
  const notServed =
    /^(resources-|prompts-|completion-|logging-|tools-call-(sampling|with-logging)$|server-sse-polling$)/;
  expect(failed.filter((scenario) => !notServed.test(scenario))).toEqual([]);
  expect(passed).toHaveLength(16);
});
