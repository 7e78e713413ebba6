import { setImmediate } from 'node:timers/promises';
import { sliceText } from '@actoviq/core';
import { type Handler, Parser } from 'htmlparser2';
import { MAX_URL_CHARS } from './guard.ts';

type Attributes = Record<string, string | undefined>;

const UNSEEN = /^(script|style|template|svg|canvas|iframe|object|audio|video|select|textarea|title)$/;
const KEPT =
  /^(h[1-6]|p|pre|code|b|strong|i|em|del|s|sub|sup|[uod]l|li|d[td]|blockquote|t(able|head|body|foot|[rhd]))$/;
const BLOCK = /^(div|section|article|main|header|footer|nav|aside|figure|(fig)?caption|details|summary|form|address)$/;
/** Each of these puts a prefix on every line inside it. */
const INDENTING = /^(ul|ol|li|blockquote)$/;
const TABLE_FRAME = /^t(head|body|foot|r)$/;
const HIDING_STYLE = /(?:^|[;\s])display\s{0,9}:\s{0,9}none/i;

/** The parser's time for a tag grows with the depth. Browsers flatten what lies below the same depth. */
const MAX_DEPTH = 512;
const MAX_KEPT_DEPTH = 64;
const MAX_INDENTS = 16;
/** What grows in Markdown is charged to the allowance as if it were this many characters. */
const EMPTY_CELL_COST = 10;
const INDENT_COST = 4;
const CHUNK_CHARS = 16_384;

const escape = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

/** The converter throws on a part of a table that is out of its place. */
function isStray(name: string, within: string): boolean {
  if (name === 'td' || name === 'th') return within !== 'tr';
  return /^t(r|head|body|foot)$/.test(name) && !/^t(able|head|body|foot)$/.test(within);
}

/** The converter would drop the text that a table holds between its cells. */
function inCell(html: string, within: string): string {
  if (!TABLE_FRAME.test(within) || !html.trim()) return html;
  return within === 'tr' ? `<td>${html}</td>` : `<tr><td>${html}</td></tr>`;
}

/** Markdown has no markup inside code, so only line breaks are left of it. */
function insideCode(name: string, within: string): string[] | undefined {
  if (within !== 'code' && (within !== 'pre' || name === 'code')) return undefined;
  return /^(br|div|p|li|tr)$/.test(name) ? ['\n'] : [];
}

/** An element whose end has not been reached. */
interface Open {
  readonly closing: string;
  /** The nearest element that was kept: this one or an ancestor. */
  readonly within: string;
  readonly indents: number;
  readonly keptDepth: number;
  readonly unseen: boolean;
}

const TOP: Open = { closing: '', within: '', indents: 0, keptDepth: 0, unseen: false };

class Simplifier implements Partial<Handler> {
  html = '';
  title = '';
  isFull = false;
  readonly #open: Open[] = [];
  readonly #url: string;
  #base: string | undefined;
  #room: number;
  #inTitle = false;
  #parser: Parser | undefined;

  constructor(url: string, maxChars: number) {
    this.#url = url;
    this.#room = maxChars;
  }

  onparserinit(parser: Parser): void {
    this.#parser = parser;
  }

  onopentag(name: string, attributes: Attributes): void {
    const parent = this.#open.at(-1) ?? TOP;
    const { hidden, style = '', href } = attributes;
    if (name === 'base' && !parent.unseen) this.#base ??= this.#resolve(href);
    this.#inTitle = name === 'title' && !parent.unseen && !this.title;
    // Pages that scripts reveal often hide their whole body at first.
    const isHidden = (hidden === '' || hidden === 'hidden' || HIDING_STYLE.test(style)) && !/^(html|body)$/.test(name);
    const unseen = parent.unseen || isHidden || UNSEEN.test(name);
    const indents = parent.indents + Number(INDENTING.test(name));
    const isTooDeep = parent.keptDepth >= MAX_KEPT_DEPTH || (indents > MAX_INDENTS && indents > parent.indents);
    const tag = isStray(name, parent.within) ? 'div' : name;
    const isFlattened = isTooDeep || (TABLE_FRAME.test(parent.within) && !/^t[rdh]$/.test(tag));
    const tags = unseen ? [] : isFlattened ? [' '] : (insideCode(tag, parent.within) ?? this.#tags(tag, attributes));
    const [opening = '', closing = ''] = tags;
    this.#write(opening);
    const within = closing && KEPT.test(tag) ? tag : parent.within;
    const keptDepth = parent.keptDepth + Number(closing !== '');
    if (this.#open.push({ closing, within, indents, unseen, keptDepth }) > MAX_DEPTH) this.#stop();
  }

  onclosetag(): void {
    this.#inTitle = false;
    this.#write(this.#open.pop()?.closing ?? '');
  }

  ontext(text: string): void {
    const { unseen, within } = this.#open.at(-1) ?? TOP;
    if (this.#inTitle) this.title += this.title.length < CHUNK_CHARS ? text : '';
    else if (!unseen) this.#write(inCell(escape(text), within));
  }

  #tags(name: string, { href, src, alt, start = '', colspan = '', class: classes = '' }: Attributes): string[] {
    if (name === 'br' || name === 'hr') return [`<${name}>`];
    if (name === 'a') {
      const target = this.#resolve(href);
      return target ? [`<a href="${escape(target)}">`, '</a>'] : [];
    }
    if (name === 'img') {
      const target = alt && this.#resolve(src);
      return [target ? `<img src="${escape(target)}" alt="${escape(alt)}">` : escape(alt ?? '')];
    }
    if (!KEPT.test(name)) return BLOCK.test(name) ? ['<div>', '</div>'] : [];
    const language = /\blanguage-[\w+#-]{1,32}/.exec(classes)?.[0];
    const columns = /^\d{1,2}$/.test(colspan) ? Number(colspan) : 0;
    const kept = [
      language ? ` class="${language}"` : '',
      /^\d{1,6}$/.test(start) ? ` start="${start}"` : '',
      columns > 1 ? ` colspan="${columns}"` : '',
    ];
    this.#room -= columns * EMPTY_CELL_COST;
    return [`<${name}${kept.join('')}>`, `</${name}>`];
  }

  #resolve(reference: string | undefined): string | undefined {
    const href = reference === undefined ? undefined : URL.parse(reference, this.#base ?? this.#url)?.href;
    return href && href.length <= MAX_URL_CHARS && /^(https?|mailto):/.test(href) ? href : undefined;
  }

  #write(html: string): void {
    if (this.isFull) return;
    const { indents } = this.#open.at(-1) ?? TOP;
    const lines = indents > 0 ? html.split(/\n|<[bh]r>/).length - 1 : 0;
    this.html += sliceText(html, 0, Math.max(this.#room, 0));
    this.#room -= html.length + lines * indents * INDENT_COST;
    if (this.#room < 0) this.#stop();
  }

  #stop(): void {
    this.isFull = true;
    this.#parser?.pause();
  }
}

/**
 * Reduces a page to what a reader sees, as well-formed HTML of bounded size and depth with absolute links. The cost of
 * converting it is then bounded too, whatever the page held.
 */
export async function simplify(
  page: string,
  url: string,
  maxChars: number,
  signal: AbortSignal,
): Promise<{ html: string; title: string; isFull: boolean }> {
  const simplifier = new Simplifier(url, maxChars);
  const parser = new Parser(simplifier);
  for (let at = 0; at < page.length && !simplifier.isFull; at += CHUNK_CHARS) {
    parser.write(page.slice(at, at + CHUNK_CHARS));
    // Other runs, and the renewal of their leases, go on meanwhile.
    await setImmediate(undefined, { signal });
  }
  parser.end();
  return simplifier;
}
