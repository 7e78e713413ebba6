import assert from 'node:assert/strict';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isResult, textOf } from '@actoviq/core';
import type { ScriptedReply } from '@actoviq/testing';
import { modelServer, type ServerRequest } from '@actoviq/testing/server';
import type { Example } from './examples.ts';
import { run } from './run.ts';
import { WORKSPACE } from './workspace.ts';

const input = { orderId: '17' };

/** The model behind the docs. For a prompt that matches, its replies by the number of results since that prompt. */
const SCRIPT: readonly [prompt: RegExp, replies: readonly ScriptedReply[]][] = [
  [/^Refund/, [{ calls: [{ name: 'refund', input }] }, { text: 'Order 17 is refunded.' }]],
  [/^Where/, [{ calls: [{ name: 'look_up_order', input }] }, { text: 'Order 17 has shipped.' }]],
  [/charged twice/, [{ calls: [{ name: 'transfer_to_billing' }] }, { text: 'Billing here. Let me check.' }]],
  [/arrived broken/, [{ text: '{"topic":"damage","urgent":true}' }]],
];

function reply({ items }: ServerRequest): ScriptedReply {
  const asked = items.findLastIndex((item) => item.type === 'message' && item.role === 'user');
  const prompt = textOf(items.slice(asked, asked + 1));
  const [, replies] = SCRIPT.find(([pattern]) => pattern.test(prompt)) ?? [];
  return replies?.[items.slice(asked).filter(isResult).length] ?? { text: 'Hello there!' };
}

function write({ place, code }: Example, folder: string): string {
  const file = `${place.replace(/[/:]/g, '_')}.ts`;
  writeFileSync(join(folder, file), code);
  return file;
}

/** Runs an example inside a project, against the loopback server, and demands that it prints what it says it does. */
export async function tryExample(example: Example, project: string): Promise<string> {
  const server = await modelServer(reply, { apiKey: 'docs-key' });
  const folder = mkdtempSync(join(project, 'example-'));
  const env = {
    OPENAI_BASE_URL: server.url,
    OPENAI_API_KEY: 'docs-key',
    STATE_KEY: crypto.randomUUID(),
    NO_COLOR: '1',
  };
  const printed = await run(process.execPath, [write(example, folder)], folder, env).finally(() => server.close());
  const lines = printed.split('\n');
  let next = 0;
  for (const line of example.prints) {
    next = lines.indexOf(line, next) + 1;
    assert.ok(next > 0, `${example.place} should print "${line}", and printed:\n${printed}`);
  }
  return printed;
}

/** What the compiler has against the examples, under the workspace's strict settings. */
export function typeErrors(examples: readonly Example[], project: string, conditions: string[] = []): Promise<string> {
  const config = {
    extends: join(WORKSPACE, 'tsconfig.base.json'),
    compilerOptions: { noEmit: true, customConditions: conditions },
    files: examples.map((example) => write(example, project)),
  };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(config));
  const tsc = join(WORKSPACE, 'node_modules/typescript/bin/tsc');
  return run(process.execPath, [tsc], project).catch((error: Error) => error.message);
}
