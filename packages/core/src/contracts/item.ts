import type { Json } from './json.ts';

/** What only one provider understands, such as a signature. It is sent back to that provider and no other. */
export interface Native {
  readonly provider: string;
  readonly model?: string;
  readonly data: Json;
}

export interface Citation {
  readonly url?: string;
  readonly title?: string;
  /** The provider's id for a cited file. */
  readonly sourceId?: string;
  readonly quote?: string;
  /** The span of the part's text that the source supports. */
  readonly start?: number;
  readonly end?: number;
}

export interface TextPart {
  readonly type: 'text';
  readonly text: string;
  readonly citations?: readonly Citation[];
  readonly native?: Native;
}

/** Carries either `data`, in base64, or a `url`. */
export interface MediaPart {
  readonly type: 'image' | 'audio' | 'document';
  readonly mediaType: string;
  readonly data?: string;
  readonly url?: string;
  readonly name?: string;
  readonly native?: Native;
}

/** Points into the artifact store. A model sees the reference, not the bytes. */
export interface ArtifactPart {
  readonly type: 'artifact';
  readonly artifactId: string;
  readonly mediaType: string;
  readonly name?: string;
}

export type Part = TextPart | MediaPart | ArtifactPart;

export interface MessageItem {
  readonly type: 'message';
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: readonly Part[];
  readonly native?: Native;
}

export interface CallItem {
  readonly type: 'tool-call' | 'handoff-call';
  readonly callId: string;
  readonly name: string;
  /** JSON text, exactly as the model wrote it. */
  readonly arguments: string;
  readonly native?: Native;
}

/** `denied` and `not-run` promise that nothing happened; `unknown` says that it may have. */
export type ResultStatus = 'ok' | 'error' | 'denied' | 'not-run' | 'unknown';

export interface ResultItem {
  readonly type: 'tool-result' | 'handoff-result';
  readonly callId: string;
  readonly name: string;
  readonly status: ResultStatus;
  /** What the tool returned or, for any other status, an explanation for the model. */
  readonly output: Json;
  /** When present, the model sees these parts in place of `output`. */
  readonly content?: readonly Part[];
  /** What the tool ran with, if a person changed the call's arguments. */
  readonly editedInput?: Json;
  /** On an `unknown` result: identifies the tool and arguments, so that repeating them needs approval. */
  readonly fingerprint?: string;
}

export interface ReasoningItem {
  readonly type: 'reasoning';
  readonly text: string;
  readonly native?: Native;
}

export interface RefusalItem {
  readonly type: 'refusal';
  readonly text: string;
  readonly native?: Native;
}

/** Marks where a run failed, was cancelled or left an unknown effect. It is for people: providers do not send it. */
export interface ErrorItem {
  readonly type: 'error';
  readonly code: string;
  readonly message: string;
  /** As on a result, for an unknown effect of a nested step or a child. */
  readonly fingerprint?: string;
}

/** Output with no neutral form, such as a hosted tool's call. */
export interface ProviderItem {
  readonly type: 'provider';
  readonly native: Native;
}

/** Items are JSON-safe and shared between turns: never change one in place. */
export type Item = MessageItem | CallItem | ResultItem | ReasoningItem | RefusalItem | ErrorItem | ProviderItem;

export type InputPart = Part | (Omit<MediaPart, 'data'> & { readonly data: Uint8Array });

export type InputItem = Item | (Omit<MessageItem, 'content'> & { readonly content: readonly InputPart[] });

export type AgentInput = string | readonly InputPart[] | readonly InputItem[];

export const isCall = (item: Item): item is CallItem => item.type === 'tool-call' || item.type === 'handoff-call';

export const isResult = (item: Item): item is ResultItem =>
  item.type === 'tool-result' || item.type === 'handoff-result';

export function textMessage(role: MessageItem['role'], text: string): MessageItem {
  return { type: 'message', role, content: [{ type: 'text', text }] };
}

/** The text of all the messages among `items`. */
export function textOf(items: readonly Item[]): string {
  let text = '';
  for (const item of items) {
    if (item.type !== 'message') continue;
    for (const part of item.content) if (part.type === 'text') text += part.text;
  }
  return text;
}
