import { ActoviqError, defineMiddleware, type EventSink, type Middleware } from '@actoviq/core';
import { context, type MeterProvider, metrics, trace, type TracerProvider } from '@opentelemetry/api';
import { Instruments } from './instruments.ts';
import { Recorder } from './recorder.ts';
import { tracedModel } from './traced-model.ts';

const SCOPE = '@actoviq/middleware-otel';

export interface OtelOptions {
  /** Defaults to the one that is registered with `@opentelemetry/api`, as does `meterProvider`. */
  readonly tracerProvider?: TracerProvider;
  readonly meterProvider?: MeterProvider;
  /** Records input, output, tool arguments and results and error messages, as the runtime's `redact` leaves them. */
  readonly content?: boolean;
}

export interface Otel extends Middleware {
  readonly sink: EventSink;
}

function checkOptions({ tracerProvider, meterProvider, content = false, ...rest }: OtelOptions): void {
  const refuse = (problem: string): never => {
    throw new ActoviqError('invalid_definition', `The options of otel() are invalid: ${problem}.`);
  };
  for (const name of Object.keys(rest)) refuse(`there is no "${name}"; use tracerProvider, meterProvider or content`);
  if (typeof content !== 'boolean') refuse('content must be true or false');
  if (tracerProvider !== undefined && !tracerProvider?.getTracer) refuse('tracerProvider must be a TracerProvider');
  if (meterProvider !== undefined && !meterProvider?.getMeter) refuse('meterProvider must be a MeterProvider');
}

/**
 * GenAI spans and metrics for one runtime. Its sink makes the spans, from events that the runtime has stripped or
 * redacted. Its hooks only make them active, so that what a tool or a provider traces lands beneath them.
 */
export function otel(options: OtelOptions = {}): Otel {
  checkOptions(options);
  const { tracerProvider = trace, meterProvider = metrics, content } = options;
  const recorder = new Recorder(tracerProvider.getTracer(SCOPE), new Instruments(() => meterProvider.getMeter(SCOPE)));

  return defineMiddleware({
    name: 'otel',
    // Innermost for a model, so that no other middleware sees the stand-in. Outermost for a tool, like its span.
    priority: { wrapModelAttempt: 2000, wrapToolCall: -2000 },
    sink: {
      name: 'otel',
      content,
      traceparent: (run) => recorder.traceparent(run),
      emit: (event) => recorder.record(event),
      close: () => recorder.close(),
    },
    wrapModelAttempt(call, next, ctx) {
      const segment = recorder.segmentOf(ctx);
      return next(segment ? { ...call, model: tracedModel(call, segment) } : call);
    },
    wrapToolCall(call, next, ctx) {
      const step = recorder.segmentOf(ctx)?.toolInProgress(call, ctx.clock.now());
      return step ? context.with(trace.setSpan(context.active(), step.span), next) : next();
    },
  }) as Otel;
}
