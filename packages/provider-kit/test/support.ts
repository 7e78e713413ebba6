// What the tests of every provider share.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { defineAgent, defineTool, textMessage } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { modelServer } from '@actoviq/testing/server';
import { onTestFinished } from 'vitest';
import * as z from 'zod';

export const IMAGE = { type: 'image', mediaType: 'image/png', data: 'iVBORw0KGgo=' } as const;

export async function serve(script, options = {}) {
  const server = await modelServer(script, options);
  onTestFinished(() => server.close());
  return server;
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

/** Makes the function that sets up a runtime and an agent, with a real provider between them and a loopback server. */
export const running =
  (create, usualModel) =>
  async (script, { model = usualModel, agent = {}, limits = {}, clock, ...options } = {}) => {
    const server = await serve(script);
    const diagnostics = [];
    const provider = create({ baseURL: server.url, ...options });
    const runtime = createRuntime({
      providers: [provider],
      onDiagnostic: ({ code }) => diagnostics.push(code),
      limits,
      clock,
    });
    onTestFinished(() => runtime.close());
    const definition = defineAgent({ id: 'agent', model: `${provider.name}/${model}`, ...agent });
    const run = (input = 'Go.', more = {}) => runtime.run(definition, input, { sessionId: 'chat', ...more });
    return { server, runtime, agent: definition, run, diagnostics, stored: () => runtime.sessions.read('chat') };
  };

/** Makes the function that sends one request, and gives what the server saw. */
export const sending =
  (create, usualModel) =>
  async (request, { model = usualModel, ...options } = {}) => {
    const server = await serve(['Done.']);
    await ask(create({ baseURL: server.url, ...options }).model(model), request);
    return server.requests[0];
  };

/** The options of a provider whose response is `body`, in chunks of the given sizes, repeated. No socket is opened. */
export function answering(body, { sizes = [Infinity], status = 200, type = 'text/event-stream' } = {}) {
  const bytes = new TextEncoder().encode(body);
  const fetch = async () => {
    let [at, count] = [0, 0];
    const pull = (controller) =>
      at < bytes.length
        ? controller.enqueue(bytes.subarray(at, (at += sizes[count++ % sizes.length])))
        : controller.close();
    return new Response(new ReadableStream({ pull }), { status, headers: { 'content-type': type } });
  };
  return { baseURL: 'http://127.0.0.1/v1', fetch };
}

/** Recordings of real services live beside the checkout. Without them, their tests are skipped. */
const WIRE = new URL('../../../../shared/wire/', import.meta.url);

export const recordingsIn = (folder) => (existsSync(WIRE) ? readdirSync(new URL(folder, WIRE)) : []);

export const readRecording = (path) => readFileSync(new URL(path, WIRE), 'utf8');

export const eventsOf = (text) =>
  text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

export const saying = (...content) => ({ items: [{ type: 'message', role: 'user', content }] });

export const spec = (name, inputSchema = { type: 'object' }) => ({ name, description: name, inputSchema });
