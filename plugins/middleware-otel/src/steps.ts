// What each event of a run's steps does to its spans.
import type { RunEvent } from '@actoviq/core';
import { type Attributes, SpanKind } from '@opentelemetry/api';
import { inputMessages, jsonText, outputMessages, resultText } from './content.ts';
import type { Segment } from './segment.ts';

/** Ends the key of the step in which `afterToolCall` hooks pass a result. */
const REVIEW = '/~review';

function modelStarted(segment: Segment, { spanId, time, data }: RunEvent<'model.started'>): void {
  const labels = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': data.provider,
    'gen_ai.request.model': data.model,
  };
  const more = { 'gen_ai.conversation.id': segment.conversationId, 'actoviq.attempt': data.attempt };
  segment.latestAttempt = segment.open(spanId, `chat ${data.model}`, time, labels, more, SpanKind.CLIENT);
}

function modelEnded(segment: Segment, event: RunEvent<'model.completed' | 'model.failed' | 'model.reset'>): void {
  const step = segment.step(event.spanId);
  // Middleware answered or refused, and no request was sent.
  if (!step) return;
  segment.bill(step, event.data.calls);
  if (event.type !== 'model.completed') return segment.close(event.spanId, event.time, event.data.error);
  const { items, finishReason } = event.data;
  step.span.setAttributes({
    'gen_ai.response.finish_reasons': [finishReason],
    'gen_ai.output.messages': outputMessages(items, finishReason),
  });
  segment.close(event.spanId, event.time);
}

function toolCompleted(segment: Segment, { spanId, time, data }: RunEvent<'tool.completed'>): void {
  const { result, error, review } = data;
  // Only a sink that wants content is told of a review. It waits for the result that the hooks let through.
  if (review) return;
  const isReview = spanId.endsWith(REVIEW);
  const id = isReview ? spanId.slice(0, -REVIEW.length) : spanId;
  // A call that was refused, or settled by reconciling, has not started here.
  const step = segment.step(id) ?? (isReview ? undefined : segment.openTool(id, result.name, result.callId, time));
  step?.span.setAttributes({ 'actoviq.tool.status': result.status, 'gen_ai.tool.call.result': resultText(result) });
  segment.closeUnder(`${id}/`, time, 'cancelled');
  segment.close(id, time, error ?? (result.status === 'ok' ? undefined : { code: result.status }));
}

export function recordStep(segment: Segment, event: RunEvent): void {
  const { spanId, time } = event;
  const note = (name: string, attributes: Attributes): void =>
    void segment.enclosing(spanId).addEvent(name, attributes, time);

  switch (event.type) {
    case 'model.started':
      return modelStarted(segment, event);
    case 'model.completed':
    case 'model.failed':
    case 'model.reset':
      return modelEnded(segment, event);
    case 'tool.started': {
      const { name, callId, effect, attempt, input } = event.data;
      // An attempt that ended unknown, and was then found not to have started, has no other end.
      segment.close(spanId, time, { code: 'effect_unknown' });
      return void segment.openTool(spanId, name, callId, time, {
        'actoviq.effect': effect,
        'actoviq.attempt': attempt,
        'gen_ai.tool.call.arguments': jsonText(input),
      });
    }
    case 'tool.completed':
      return toolCompleted(segment, event);
    case 'operation.started': {
      const { name, effect, attempt } = event.data;
      // A composite only groups steps, and the loop wraps its hooks in one on every turn.
      if (effect === 'composite') return;
      segment.close(spanId, time, { code: 'effect_unknown' });
      return void segment.open(
        spanId,
        `operation ${name}`,
        time,
        {},
        { 'actoviq.effect': effect, 'actoviq.attempt': attempt },
      );
    }
    case 'operation.completed':
      return segment.close(spanId, time);
    case 'operation.failed':
    case 'attempt.failed':
      return segment.close(spanId, time, event.data.error);
    case 'effect.unknown':
      return note('actoviq.unknown_effect', { name: event.data.name, operation_id: event.data.operationId });
    case 'wait.opened': {
      const { interruption } = event.data;
      return interruption && note('actoviq.interruption', { kind: interruption.kind, name: interruption.name });
    }
    case 'items.added':
      // The input as its guards have left it.
      if (spanId !== `${event.runId}:input`) return;
      return void segment.run.span.setAttributes({ 'gen_ai.input.messages': inputMessages(event.data.items) });
    case 'custom':
      return note(event.data.name, { value: jsonText(event.data.value) });
    case 'diagnostic':
      return note('actoviq.diagnostic', { code: event.data.code, message: event.data.message });
    default:
  }
}
