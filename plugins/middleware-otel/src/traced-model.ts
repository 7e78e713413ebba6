import type { Model, ModelCall } from '@actoviq/core';
import { context, trace } from '@opentelemetry/api';
import type { Segment } from './segment.ts';

/** A stand-in that adds what events do not tell to the attempt's span, and streams with that span active. */
export function tracedModel({ model, purpose }: ModelCall, segment: Segment): Model {
  const { provider, id, capabilities, price } = model;
  return {
    provider,
    id,
    capabilities,
    price,
    stream(request, modelContext) {
      // The kernel announces an attempt and starts its stream in one go.
      const step = segment.latestAttempt;
      if (!step) return model.stream(request, modelContext);
      const { span, labels } = step;
      if (purpose === 'embedding') {
        labels['gen_ai.operation.name'] = 'embeddings';
        span.updateName(`embeddings ${id}`).setAttributes(labels);
      }
      span.setAttributes({
        'actoviq.purpose': purpose,
        'gen_ai.output.type': request.output && 'json',
        'gen_ai.request.max_tokens': request.settings?.maxOutputTokens,
        'gen_ai.request.temperature': request.settings?.temperature,
        'gen_ai.request.top_p': request.settings?.topP,
      });

      const active = trace.setSpan(context.active(), span);
      const events = context.with(active, () => model.stream(request, modelContext)[Symbol.asyncIterator]());
      const next = () => events.next();
      return {
        [Symbol.asyncIterator]: () => ({ next: () => context.with(active, next), return: events.return?.bind(events) }),
      };
    },
  };
}
