import type { Item, RunEvent, RunHeader, RunSpec, SinkEvent } from '@actoviq/core';
import { type Context, context, type Link, ROOT_CONTEXT, SpanKind, trace, type Tracer } from '@opentelemetry/api';
import { inputMessages, jsonText } from './content.ts';
import type { Instruments } from './instruments.ts';
import { type Failure, Segment } from './segment.ts';
import { recordStep } from './steps.ts';
import { fromTraceparent, toTraceparent } from './traceparent.ts';

/** No event tells of a lost lease, or of a run id that turned out to be taken. This bounds what they leave behind. */
const MAX_SEGMENTS = 20_000;

interface RunName {
  readonly traceId: string;
  readonly runId: string;
}

/** Tenants may use the same run id, and never share a trace. */
const keyOf = ({ traceId, runId }: RunName): string => traceId + runId;

/** Follows the runs of one runtime, and decides where in a trace each belongs. */
export class Recorder {
  readonly #tracer: Tracer;
  readonly #instruments: Instruments;
  readonly #segments = new Map<string, Segment>();
  /** Root spans that were begun for the sake of their ids, before their runs were stored. */
  readonly #expected = new Map<string, Segment>();
  #latest: (RunName & { readonly key: string }) | undefined;

  constructor(tracer: Tracer, instruments: Instruments) {
    this.#tracer = tracer;
    this.#instruments = instruments;
  }

  segmentOf(run: RunName): Segment | undefined {
    // A run's events come in bursts, and hashing a new key for each would cost more than most of them do.
    const { runId, traceId } = run;
    if (runId !== this.#latest?.runId || traceId !== this.#latest.traceId) {
      this.#latest = { runId, traceId, key: keyOf(run) };
    }
    return this.#segments.get(this.#latest.key);
  }

  /** The span that all the segments of a new run go under, in whichever process they are. */
  traceparent(run: RunHeader & RunName): string | undefined {
    if (run.parentRunId !== undefined) return toTraceparent(this.#spanAround(run)?.spanContext());
    const hosts = toTraceparent(trace.getSpanContext(context.active()));
    if (hosts) return hosts;
    if (run.mode === 'background') {
      const span = this.#tracer.startSpan(`submit ${run.programId}`, { kind: SpanKind.PRODUCER });
      span.setAttribute('actoviq.run.id', run.runId).end();
      return toTraceparent(span.spanContext());
    }
    const segment = this.#begin(run.programId, context.active());
    addBounded(this.#expected, keyOf(run), segment);
    return toTraceparent(segment.run.span.spanContext());
  }

  record(given: SinkEvent): void {
    // Its content may be absent, which the attributes that it would fill then are too.
    const event = given as unknown as RunEvent;
    const segment = this.segmentOf(event) ?? ('info' in event.data ? this.#open(event, event.data) : undefined);
    if (!segment) return;
    switch (event.type) {
      case 'run.parked':
        return this.#finish(event, segment, 'parked');
      case 'run.completed':
        segment.run.span.setAttributes({ 'actoviq.output': jsonText(event.data.value) });
        return this.#finish(event, segment, 'completed');
      case 'run.failed':
        return this.#finish(event, segment, 'failed', event.data.error);
      case 'run.cancelled':
        return this.#finish(event, segment, 'cancelled', event.data.error);
      case 'run.resumed':
        // Any that are open belong to a lease that was lost.
        return segment.closeUnder('', event.time, 'released');
      default:
        return recordStep(segment, event);
    }
  }

  /** Ends the spans of runs that the runtime has left for another owner. */
  close(): void {
    for (const segment of this.#segments.values()) segment.finish(Date.now(), 'released');
    this.#segments.clear();
    this.#expected.clear();
  }

  /** A child's id is the path of the step that started it. */
  #spanAround({ traceId, runId, parentRunId }: RunName & { readonly parentRunId?: string | undefined }) {
    return parentRunId === undefined ? undefined : this.segmentOf({ traceId, runId: parentRunId })?.enclosing(runId);
  }

  #begin(programId: string, parent: Context, startTime?: number, links?: Link[]): Segment {
    const labels = { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': programId };
    const span = this.#tracer.startSpan(`invoke_agent ${programId}`, { startTime, links, attributes: labels }, parent);
    return new Segment(this.#tracer, this.#instruments, { span, startedAt: startTime ?? Date.now(), labels }, parent);
  }

  #beginUnderParent(event: RunEvent, { info, manifest }: RunSpec): Segment {
    const active = trace.getSpanContext(context.active());
    const live = event.type === 'run.resumed' ? this.#spanAround(event)?.spanContext() : undefined;
    const parent = live ?? fromTraceparent(info.traceparent);
    // The active context also has baggage and trace state, which are not stored.
    if (!parent || parent.spanId === active?.spanId) return this.#begin(manifest.id, context.active(), event.time);
    // Whatever moves a run on, such as the request that brought an approval, is a cause but not its parent.
    const links = active && active.traceId !== parent.traceId ? [{ context: active }] : undefined;
    return this.#begin(manifest.id, trace.setSpanContext(ROOT_CONTEXT, parent), event.time, links);
  }

  #open(event: RunEvent, spec: RunSpec): Segment {
    const key = keyOf(event);
    const segment = this.#expected.get(key) ?? this.#beginUnderParent(event, spec);
    this.#expected.delete(key);
    addBounded(this.#segments, key, segment)?.finish(event.time, 'released');

    const { info, manifest, input } = spec;
    const { span, labels } = segment.run;
    const isAgent = manifest.kind === 'agent';
    if (!isAgent) {
      labels['gen_ai.operation.name'] = 'invoke_workflow';
      span.updateName(`invoke_workflow ${manifest.id}`);
    }
    segment.conversationId = info.rootSessionId ?? info.sessionId;
    span.setAttributes({
      ...labels,
      'gen_ai.agent.version': manifest.version,
      'gen_ai.conversation.id': segment.conversationId,
      // Input that a guard has yet to pass is not recorded.
      'gen_ai.input.messages': isAgent && spec.append ? inputMessages(input as readonly Item[] | undefined) : undefined,
      'actoviq.run.id': event.runId,
      'actoviq.trace.id': event.traceId,
      'actoviq.tenant.id': info.tenantId,
      'actoviq.resumed': event.type === 'run.resumed' || undefined,
    });
    return segment;
  }

  #finish(event: RunEvent, segment: Segment, outcome: string, failure?: Failure): void {
    this.#segments.delete(keyOf(event));
    segment.finish(event.time, outcome, failure);
  }
}

/** Returns the oldest segment, if it had to make room. */
function addBounded(segments: Map<string, Segment>, key: string, segment: Segment): Segment | undefined {
  const [oldest] = segments.set(key, segment).size > MAX_SEGMENTS ? segments : [];
  if (oldest) segments.delete(oldest[0]);
  return oldest?.[1];
}
