import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isResult, type ModelRequest } from '@actoviq/core';
import type { ScriptedReply } from '@actoviq/testing';
import { modelServer } from '@actoviq/testing/server';
import { build } from 'esbuild';
import { run } from './run.ts';

/** Installed with the tarballs, so that the workspace's own install stays small. */
export const RUNTIMES = { bun: '1.5.0', deno: '2.9.6', workerd: '1.20261229.1' };

/** No `nodejs_compat`, and no network but the loopback. */
const WORKERD_CONFIG = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [
  (name = "agent", worker = (modules = [(name = "agent", esModule = embed "worker.js")], compatibilityDate = "2025-01-01")),
  (name = "internet", network = (allow = ["local"])),
]);`;

const COMMANDS = {
  bun: ['--no-install', 'main.ts'],
  deno: ['run', '--no-lock', '--allow-net=127.0.0.1', 'main.ts'],
  workerd: ['test', 'config.capnp'],
};

function script({ items }: ModelRequest): ScriptedReply {
  const sum = items.find(isResult)?.output;
  return sum ? { text: `The sum is ${JSON.stringify(sum)}.` } : { calls: [{ name: 'add', input: { a: 19, b: 23 } }] };
}

/** Runs one agent on each runtime, in a project that has installed them and the tarballs. */
export async function checkOtherRuntimes(project: string): Promise<void> {
  await using server = await modelServer(script);
  const preamble = `import { runAgent } from './agent.ts'; const url = ${JSON.stringify(server.url)};`;
  copyFileSync(new URL('./installed/agent.ts', import.meta.url), join(project, 'agent.ts'));
  writeFileSync(join(project, 'main.ts'), `${preamble} await runAgent(url);`);
  writeFileSync(join(project, 'config.capnp'), WORKERD_CONFIG);
  await build({
    stdin: { contents: `${preamble} export default { test: () => runAgent(url) };`, resolveDir: project },
    outfile: join(project, 'worker.js'),
    bundle: true,
    format: 'esm',
  });

  const offline = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
  for (const [name, args] of Object.entries(COMMANDS)) {
    assert.match(await run(join(project, 'node_modules/.bin', name), args, project, offline), /The sum is "?42"?\./);
    console.log(`An agent runs on ${name}.`);
  }
}
