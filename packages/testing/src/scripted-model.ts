import {
  ActoviqError,
  type FinishReason,
  type Item,
  type Model,
  type ModelCapabilities,
  type ModelContext,
  type ModelEvent,
  type ModelPrice,
  type ModelRequest,
  textMessage,
  type Usage,
} from '@actoviq/core';

export interface ScriptedCall {
  readonly name: string;
  /** A string is sent as it is, so that it can be broken JSON. Defaults to `{}`. */
  readonly input?: unknown;
  readonly callId?: string;
}

export interface ScriptedReply {
  /** A list gives the deltas. A string is streamed word by word. */
  readonly text?: string | readonly string[];
  readonly reasoning?: string;
  readonly calls?: readonly ScriptedCall[];
  /** Further items for the response, such as a refusal. */
  readonly items?: readonly Item[];
  readonly finishReason?: FinishReason;
  /** Defaults to 10 tokens in and 5 out. */
  readonly usage?: Usage;
  /** In place of finishing: throw this, just stop (`cut`), or stay silent until aborted (`hang`). */
  readonly failure?: Error | 'cut' | 'hang';
}

type Reply = string | ScriptedReply;
type Responder = (request: ModelRequest, context: ModelContext) => Reply | Promise<Reply>;

/**
 * A list is used up in order, one reply for each request. A function answers from the request alone, so it also works
 * across restarts and for concurrent runs.
 */
export type Script = readonly (Reply | Responder)[] | Responder;

export interface ScriptedModelOptions {
  readonly provider?: string;
  readonly id?: string;
  readonly capabilities?: Partial<ModelCapabilities>;
  readonly price?: ModelPrice;
}

export interface ScriptedModel extends Model {
  /** Every request so far. */
  readonly requests: readonly ModelRequest[];
}

const ALL_CAPABILITIES: ModelCapabilities = {
  tools: true,
  structuredOutput: true,
  toolsWithOutput: true,
  forcedTool: true,
  sampling: true,
  reasoning: true,
  image: true,
  audio: true,
  document: true,
};

function untilAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
  });
}

async function* play(reply: ScriptedReply, request: ModelRequest, context: ModelContext): AsyncGenerator<ModelEvent> {
  const { text = [], reasoning, calls = [], usage = { inputTokens: 10, outputTokens: 5 }, failure } = reply;
  const deltas = typeof text === 'string' ? text.split(/(?<=\s)/) : text;
  const items: Item[] = [];

  if (reasoning !== undefined) {
    yield { type: 'reasoning.delta', text: reasoning };
    items.push({ type: 'reasoning', text: reasoning });
  }
  for (const delta of deltas) yield { type: 'text.delta', text: delta };
  if (deltas.length > 0) items.push(textMessage('assistant', deltas.join('')));
  for (const [index, { name, input = {}, callId = `call_${request.items.length}_${index}` }] of calls.entries()) {
    const json = typeof input === 'string' ? input : JSON.stringify(input);
    yield { type: 'tool-call.delta', callId, name, text: json };
    items.push({ type: 'tool-call', callId, name, arguments: json });
  }

  if (failure && reply.usage) yield { type: 'usage', usage };
  if (failure === 'cut') return;
  if (failure) throw failure === 'hang' ? await untilAborted(context.signal) : failure;
  const finishReason = reply.finishReason ?? (calls.length > 0 ? 'tool-calls' : 'stop');
  yield { type: 'finish', items: [...items, ...(reply.items ?? [])], finishReason, usage };
}

/** A model that says what it is told to, for tests that need no key and no network. */
export function scriptedModel(script: Script, options: ScriptedModelOptions = {}): ScriptedModel {
  const { provider = 'scripted', id = 'model', capabilities, price } = options;
  const requests: ModelRequest[] = [];
  return {
    provider,
    id,
    price,
    capabilities: { ...ALL_CAPABILITIES, ...capabilities },
    requests,
    async *stream(request, context) {
      const count = requests.push(request);
      const next = typeof script === 'function' ? script : script[count - 1];
      if (next === undefined) throw new ActoviqError('model_failed', `The script has no reply for request ${count}.`);
      const reply = typeof next === 'function' ? await next(request, context) : next;
      yield* play(typeof reply === 'string' ? { text: reply } : reply, request, context);
    },
  };
}
