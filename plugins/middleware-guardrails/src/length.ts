import { sliceText } from '@actoviq/core';
import * as z from 'zod';
import { type Check, parse } from './check.ts';
import { asText } from './texts.ts';

/** Caps a text, or the JSON of any other value. Cut arguments or a cut structured answer would be wrong, and are blocked. */
export function maxLength(chars: number, options: { readonly action?: 'block' | 'truncate' } = {}): Check {
  const schema = z.strictObject({ chars: z.int().positive(), action: z.enum(['block', 'truncate']).default('block') });
  const { action } = parse(schema, { ...options, chars }, 'maxLength');
  return {
    name: 'maxLength',
    check(value, _ctx, { stage }) {
      const text = asText(value);
      if (text.length <= chars) return undefined;
      const mayCut = action === 'truncate' && (stage === 'toolResult' || (text === value && stage !== 'toolCall'));
      if (!mayCut) return { block: `It has ${text.length} characters, and the limit is ${chars}.` };
      return { rewrite: `${sliceText(text, 0, chars - 1)}…` };
    },
  };
}
