import { ActoviqError } from '@actoviq/core';
import type { ModelOverride } from '@actoviq/provider-kit';

type Known = Omit<ModelOverride, 'like'>;

export interface AiSdkOptions extends Pick<Known, 'capabilities'> {
  /** Masked in errors. The AI SDK does not show its keys, so name any that do not look like a well-known vendor's. */
  readonly secrets?: readonly string[];
  /** By model id. */
  readonly models?: Readonly<Record<string, Known>>;
}

export interface AiSdkModelOptions extends Known, Pick<AiSdkOptions, 'secrets'> {
  /** The provider's name in events, usage and `providerOptions`. Defaults to the first word of the model's own. */
  readonly name?: string;
  /** Defaults to the model's own. */
  readonly id?: string;
}

interface Foreign {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

export function identify(model: Foreign, { name, id }: AiSdkModelOptions): { provider: string; id: string } {
  if ((model as Foreign | undefined)?.specificationVersion !== 'v4') {
    throw new ActoviqError(
      'invalid_definition',
      "Expected an AI SDK model of specification v4. Upgrade its package, or pass it through the ai package's wrapLanguageModel or wrapEmbeddingModel.",
    );
  }
  return { provider: name ?? model.provider.replace(/\..*/, ''), id: id ?? model.modelId };
}
