// Tools for working with a person. They change nothing outside the journal, so a read-only run can use them.
import { ActoviqError, defineTool, isResult, type Item, type Tool } from '@actoviq/core';
import * as z from 'zod';

export type Todo = { readonly text: string; readonly status: 'pending' | 'in-progress' | 'done' };

const TODO_TOOL = 'set_todos';
const MAX_TODOS = 200;

const todoList = () =>
  z.object({
    todos: z
      .array(z.object({ text: z.string().min(1), status: z.enum(['pending', 'in-progress', 'done']) }))
      .max(MAX_TODOS),
  });

const setTodos = (): Tool =>
  defineTool({
    name: TODO_TOOL,
    description: 'Replace your todo list, which the user sees. Keep it current through a task of several steps.',
    input: todoList(),
    effect: 'composite',
    execute({ todos }, { ctx }) {
      ctx.emit('todos', 'todos', todos);
      return { todos };
    },
  });

const proposePlan = (): Tool =>
  defineTool({
    name: 'propose_plan',
    description: 'Show the user a plan, and wait until they approve it, change it or reject it.',
    input: z.object({ plan: z.string().min(1).describe('In Markdown') }),
    effect: 'composite',
    async execute(input, { ctx }) {
      const decision = await ctx.wait('review', { decision: 'approval', name: 'propose_plan', input });
      if (decision.decision === 'reject') {
        // A failure, as compaction keeps the last plan that succeeded in view.
        throw new ActoviqError(
          'rejected',
          `The user rejected the plan${decision.reason ? `: ${decision.reason}` : '.'}`,
        );
      }
      const edited = 'input' in decision ? decision.input : undefined;
      return edited === undefined ? { approved: true } : { approved: true, changedTo: edited };
    },
  });

const askUser = (): Tool =>
  defineTool({
    name: 'ask_user',
    description: 'Ask the user something that you cannot find out yourself, and wait for the answer.',
    input: z.object({
      question: z.string().min(1),
      choices: z.array(z.string()).optional().describe('Suggestions. The user may answer otherwise'),
    }),
    effect: 'composite',
    async execute(input, { ctx }) {
      const decision = await ctx.wait('answer', { decision: 'question', name: 'ask_user', input });
      if (decision.decision === 'answer') return { answered: true, answer: decision.value };
      return { answered: false, reason: ('reason' in decision && decision.reason) || null };
    },
  });

/** A todo list, a plan for the user to approve, and a question to the user. */
export const planningTools = (): Tool[] => [setTodos(), proposePlan(), askUser()];

/** The latest todo list among the items of a run or a session. */
export function todosOf(items: readonly Item[]): Todo[] {
  const latest = items.filter(isResult).findLast(({ name, status }) => name === TODO_TOOL && status === 'ok');
  return todoList().safeParse(latest?.output).data?.todos ?? [];
}
