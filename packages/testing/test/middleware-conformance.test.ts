import { defineMiddleware, type Middleware, textMessage } from '@actoviq/core';
import { describeMiddleware } from '@actoviq/testing/conformance';
import { expect, test } from 'vitest';
import { MIDDLEWARE_CASES } from '../src/conformance/middleware.ts';
import { failingCases } from './failing-cases.ts';

describeMiddleware('one that uses most stages', {
  create: () =>
    defineMiddleware({
      name: 'thorough',
      sections: { rules: 'Be brief.' },
      prepareInput: (items) => [...items, textMessage('user', 'Please.')],
      wrapModelCall: (call, next) => next({ ...call, request: { ...call.request, settings: { temperature: 0 } } }),
      afterModelResponse: (_response, { state }) => state.set(Number(state.get() ?? 0) + 1),
      beforeToolCall: ({ tool }) => (tool.name === 'write' ? { ask: 'It writes.' } : undefined),
      wrapToolCall: async (_call, next) => ({ wrapped: await next() }),
      afterToolCall: (result) => ({ ...result, output: [result.output] }),
      finalizeOutput: (output, { state }) => [output, state.get()],
      onError() {},
    }),
});

const fail = () => Promise.reject(new Error('Broken.'));

test.for<[string, () => Partial<Middleware>, string]>([
  ['a name that changes', () => ({ name: crypto.randomUUID() }), 'has a name'],
  ['a misspelt hook', () => ({ beforeToolcall() {} }) as never, 'has a name'],
  ['a wrapper that forgets next', () => ({ wrapToolCall: () => 'Done.' }), 'lets a run with tools'],
  ['an afterRun that throws', () => ({ afterRun: fail }), 'lets a run with tools'],
  [
    'a result that is changed in place',
    () => ({ afterToolCall: (result) => void Object.assign(result, { output: '' }) }),
    'in place',
  ],
  [
    'history that is changed in place',
    () => ({ wrapModelCall: (call, next) => (Object.assign(call.request.items[0], { content: [] }), next(call)) }),
    'in place',
  ],
  ['a swallowed tool error', () => ({ wrapToolCall: (_call, next) => next().catch(() => 'Fine.') }), "tool's failure"],
  [
    'a model error that loses its code',
    () => ({ wrapModelCall: (call, next) => next(call).catch(fail) }),
    "model's failure",
  ],
  ['an onError that throws', () => ({ onError: fail }), 'cancelled'],
  ['state that all runs share', (runs = 0) => ({ finalizeOutput: () => ++runs }), 'keeps runs apart'],
  [
    'state that is kept in memory',
    (turns = new Map()) => ({
      afterTurn: (_turn, { runId }) => void turns.set(runId, (turns.get(runId) ?? 0) + 1),
      finalizeOutput: (_output, { runId }) => turns.get(runId),
    }),
    'is killed',
  ],
])('the suite catches %s', async ([, hooks, failing]) => {
  const subject = { create: () => ({ name: 'faulty', ...hooks() }) };
  expect(await failingCases(MIDDLEWARE_CASES, subject)).toContainEqual(expect.stringContaining(failing));
});
