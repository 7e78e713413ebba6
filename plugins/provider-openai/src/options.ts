import type { ModelCapabilities, ModelPrice } from '@actoviq/core';

/** What a host knows of a model and the built-in table does not. */
export interface ModelOverride {
  /** Treat it as this OpenAI model: for an Azure deployment or a gateway's alias. */
  readonly like?: string;
  readonly capabilities?: Partial<ModelCapabilities>;
  readonly price?: ModelPrice;
  /** For an embedding model: the length of its vectors. */
  readonly dimensions?: number;
}

export interface OpenAIOptions {
  /** Defaults to `responses`. Most compatible servers speak only `chat`. */
  readonly api?: 'responses' | 'chat';
  /** Defaults to OPENAI_BASE_URL, and then to OpenAI's own. */
  readonly baseURL?: string;
  /** Defaults to OPENAI_API_KEY, which is never sent to another vendor's `baseURL` that was given here. */
  readonly apiKey?: string;
  /** Set to `false` for a gateway that cannot stream. */
  readonly stream?: boolean;
  /** The `provider` in `'provider/id'`, and the tag on native data. Defaults to `openai`. */
  readonly name?: string;
  /** Sent with every request. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** By model id. */
  readonly models?: Readonly<Record<string, ModelOverride>>;
  /** The call ids that the server takes in a history. Mistral needs `/^[a-z\d]{9}$/i`. */
  readonly callIdPattern?: RegExp;
}
