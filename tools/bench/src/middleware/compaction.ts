// Request bytes and cost of one long run, without and with compaction. It counts, and times nothing.
import { defineAgent, defineTool, type Item, type Model, textMessage } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { compaction } from '@actoviq/middleware-compaction';
import * as z from 'zod';
import { scriptedModel } from '../actoviq/scripted-agent.ts';
import { formatNumber, table } from '../markdown.ts';
import { check, Script } from '../sample/script.ts';

const BYTES_PER_TOKEN = 4;
/** US dollars per million tokens. */
const PRICE = { input: 2, cachedInput: 0.2, output: 8 };
const RESULT_BYTES = 4096;
const SUMMARY = 'Pages were read. '.repeat(350);

const dollars = (bytes: number, price: number): number => ((bytes / BYTES_PER_TOKEN) * price) / 1e6;
const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

async function measure(turns: number, contextWindow: number | undefined): Promise<string[]> {
  const total = { bytes: 0, largest: 0, summaries: 0, usd: 0, cachedUsd: 0 };
  let turn = 0;
  let cached: readonly string[] = [];

  const model: Model = {
    ...scriptedModel(new Script({ turns, deltas: 0 })),
    async *stream({ instructions, tools, items }) {
      const isSummary = !tools;
      const call: Item = { type: 'tool-call', callId: `call_${turn}`, name: 'read', arguments: `{"page":${turn}}` };
      const reply = isSummary
        ? textMessage('assistant', SUMMARY)
        : turn++ < turns
          ? call
          : textMessage('assistant', 'Done.');

      // A prompt cache serves whatever a request has in common with the start of the turn before it.
      const pieces = [[instructions, tools], ...items].map((piece) => JSON.stringify(piece));
      const differsAt = pieces.findIndex((piece, at) => piece !== cached[at]);
      const sizeOf = (texts: string[]): number => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
      const [bytes, hit] = [sizeOf(pieces), sizeOf(pieces.slice(0, differsAt))];
      if (isSummary) total.summaries++;
      else cached = pieces;

      const output = dollars(bytesOf(reply), PRICE.output);
      total.bytes += bytes;
      total.largest = Math.max(total.largest, bytes);
      total.usd += dollars(bytes, PRICE.input) + output;
      total.cachedUsd += dollars(bytes - hit, PRICE.input) + dollars(hit, PRICE.cachedInput) + output;
      const usage = { inputTokens: Math.ceil(bytes / BYTES_PER_TOKEN), outputTokens: 0 };
      yield { type: 'finish', items: [reply], finishReason: reply === call ? 'tool-calls' : 'stop', usage };
    },
  };
  const read = defineTool({
    name: 'read',
    description: 'Read a page.',
    input: z.object({ page: z.number() }),
    effect: 'read',
    execute: ({ page }) => `Page ${page}: `.padEnd(RESULT_BYTES, 'lorem ipsum '),
  });

  await using runtime = createRuntime({ middleware: contextWindow ? [compaction({ contextWindow })] : [] });
  const agent = defineAgent({ id: 'reader', model, tools: [read], limits: { maxTurns: turns + 1 } });
  check('The answer', await runtime.generate(agent, 'Read every page.'), 'Done.');
  const figures = [total.largest / 1e3, total.bytes / 1e6, total.summaries, total.usd, total.cachedUsd];
  return [
    formatNumber(turns),
    contextWindow ? formatNumber(contextWindow) : 'no compaction',
    ...figures.map(formatNumber),
  ];
}

const rows: string[][] = [];
for (const turns of [200, 1000])
  for (const window of [undefined, 128_000, 32_000]) rows.push(await measure(turns, window));
const header = ['Turns', 'Window', 'Largest request, KB', 'All requests, MB', 'Summary calls', 'USD', 'USD, cached'];
console.log(table(header, rows, 2));
