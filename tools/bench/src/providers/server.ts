// Serves each protocol's answer, from a process of its own. The path starts with the number of deltas.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PROTOCOLS } from './wire.ts';

const bodies = new Map<string, Buffer>();

const server = createServer((request, response) => {
  const { url = '' } = request;
  const protocol = Object.values(PROTOCOLS).find(({ path }) => url.includes(path));
  const body = bodies.get(url) ?? Buffer.from(protocol?.body(parseInt(url.slice(1))) ?? '');
  bodies.set(url, body);
  request.resume();
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(body);
});
server.listen(0, '127.0.0.1', () => process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
process.on('disconnect', () => process.exit());
