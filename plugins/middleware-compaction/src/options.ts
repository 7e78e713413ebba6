import { ActoviqError, type Item, type Model, type ModelRef } from '@actoviq/core';
import * as z from 'zod';

export interface CompactionOptions {
  /** In tokens. It caps the model's own window, and stands in for one that the model does not declare. */
  readonly contextWindow?: number;
  /** The share of the window at which to compact. Defaults to 0.8. */
  readonly threshold?: number;
  /** The share of the window that the latest turns keep, word for word. Defaults to 0.25. */
  readonly keepRecent?: number;
  /** Writes the summaries. Defaults to the model whose request is being compacted. */
  readonly model?: ModelRef;
  /** Added to the summariser's instructions: what matters in your domain. */
  readonly focus?: string;
  /** Items that it accepts stay in view, word for word, as does the result of such a call. */
  readonly pin?: (item: Item) => boolean;
  /** The latest successful call of each stays in view. Defaults to `propose_plan` and `set_todos`. */
  readonly planTools?: readonly string[];
  /** With `false`, neither size nor an overflow leads to compaction, only a demand. */
  readonly auto?: boolean;
}

const isModel = (value: unknown): boolean =>
  typeof value === 'string' ? /^[^/\s]+\/\S/.test(value) : typeof (value as Model | null)?.stream === 'function';

function schema() {
  return z
    .strictObject({
      contextWindow: z.int().min(1000).optional(),
      threshold: z.number().min(0.1).max(1).default(0.8),
      keepRecent: z.number().min(0).optional(),
      model: z.custom<ModelRef>(isModel, 'expected a model or "provider/id"').optional(),
      focus: z.string().optional(),
      pin: z.custom<CompactionOptions['pin']>((value) => typeof value === 'function', 'expected a function').optional(),
      planTools: z.array(z.string()).default(['propose_plan', 'set_todos']),
      auto: z.boolean().default(true),
    })
    .refine(({ keepRecent = 0, threshold }) => keepRecent <= threshold / 2, {
      path: ['keepRecent'],
      error: 'expected at most half of threshold, or compaction would free too little',
    })
    .transform((given) => ({ ...given, keepRecent: given.keepRecent ?? Math.min(0.25, given.threshold / 2) }));
}

export type Settings = z.output<ReturnType<typeof schema>>;

export function settingsOf(options: CompactionOptions): Settings {
  const { data, error } = schema().safeParse(options);
  if (data) return data;
  throw new ActoviqError('invalid_definition', `The options of compaction() are invalid:\n${z.prettifyError(error)}`);
}
