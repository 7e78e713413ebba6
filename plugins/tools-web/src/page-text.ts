import { MIMEType } from 'node:util';
import { ActoviqError } from '@actoviq/core';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { htmlToMarkdown } from '@mdream/js/core';
import sniffEncoding from 'html-encoding-sniffer';
import { oneLine, shorten } from './limits.ts';
import { simplify } from './simplify.ts';

export interface Download {
  readonly url: string;
  readonly type: MIMEType;
  readonly bytes: Uint8Array;
}

/** Room for the tags around text. A table of short cells needs about this much. */
const HTML_PER_CHAR = 5;

const isHtml = ({ essence }: MIMEType): boolean => essence === 'text/html' || essence === 'application/xhtml+xml';

/** Throws for what is not text, before its body is read. */
export function textTypeOf(contentType: string | null): MIMEType {
  // A header that was sent twice arrives as a list.
  const type = new MIMEType(contentType?.split(',')[0] || 'text/html');
  if (type.type === 'text' || /(^|[+-])(json|ndjson|xml|yaml|toml|javascript)$/.test(type.subtype)) return type;
  throw new ActoviqError('fetch_failed', `The page is ${oneLine(type.essence)}. Only HTML and text can be read.`);
}

export async function readPage(
  { url, type, bytes }: Download,
  maxChars: number,
  signal: AbortSignal,
): Promise<{ title?: string; text: string; truncated: boolean }> {
  const sniffing = {
    transportLayerEncodingLabel: type.params.get('charset') ?? undefined,
    defaultEncoding: 'UTF-8',
    maxPrescanBytes: isHtml(type) ? 16_384 : 0,
  };
  const source = legacyHookDecode(bytes, sniffEncoding(bytes, sniffing));
  const page = isHtml(type) ? await simplify(source, url, maxChars * HTML_PER_CHAR, signal) : undefined;
  const text = page ? htmlToMarkdown(page.html) : source;
  return {
    title: (page && oneLine(page.title)) || undefined,
    text: shorten(text, maxChars),
    truncated: text.length > maxChars || page?.isFull === true,
  };
}
