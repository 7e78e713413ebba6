// 1, 10 and 100 MCP servers of 20 tools each, cold and warm, beside the bare SDK doing the same with no agent.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { defineAgent, isResult } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { mcp } from '@actoviq/mcp';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { scriptedModel } from '@actoviq/testing';
import { formatNumber, table } from '../markdown.ts';
import { BENCH } from '../paths.ts';
import { compile } from '../prepare.ts';

const SERVER = join(BENCH, 'dist/mcp-server.js');
const COLD_SAMPLES = 3;
const WARM_SAMPLES = 200;

type Config = { readonly url: string } | { readonly command: string; readonly args: string[] };

interface Subject {
  /** Learns the tools if it has to, and calls one. Resolves to how often that server has been asked for its list. */
  use(): Promise<unknown>;
  close(): Promise<unknown>;
}

function actoviq(configs: readonly Config[]): Subject {
  const call = { name: 's0__tool_0', input: { id: '1' } };
  const model = scriptedModel(({ items }) => (items.some(isResult) ? 'Done.' : { calls: [call] }));
  const servers = Object.fromEntries(configs.map((config, at) => [`s${at}`, config]));
  const agent = defineAgent({ id: 'bench', model, tools: [mcp({ servers })] });
  const runtime = createRuntime({ limits: { hookTimeoutMs: 120_000 } });
  return {
    async use() {
      const result = (await runtime.run(agent, 'Go.')).items.find(isResult);
      if (result?.status !== 'ok') throw new Error(`The call failed: ${JSON.stringify(result)}`);
      return result.output;
    },
    close: () => runtime.close(),
  };
}

function bareSdk(configs: readonly Config[]): Subject {
  const clients: Client[] = [];
  let opening: Promise<unknown> | undefined;
  async function open(config: Config): Promise<void> {
    const client = new Client({ name: 'bench', version: '1' });
    clients.push(client);
    await client.connect(
      'url' in config ? new StreamableHTTPClientTransport(new URL(config.url)) : new StdioClientTransport(config),
    );
    await client.listTools();
  }
  return {
    async use() {
      await (opening ??= Promise.all(configs.map(open)));
      return JSON.stringify(await clients[0]?.callTool({ name: 'tool_0', arguments: { id: '1' } }));
    },
    close: () => Promise.all(clients.map((client) => client.close())),
  };
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;

async function sample(subject: Subject): Promise<{ cold: number; warm: number }> {
  const times: number[] = [];
  const listCounts = new Set<unknown>();
  while (times.length <= WARM_SAMPLES) {
    const start = performance.now();
    listCounts.add(await subject.use());
    times.push(performance.now() - start);
  }
  await subject.close();
  if (listCounts.size > 1) throw new Error('A warm run listed tools.');
  return { cold: times.shift() ?? NaN, warm: median(times) };
}

async function row(transport: string, configs: readonly Config[]): Promise<string[]> {
  const pairs: Record<'ours' | 'bare', { cold: number; warm: number }>[] = [];
  while (pairs.length < COLD_SAMPLES) {
    pairs.push({ ours: await sample(actoviq(configs)), bare: await sample(bareSdk(configs)) });
  }
  const cells = (['cold', 'warm'] as const).flatMap((phase) => {
    const ours = median(pairs.map((pair) => pair.ours[phase]));
    const bare = median(pairs.map((pair) => pair.bare[phase]));
    return [ours, bare, ours / bare].map(formatNumber);
  });
  return [transport, `${configs.length}`, ...cells];
}

compile(join(BENCH, 'src/mcp/worker.ts'), SERVER);
const http = spawn(process.execPath, [SERVER, 'http'], { stdio: ['pipe', 'pipe', 'inherit'] });
const port = Number(String(await once(http.stdout, 'data')));
const configOf = {
  HTTP: (at: number): Config => ({ url: `http://127.0.0.1:${port}/${at}` }),
  stdio: (): Config => ({ command: process.execPath, args: [SERVER] }),
};
// Cold means no connection and no list. The code itself is warmed first, for both subjects alike.
await row('', [configOf.HTTP(0)]);
const rows: string[][] = [];
for (const [transport, make] of Object.entries(configOf)) {
  for (const length of [1, 10, 100])
    rows.push(
      await row(
        transport,
        Array.from({ length }, (_none, at) => make(at)),
      ),
    );
}
http.stdin.end();
console.log(table(['Transport', 'Servers', 'Cold ms', 'SDK', 'Ratio', 'Warm ms', 'SDK', 'Ratio'], rows));
