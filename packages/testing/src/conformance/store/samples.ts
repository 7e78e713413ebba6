import {
  type Command,
  type Entry,
  type Envelope,
  type Item,
  type NewRun,
  type RunHeader,
  type RunSummary,
  textMessage,
  type UnknownEffect,
} from '@actoviq/core';

/** A lease that no test outlasts. */
export const LONG_MS = 3_600_000;

/** What databases and their drivers are known to mangle. */
export const AWKWARD_TEXTS = [
  'a\0b',
  String.raw`a\u0000b`,
  'a\ud83db',
  '\udc00',
  '\ufffd',
  '😀 é e\u0301',
  `'"\\%_`,
  '',
];

/** Printable names that a careless store would confuse with one another. */
export const SIMILAR_NAMES = [
  'a',
  'A',
  'a ',
  'a%',
  'a_',
  "a'",
  'é',
  'e\u0301',
  '1',
  '01',
  '__proto__',
  '😀'.repeat(256),
];

export const entry = (sequence: number, value = 'value'): Entry => ({
  sequence,
  time: 0,
  type: 'custom',
  key: `step/${sequence}`,
  data: { name: 'note', value },
});

/** Those after `after`, up to and including `last`. */
export const entries = (after: number, last: number): Entry[] =>
  Array.from({ length: last - after }, (_, at) => entry(after + at + 1));

export const newRun = (runId: string, header?: Partial<RunHeader>): NewRun => ({
  header: { runId, programId: 'program', rootRunId: runId, mode: 'background', ...header },
  entries: [entry(1)],
});

export const message = (id: string): Command => ({ type: 'message', id, name: 'steer', value: id });

export const messageFor = (runId: string, id: string): Envelope => ({ runId, command: message(id) });

export const said = (...texts: string[]): Item[] => texts.map((text) => textMessage('user', text));

const effect: UnknownEffect = {
  id: 'effect',
  kind: 'unknown-effect',
  runId: 'run',
  agentId: 'program',
  name: 'refund',
  operationId: 'operation',
  fingerprint: 'fingerprint',
};

export const RESOLVED: RunSummary = { interruptions: [], unknownEffects: [] };
export const UNRESOLVED: RunSummary = { interruptions: [], unknownEffects: [effect] };

export const idsOf = (runs: readonly { readonly runId: string }[]): string[] => runs.map(({ runId }) => runId);
