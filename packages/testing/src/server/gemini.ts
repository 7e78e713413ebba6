// What Gemini's generateContent answers.
import type { JsonObject } from '@actoviq/core';
import { decode, signedText } from './gemini-request.ts';
import { type Answer, objectOf, parseOrKeep, type Protocol } from './protocol.ts';
import { sign } from './signatures.ts';
import type { WireError } from './types.ts';

const FINISH_REASONS: Record<Answer['finishReason'], string> = {
  stop: 'STOP',
  pause: 'STOP',
  'tool-calls': 'STOP',
  length: 'MAX_TOKENS',
  'content-filter': 'SAFETY',
  other: 'OTHER',
};

const signed = (part: JsonObject): JsonObject => ({ ...part, thoughtSignature: sign(signedText(part)) });

/** The first call carries the signature. With no call, it comes last, on a part with no text. */
function partsOf({ reasoning, natives, calls }: Answer, texts: readonly string[]): JsonObject[] {
  const made = calls.flatMap(({ callId: id, name, arguments: json }) => {
    const args = parseOrKeep(json);
    // Arguments come parsed, so a call that was cut off does not come at all.
    return typeof args === 'object' ? [{ functionCall: { id, name, args } }] : [];
  });
  return [
    ...(reasoning ? [{ text: reasoning, thought: true }] : []),
    ...natives.map(objectOf),
    ...texts.filter(Boolean).map((text) => ({ text })),
    ...made.map((part, at) => (at === 0 ? signed(part) : part)),
    ...(made.length === 0 && reasoning !== undefined ? [signed({ text: '' })] : []),
  ];
}

function chunk({ id, model, usage }: Answer, parts: readonly JsonObject[], end?: JsonObject): object {
  const { inputTokens, outputTokens, cachedInputTokens, reasoningTokens = 0 } = usage;
  return {
    candidates: [{ content: { role: 'model', parts }, index: 0, ...end }],
    usageMetadata: {
      promptTokenCount: inputTokens,
      cachedContentTokenCount: cachedInputTokens,
      candidatesTokenCount: end && outputTokens - reasoningTokens,
      thoughtsTokenCount: end && reasoningTokens,
      totalTokenCount: inputTokens + (end ? outputTokens : 0),
    },
    modelVersion: model,
    responseId: id,
  };
}

const endOf = ({ refusal, finishReason }: Answer): JsonObject => ({
  finishReason: refusal === undefined ? FINISH_REASONS[finishReason] : 'SAFETY',
  finishMessage: refusal,
});

const frame = (data: object): string => `data: ${JSON.stringify(data)}\r\n\r\n`;

const errorBody = ({ code = 'UNKNOWN', message }: WireError, status = 503): object => ({
  error: { code: status, message: code === 'UNKNOWN' ? message : `${message} (${code})`, status: code },
});

export const gemini: Protocol = {
  path: /\/models\/[^/]+:(streamG|g)enerateContent$/,
  isStream: ({ path }) => path.includes(':streamGenerateContent'),
  decode,
  frames: (answer) => partsOf(answer, answer.deltas).map((part) => frame(chunk(answer, [part]))),
  endFrames: (answer) => frame(chunk(answer, [{ text: '' }], endOf(answer))),
  errorFrame: (error) => frame(errorBody(error)),
  whole: (answer) => chunk(answer, partsOf(answer, [answer.deltas.join('')]), endOf(answer)),
  errorBody,
};
