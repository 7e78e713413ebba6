import { defineAgent } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { compaction } from '@actoviq/middleware-compaction';
import { expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { NAMES, PROTOCOLS, serve, spyTool } from './support.ts';

const ROUNDS = 12;

const MODELS = [...NAMES.map((name) => [name, undefined]), ['anthropic', 'claude-haiku-4-5']];

it.for(MODELS)('%s (%s) goes on through pruned results, a new tool and summaries', async ([name, id]) => {
  let rounds = 0;
  const reply = ({ instructions, body }) => {
    const usage = { inputTokens: Math.ceil(JSON.stringify(body).length / 4), outputTokens: 5 };
    if (instructions?.includes('You keep the record')) return { text: 'The gist.', usage };
    const said = { reasoning: `Thought ${++rounds}.`, text: 'Looking closely. '.repeat(30), usage };
    return rounds % ROUNDS === 0 ? { ...said, text: 'Done.' } : { ...said, calls: [{ name: 'look' }] };
  };
  const server = await serve(Array(100).fill(reply));
  const diagnostics = [];
  const runtime = createRuntime({
    middleware: [compaction({ contextWindow: 4000 })],
    onDiagnostic: ({ code }) => diagnostics.push(code),
  });
  onTestFinished(() => runtime.close());
  const agent = defineAgent({
    id: 'agent',
    model: PROTOCOLS[name]({ baseURL: server.url, id }),
    tools: [spyTool('look', z.object({}), 'A long result. '.repeat(250)).tool],
    settings: id ? { reasoningEffort: 'low' } : {},
  });

  for (const input of ['Go.', 'Again.'])
    expect((await runtime.run(agent, input, { sessionId: 'chat' })).text).toMatch(/Done\.$/);
  expect(server.requests.filter(({ rejection }) => rejection)).toEqual([]);
  expect(JSON.stringify(server.requests.at(-1).items)).toContain('The gist.');
  expect(server.requests.map(({ tools }) => tools?.at(-1).name)).toContain('recall_result');
  // Thinking from before a compaction is left out, and what came since still fits its prefix.
  expect(diagnostics).not.toContain('thinking_dropped');
  expect(server.requests.slice(ROUNDS).some(({ items }) => items.some(({ type }) => type === 'reasoning'))).toBe(true);
});
