import { maskSecrets } from '@actoviq/core';
import * as z from 'zod';
import { type Check, parse, patternsSchema } from './check.ts';
import { type Action, redactor } from './texts.ts';

const MASK = '[redacted]';

/** A key that is cut off is masked to the end of the text. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,32}PRIVATE KEY[A-Z ]{0,8}-----[^]*?(?:-----END [A-Z ]{1,56}-----|$)/g;
const TOKEN =
  /(?<![\w-])(?:A[KS]IA[A-Z\d]{16}\b|(?:github_pat_|glpat-|npm_|hf_|whsec_)[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})/g;
const BASIC = /(authorization["']?[:=] ?["']?Basic )[\w+/=]{8,}/gi;
const SECRET_FIELD =
  /(?:passw(?:or)?d|passphrase|secret|(?:api|access|private|secret)[_-]?key|(?:api|access|auth|refresh|session)[_-]?token|^token)$/i;
const LABEL = /(?<![\w-])([\w-]{5,128})(["']?[ \t]{0,8}[:=][ \t]{0,8})/g;

/** Unquoted, it may be code or prose, as in `password: string`, unless it is written as in an environment file. */
function looksSecret(operator: string, value: string): boolean {
  return /^["']/.test(value) || (!/[()]/.test(value) && (operator === '=' || /[\d!@#%^*+/]/.test(value)));
}

function maskAssignments(text: string): string {
  const values = /"[^"\n]+"|'[^'\n]+'|[^\s"',;&]{6,}/y;
  let masked = '';
  let copied = 0;
  let searched = 0;
  for (const { 0: label, 1: field = '', 2: operator = '', index } of text.matchAll(LABEL)) {
    if (index < searched || !SECRET_FIELD.test(field)) continue;
    const start = (values.lastIndex = index + label.length);
    const [value = ''] = values.exec(text) ?? [];
    searched = start + value.length;
    if (!value || !looksSecret(operator, value)) continue;
    const quote = /^["']/.exec(value)?.[0] ?? '';
    masked += text.slice(copied, start) + quote + MASK + quote;
    copied = searched;
  }
  return masked + text.slice(copied);
}

/** Masks API keys, tokens, private keys, and whatever is labelled as a password. */
export function redactSecrets(
  options: { readonly action?: Action; readonly patterns?: readonly RegExp[] } = {},
): Check {
  const schema = z.strictObject({ action: z.enum(['redact', 'block']).default('redact'), patterns: patternsSchema() });
  const { action, patterns } = parse(schema, options, 'redactSecrets');
  return redactor('redactSecrets', action, 'a secret', (text, field) => {
    if (text && field && SECRET_FIELD.test(field)) return MASK;
    for (const pattern of patterns) text = text.replace(pattern, MASK);
    // Nothing shorter can hold a secret that is known by its form.
    if (text.length < 8) return text;
    const masked = text.replace(PRIVATE_KEY, MASK).replace(TOKEN, MASK).replace(BASIC, `$1${MASK}`);
    return maskAssignments(maskSecrets(masked));
  });
}
