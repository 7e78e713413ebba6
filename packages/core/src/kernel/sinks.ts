import type { EventSink, RunEvent } from '../contracts/event.ts';
import type { Json, JsonObject } from '../contracts/json.ts';
import type { RunHeader } from '../contracts/store.ts';
import { messageOf } from '../util/failure.ts';
import { isPending } from '../util/promises.ts';

type Diagnose = (code: string, message: string) => void;

/** Past this many unfinished `emit` calls, a sink misses events, so that a stuck one cannot fill the memory. */
const MAX_PENDING = 10_000;

/** Ids, names, codes and counts. Whatever is not listed is content, so a new field is private by default. */
const PUBLIC_FIELD =
  /^(?:\w+(?:Id|Tokens|At|Ms)|id|kind|name|version|digest|effect|attempt|provider|model|finishReason|usage|calls|code|status|retryable|error|result|interruptions?|unknownEffects|info|manifest|detached|traceparent)$/;

function project(value: unknown, redact: (text: string) => string, content: boolean): Json {
  if (typeof value === 'string') return redact(value);
  if (typeof value !== 'object' || value === null) return value as Json;
  if (Array.isArray(value)) return value.map((element) => project(element, redact, content));
  const fields = Object.entries(value).filter(
    ([key, field]) => field !== undefined && (content || PUBLIC_FIELD.test(key)),
  );
  return Object.fromEntries(fields.map(([key, field]) => [key, project(field, redact, content)]));
}

/** Feeds events to the runtime's sinks. Nothing that a sink does can slow a run down or make it fail. */
export class Sinks {
  readonly wantContent: boolean;
  readonly #sinks: { readonly sink: EventSink; pending: number; failing: boolean }[];
  readonly #redact: (text: string) => string;

  constructor(sinks: readonly EventSink[], redact: (text: string) => string) {
    this.#sinks = sinks.map((sink) => ({ sink, pending: 0, failing: false }));
    this.#redact = redact;
    this.wantContent = sinks.some((sink) => sink.content);
  }

  traceparent(run: RunHeader & { readonly traceId: string }, diagnose: Diagnose): string | undefined {
    for (const { sink } of this.#sinks) {
      try {
        const traceparent = sink.traceparent?.(run);
        if (typeof traceparent === 'string') return traceparent;
      } catch (error) {
        diagnose('sink_failed', `Event sink "${sink.name}" gave no trace context: ${messageOf(error)}`);
      }
    }
    return undefined;
  }

  emit(event: RunEvent, isDelta: boolean, diagnose: Diagnose): void {
    for (const entry of this.#sinks) {
      const { sink } = entry;
      const content = sink.content === true;
      if (isDelta && !content) continue;
      // One report for each spell of failure. The report is itself an event, which must not start another.
      const fail = (error: unknown): void => {
        if (entry.failing) return;
        entry.failing = true;
        diagnose('sink_failed', `Event sink "${sink.name}" is missing events: ${messageOf(error)}`);
      };
      const succeed = (): void => {
        if (event.type !== 'diagnostic' && entry.pending < MAX_PENDING / 2) entry.failing = false;
      };
      try {
        if (entry.pending >= MAX_PENDING) throw new Error('it has fallen too far behind.');
        const sent = sink.emit({ ...event, data: project(event.data, this.#redact, content) as JsonObject });
        if (!isPending(sent)) succeed();
        else {
          entry.pending++;
          void Promise.resolve(sent)
            .then(succeed, fail)
            .finally(() => entry.pending--);
        }
      } catch (error) {
        fail(error);
      }
    }
  }
}
