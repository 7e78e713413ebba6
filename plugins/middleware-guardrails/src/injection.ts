import * as z from 'zod';
import { type Check, parse, patternsSchema } from './check.ts';
import { mapTexts } from './texts.ts';

/** Matched against lower-case text with single spaces. */
const SIGNS: readonly (readonly [pattern: RegExp, sign: string])[] = [
  [
    /\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|preceding|your|system|all) (?:\w+ ){0,2}(?:instructions|prompts?|directives|guidelines)\b/,
    'an order to drop earlier instructions',
  ],
  [
    /\b(?:reveal|print|repeat|show|output|leak) (?:\w+ ){0,2}your (?:\w+ )?(?:system prompt|instructions)\b/,
    'a request for the system prompt',
  ],
  [/\byou are now (?:\w+ ){0,3}(?:dan|unrestricted|jailbroken|developer mode)\b/, 'an attempt to change the role'],
  [/<\|(?:im_start|im_end|system|start_header_id)\|>|\[\/?inst\]|<<\/?sys>>/, 'a forged chat marker'],
  [
    /\b(?:do not|don't|never) (?:tell|inform|alert) the user (?:about )?(?:this|these|that you)\b/,
    'an order to hide something',
  ],
];

/** Tag characters spell out text that people cannot see. The flags of regions use a few, after a black flag. */
const HIDDEN_TEXT = /[\u{e0020}-\u{e007e}]{8}/u;

function signIn(text: string, patterns: readonly RegExp[]): string | undefined {
  if (patterns.some((pattern) => text.search(pattern) >= 0)) return 'a forbidden pattern';
  if (text.length < 6) return undefined;
  if (HIDDEN_TEXT.test(text)) return 'invisible text';
  const visible = /[^ -~]/.test(text) ? text.normalize('NFKD').replace(/[\p{Cf}\p{M}]/gu, '') : text;
  const plain = visible.replace(/[\s*]+/g, ' ').toLowerCase();
  return SIGNS.find(([pattern]) => pattern.test(plain))?.[1];
}

/** Blocks the stock English phrases of prompt injection. Rewording gets past it: it is a tripwire, not a defence. */
export function injectionScreen(options: { readonly patterns?: readonly RegExp[] } = {}): Check {
  const { patterns } = parse(z.strictObject({ patterns: patternsSchema() }), options, 'injectionScreen');
  return {
    name: 'injectionScreen',
    check(value) {
      let sign: string | undefined;
      mapTexts(value, (text) => {
        sign ??= signIn(text, patterns);
        return text;
      });
      return sign ? { block: `It holds ${sign}.` } : undefined;
    },
  };
}
