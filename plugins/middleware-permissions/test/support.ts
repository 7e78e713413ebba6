import { defineAgent, defineTool, isResult } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { permissions } from '@actoviq/middleware-permissions';
import { scriptedModel } from '@actoviq/testing';
import { onTestFinished } from 'vitest';
import * as z from 'zod';

export function testRuntime(middleware, options = {}) {
  const runtime = createRuntime({ middleware, ...options });
  onTestFinished(() => runtime.close());
  return runtime;
}

export const tool = (name, effect, rest = {}) =>
  defineTool({ name, description: name, input: z.looseObject({}), effect, execute: () => 'done', ...rest });

export const TOOLS = [
  tool('read', 'read'),
  tool('edit', 'idempotent-write'),
  tool('pay', 'side-effect', { aliases: ['charge'] }),
  tool('bash', 'side-effect'),
];

/** Its input is the JSON of the call to make. */
export const caller = (tools = TOOLS, rest = {}) =>
  defineAgent({
    id: 'caller',
    tools,
    model: scriptedModel(({ items }) => {
      const last = items.at(-1);
      return last?.type === 'message' ? { calls: [JSON.parse(last.content[0].text)] } : 'Done.';
    }),
    ...rest,
  });

export const call = (name, input = {}) => JSON.stringify({ name, input });

export const fateOf = ({ status, items }) => (status === 'interrupted' ? 'ask' : items.findLast(isResult).status);

export async function judge(options, name, input = {}, runOptions = {}) {
  return fateOf(await testRuntime([permissions(options)]).run(caller(), call(name, input), runOptions));
}
