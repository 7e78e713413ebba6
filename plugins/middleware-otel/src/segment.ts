import type { CallUsage, SerializedError, ToolCall } from '@actoviq/core';
import {
  type Attributes,
  type Context,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
  type Tracer,
} from '@opentelemetry/api';
import type { Instruments } from './instruments.ts';

/** Without content, an error has no message. */
export type Failure = Pick<SerializedError, 'code'> & { readonly message?: string };

export interface Step {
  readonly span: Span;
  readonly startedAt: number;
  /** The attributes that its metrics have too. They take few values. */
  readonly labels: Attributes;
}

const USAGE = [
  ['inputTokens', 'gen_ai.usage.input_tokens'],
  ['outputTokens', 'gen_ai.usage.output_tokens'],
  ['cachedInputTokens', 'gen_ai.usage.cache_read.input_tokens'],
  ['cacheWriteTokens', 'gen_ai.usage.cache_creation.input_tokens'],
  ['reasoningTokens', 'gen_ai.usage.reasoning.output_tokens'],
] as const;

/** The spans of one stretch of a run in this process: from its start or resumption until it parks or ends. */
export class Segment {
  readonly run: Step;
  /** The model attempt that began last. */
  latestAttempt: Step | undefined;
  conversationId: string | undefined;

  readonly #tracer: Tracer;
  readonly #instruments: Instruments;
  readonly #context: Context;
  /** By the `spanId` of their events, which is a path. */
  readonly #steps = new Map<string, Step>();
  readonly #usage: Record<string, number> = {};

  constructor(tracer: Tracer, instruments: Instruments, run: Step, parent: Context) {
    this.#tracer = tracer;
    this.#instruments = instruments;
    this.run = run;
    this.#context = parent;
  }

  step(id: string): Step | undefined {
    return this.#steps.get(id);
  }

  /** The innermost open span that a step or a child lies in. */
  enclosing(id: string): Span {
    for (let end = id.length; this.#steps.size > 0 && end > 0; end = id.lastIndexOf('/', end - 1)) {
      const step = this.#steps.get(id.slice(0, end));
      if (step) return step.span;
    }
    return this.run.span;
  }

  open(id: string, name: string, time: number, labels: Attributes, more: Attributes, kind = SpanKind.INTERNAL): Step {
    const parent = trace.setSpan(this.#context, this.enclosing(id));
    const span = this.#tracer.startSpan(name, { kind, startTime: time, attributes: { ...labels, ...more } }, parent);
    const step = { span, startedAt: time, labels };
    this.#steps.set(id, step);
    return step;
  }

  openTool(id: string, name: string, callId: string | undefined, time: number, more?: Attributes): Step {
    const labels = { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name };
    return this.open(id, `execute_tool ${name}`, time, labels, { 'gen_ai.tool.call.id': callId, ...more });
  }

  /** A composite that a resumed run enters again has no new intent, and so no span yet. */
  toolInProgress({ tool, callId, operationId }: ToolCall, time: number): Step {
    const id = operationId.replace(/@[^@:]*$/, '');
    return this.#steps.get(id) ?? this.openTool(id, tool.name, callId, time, { 'actoviq.resumed': true });
  }

  bill(step: Step, calls: readonly CallUsage[]): void {
    for (const call of calls) {
      for (const [field, name] of USAGE) {
        const count = call[field];
        if (count === undefined) continue;
        step.span.setAttribute(name, count);
        this.#usage[name] = (this.#usage[name] ?? 0) + count;
      }
      this.#instruments.tokens('input', call.inputTokens, step.labels);
      this.#instruments.tokens('output', call.outputTokens, step.labels);
    }
  }

  close(id: string, time: number, failure?: Failure): void {
    const step = this.#steps.get(id);
    this.#steps.delete(id);
    if (step) this.#end(step, time, failure);
  }

  /** Ends the steps that are still open under a path, which will never be heard of again in this segment. */
  closeUnder(prefix: string, time: number, outcome: string, failure?: Failure): void {
    for (const [id, { span }] of this.#steps) {
      if (!id.startsWith(prefix)) continue;
      span.setAttribute('actoviq.outcome', outcome);
      this.close(id, time, failure);
    }
  }

  finish(time: number, outcome: string, failure?: Failure): void {
    this.closeUnder('', time, outcome, failure);
    this.run.span.setAttributes({ ...this.#usage, 'actoviq.outcome': outcome });
    this.#end(this.run, time, failure);
  }

  #end({ span, startedAt, labels }: Step, time: number, failure: Failure | undefined): void {
    if (failure) {
      span.setAttribute('error.type', failure.code).setStatus({ code: SpanStatusCode.ERROR, message: failure.message });
    }
    span.end(time);
    if (!labels['gen_ai.operation.name']) return;
    this.#instruments.duration(time - startedAt, failure ? { ...labels, 'error.type': failure.code } : labels);
  }
}
