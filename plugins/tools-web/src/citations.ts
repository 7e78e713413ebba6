import {
  type Citation,
  defineMiddleware,
  type HookContext,
  isResult,
  type Item,
  type Middleware,
  type Part,
  textOf,
} from '@actoviq/core';
import * as z from 'zod';
import { MAX_URL_CHARS } from './guard.ts';

/** A page that a tool has read. Any tool can name some, in a `sources` list in its output. */
export interface Source {
  readonly url: string;
  readonly title?: string;
  readonly redirectedFrom?: string;
}

/** By `pageKey`. */
type Known = Record<string, { url: string; title?: string }>;

/** The same for all addresses of one page, and nothing for what is no web address. */
export function pageKey(text: string): string | undefined {
  const url = text.length <= MAX_URL_CHARS ? URL.parse(text) : null;
  return url && /^https?:$/.test(url.protocol) ? url.origin + url.pathname.replace(/\/$/, '') + url.search : undefined;
}

/** A Markdown link, or else a bare address. Either may hold one level of brackets, as Wikipedia's do. */
const LINK =
  /\[(?:[^[\]\n]|\[[^[\]\n]*])*]\(<?(https?:(?:[^\s()<>[\]]|\([^\s()]*\)|\[[^\s[\]]*])+)>?(?: "[^"\n]*")?\)|https?:\/\/(?:[^\s()<>[\]"`。，、；）]|\([^\s()]*\))+/g;

function cite(part: Part, known: Known): Part {
  if (part.type !== 'text') return part;
  const found: Citation[] = [];
  for (const { 0: whole, 1: target, index: start } of part.text.matchAll(LINK)) {
    const link = target ? whole : whole.replace(/[.,;:!?*']{1,9}$/, '');
    const source = known[pageKey(target ?? link) ?? ''];
    if (source) found.push({ ...source, start, end: start + link.length });
  }
  return found.length > 0 ? { ...part, citations: [...(part.citations ?? []), ...found] } : part;
}

const recorded = ({ state }: HookContext): Known => (state.get() ?? {}) as Known;

/**
 * Records the sources that tools read, and turns the model's links to them into citations. A link to anything else
 * gets none, so an invented address is never passed off as a source.
 */
export function citations(): Middleware {
  const source = z.object({ url: z.string(), title: z.string().optional(), redirectedFrom: z.string().optional() });
  const withSources = z.object({ sources: z.array(source) });

  function sourcesOf(items: readonly Item[]): Known {
    const known: Known = {};
    for (const item of items) {
      if (!isResult(item) || item.status !== 'ok' || !Object.hasOwn(Object(item.output) as object, 'sources')) continue;
      for (const { url, title, redirectedFrom = url } of withSources.safeParse(item.output).data?.sources ?? []) {
        for (const key of [pageKey(url), pageKey(redirectedFrom)]) if (key) known[key] = { url, title };
      }
    }
    return known;
  }

  return defineMiddleware({
    name: 'citations',
    sections: { citations: 'After each claim that rests on a web page, add a Markdown link to that page.' },
    // Kept apart from the history, where a long result becomes a preview.
    afterToolCall(result, ctx) {
      const added = sourcesOf([result]);
      if (Object.keys(added).length > 0) ctx.state.set({ ...recorded(ctx), ...added });
    },
    afterModelResponse(response, ctx) {
      if (!textOf(response.items).includes('://')) return undefined;
      const known = { ...citedIn(ctx.history), ...sourcesOf(ctx.history), ...recorded(ctx) };
      const items = response.items.map((item) =>
        item.type === 'message' ? { ...item, content: item.content.map((part) => cite(part, known)) } : item,
      );
      return { ...response, items };
    },
  });
}

function citedIn(items: readonly Item[]): Known {
  const known: Known = {};
  for (const { url = '', title } of citationsOf(items)) {
    const key = pageKey(url);
    if (key) known[key] = { url, title };
  }
  return known;
}

/** The citations in the model's messages, in order. Those of a provider's hosted search are among them. */
export function citationsOf(items: readonly Item[]): Citation[] {
  return items
    .flatMap((item) => (item.type === 'message' && item.role === 'assistant' ? item.content : []))
    .flatMap((part) => (part.type === 'text' && part.citations) || []);
}
