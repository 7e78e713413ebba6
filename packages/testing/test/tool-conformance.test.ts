import { defineTool, type Tool } from '@actoviq/core';
import { describeTool, type ToolSubject } from '@actoviq/testing/conformance';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { TOOL_CASES } from '../src/conformance/tool.ts';
import { failingCases } from './failing-cases.ts';

type Ledger = string[];

const subjectOf = (changes: (ledger: Ledger) => Partial<Tool>): ToolSubject<Ledger> => ({
  world: () => [],
  tool: (ledger) => ({
    ...defineTool({
      name: 'refund',
      description: 'Refunds an order.',
      input: z.object({ order: z.int().positive() }),
      execute: (_input, { operationId }) => ledger.push(operationId),
    }),
    ...changes(ledger),
  }),
  input: { order: 17 },
  invalidInputs: [{ order: -1 }],
  effects: (ledger) => ledger,
});

const status = (isDone: boolean) =>
  isDone ? ({ status: 'committed', output: 1 } as const) : ({ status: 'not-started' } as const);

const GOOD: Record<string, (ledger: Ledger) => Partial<Tool>> = {
  'a side effect': () => ({ requiresApproval: true }),
  'a side effect that reconciles': (ledger) => ({
    reconcile: (_input, { operationId }) => status(ledger.includes(operationId)),
  }),
  'a read': (ledger) => ({ effect: 'read', execute: () => ledger.length }),
  'an idempotent write': (ledger) => ({
    effect: 'idempotent-write',
    execute: (_input, { operationId }) => ledger.includes(operationId) || ledger.push(operationId) > 0,
  }),
  'a composite': (ledger) => ({
    effect: 'composite',
    execute: (_input, { ctx }) => ctx.operation('pay', () => ledger.push('paid')),
  }),
};

for (const [name, changes] of Object.entries(GOOD)) describeTool(name, subjectOf(changes));

test.for<[string, (ledger: Ledger) => Partial<Tool>, string]>([
  ['no description', () => ({ description: ' ' }), 'has a name'],
  ['an output that is not JSON', () => ({ execute: () => new Date() }), 'succeeds'],
  ['a schema that lets too much through', () => ({ input: z.object({ order: z.number() }) }), 'refuses invalid'],
  ['a read that writes', () => ({ effect: 'read' }), 'changes the world'],
  ['an idempotent write that is not', () => ({ effect: 'idempotent-write' }), 'changes the world'],
  ['a write that effects() does not see', () => ({ execute: () => 1 }), 'changes the world'],
  ['a reconcile that always says committed', () => ({ reconcile: () => status(true) }), 'reconciles'],
  ['a reconcile that always says not-started', () => ({ reconcile: () => status(false) }), 'reconciles'],
  [
    'a reconcile that ignores the operation id',
    (ledger) => ({ reconcile: () => status(ledger.length > 0) }),
    'reconciles',
  ],
  ['a composite that acts outside its steps', () => ({ effect: 'composite' }), 'repeats nothing'],
  [
    'deduplication in memory',
    (ledger) => {
      const seen = new Set();
      const execute = (_input, { operationId }) =>
        seen.size === seen.add(operationId).size || ledger.push(operationId) > 0;
      return { effect: 'idempotent-write', execute };
    },
    'repeats nothing',
  ],
])('the suite catches %s', async ([, changes, failing]) => {
  expect(await failingCases(TOOL_CASES, subjectOf(changes))).toContainEqual(expect.stringContaining(failing));
});

test('skipping a case that does not exist is refused', () => {
  expect(() => describeTool('tool', { ...subjectOf(() => ({})), skip: { typo: 'No reason.' } })).toThrow('"typo"');
});
