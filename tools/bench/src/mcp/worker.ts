// A server that costs next to nothing, so that what is timed is the client. With `http`, each path is a server.
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const inputSchema = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const tools = Array.from({ length: 20 }, (_none, at) => ({
  name: `tool_${at}`,
  description: 'Reads a row.',
  inputSchema,
}));
let lists = 0;

/** A call answers with the number of lists so far. */
function answer(line: string): string | undefined {
  const { id, method } = JSON.parse(line) as { id?: number; method: string };
  if (id === undefined) return undefined;
  if (method === 'tools/list') lists++;
  const serverInfo = { name: 'bench', version: '1' };
  const results: Record<string, object> = {
    initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo },
    'tools/list': { tools },
    'tools/call': { content: [{ type: 'text', text: `${lists}` }] },
  };
  return JSON.stringify({ jsonrpc: '2.0', id, result: results[method] });
}

const input = createInterface(process.stdin).on('close', () => process.exit());
if (process.argv[2] === 'http') {
  const server = createServer((request, response) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    void text(request)
      .then(answer)
      .then((body) => response.writeHead(body ? 200 : 202, { 'content-type': 'application/json' }).end(body));
  });
  server.listen(0, '127.0.0.1', () => console.log((server.address() as { port: number }).port));
} else {
  input.on('line', (line) => {
    const reply = answer(line);
    if (reply) console.log(reply);
  });
}
