import { defineAgent, defineProgram, defineTool } from '@actoviq/core';
import { scriptedModel } from '@actoviq/testing';
import * as z from 'zod';

export const tool = (name, execute: (input, context) => unknown, rest = {}) =>
  defineTool({ name, description: name, input: z.looseObject({}), effect: 'read', execute, ...rest });

export const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const usage = (inputTokens, outputTokens) => ({ inputTokens, outputTokens });

/** A provider's worst case: a token for each byte of the prompt, and output up to the ceiling. */
export const worstUsage = ({ items, settings }) =>
  usage(
    JSON.stringify(items.map((item) => (item.type === 'message' ? item.content[0].text : ''))).length,
    settings?.maxOutputTokens,
  );

/** An agent that never stops: it calls a tool on each turn, and bills all that it may. */
export function greedyAgent(bill: (tokens: number) => unknown, latencyMs = 1) {
  const model = scriptedModel(
    async (request) => {
      const billed = worstUsage(request);
      bill(billed.inputTokens + billed.outputTokens);
      await delay(latencyMs);
      return { calls: [{ name: 'work' }], usage: billed };
    },
    { price: { input: 3, output: 15 } },
  );
  return defineAgent({
    id: 'greedy',
    model,
    tools: [tool('work', () => 'ok')],
    settings: { maxOutputTokens: 500 },
    limits: { maxTurns: 10_000 },
  });
}

/** Runs that many children at once, and gives each one's output or error code. */
export const fanOut = (agent, options = {}) =>
  defineProgram({
    id: 'fan-out',
    run: (count: number, ctx) =>
      Promise.all(
        Array.from({ length: count }, (_, at) => ctx.child(`c${at}`, agent, 'go', options).catch(({ code }) => code)),
      ),
  });
