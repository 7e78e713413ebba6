import { defineAgent, defineTool, textMessage } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { openai } from '@actoviq/provider-openai/fetch';
import { modelServer } from '@actoviq/testing/server';
import { onTestFinished } from 'vitest';
import * as z from 'zod';

export const APIS = ['responses', 'chat'] as const;
export const WIRES = APIS.flatMap((api) => [true, false].map((stream) => ({ api, stream })));
export const IMAGE = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' } as const;

export async function serve(script, options = {}) {
  const server = await modelServer(script, options);
  onTestFinished(server.close);
  return server;
}

/** A runtime and an agent, with the real provider between them and a loopback server. */
export async function setUp(script, { model = 'gpt-6-luna', agent = {}, limits = {}, clock, ...options } = {}) {
  const server = await serve(script);
  const diagnostics = [];
  const runtime = createRuntime({
    providers: [openai({ baseURL: server.url, ...options })],
    onDiagnostic: ({ code }) => diagnostics.push(code),
    limits,
    clock,
  });
  onTestFinished(() => runtime.close());
  const definition = defineAgent({ id: 'agent', model: `openai/${model}`, ...agent });
  const run = (input = 'Go.', more = {}) => runtime.run(definition, input, { sessionId: 'chat', ...more });
  return { server, runtime, agent: definition, run, diagnostics, stored: () => runtime.sessions.read('chat') };
}

/** A tool that notes the input of each call in `inputs`. */
export function spyTool(name, input = z.looseObject({}), output: unknown = 'done') {
  const inputs = [];
  const execute = (given) => {
    inputs.push(given);
    return output;
  };
  return { inputs, tool: defineTool({ name, description: name, input, execute }) };
}

/** Calls a model directly. */
export async function ask(model, request = {}, context = {}) {
  const events = [];
  const given = { signal: new AbortController().signal, keepAlive() {}, ...context };
  for await (const event of model.stream({ items: [textMessage('user', 'Go.')], ...request }, given))
    events.push(event);
  return { events, ...events.at(-1) };
}

export const sse = (events, end = '') => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('') + end;

export const chatStream = (deltas, finish_reason = 'stop') =>
  sse(
    [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }], usage: { prompt_tokens: 1, completion_tokens: 1 } },
    ],
    'data: [DONE]\n\n',
  );

/** A model whose response is `body`, in chunks of the given sizes, repeated. No socket is opened. */
export function replaying(api, body, { sizes = [Infinity], status = 200, type = 'text/event-stream' } = {}) {
  const bytes = new TextEncoder().encode(body);
  const fetch = async () => {
    let [at, count] = [0, 0];
    const pull = (controller) =>
      at < bytes.length
        ? controller.enqueue(bytes.subarray(at, (at += sizes[count++ % sizes.length])))
        : controller.close();
    return new Response(new ReadableStream({ pull }), { status, headers: { 'content-type': type } });
  };
  return openai({ api, baseURL: 'http://127.0.0.1/v1', fetch }).model('model');
}

/** A clock on which each wait shorter than `skipBelowMs` passes at once. */
export function hurriedClock(skipBelowMs = 4000) {
  let skipped = 0;
  return {
    now: () => Date.now() + skipped,
    schedule(callback, delayMs) {
      const isSkipped = delayMs < skipBelowMs;
      const timer = setTimeout(
        () => {
          if (isSkipped) skipped += delayMs;
          callback();
        },
        isSkipped ? 0 : delayMs,
      );
      return () => clearTimeout(timer);
    },
  };
}
