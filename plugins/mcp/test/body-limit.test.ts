import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { withBodyLimit } from '../src/client/body-limit.ts';
import { mcp } from '../src/index.ts';
import { caller, drive, httpServer, openRuntime, text } from './support/harness.ts';

const mebibyte = Buffer.alloc(2 ** 20, 'x');
const JSON_TYPE = { 'content-type': 'application/json' };
const STREAM_TYPE = { 'content-type': 'text/event-stream' };

function endless(start, chunk) {
  return new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from(start)),
    pull: (controller) => controller.enqueue(chunk),
  });
}

const floods = {
  'an endless body': () => new Response(endless('"', mebibyte), { headers: JSON_TYPE }),
  'an endless event of many lines': () =>
    new Response(endless('id: 1\ndata:\n\n', Buffer.from(`data: ${'x'.repeat(2 ** 16)}\r\n`)), {
      headers: STREAM_TYPE,
    }),
  'a small body that inflates': () =>
    new Response(Buffer.concat(Array(65).fill(gzipSync(mebibyte))), {
      headers: { ...JSON_TYPE, 'content-encoding': 'gzip' },
    }),
};

test.for(Object.entries(floods))('%s ends its call, and the next one works', { timeout: 60_000 }, async ([, flood]) => {
  const tools = { get: { annotations: { readOnlyHint: true } }, pay: {}, small: () => text('ok') };
  const server = await httpServer(tools, ({ params }) => (['get', 'pay'].includes(params?.name) ? flood() : undefined));
  const toolset = mcp({ servers: { s: { url: server.url, trustHints: true } } });
  const { results } = await drive(openRuntime(), caller(toolset, ['s__get'], ['s__pay'], ['s__small']));
  expect(results).toMatchObject([
    { status: 'error', output: expect.stringContaining('larger than 67108864 bytes') },
    { status: 'unknown' },
    { status: 'ok', output: 'ok' },
  ]);
});

test.for(['\n', '\r\n', '\r'])('a stream of small events that end in %j has no limit', async (end) => {
  const chunks = Array.from({ length: 65 }, () => [mebibyte, Buffer.from(end), Buffer.from(end)]).flat();
  const response = withBodyLimit(new Response(ReadableStream.from(chunks), { headers: STREAM_TYPE }));
  expect((await response.arrayBuffer()).byteLength).toBe(65 * (2 ** 20 + 2 * end.length));
});
