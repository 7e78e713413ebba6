// What a handle's text and partial-output streams take from its events.
import { ActoviqError } from '../errors.ts';
import type { Selector } from '../kernel/event-stream.ts';
import { parsePartialJson } from './partial-json.ts';

export function selectText(runId: string): Selector<string> {
  /** The model calls that are still open and have delivered text. */
  const speaking = new Set<string>();
  let lastSpan: string | undefined;
  return (event) => {
    if (event.runId !== runId) return undefined;
    if (event.type === 'text.delta') {
      if (event.spanId !== lastSpan) speaking.add((lastSpan = event.spanId));
      return event.data.text;
    }
    if (event.type === 'model.completed') speaking.delete(event.spanId);
    // A call that will not be retried ends the run, and the run's error is the one to report.
    if (event.type === 'model.started' && speaking.has(event.spanId)) {
      throw new ActoviqError(
        'stream_reset',
        'The text so far was retracted, and the model is being asked again. Await the result.',
      );
    }
    return undefined;
  };
}

export function selectPartialOutput(runId: string): Selector<unknown> {
  let text = '';
  let parsedLength = 0;
  let previous: string | undefined;
  return (event) => {
    if (event.runId !== runId) return undefined;
    if (event.type === 'text.delta') {
      if (event.data.offset === 0) [text, parsedLength] = ['', 0];
      text += event.data.text;
      // Parsing again only after the text has grown by a share of itself keeps the whole cost linear.
      if (text.length - parsedLength < parsedLength / 64) return undefined;
    } else if (text.length === parsedLength) return undefined;
    parsedLength = text.length;
    const value = parsePartialJson(text);
    const json = JSON.stringify(value);
    return json === previous ? undefined : ((previous = json), value);
  };
}
