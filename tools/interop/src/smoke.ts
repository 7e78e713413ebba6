import assert from 'node:assert/strict';
import { defineAgent, defineTool, type ModelProvider } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import * as z from 'zod';

/** Has each model in turn reason, call a tool and give a typed answer, all in one session. Yields each that passed. */
export async function* smoke(providers: readonly ModelProvider[], models: readonly string[]): AsyncGenerator<string> {
  const runtime = createRuntime({ providers });
  try {
    for (const [locker, model] of models.entries()) {
      // The model cannot know it without the tool.
      const code = crypto.randomUUID().slice(0, 8);
      const lookUp = defineTool({
        name: 'look_up',
        description: "Gives a locker's code.",
        input: z.object({ locker: z.int() }),
        effect: 'read',
        execute: () => ({ code }),
      });
      const settings = { reasoningEffort: 'low', maxOutputTokens: 4096 } as const;
      const agent = defineAgent({
        id: 'smoke',
        model,
        settings,
        tools: [lookUp],
        output: z.object({ code: z.string() }),
      });
      const { output, usage } = await runtime.run(agent, `What is the code of locker ${locker}?`, {
        sessionId: 'smoke',
      });
      assert.deepEqual(output, { code }, `${model} did not give the tool's answer.`);
      assert(usage.outputTokens > 0, `${model} reported no usage.`);
      yield model;
    }
  } finally {
    await runtime.close();
  }
}
