import { setTimeout } from 'node:timers/promises';
import type { Model } from '@actoviq/core';
import { createRuntime, type RunHandle } from '@actoviq/core/runtime';
import { echoInput } from '../actoviq/echo-input.ts';
import { scriptedAgent, scriptedModel } from '../actoviq/scripted-agent.ts';
import { check, DELTA, Script } from '../sample/script.ts';
import { heapGauge, type Trial } from './trial.ts';

const READS_BETWEEN_PAUSES = 1000;

/** The heap is read at its fullest: when the model has sent its last delta. */
function streamTo(read: (handle: RunHandle, characters: number) => Promise<void>): Trial {
  return async ({ size }) => {
    const script = new Script({ turns: 0, deltas: size });
    const scripted = scriptedModel(script);
    const runtime = createRuntime();
    const readHeap = heapGauge();
    let heap: ReturnType<typeof readHeap> | undefined;
    const model: Model = {
      ...scripted,
      async *stream(request, context) {
        for await (const event of scripted.stream(request, context)) {
          if (event.type === 'finish') heap = readHeap();
          yield event;
        }
      },
    };
    return async () => {
      const handle = runtime.stream(scriptedAgent(script, echoInput, model), 'Stream');
      await read(handle, size * DELTA.length);
      check('Characters in the result', (await handle.result).text.length, size * DELTA.length);
      return { units: size, ...heap };
    };
  };
}

export const slowReader = streamTo(async (handle, characters) => {
  let received = 0;
  let reads = 0;
  for await (const text of handle.textStream) {
    received += text.length;
    if (++reads % READS_BETWEEN_PAUSES === 0) await setTimeout(2);
  }
  check('Characters read', received, characters);
});

export const noReader = streamTo(async () => {});
