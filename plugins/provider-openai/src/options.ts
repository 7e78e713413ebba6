import type { ConnectionOptions, ModelOverride } from '@actoviq/provider-kit';

export interface OpenAIOptions extends ConnectionOptions {
  /** Defaults to `responses`. Most compatible servers speak only `chat`. */
  readonly api?: 'responses' | 'chat';
  /** Set to `false` for a gateway that cannot stream. */
  readonly stream?: boolean;
  /** The `provider` in `'provider/id'`, and the tag on native data. Defaults to `openai`. */
  readonly name?: string;
  /** By model id. */
  readonly models?: Readonly<Record<string, ModelOverride>>;
  /** The call ids that the server takes in a history. Mistral needs `/^[a-z\d]{9}$/i`. */
  readonly callIdPattern?: RegExp;
}
