// A loopback OpenAI server. It keeps no state: the prompt carries the plan, and the tool results give the turn.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { replyAt } from '../sample/script.ts';
import { chatEvents, responsesEvents } from './wire.ts';

async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const body = await text(request);
  const plan = /turns=(\d+) deltas=(\d+)/.exec(body);
  if (!plan || !body.includes('"stream":true')) {
    response.writeHead(400).end('Expected a streamed request whose prompt carries a plan.');
    return;
  }
  const turn = body.match(/result-\d+;/g)?.length ?? 0;
  const reply = replyAt(turn, { turns: Number(plan[1]), deltas: Number(plan[2]) });
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  await pipeline(request.url?.endsWith('/responses') ? responsesEvents(reply) : chatEvents(reply), response);
}

// A client that reaches its time limit hangs up half-way.
const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
server.listen(0, '127.0.0.1', () => process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`));
process.on('disconnect', () => process.exit());
