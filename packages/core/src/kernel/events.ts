import type { Entry, EventData, EventType, RunEvent } from '../contracts/event.ts';
import { textOf } from '../contracts/item.ts';
import type { RunInfo } from '../contracts/run.ts';
import { stepId } from './ids.ts';
import { withheld } from './run-state.ts';

export const spanIdOf = ({ runId }: RunInfo, key: string): string => (key ? stepId(runId, key) : runId);

/** Every event is made here, so that they all have one shape. */
export function createEvent<T extends EventType>(
  { runId, parentRunId, traceId }: RunInfo,
  eventId: string,
  sequence: number,
  spanId: string,
  time: number,
  type: T,
  data: EventData[T],
): RunEvent {
  return { schemaVersion: 1, eventId, sequence, runId, parentRunId, traceId, spanId, time, type, data } as RunEvent;
}

/** Leaves out content that has not passed the guardrails or hooks that may hold it back. */
function releasedData(entry: Entry): Entry['data'] {
  // Steering is vetted when the agent takes it, and then comes as `items.added`.
  if (entry.type === 'message.received' && entry.data.name === 'steer') return { ...entry.data, value: undefined };
  if (entry.type === 'wait.resolved' && entry.data.took?.name === 'steer') return { ...entry.data, value: undefined };
  if (entry.type === 'model.completed' && !entry.data.append) return { ...entry.data, items: [] };
  if (entry.type === 'tool.completed' && entry.data.review)
    return { review: true, result: withheld(entry.data.result) };
  if (entry.type === 'run.created' && entry.data.manifest.kind === 'agent' && !entry.data.append)
    return { ...entry.data, input: undefined };
  return entry.data;
}

export function eventOf(info: RunInfo, entry: Entry): RunEvent {
  const { sequence, key, time, type } = entry;
  return createEvent(info, `${info.runId}#${sequence}`, sequence, spanIdOf(info, key), time, type, releasedData(entry));
}

/** An entry's text as one delta, for a reader who has not seen it streamed. */
export function wholeTextEventOf(info: RunInfo, entry: Entry, attempt = 0): RunEvent | undefined {
  let text: string | undefined;
  if (entry.type === 'items.added') text = entry.data.text;
  else if (entry.type === 'model.completed' && entry.data.append) text = textOf(entry.data.items);
  if (!text) return undefined;
  const before = entry.sequence - 1;
  const data = { text, attempt, offset: 0 };
  return createEvent(
    info,
    `${info.runId}#${before}.text`,
    before,
    spanIdOf(info, entry.key),
    entry.time,
    'text.delta',
    data,
  );
}
