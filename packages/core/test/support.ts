import { defineAgent, defineTool, isCall, isResult, type ModelRequest, type Store } from '@actoviq/core';
import { createRuntime, type Diagnostic, memoryStore, type RuntimeOptions } from '@actoviq/core/runtime';
import { type Script, type ScriptedCall, scriptedModel } from '@actoviq/testing';
import { expect, onTestFinished } from 'vitest';
import * as z from 'zod';

/** A runtime that is closed with the test, and keeps its diagnostics. */
export function testRuntime(options: RuntimeOptions = {}) {
  const diagnostics: Diagnostic[] = [];
  const runtime = createRuntime({ onDiagnostic: (diagnostic) => diagnostics.push(diagnostic), ...options });
  onTestFinished(() => runtime.close());
  return Object.assign(runtime, { diagnostics });
}

export function tool(name: string, execute: (input, context) => unknown, rest = {}) {
  return defineTool({ name, description: name, input: z.looseObject({}), execute, ...rest });
}

export function agentWith(script: Script, rest = {}, modelOptions = {}) {
  const model = scriptedModel(script, modelOptions);
  return { model, agent: defineAgent({ id: 'agent', model, ...rest }) };
}

/** Makes these calls for each user message, and answers once it has their results. */
export function callsThenDone(...calls: (string | ScriptedCall)[]) {
  return ({ items }: ModelRequest) =>
    items.at(-1)?.type === 'message'
      ? { calls: calls.map((call) => (typeof call === 'string' ? { name: call } : call)) }
      : 'Done.';
}

export const never = () => new Promise<never>(() => {});
export const delay = (ms = 0) => new Promise<void>((resolve) => setTimeout(resolve, ms));
export const resultsOf = (items) => items.filter(isResult);
export const statusesOf = (items) => resultsOf(items).map(({ status }) => status);
export const approveAll = ({ interruptions }) => interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));

export async function rejectionOf(promise: PromiseLike<unknown>) {
  return Promise.resolve(promise).then(
    (value) => expect.unreachable(`It resolved to ${JSON.stringify(value)}`),
    (error) => error,
  );
}

export async function collect<T>(iterable: AsyncIterable<T>) {
  const values: T[] = [];
  for await (const value of iterable) values.push(value);
  return values;
}

export function expectPaired(items) {
  expect(resultsOf(items).map(({ callId }) => callId)).toEqual(items.filter(isCall).map(({ callId }) => callId));
}

/** Shared by runtimes as a database is by processes. */
export const durableStore = (): Store => ({ ...memoryStore(), durable: true });

/** A view of a store whose commits pass through `intercept`. */
export function interceptCommits(store: Store, intercept): Store {
  return {
    durable: store.durable,
    async open() {
      const connection = await store.open();
      const tenant = (tenantId: string) => {
        const { runs, ...rest } = connection.tenant(tenantId);
        const get = (_target, name) =>
          name === 'commit' ? (commit) => intercept(commit, () => runs.commit(commit)) : runs[name]?.bind(runs);
        return { ...rest, runs: new Proxy(runs, { get }) };
      };
      return { ...connection, tenant };
    },
  };
}

/** A runtime whose writes stop reaching the store once it has `die`d, as if its process had been killed. */
export function mortalRuntime(store: Store, options: RuntimeOptions = {}) {
  let dead = false;
  const view = interceptCommits(store, (_commit, apply) => (dead ? Promise.reject(new Error('dead')) : apply()));
  return Object.assign(testRuntime({ leaseMs: 60, ...options, store: view }), { die: () => (dead = true) });
}
