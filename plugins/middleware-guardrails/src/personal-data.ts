import * as z from 'zod';
import { type Check, parse } from './check.ts';
import { type Action, redactor } from './texts.ts';

/** In the order they are looked for: a longer number before one that could be part of it. */
const KINDS = ['email', 'iban', 'card', 'ssn', 'ip', 'phone'] as const;

export type PersonalData = (typeof KINDS)[number];

function isCard(found: string): boolean {
  const digits = found.replace(/\D/g, '');
  let sum = 0;
  for (let at = 0; at < digits.length; at++) {
    const value = Number(digits[digits.length - 1 - at]) * (1 + (at % 2));
    sum += value > 9 ? value - 9 : value;
  }
  return digits.length >= 13 && sum % 10 === 0;
}

function isIban(found: string): boolean {
  const plain = found.replaceAll(' ', '');
  const digits = (plain.slice(4) + plain.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
  return plain.length >= 15 && BigInt(digits) % 97n === 1n;
}

/** Each pattern is bounded in length, so the time to search grows only with the text. */
const DETECTORS: { readonly [K in PersonalData]: readonly [pattern: RegExp, isValid?: (found: string) => boolean] } = {
  email: [/(?<![\w.%+\-À-ɏ])[\w.%+\-À-ɏ]{1,64}@(?:[a-z\d\-À-ɏ]{1,63}\.){1,8}[a-z]{2,24}/gi],
  iban: [/\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g, isIban],
  card: [/(?<!\w|\d\.)[2-6]\d{3}(?:\d{9,15}|(?:[ -]\d{4}){3}(?:[ -]\d{3})?|[ -]\d{6}[ -]\d{4,5})(?!\w)/g, isCard],
  ssn: [/(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d{2}-(?!0000)\d{4}(?![\w-])/g],
  ip: [/(?<![\w.])(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)(?!\w|\.\d)/g],
  phone: [/(?<![\w+])(?:\+[1-9](?:[ .()-]{0,2}\d){7,14}|(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4})(?!\w)/g],
};

/** The last group of a match may belong to what follows, such as a card's security code or an amount. */
function mask(found: string, label: string, isValid: (found: string) => boolean = () => true): string {
  for (
    let end = found.length;
    end > 0;
    end = Math.max(found.lastIndexOf(' ', end - 1), found.lastIndexOf('-', end - 1))
  ) {
    if (isValid(found.slice(0, end))) return label + found.slice(end);
  }
  return found;
}

/** Masks personal data that has a fixed form. It cannot find names or addresses. */
export function redactPersonalData(
  options: { readonly action?: Action; readonly kinds?: readonly PersonalData[] } = {},
): Check {
  const schema = z.strictObject({
    action: z.enum(['redact', 'block']).default('redact'),
    kinds: z.array(z.enum(KINDS)).min(1).optional(),
  });
  const { action, kinds } = parse(schema, options, 'redactPersonalData');
  const chosen = KINDS.filter((kind) => kinds?.includes(kind) ?? true);
  return redactor('redactPersonalData', action, 'personal data', (text) => {
    if (text.length < 6 || !/[\d@]/.test(text)) return text;
    for (const kind of chosen) {
      const [pattern, isValid] = DETECTORS[kind];
      text = text.replace(pattern, (found) => mask(found, `[${kind}]`, isValid));
    }
    return text;
  });
}
