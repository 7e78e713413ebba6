import {
  ActoviqError,
  type Awaitable,
  defineAgent,
  defineProgram,
  defineTool,
  type EventSink,
  jsonSchema,
  type SinkEvent,
} from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { expect } from 'vitest';
import { canonical } from '../harness/diff.ts';
import { scriptedModel } from '../scripted-model.ts';
import { type Cases, describeCases, type Skippable } from './suite.ts';

export interface SinkSubject extends Skippable {
  /** Returns a new sink, and a function that lists what has reached its destination, in any form that JSON can hold. */
  readonly create: () => Awaitable<{
    readonly sink: EventSink;
    readonly delivered: () => Awaitable<Iterable<unknown>>;
  }>;
}

const AWKWARD = 'a "quote", a\nline, a \0, a \u2028, 😀 and <b>';

/** The events of a run with a retry, tools, an approval, a child, an unknown effect and a failure. */
async function sampleEvents({ content }: EventSink, runId = 'sample'): Promise<SinkEvent[]> {
  const events: SinkEvent[] = [];
  const input = jsonSchema({ type: 'object' }, (value) => ({ value }));
  const tools = [
    defineTool({ name: 'look', description: 'Looks.', input, execute: (_input, { progress }) => progress(AWKWARD) }),
    defineTool({
      name: 'write',
      description: 'Writes.',
      input,
      requiresApproval: true,
      execute: () => Promise.reject(new Error('socket hang up')),
    }),
  ];
  const failure = new ActoviqError('rate_limited', AWKWARD, { retryable: true, retryAfterMs: 0 });
  const calls = tools.map(({ name }) => ({ name, input: { text: AWKWARD } }));
  const model = scriptedModel([{ text: AWKWARD, failure }, { reasoning: AWKWARD, calls }, AWKWARD]);
  const agent = defineAgent({ id: 'agent', model, tools });
  const program = defineProgram({
    id: 'program',
    async run(_input, ctx) {
      ctx.emit('note', AWKWARD, [AWKWARD]);
      await ctx.child('child', agent, AWKWARD);
      await ctx.operation('fail', () => Promise.reject(new Error(AWKWARD)));
    },
  });

  const runtime = createRuntime({ sinks: [{ name: 'sample', content, emit: (event) => void events.push(event) }] });
  const { interruptions } = await runtime.run(program, null, { runId });
  const decisions = interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));
  await Promise.allSettled([runtime.resume(runId, decisions).result]);
  await runtime.close();
  return events;
}

/** As the runtime does it: no call is waited for, not even before closing. */
async function deliver({ create }: SinkSubject, choose: (sink: EventSink) => Promise<readonly SinkEvent[]>) {
  const { sink, delivered } = await create();
  const events = await choose(sink);
  const before = canonical(events);
  const sent = Promise.allSettled(events.map(async (event) => sink.emit(event)));
  await sink.close?.();
  const atClose = [...(await delivered())];
  const failures = (await sent).filter(({ status }) => status === 'rejected');
  return { sink, delivered, failures, atClose, isUnchanged: canonical(events) === before };
}

export const SINK_CASES: Cases<SinkSubject> = {
  async 'takes every event of a run, and changes none'(subject) {
    const { sink, failures, isUnchanged } = await deliver(subject, sampleEvents);
    expect(sink.name).toMatch(/./);
    expect(failures).toEqual([]);
    expect(isUnchanged, 'the events are as they were').toBe(true);
  },

  async 'has delivered every run once it is closed'(subject) {
    const runIds = ['first-run', 'second-run', 'third-run'];
    const { atClose } = await deliver(subject, async (sink) => {
      const runs = await Promise.all(runIds.map((runId) => sampleEvents(sink, runId)));
      return runs.flat().sort((a, b) => a.time - b.time);
    });
    for (const runId of runIds) expect(canonical(atClose)).toContain(runId);
  },

  async 'delivers nothing more when it is closed again'(subject) {
    const { sink, delivered } = await deliver(subject, sampleEvents);
    const before = canonical([...(await delivered())]);
    await sink.close?.();
    expect(canonical([...(await delivered())])).toBe(before);
  },

  async 'can be closed without having been used'({ create }) {
    const { sink, delivered } = await create();
    await sink.close?.();
    expect([...(await delivered())]).toEqual([]);
  },

  async 'takes a run from its middle, as after a restart'(subject) {
    const { failures } = await deliver(subject, async (sink) => {
      const events = await sampleEvents(sink);
      return events.slice(events.findIndex(({ type }) => type === 'model.completed'));
    });
    expect(failures).toEqual([]);
  },

  async 'takes a type of event that it does not know'(subject) {
    const { failures } = await deliver(subject, async (sink) =>
      (await sampleEvents(sink)).flatMap((event) => [event, { ...event, type: 'future.event' as never, data: {} }]),
    );
    expect(failures).toEqual([]);
  },
};

/** Checks an event sink against the `EventSink` contract. */
export function describeSink(name: string, subject: SinkSubject): void {
  describeCases(name, 'an event sink', SINK_CASES, subject);
}
