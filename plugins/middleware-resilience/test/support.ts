import { ActoviqError, defineAgent, defineTool } from '@actoviq/core';
import { createRuntime, memoryStore } from '@actoviq/core/runtime';
import { scriptedModel, virtualClock } from '@actoviq/testing';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import { resilience } from '../src/index.ts';

export const failure = (code, details) => ({ failure: new ActoviqError(code, `It failed: ${code}.`, details) });

export const named = (id, more, script = () => id) => scriptedModel(script, { id, ...more });

export const agentOf = (model, more) => defineAgent({ id: 'agent', model, ...more });

export const tool = (name, more) =>
  defineTool({ name, description: name, input: z.looseObject({}), effect: 'read', execute: () => 'ok', ...more });

/** A runtime on virtual time. `finish` lets time pass until its promise has settled. */
export function setUp(options, more) {
  const clock = virtualClock();
  const store = memoryStore({ now: clock.now });
  const runtime = createRuntime({ middleware: [resilience(options)], clock, store, ...more });
  onTestFinished(() => finish(runtime.close()));
  async function finish(promise) {
    const progress = { isSettled: false };
    void Promise.allSettled([promise]).then(() => (progress.isSettled = true));
    for (await clock.settle(); !progress.isSettled;) await clock.advance((clock.nextAt ?? clock.now()) - clock.now());
    return promise;
  }
  const generate = (agent, input = 'Go.', runOptions = {}) => finish(runtime.generate(agent, input, runOptions));
  const notes = async (runId) =>
    (await runtime.runs.read(runId)).filter(({ type }) => type === 'custom').map(({ data }) => data);
  return { clock, runtime, finish, generate, notes };
}
