import type { ConnectionOptions, ModelOverride } from '@actoviq/provider-kit';

export interface AnthropicOptions extends ConnectionOptions {
  /** The `provider` in `'provider/id'`, and the tag on native data. Defaults to `anthropic`. */
  readonly name?: string;
  /** How long prompts are cached. Defaults to `5m`. */
  readonly cache?: '5m' | '1h' | false;
  /** Set to `false` for a gateway that cannot stream. */
  readonly stream?: boolean;
  /** By model id. */
  readonly models?: Readonly<Record<string, Omit<ModelOverride, 'dimensions'>>>;
}
