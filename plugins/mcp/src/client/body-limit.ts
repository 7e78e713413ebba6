// The SDK reads a body, or an event of a stream, into memory whatever its size.

const MAX_MESSAGE_BYTES = 64 * 2 ** 20;
const BLANK_LINE = /\n\n|\r\r|\n\r/;

export const TOO_LARGE = `A message was larger than ${MAX_MESSAGE_BYTES} bytes.`;

/** A stream may stay open for days, so its count begins again with each chunk that ends an event. */
function meter(isStream: boolean): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  let size = 0;
  let lastChar = '';
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) throw new Error(TOO_LARGE);
      controller.enqueue(chunk);
      if (!isStream) return;
      const text = lastChar + decoder.decode(chunk);
      if (BLANK_LINE.test(text)) size = 0;
      lastChar = text.slice(-1);
    },
  });
}

/** Reading the body fails with `TOO_LARGE` once one message, after decompression, passes the limit. */
export function withBodyLimit(response: Response): Response {
  const { body, headers, status, statusText } = response;
  const isSmall = Number(headers.get('content-length') ?? NaN) <= MAX_MESSAGE_BYTES && !headers.has('content-encoding');
  if (!body || isSmall) return response;
  const isStream = response.ok && /^text\/event-stream/i.test(headers.get('content-type') ?? '');
  return new Response(body.pipeThrough(meter(isStream)), { headers, status, statusText });
}
