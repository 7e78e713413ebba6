import type { EventSink, RunEvent } from '../contracts/event.ts';
import type { Json, JsonObject } from '../contracts/json.ts';
import type { RunHeader } from '../contracts/store.ts';
import { cached } from '../util/cached.ts';
import { messageOf } from '../util/failure.ts';
import { setField } from '../util/json.ts';
import { isPending } from '../util/promises.ts';

type Diagnose = (code: string, message: string) => void;

/** Past this many unfinished `emit` calls, a sink misses events, so that a stuck one cannot fill the memory. */
const MAX_PENDING = 10_000;

/** Ids, names, codes and counts. Whatever is not listed is content, so a new field is private by default. */
const PUBLIC_FIELD =
  /^(?:\w+(?:Id|Tokens|At|Ms)|id|kind|name|version|digest|effect|attempt|provider|model|finishReason|usage|calls|code|status|retryable|error|result|interruptions?|unknownEffects|info|manifest|detached|traceparent)$/;

const isPublic = (field: string): boolean => PUBLIC_FIELD.test(field);

interface Feed {
  readonly sink: EventSink;
  pending: number;
  failing: boolean;
}

/** Reports once for each spell of failure. The report is itself an event, which must not start another. */
function fail(feed: Feed, error: unknown, diagnose: Diagnose): void {
  if (feed.failing) return;
  feed.failing = true;
  diagnose('sink_failed', `Event sink "${feed.sink.name}" is missing events: ${messageOf(error)}`);
}

function succeed(feed: Feed, { type }: RunEvent): void {
  if (type !== 'diagnostic' && feed.pending < MAX_PENDING / 2) feed.failing = false;
}

async function track(feed: Feed, event: RunEvent, sent: PromiseLike<void>, diagnose: Diagnose): Promise<void> {
  feed.pending++;
  try {
    await sent;
    succeed(feed, event);
  } catch (error) {
    fail(feed, error, diagnose);
  }
  feed.pending--;
}

/** Feeds events to the runtime's sinks. Nothing that a sink does can slow a run down or make it fail. */
export class Sinks {
  readonly wantContent: boolean;
  readonly #sinks: Feed[];
  readonly #redact: (text: string) => string;

  readonly #isPublic = new Map<string, boolean>();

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
    for (const feed of this.#sinks) {
      const content = feed.sink.content === true;
      if (isDelta && !content) continue;
      try {
        if (feed.pending >= MAX_PENDING) throw new Error('it has fallen too far behind.');
        const sent = feed.sink.emit({ ...event, data: this.#project(event.data, content) as JsonObject });
        if (isPending(sent)) void track(feed, event, sent, diagnose);
        else succeed(feed, event);
      } catch (error) {
        fail(feed, error, diagnose);
      }
    }
  }

  #project(value: unknown, content: boolean): Json {
    if (typeof value === 'string') return this.#redact(value);
    if (typeof value !== 'object' || value === null) return value as Json;
    if (Array.isArray(value)) return value.map((element) => this.#project(element, content));
    const fields: Record<string, Json> = {};
    for (const key of Object.keys(value)) {
      const field = (value as JsonObject)[key];
      if (field === undefined || !(content || cached(this.#isPublic, key, isPublic))) continue;
      setField(fields, key, this.#project(field, content));
    }
    return fields;
  }
}
