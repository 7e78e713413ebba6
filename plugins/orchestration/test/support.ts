import { defineAgent, defineTool, isResult, textOf } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { defineWorkflow } from '@actoviq/orchestration';
import { scriptedModel } from '@actoviq/testing';
import { onTestFinished } from 'vitest';
import * as z from 'zod';

export const read = { effect: 'read' };
export const quickly = { maxAttempts: 3, initialDelayMs: 1 };
export const never = () => new Promise(() => {});
export const fail = (message = 'Broken') => Promise.reject(new Error(message));

export function testRuntime(options = {}) {
  const runtime = createRuntime({ onDiagnostic() {}, ...options });
  onTestFinished(() => runtime.close());
  return runtime;
}

export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

export const tool = (name, execute, options = {}) =>
  defineTool({ name, description: name, input: z.any(), execute, ...options });

export const agent = (id, script, options = {}) =>
  defineAgent({ id, model: scriptedModel(typeof script === 'string' ? () => script : script), ...options });

export const workflow = (run, options = {}) => defineWorkflow({ id: 'workflow', run, ...options });

export const lastText = ({ items }) => textOf(items.slice(-1));
export const resultsOf = ({ items }) => items.filter(isResult);

/** A script that makes one call, and then answers with its result. */
export const relay =
  (name, input = { task: 'Go' }) =>
  (request) => {
    const [result] = resultsOf(request);
    return result ? `${result.status}: ${result.output}` : { calls: [{ name, input }] };
  };

export const decideAll = ({ interruptions }, decision = { decision: 'approve' }) =>
  interruptions.map(({ id }) => ({ id, ...decision }));

export const rejectionOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not reject.')),
    (error) => error,
  );

/** A side effect that leaves a mark in `world`, and can be reconciled from it. */
export function effectIn(world, name) {
  return {
    run: ({ operationId }) => (world.push({ name, operationId }), name),
    reconcile: ({ operationId }) =>
      world.some((mark) => mark.operationId === operationId)
        ? { status: 'committed', output: name }
        : { status: 'not-started' },
  };
}

export function effectTool(world, name, options = {}) {
  const { run, reconcile } = effectIn(world, name);
  return tool(name, (_input, context) => run(context), {
    reconcile: (_input, context) => reconcile(context),
    ...options,
  });
}
