import { isResult } from '@actoviq/core';
import { expect, it } from 'vitest';
import { planningTools, todosOf } from '../src/index.ts';
import { agentOf, call, openRuntime } from './support.ts';

it('keeps the latest valid todo list, and announces each', async () => {
  const lists = ['pending', 'done', 'unheard-of'].map((status) => [{ text: 'Test', status }]);
  const turns = lists.map((todos) => call('set_todos', { todos }));
  const handle = openRuntime().stream(agentOf(planningTools(), turns), 'Go.');
  const announced = [];
  for await (const { type, data } of handle) if (type === 'custom') announced.push(data.value);
  expect(announced).toEqual(lists.slice(0, 2));
  expect(todosOf((await handle.result).items)).toEqual(lists[1]);
});

const question = call('ask_user', { question: 'Which?', choices: ['a', 'b'] });
const plan = call('propose_plan', { plan: 'Do a.' });

it.for([
  [question, { decision: 'answer', value: 'b' }, { answered: true, answer: 'b' }],
  [question, { decision: 'reject' }, { answered: false, reason: null }],
  [plan, { decision: 'approve' }, { approved: true }],
  [plan, { decision: 'approve', input: { plan: 'Do b.' } }, { approved: true, changedTo: { plan: 'Do b.' } }],
])('waits for the user, and tells the model their decision (%#)', async ([turn, decision, output]) => {
  const runtime = openRuntime();
  const { runId, interruptions } = await runtime.run(agentOf(planningTools(), [turn]), 'Go.');
  expect(interruptions).toMatchObject([turn]);
  const { items } = await runtime.resume(runId, [{ id: interruptions[0].id, ...decision }]).result;
  expect(items.find(isResult).output).toEqual(output);
});

it('fails a plan that is rejected, with the reason, and goes on', async () => {
  const runtime = openRuntime();
  const { runId, interruptions } = await runtime.run(agentOf(planningTools(), [plan]), 'Go.');
  const decision = { id: interruptions[0].id, decision: 'reject', reason: 'Too much' };
  const { items, text } = await runtime.resume(runId, [decision]).result;
  expect(items.find(isResult).status).toMatch(/^(error|denied)$/);
  expect(JSON.stringify(items.find(isResult).output)).toContain('rejected the plan: Too much');
  expect(text).toBe('Done.');
});
