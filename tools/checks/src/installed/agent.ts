// Copied into a project that has installed the tarballs, and run there on each JavaScript runtime.
import { defineAgent, defineTool } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { openai } from '@actoviq/provider-openai/fetch';
import * as z from 'zod';

const add = defineTool({
  name: 'add',
  description: 'Add two numbers.',
  input: z.object({ a: z.number(), b: z.number() }),
  requiresApproval: true,
  execute: ({ a, b }) => a + b,
});

const agent = defineAgent({ id: 'adder', model: 'openai/gpt-6-luna', tools: [add] });

/** Streams, parks on an approval, and goes on from a signed snapshot in a second runtime. Prints the answer. */
export async function runAgent(baseURL: string): Promise<void> {
  const options = { providers: [openai({ baseURL })], agents: [agent], stateKey: crypto.randomUUID() };
  const [first, second] = [createRuntime(options), createRuntime(options)];
  const parked = first.stream(agent, 'What is 19 + 23?');
  const decisions = (await parked.result).interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));

  let answer = '';
  for await (const text of second.resume(await parked.snapshot(), decisions).textStream) answer += text;
  await Promise.all([first.close(), second.close()]);
  console.log(answer);
}
