import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { defineAgent, isResult } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { onTestFinished } from 'vitest';

export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'actoviq-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries<string | Uint8Array>(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const call = (name, input) => ({ name, input });

/** Each turn is a call, a list of calls, or a function of the results so far that gives one. */
export function agentOf(tools, turns) {
  const replies = turns.map((turn) => ({ items }) => ({
    calls: [typeof turn === 'function' ? turn(items.filter(isResult)) : turn].flat(),
  }));
  return defineAgent({ id: 'coder', tools, model: scriptedModel([...replies, 'Done.']) });
}

export function openRuntime(options = {}) {
  const runtime = createRuntime(options);
  onTestFinished(() => runtime.close());
  return runtime;
}

export async function resultsOf(tools, turns, options = {}) {
  return (await openRuntime().run(agentOf(tools, turns), 'Go.', options)).items.filter(isResult);
}
