// Puts a scripted reply, and its faults, on the wire.
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isActoviqError } from '@actoviq/core';
import type { Answer, Protocol } from './protocol.ts';
import type { ServerReply, ServerRequest } from './types.ts';

const BATCH_CHARS = 16_384;

/** How a service reports what a scripted model would throw. */
const FAILURES: Readonly<Record<string, readonly [status: number, code: string]>> = {
  auth_failed: [401, 'invalid_api_key'],
  unknown_model: [404, 'model_not_found'],
  rate_limited: [429, 'rate_limit_exceeded'],
  quota_exceeded: [429, 'insufficient_quota'],
  context_overflow: [400, 'context_length_exceeded'],
  model_overloaded: [503, 'server_is_overloaded'],
};

function withFailureAsError(reply: ServerReply): ServerReply {
  const { failure, text, calls, reasoning } = reply;
  if (typeof failure !== 'object') return reply;
  const { code = '', retryable, retryAfterMs } = isActoviqError(failure) ? failure : {};
  const [status, wireCode] = FAILURES[code] ?? (retryable ? [500, 'server_error'] : [400, 'invalid_request_error']);
  return {
    ...reply,
    failure: undefined,
    status: (text ?? calls ?? reasoning) ? undefined : status,
    error: { code: wireCode, message: failure.message },
    headers: retryAfterMs === undefined ? reply.headers : { 'retry-after-ms': `${retryAfterMs}`, ...reply.headers },
  };
}

function answerOf(reply: ServerReply, request: ServerRequest): Answer {
  const { text = [], reasoning, calls = [], items = [], usage = { inputTokens: 10, outputTokens: 5 } } = reply;
  return {
    id: crypto.randomUUID().slice(0, 8),
    model: request.model,
    body: request.body,
    reasoning,
    deltas: typeof text === 'string' ? text.split(/(?<=\s)/) : text,
    calls: calls.map(({ name, input = {}, callId }, index) => ({
      callId: callId ?? `call_${request.items.length}_${index}`,
      name,
      arguments: typeof input === 'string' ? input : JSON.stringify(input),
    })),
    refusal: items.find((item) => item.type === 'refusal')?.text,
    natives: items.flatMap((item) => (item.type === 'provider' ? [item.native.data] : [])),
    finishReason: reply.finishReason ?? (calls.length > 0 ? 'tool-calls' : 'stop'),
    usage,
  };
}

const wantsStream = (request: ServerRequest, protocol: Protocol): boolean =>
  protocol.isStream?.(request) ?? !!request.body.stream;

function* bodyOf(reply: ServerReply, request: ServerRequest, protocol: Protocol): Generator<string> {
  const { status, error, body, failure, connection } = reply;
  const answer = answerOf(reply, request);
  const isCut = failure !== undefined || connection === 'reset';
  if (body !== undefined) yield body;
  else if (status || (error && !wantsStream(request, protocol))) {
    yield JSON.stringify(protocol.errorBody(error ?? { message: 'The script failed this request.' }, status));
  } else if (wantsStream(request, protocol)) {
    let batch = '';
    for (const frame of protocol.frames(answer)) {
      batch += frame;
      if (batch.length < BATCH_CHARS) continue;
      yield batch;
      batch = '';
    }
    if (error) batch += protocol.errorFrame(error);
    else if (!isCut) batch += protocol.endFrames(answer);
    yield batch;
  } else {
    const json = JSON.stringify(protocol.whole(answer));
    yield isCut ? json.slice(0, -1) : json;
  }
}

/** Rejects if the client hangs up first. */
export async function sendReply(
  given: ServerReply,
  request: ServerRequest,
  protocol: Protocol,
  response: ServerResponse,
): Promise<void> {
  const reply = withFailureAsError(given);
  const { status = 200, headers, connection, failure, pace } = reply;
  const { signal } = request;
  if (connection === 'mute') return;
  if (connection === 'drop') return void response.destroy();

  const isStream = wantsStream(request, protocol) && status === 200;
  response.writeHead(status, { 'content-type': isStream ? 'text/event-stream' : 'application/json', ...headers });
  for (const text of bodyOf(reply, request, protocol)) {
    const bytes = Buffer.from(text);
    const step = pace?.bytes ?? bytes.length;
    for (let at = 0; at < bytes.length; at += step) {
      if (!response.write(bytes.subarray(at, at + step))) await once(response, 'drain', { signal });
      if (pace) await sleep(pace.ms, undefined, { signal });
    }
  }
  if (connection === 'reset') response.write('\n', () => response.destroy());
  else if (failure !== 'hang') response.end();
}
