import { defineTool } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { quickjs } from '@actoviq/sandbox-quickjs';
import { onTestFinished } from 'vitest';
import * as z from 'zod';

export const sandbox = quickjs({ timeMs: 20_000 });

export const HOSTS = [
  ['trusted', { trusted: true }],
  ['sandboxed', { sandbox }],
] as const;

export function testRuntime(options = {}) {
  const runtime = createRuntime(options);
  onTestFinished(() => runtime.close());
  return runtime;
}

export const tool = (name, execute, rest = {}) =>
  defineTool({ name, description: `Does ${name}.`, input: z.looseObject({}), execute, ...rest });

export const approveAll = ({ interruptions }) => interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));

export const rejectionOf = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`It resolved to ${JSON.stringify(value)}.`)),
    (error) => error,
  );
