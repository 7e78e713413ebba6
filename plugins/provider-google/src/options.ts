import type { ConnectionOptions, ModelOverride } from '@actoviq/provider-kit';

export interface GoogleOptions extends ConnectionOptions {
  /** The `provider` in `'provider/id'`, and the tag on native data. Defaults to `google`. */
  readonly name?: string;
  /** Set to `false` for a gateway that cannot stream. */
  readonly stream?: boolean;
  /** By model id. */
  readonly models?: Readonly<Record<string, ModelOverride>>;
}
