import { type FinishReason, type Item, type JsonObject, TextBuffer } from '@actoviq/core';
import { type Decoder, type Emit, invalidResponse, nativeOf, serviceError } from '@actoviq/provider-kit';
import { type Annotation, citedText, finalUsage, type Target, usageOf, type WireUsage } from '../codec.ts';

/** Mistral sends content as parts, with its thinking among them. */
interface ContentPart {
  readonly text?: string;
  readonly thinking?: readonly ContentPart[];
}

interface CallDelta {
  readonly index?: number;
  readonly id?: string | null;
  readonly function?: { readonly name?: string | null; readonly arguments?: string | JsonObject | null };
  /** Gemini's signature, which must come back with the call. */
  readonly extra_content?: JsonObject;
}

/** A piece of a message, or all of it. */
interface Delta {
  readonly content?: string | readonly ContentPart[] | null;
  readonly reasoning_content?: string | null;
  readonly reasoning?: string | null;
  readonly refusal?: string | null;
  readonly tool_calls?: readonly CallDelta[] | null;
  readonly annotations?: readonly { readonly url_citation: Annotation }[] | null;
}

interface Chunk {
  readonly choices?: readonly {
    readonly index?: number;
    readonly delta?: Delta;
    readonly message?: Delta;
    readonly finish_reason?: string | null;
  }[];
  readonly usage?: WireUsage | null;
  /** Perplexity's sources. */
  readonly citations?: readonly string[];
}

interface Call {
  callId: string;
  name: string;
  extra?: JsonObject;
  readonly json: TextBuffer;
}

function finishReasonOf(reason: string, hasCalls: boolean): FinishReason {
  if (/length|max_tokens/.test(reason)) return 'length';
  if (reason === 'content_filter') return 'content-filter';
  if (/error|insufficient/.test(reason)) throw serviceError(`The server stopped with "${reason}".`);
  if (!/^(stop|tool_calls|function_call|eos|end_turn)/i.test(reason)) return 'other';
  return hasCalls ? 'tool-calls' : 'stop';
}

export function chatDecoder(target: Target, emit: Emit): Decoder {
  const [text, reasoning] = [new TextBuffer(), new TextBuffer()];
  const calls: Call[] = [];
  const openCalls = new Map<number | undefined, Call>();
  const annotations: Annotation[] = [];
  let refusal = '';
  let wantsReasoningBack = false;
  let sources: readonly string[] = [];
  let usage: WireUsage | undefined;
  let reason: string | undefined;

  function addText(type: 'text.delta' | 'reasoning.delta', piece: string | null | undefined): void {
    if (!piece) return;
    (type === 'text.delta' ? text : reasoning).append(piece);
    emit({ type, text: piece });
  }

  /** Indexes cannot be trusted alone: some servers give none, and some give every call the same. */
  function addToCall({ index, id, function: named, extra_content }: CallDelta, isWhole: boolean): void {
    let call = isWhole ? undefined : openCalls.get(index);
    const startsAnother = id ? call?.callId && call.callId !== id : index === undefined && named?.name;
    if (!call || startsAnother) calls.push((call = { callId: '', name: '', json: new TextBuffer() }));
    openCalls.set(index, call);
    call.callId ||= id ?? '';
    call.name ||= named?.name ?? '';
    call.extra ??= extra_content;
    const given = named?.arguments ?? '';
    const piece = typeof given === 'string' ? given : JSON.stringify(given);
    call.json.append(piece);
    if (piece) emit({ type: 'tool-call.delta', callId: call.callId, name: call.name, text: piece });
  }

  function read(chunk: Chunk, isWhole = false): void {
    if (chunk.usage) emit({ type: 'usage', usage: usageOf((usage = chunk.usage)) });
    sources = chunk.citations ?? sources;
    const choice = chunk.choices?.[0];
    if (!choice || choice.index) return;
    reason = choice.finish_reason || reason;
    const delta = (isWhole ? choice.message : choice.delta) ?? {};
    const { content } = delta;
    wantsReasoningBack ||= typeof delta.reasoning_content === 'string';
    addText('reasoning.delta', delta.reasoning_content || delta.reasoning);
    if (typeof content === 'string') addText('text.delta', content);
    else {
      for (const part of content ?? []) {
        for (const thought of part.thinking ?? []) addText('reasoning.delta', thought.text);
        addText('text.delta', part.text);
      }
    }
    refusal += delta.refusal ?? '';
    delta.annotations?.forEach(({ url_citation }) => url_citation && annotations.push(url_citation));
    delta.tool_calls?.forEach((call) => addToCall(call, isWhole));
  }

  function finish(wireReason: string): void {
    const [said, thought] = [text.toString(), reasoning.toString()];
    const items: Item[] = [];
    if (wantsReasoningBack) items.push({ type: 'reasoning', text: thought, native: nativeOf(target, {}) });
    else if (thought) items.push({ type: 'reasoning', text: thought });
    const cited = citedText(said, [...annotations, ...sources.map((url) => ({ url }))]);
    if (said) items.push({ type: 'message', role: 'assistant', content: [cited] });
    if (refusal) items.push({ type: 'refusal', text: refusal });
    for (const { callId, name, json, extra } of calls) {
      const signed = extra && { native: nativeOf(target, { extra_content: extra }) };
      items.push({ type: 'tool-call', callId, name, arguments: json.toString(), ...signed });
    }
    const finishReason = finishReasonOf(wireReason, calls.length > 0);
    emit({ type: 'finish', items, finishReason, usage: finalUsage(usage, emit) });
  }

  return {
    event: (chunk: Chunk) => read(chunk),
    // The mark alone proves nothing, since gateways add it after a cut. Without it, the usage may be still to come.
    end(isMarked) {
      if (reason && (isMarked || usage)) finish(reason);
    },
    whole(body: Chunk) {
      if (!body.choices?.[0]?.message) throw invalidResponse('has no message');
      read(body, true);
      finish(reason ?? 'stop');
    },
  };
}
