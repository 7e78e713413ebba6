import type { Item } from './item.ts';
import type { Awaitable, JsonObject } from './json.ts';

export interface Usage {
  /** Includes tokens read from and written to the cache. */
  readonly inputTokens: number;
  /** Includes reasoning tokens. */
  readonly outputTokens: number;
  readonly cachedInputTokens?: number;
  readonly cacheWriteTokens?: number;
  readonly reasoningTokens?: number;
}

/** Declared by the provider, never guessed from a host name. */
export interface ModelCapabilities {
  readonly tools: boolean;
  /** The model can be made to follow `request.output`. Otherwise the schema goes into the instructions. */
  readonly structuredOutput: boolean;
  /** One request may carry both tools and `output`. */
  readonly toolsWithOutput: boolean;
  /** `toolPolicy` may be `required` or name a tool. */
  readonly forcedTool: boolean;
  /** `temperature` and `topP` are accepted. */
  readonly sampling: boolean;
  readonly reasoning: boolean;
  readonly image: boolean;
  readonly audio: boolean;
  readonly document: boolean;
  readonly contextWindow?: number;
  readonly maxOutputTokens?: number;
}

/** US dollars per million tokens. */
export interface ModelPrice {
  readonly input: number;
  readonly output: number;
  readonly cachedInput?: number;
  readonly cacheWrite?: number;
  /** The price of the whole of a call that has more than `inputTokens`. */
  readonly above?: Omit<ModelPrice, 'above'> & { readonly inputTokens: number };
}

export type ReasoningEffort = 'none' | 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max';

export interface ModelSettings {
  readonly maxOutputTokens?: number;
  /** In an agent, a policy that forces a call holds for the first turn only, so that the run can end. */
  readonly toolPolicy?: 'auto' | 'none' | 'required' | { readonly name: string };
  readonly reasoningEffort?: ReasoningEffort;
  readonly temperature?: number;
  readonly topP?: number;
  /** Settings that only one provider has, hosted tools among them, under that provider's name. */
  readonly providerOptions?: { readonly [provider: string]: JsonObject };
}

/** The same object is passed on every turn, so a provider may cache its wire form by identity. */
export interface ToolSpec {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonObject;
  readonly handoff?: boolean;
}

export interface PromptSection {
  readonly name: string;
  /** The middleware that added it. */
  readonly source: string;
  readonly text: string;
}

export interface ModelRequest {
  readonly instructions?: string;
  /** The passages of `instructions` that middleware added. Providers ignore it. */
  readonly sections?: readonly PromptSection[];
  readonly items: readonly Item[];
  readonly tools?: readonly ToolSpec[];
  /** The JSON Schema of the answer. Its root is an object. */
  readonly output?: JsonObject;
  readonly settings?: ModelSettings;
}

/** `pause` asks for the response to be sent back so that the turn can go on. `other` means it was cut short. */
export type FinishReason = 'stop' | 'tool-calls' | 'length' | 'content-filter' | 'pause' | 'other';

export interface ModelResponse {
  readonly items: readonly Item[];
  readonly finishReason: FinishReason;
  readonly usage: Usage;
}

export type ModelEvent =
  | { readonly type: 'text.delta' | 'reasoning.delta'; readonly text: string }
  | { readonly type: 'tool-call.delta'; readonly callId: string; readonly name: string; readonly text: string }
  /** The attempt's usage so far, which is counted even if the stream is then cut. Each replaces the last. */
  | { readonly type: 'usage'; readonly usage: Usage }
  | { readonly type: 'diagnostic'; readonly code: string; readonly message: string }
  | ({ readonly type: 'finish' } & ModelResponse);

export interface ModelContext {
  readonly signal: AbortSignal;
  /** Stays the same through a conversation: a key for prompt caches. */
  readonly conversationId?: string;
  /** Call when bytes arrive, so that a slow but healthy stream outlives the idle timeout. Events count too. */
  keepAlive(): void;
}

export interface Model {
  readonly provider: string;
  readonly id: string;
  readonly capabilities: ModelCapabilities;
  /** Absent when the price is unknown. */
  readonly price?: ModelPrice;
  /**
   * Makes one attempt and never retries. A whole response ends with `finish`; without it the attempt failed.
   * Throws an `ActoviqError`, with `retryable` set when another attempt may succeed.
   */
  stream(request: ModelRequest, context: ModelContext): AsyncIterable<ModelEvent>;
}

/** A model, or `'provider/id'`. */
export type ModelRef = Model | string;

export interface Embedder {
  readonly provider: string;
  readonly id: string;
  readonly price?: ModelPrice;
  /** Resolves to one vector for each text, in order. */
  embed(
    texts: readonly string[],
    context?: { readonly signal?: AbortSignal },
  ): Promise<{ readonly vectors: readonly (readonly number[])[]; readonly usage: Usage }>;
}

export interface ModelProvider {
  readonly name: string;
  /** Does no I/O. An id that the provider has not heard of gets conservative capabilities. */
  model(id: string): Model;
  embedder?(id: string): Embedder;
  close?(): Awaitable<void>;
}
