// The bench's agent behind middleware. The query of this module's URL names the stack.
import type { Middleware } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { budget } from '@actoviq/middleware-budget';
import { compaction } from '@actoviq/middleware-compaction';
import { guardrails, injectionScreen, maxLength, redactSecrets } from '@actoviq/middleware-guardrails';
import { otel, type OtelOptions } from '@actoviq/middleware-otel';
import { permissions } from '@actoviq/middleware-permissions';
import { resilience } from '@actoviq/middleware-resilience';
import { context } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { TracerProvider } from '@opentelemetry/sdk-trace';
import * as z from 'zod';
import { scriptedAgent, scriptedModel } from '../actoviq/scripted-agent.ts';
import type { Adapter } from '../sample/adapter.ts';
import { check } from '../sample/script.ts';
import type { Stack } from './stacks.ts';

const stack = new URL(import.meta.url).search.slice(1) as Stack;

const done = async (): Promise<void> => {};

class IdleReader extends MetricReader {
  protected onForceFlush = done;
  protected onShutdown = done;
}

function sdk(onEnd: () => void): OtelOptions {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  return {
    tracerProvider: new TracerProvider({ spanProcessors: [{ onStart() {}, onEnd, forceFlush: done, shutdown: done }] }),
    meterProvider: new MeterProvider({ readers: [new IdleReader()] }),
  };
}

export const create: Adapter = async ({ script }) => {
  let spans = 0;
  const model = { ...scriptedModel(script), price: { input: 1, output: 4 } };
  // Each does its work on every turn, and none has cause to step in.
  const six: Middleware[] = [
    budget({ tokens: 1e9, usd: 1000 }),
    permissions({
      rules: [
        { decision: 'allow', tool: 'echo' },
        { decision: 'deny', input: { path: ['.env', 'secrets/*'] } },
      ],
    }),
    guardrails({
      input: [maxLength(20_000)],
      toolCall: [maxLength(20_000)],
      toolResult: [redactSecrets(), injectionScreen()],
      output: [redactSecrets()],
    }),
    compaction({ contextWindow: 200_000 }),
    resilience({ fallback: [{ ...model, id: 'spare' }], providers: { bench: { concurrency: 8 } } }),
    otel(stack === 'all-sdk' ? sdk(() => spans++) : {}),
  ];
  const runtime = createRuntime({ middleware: six.filter(({ name }) => name === stack || stack.startsWith('all')) });
  const agent = scriptedAgent(script, z.object({ i: z.number() }), model);
  return {
    async run(prompt, onDelta) {
      const handle = runtime.stream(agent, prompt);
      for await (const event of handle) if (event.type === 'text.delta') onDelta(event.data.text);
      return (await handle.result).text;
    },
    close() {
      check('Two spans for each turn', spans > 2 * script.toolCalls, stack === 'all-sdk');
      return runtime.close();
    },
  };
};
