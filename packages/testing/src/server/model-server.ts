import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { JsonObject, ModelRequest } from '@actoviq/core';
import { anthropic } from './anthropic.ts';
import { chat } from './chat.ts';
import { embeddings, geminiEmbeddings } from './embeddings.ts';
import { gemini } from './gemini.ts';
import { errorBody } from './openai.ts';
import { objectOf, type Protocol, reject, Rejection, stringOf } from './protocol.ts';
import { sendReply } from './reply.ts';
import { responses } from './responses.ts';
import type { ModelServer, ModelServerOptions, ServerReply, ServerRequest, ServerScript } from './types.ts';

const PROTOCOLS: readonly Protocol[] = [responses, chat, anthropic, gemini];

function parseBody(json: string): JsonObject {
  const check = (key: string, value: unknown): unknown =>
    key.isWellFormed() && (typeof value !== 'string' || value.isWellFormed()) ? value : reject('');
  try {
    return objectOf(JSON.parse(json, /\\ud/i.test(json) ? check : undefined) as JsonObject);
  } catch {
    return reject('The body is not valid JSON in well-formed Unicode.');
  }
}

function checkAccess({ headers, model }: ServerRequest, { apiKey, models }: ModelServerOptions): void {
  const key = headers['api-key'] ?? headers['x-api-key'] ?? headers['x-goog-api-key'];
  const given = String(key ?? headers.authorization?.replace('Bearer ', '') ?? '');
  // The key is echoed, as careless servers do, so that a client which passes it on is found out.
  if (apiKey && given !== apiKey) throw new Rejection(`Incorrect API key provided: ${given}.`, 401, 'invalid_api_key');
  if (models?.includes(model) === false)
    throw new Rejection(`The model "${model}" does not exist.`, 404, 'model_not_found');
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** A scripted model behind real HTTP on 127.0.0.1. It refuses what the real services refuse. */
export async function modelServer(script: ServerScript = [], options: ModelServerOptions = {}): Promise<ModelServer> {
  const requests: ServerRequest[] = [];
  let replies = 0;

  async function nextReply(request: ServerRequest): Promise<ServerReply> {
    const next = typeof script === 'function' ? script : script[replies++];
    if (next === undefined) reject(`The script has no reply for request ${replies}.`);
    try {
      const reply = typeof next === 'function' ? await next(request, { signal: request.signal, keepAlive() {} }) : next;
      return typeof reply === 'string' ? { text: reply } : reply;
    } catch (error) {
      return { failure: error instanceof Error ? error : new Error(String(error)) };
    }
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = '', headers } = incoming;
    const route = path.replace(/\?.*/, '');
    const protocol = PROTOCOLS.find((candidate) => candidate.path.test(route));
    const hangUp = new AbortController();
    response.once('close', () => response.writableFinished || hangUp.abort());
    const json = await text(incoming);
    const request: ServerRequest = { items: [], model: '', path, headers, body: {}, signal: hangUp.signal };
    const note = (facts: Partial<ServerRequest & ModelRequest>): void => void Object.assign(request, facts);
    requests.push(request);

    try {
      note({ body: parseBody(json) });
      note({ model: stringOf(/\/models\/([^/]+):/.exec(route)?.[1] ?? request.body.model, 'model') });
      checkAccess(request, options);
      if (route.endsWith('/embeddings')) return sendJson(response, 200, embeddings(request.body, options.embed));
      if (route.endsWith(':batchEmbedContents'))
        return sendJson(response, 200, geminiEmbeddings(request.body, options.embed));
      if (!protocol) throw new Rejection(`Nothing is served at ${route}.`, 404, 'unknown_url');
      note(protocol.decode(request.body, request));
      await sendReply(await nextReply(request), request, protocol, response);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      note({ rejection: error.message });
      sendJson(response, error.status, protocol?.errorBody(error, error.status) ?? errorBody(error));
    }
  }

  const server = createServer((incoming, response) => void serve(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const close = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/v1`, requests, close, [Symbol.asyncDispose]: close };
}
