// Prints the figures in docs/scripts.md.
import { defineProgram, defineTool } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { defineScript } from '@actoviq/orchestration/scripts';
import { quickjs } from '@actoviq/sandbox-quickjs';
import * as z from 'zod';

const ROUNDS = 9;
const echo = defineTool({ name: 'echo', description: '', input: z.number(), effect: 'read', execute: (n) => n });
const source = 'for (let n = 0; n < input; n++) await tools.echo(n);';
const script = { id: 'script', source, tools: [echo], maxCalls: 10_000 };
const programs = {
  program: defineProgram({
    id: 'program',
    async run(calls: number, ctx) {
      for (let n = 0; n < calls; n++) await ctx.callTool(`${n}`, echo, n);
    },
  }),
  trusted: defineScript({ ...script, trusted: true }),
  sandboxed: defineScript({ ...script, sandbox: quickjs() }),
};
const cases = { 'first run': 0, 'later run': 0, '100 calls': 100, '1,000 calls': 1000, '10,000 calls': 10_000 };

const table = {};
for (const [name, program] of Object.entries(programs)) {
  const samples = Object.fromEntries(Object.keys(cases).map((title) => [title, [] as number[]]));
  for (let round = 0; round < ROUNDS; round++) {
    const runtime = createRuntime();
    for (const [title, calls] of Object.entries(cases)) {
      const start = performance.now();
      await runtime.run(program, calls);
      samples[title].push(performance.now() - start);
    }
    await runtime.close();
  }
  const median = (times: number[]) => Number(times.toSorted((a, b) => a - b)[ROUNDS >> 1].toFixed(2));
  table[name] = Object.fromEntries(Object.entries(samples).map(([title, times]) => [title, median(times)]));
}
console.table(table);
