import type { EventSink, SinkEvent } from '@actoviq/core';
import { describeSink, type SinkSubject } from '@actoviq/testing/conformance';
import { expect, test } from 'vitest';
import { SINK_CASES } from '../src/conformance/sink.ts';
import { failingCases } from './failing-cases.ts';

type Changes = (buffer: SinkEvent[], sent: SinkEvent[]) => Partial<EventSink>;

const later = () => new Promise((resolve) => setTimeout(resolve));

const subjectOf = (changes: Changes): SinkSubject => ({
  create() {
    const buffer: SinkEvent[] = [];
    const sent: SinkEvent[] = [];
    const close = () => later().then(() => void sent.push(...buffer.splice(0)));
    const sink = { name: 'batching', emit: (event) => void buffer.push(event), close, ...changes(buffer, sent) };
    return { sink, delivered: () => sent };
  },
});

describeSink(
  'one that batches',
  subjectOf(() => ({})),
);
describeSink(
  'one that writes content at once',
  subjectOf((_buffer, sent) => ({ content: true, emit: (event) => void sent.push(event), close: undefined })),
);

test.for<[string, Changes, string]>([
  [
    'one that changes events',
    () => ({ emit: (event) => void Object.assign(event.data, { seen: true }) }),
    'changes none',
  ],
  [
    'one that cannot encode all text',
    () => ({ content: true, emit: ({ data }) => void btoa(JSON.stringify(data)) }),
    'takes every',
  ],
  ['one that does not flush', () => ({ close() {} }), 'once it is closed'],
  [
    'one that does not wait for its own writes',
    (_buffer, sent) => ({ emit: (event) => later().then(() => void sent.push(event)), close() {} }),
    'once it is closed',
  ],
  ['one that flushes twice', (buffer, sent) => ({ close: () => void sent.push(...buffer) }), 'closed again'],
  [
    'one that needs an event to close',
    (buffer) => ({ close: () => void buffer[0].type.trim() }),
    'without having been used',
  ],
  [
    'one that needs the start of each run',
    (_buffer, _sent, runs = new Map()) => ({
      emit({ type, traceId }) {
        if (type === 'run.created') runs.set(traceId, []);
        else runs.get(traceId).push(type);
      },
    }),
    'from its middle',
  ],
  [
    'one that throws on a new type',
    () => ({ emit: ({ type }) => (type.startsWith('future') ? Promise.reject(new Error(type)) : undefined) }),
    'does not know',
  ],
])('the suite catches %s', async ([, changes, failing]) => {
  expect(await failingCases(SINK_CASES, subjectOf(changes))).toContainEqual(expect.stringContaining(failing));
});
