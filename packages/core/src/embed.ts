import { type ProviderItem, textMessage } from './contracts/item.ts';
import type { Embedder, Model, ModelCapabilities } from './contracts/model.ts';
import type { ProgramContext } from './contracts/program.ts';

type Vectors = readonly (readonly number[])[];

/** Embeds texts as a model call with the purpose `embedding`, so that it is journaled, retried and budgeted like one. */
export async function embed(
  ctx: Pick<ProgramContext, 'callModel'>,
  key: string,
  embedder: Embedder,
  texts: readonly string[],
): Promise<Vectors> {
  const { provider, id, price } = embedder;
  const model: Model = {
    provider,
    id,
    price,
    capabilities: { maxOutputTokens: 0 } as ModelCapabilities,
    async *stream(_request, context) {
      const { vectors, usage } = await embedder.embed(texts, context);
      yield {
        type: 'finish',
        items: [{ type: 'provider', native: { provider, data: vectors } }],
        finishReason: 'stop',
        usage,
      };
    },
  };
  const request = { items: texts.map((text) => textMessage('user', text)) };
  const { items } = await ctx.callModel(key, { model, request, purpose: 'embedding' });
  return (items[0] as ProviderItem).native.data as Vectors;
}
