import { stepCountIs, streamText, tool } from 'ai';
import * as z from 'zod';
import type { Adapter } from '../../src/sample/adapter.ts';
import { modelFor } from './ai-sdk-model.ts';

export const create: Adapter = async ({ script, http }) => {
  const model = await modelFor(script, http);
  const echo = tool({
    description: 'Echo',
    inputSchema: z.object({ i: z.number() }),
    execute: async (input) => script.echo(input),
  });
  const settings = { model, tools: { echo }, stopWhen: stepCountIs(script.plan.turns + 1) };
  return {
    async run(prompt, onDelta) {
      const result = streamText({ ...settings, prompt });
      for await (const part of result.fullStream) {
        if (part.type === 'text-delta') onDelta(part.text);
        else if (part.type === 'error') throw part.error;
      }
      return result.text;
    },
  };
};
