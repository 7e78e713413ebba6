import { ActoviqError, defineAgent, defineProgram, embed } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { describeMiddleware, describeSink } from '@actoviq/testing/conformance';
import { context, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { AlwaysOffSampler, ParentBasedSampler, TracerProvider } from '@opentelemetry/sdk-trace';
import { describe, expect, it, onTestFinished } from 'vitest';
import { otel } from '../src/index.ts';
import { agentOf, pathsOf, team, tool } from './agents.ts';

context.setGlobalContextManager(new AsyncLocalStorageContextManager());

function collector(sampler) {
  const spans = [];
  const open = new Set();
  const onEnd = (span) => {
    const { name, kind, attributes, status, events } = span;
    open.delete(span);
    spans.push({
      ...span.spanContext(),
      parentSpanId: span.parentSpanContext?.spanId,
      name,
      kind,
      attributes,
      status,
      events,
    });
  };
  const processor = { onStart: (span) => open.add(span), onEnd, forceFlush: async () => {}, shutdown: async () => {} };
  const tracerProvider = new TracerProvider({ sampler, spanProcessors: [processor] });
  return { spans, open, tracerProvider, tracer: tracerProvider.getTracer('host') };
}

function setUp(options, { middleware = [], sampler, ...more } = {}) {
  const traced = collector(sampler);
  const diagnostics = [];
  const runtime = createRuntime({
    middleware: [otel({ tracerProvider: traced.tracerProvider, ...options }), ...middleware],
    onDiagnostic: ({ code }) => diagnostics.push(code),
    ...more,
  });
  onTestFinished(async () => {
    const leftOpen = [...traced.open].map(({ name }) => name);
    await runtime.close();
    expect([leftOpen, diagnostics]).toEqual([[], []]);
  });
  return { ...traced, runtime, named: (name) => traced.spans.filter((span) => span.name === name) };
}

describeMiddleware('otel', { create: () => otel({ tracerProvider: collector().tracerProvider }) });

describe.each([false, true])('with content %s', (content) => {
  describeSink('otel', {
    create() {
      const { spans, tracerProvider } = collector();
      return { sink: otel({ tracerProvider, content }).sink, delivered: () => spans };
    },
  });

  it('gives a reviewed tool call one span', async () => {
    const review = { name: 'review', afterToolCall: (result) => ({ ...result, output: 'passed' }) };
    const { runtime, named } = setUp({ content }, { middleware: [review] });
    await runtime.run(agentOf('a', [tool('look', { execute: () => 'raw' })]), 'Go.');
    const results = named('execute_tool look').map(({ attributes }) => attributes['gen_ai.tool.call.result']);
    expect(results).toEqual([content ? 'passed' : undefined]);
  });
});

describe('spans', () => {
  it('follow the GenAI conventions', async () => {
    const usage = { inputTokens: 100, outputTokens: 20, cachedInputTokens: 60, reasoningTokens: 5 };
    const model = scriptedModel([{ calls: [{ name: 'look', callId: 'c1' }], usage }, 'Done.']);
    const agent = defineAgent({ id: 'a', model, tools: [tool('look')], settings: { temperature: 0.5 } });
    const { runtime, spans } = setUp();
    await runtime.run(agent, 'Go.', { sessionId: 's', tenantId: 'acme' });
    expect(spans).toMatchObject([
      {
        name: 'chat model',
        kind: SpanKind.CLIENT,
        attributes: {
          'gen_ai.operation.name': 'chat',
          'gen_ai.provider.name': 'scripted',
          'gen_ai.request.model': 'model',
          'gen_ai.request.temperature': 0.5,
          'gen_ai.conversation.id': 's',
          'gen_ai.response.finish_reasons': ['tool-calls'],
          'gen_ai.usage.input_tokens': 100,
          'gen_ai.usage.output_tokens': 20,
          'gen_ai.usage.cache_read.input_tokens': 60,
          'gen_ai.usage.reasoning.output_tokens': 5,
        },
      },
      { name: 'execute_tool look', attributes: { 'gen_ai.tool.name': 'look', 'gen_ai.tool.call.id': 'c1' } },
      { name: 'chat model' },
      {
        name: 'invoke_agent a',
        parentSpanId: undefined,
        attributes: { 'gen_ai.agent.name': 'a', 'gen_ai.usage.input_tokens': 110, 'actoviq.outcome': 'completed' },
      },
    ]);
  });

  it("lie under the host's span, and over what tools and providers trace, in concurrent runs", async () => {
    const { runtime, spans, tracer } = setUp();
    const traceWork = async (name) => {
      await new Promise(setImmediate);
      tracer.startSpan(name).end();
      return 'Done.';
    };
    const request = (id) => {
      const model = scriptedModel([{ calls: [{ name: 't' }] }, () => traceWork(`http ${id}`)]);
      const agent = defineAgent({ id, model, tools: [tool('t', { execute: () => traceWork(`sql ${id}`) })] });
      return tracer.startActiveSpan(id, (span) =>
        runtime.run(agent, 'Go.', { runId: 'same', tenantId: id }).finally(() => span.end()),
      );
    };
    await Promise.all([request('x'), request('y')]);
    expect(pathsOf(spans).filter((path) => /http|sql/.test(path))).toEqual([
      'x > invoke_agent x > chat model > http x',
      'x > invoke_agent x > execute_tool t > sql x',
      'y > invoke_agent y > chat model > http y',
      'y > invoke_agent y > execute_tool t > sql y',
    ]);
  });

  it('put a resumed run with no host span under its first span', async () => {
    const { runtime, spans, named } = setUp();
    const { runId, interruptions } = await runtime.run(team(), 'Go.');
    expect(named('invoke_agent clerk')[0].events).toMatchObject([
      { name: 'actoviq.interruption', attributes: { name: 'pay' } },
    ]);
    await runtime.resume(runId, [{ id: interruptions[0].id, decision: 'reject' }]).result;
    expect(pathsOf(spans)).toContain(
      'invoke_agent boss > invoke_agent boss > execute_tool delegate > invoke_agent clerk > execute_tool pay',
    );
    expect(named('invoke_agent boss').map(({ attributes }) => attributes['actoviq.outcome'])).toEqual([
      'parked',
      'completed',
    ]);
    expect(named('execute_tool pay')[0].attributes).toMatchObject({
      'error.type': 'rejected',
      'actoviq.tool.status': 'denied',
    });
  });

  it('show the cancelling of a parked run', async () => {
    const { runtime, spans, named } = setUp();
    await runtime.runs.cancel((await runtime.run(team(), 'Go.')).runId);
    expect(named('invoke_agent boss').map(({ attributes }) => attributes['actoviq.outcome'])).toEqual([
      'parked',
      'cancelled',
    ]);
    expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1);
  });

  it("cover a program's operations, embeddings and detached children, and a submission", async () => {
    const embedder = {
      provider: 'p',
      id: 'e',
      embed: async () => ({ vectors: [[1]], usage: { inputTokens: 1, outputTokens: 0 } }),
    };
    const helper = agentOf('helper');
    const program = defineProgram({
      id: 'flow',
      async run(_input, ctx) {
        await ctx.operation('charge', () => 1);
        await embed(ctx, 'vectors', embedder, ['a']);
        await ctx.child('aside', helper, 'Go.', { detached: true });
      },
    });
    const { runtime, spans } = setUp({}, { agents: [program] });
    await runtime.submit(program, null);
    await (
      await runtime.claim(1)
    )[0].result;
    const flow = 'submit flow > invoke_workflow flow';
    await expect
      .poll(() => pathsOf(spans), { timeout: 20_000 })
      .toEqual([
        'submit flow',
        flow,
        `${flow} > embeddings e`,
        `${flow} > invoke_agent helper`,
        `${flow} > invoke_agent helper > chat helper`,
        `${flow} > operation charge`,
      ]);
  });

  it('give each attempt its own, with its error', async () => {
    const busy = new ActoviqError('rate_limited', 'Busy.', { retryable: true, retryAfterMs: 0 });
    const model = scriptedModel([{ failure: busy }, { failure: new ActoviqError('auth_failed', 'No.') }]);
    const { runtime, spans } = setUp();
    await expect(runtime.run(defineAgent({ id: 'a', model }), 'Go.')).rejects.toThrow('No.');
    expect(spans.map(({ name, status, attributes }) => [name, status.code, attributes['error.type']])).toEqual([
      ['chat model', SpanStatusCode.ERROR, 'rate_limited'],
      ['chat model', SpanStatusCode.ERROR, 'auth_failed'],
      ['invoke_agent a', SpanStatusCode.ERROR, 'auth_failed'],
    ]);
  });

  it('all end when a run is cancelled in a tool that hangs', async () => {
    const controller = new AbortController();
    const { runtime, named } = setUp();
    const agent = agentOf('a', [tool('hang', { execute: () => new Promise(() => controller.abort()) })]);
    await expect(runtime.run(agent, 'Go.', { signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
    expect(named('execute_tool hang')[0].attributes['error.type']).toBe('cancelled');
  });

  it('keep to the first sampling decision through children and resumes', async () => {
    let roots = 0;
    const root = { shouldSample: () => (roots++, new AlwaysOffSampler().shouldSample()) };
    const { runtime, spans } = setUp({}, { sampler: new ParentBasedSampler({ root }) });
    const { runId, interruptions } = await runtime.run(team(), 'Go.');
    await runtime.resume(runId, [{ id: interruptions[0].id, decision: 'approve' }]).result;
    expect([spans, roots]).toEqual([[], 1]);
  });

  it('change no outcome, wherever the process is killed', async () => {
    const { effects } = await crashTest({
      world: () => new Set(),
      agent: (paid) => team((_input, { operationId }) => paid.add(operationId).size),
      input: 'Go.',
      effects: (paid) => paid,
      runtime: () => ({ middleware: [otel({ tracerProvider: collector().tracerProvider })] }),
      decide: () => ({ decision: 'approve' }),
    });
    expect(effects).toHaveLength(1);
  });
});

describe('content', () => {
  const secret = 'sk-abcdefghijklmnop1234';
  const tools = [
    tool('look', { execute: () => `private result ${secret}` }),
    tool('fail', { execute: () => Promise.reject(new Error('private error')) }),
  ];
  async function exported(options, more, inputGuardrails) {
    const { runtime, spans } = setUp(options, more);
    await runtime.run(
      defineAgent({ ...agentOf('a', tools, { q: 'private argument' }), inputGuardrails }),
      'private input',
    );
    return JSON.stringify(spans);
  }

  it('is off by default', async () => {
    expect(await exported()).not.toMatch(/private|Done|sk-/);
  });

  it("is recorded on request, through the runtime's redactor", async () => {
    const text = await exported({ content: true });
    for (const part of ['input', 'argument', 'result', 'error']) expect(text).toContain(`private ${part}`);
    expect(text).toContain('gen_ai.output.messages');
    expect(text).not.toContain(secret);
    expect(await exported({ content: true }, { redact: (value) => value.replaceAll('private', '*') })).not.toContain(
      'private',
    );
  });

  it('holds the input only as its guardrails left it', async () => {
    const rewrite = [{ type: 'message', role: 'user', content: [{ type: 'text', text: 'clean input' }] }];
    const text = await exported({ content: true }, {}, [{ name: 'scrub', check: () => ({ rewrite }) }]);
    expect([text.includes('clean input'), text.includes('private input')]).toEqual([true, false]);
  });
});

it('does nothing without an SDK', async () => {
  const { runtime } = setUp({ tracerProvider: undefined });
  expect(await runtime.generate(agentOf('a', [tool('look')]), 'Go.')).toBe('Done.');
});

it.each([{ content: 'yes' }, { tracerProvider: {} }, { meterProvider: null }, { contents: true }])(
  'refuses %j at creation, naming the field',
  (options) => expect(() => otel(options)).toThrow(Object.keys(options)[0]),
);
