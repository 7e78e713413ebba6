import { defineAgent, defineTool, isResult } from '@actoviq/core';
import { scriptedModel } from '@actoviq/testing';
import * as z from 'zod';

export const tool = (name, more) =>
  defineTool({ name, description: name, input: z.looseObject({}), effect: 'read', execute: () => 'ok', ...more });

/** Calls each of its tools once, and answers. Its model has its name. */
export function agentOf(id, tools = [], input = {}) {
  const calls = tools.map(({ name }) => ({ name, input }));
  const reply = ({ items }) => (calls.length === 0 || items.some(isResult) ? 'Done.' : { calls });
  return defineAgent({ id, model: scriptedModel(reply, { id }), tools });
}

/** An agent whose sub-agent needs an approval. */
export function team(pay = () => 'Paid.') {
  const clerk = agentOf('clerk', [tool('pay', { effect: 'idempotent-write', requiresApproval: true, execute: pay })]);
  return agentOf('boss', [
    tool('delegate', { effect: 'composite', execute: (_input, { ctx }) => ctx.child('c', clerk, 'Pay.') }),
  ]);
}

export const byText = (a, b) => (a < b ? -1 : 1);

/** The path of each span from its root, sorted. A parent that never arrived shows as `?`. */
export function pathsOf(spans) {
  const byId = new Map(spans.map((span) => [span.spanId, span]));
  const pathOf = (span) =>
    span ? (span.parentSpanId ? `${pathOf(byId.get(span.parentSpanId))} > ` : '') + span.name : '?';
  return spans.map(pathOf).sort(byText);
}
