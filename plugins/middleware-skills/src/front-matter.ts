import { describeIssues } from '@actoviq/core/util';
import { type Document, isMap, isScalar, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { LineError, type Warn } from './problems.ts';

const MAX_HEADER_CHARS = 32_768;

/** Every scalar stays text, so that `1.10` and `no` reach the zod schema as they were typed. */
const parseYaml = (source: string, lineCounter?: LineCounter): Document =>
  parseDocument(source, { schema: 'failsafe', merge: true, prettyErrors: false, logLevel: 'error', lineCounter });

const faultOf = ({ errors, warnings }: Document) => errors[0] ?? warnings[0];

/** People write `description: Use when: …` and `hint: [file] to read`. Neither is YAML, and both mean plain text. */
function quoteProse(entry: string, header: string): string {
  const [, key, value] = /^([\w-]+):[ \t]+(?![|>][\d+-]*[ \t]*(?:[#\n]|$))([^\s#].*)$/s.exec(entry) ?? [];
  if (!key || !value) return entry;
  const isEmphasis = /^\*\S*[ *]/.test(value.trim());
  // YAML would take the first word of `&c. and more` for an anchor, and drop it.
  const anchor = /^&(\S+) /.exec(value)?.[1];
  const isUnusedAnchor = anchor !== undefined && !header.includes(`*${anchor}`);
  if (!isEmphasis && !isUnusedAnchor && !faultOf(parseYaml(entry))) return entry;
  const lines = value.split('\n');
  const kept = lines.filter((line) => !line.startsWith('#')).map((line) => line.trim());
  // The line breaks keep later entries at their places.
  return `${key}: ${JSON.stringify(kept.filter(Boolean).join(' '))}${'\n'.repeat(lines.length - 1)}`;
}

function split(text: string): { header: string; body: string } {
  const opening = /^\s*---[ \t]*(?=\n)/.exec(text)?.[0];
  if (!opening) throw new LineError('It must begin with front matter, between two lines of "---".', 1);
  const rest = text.slice(opening.length);
  const closing = /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(rest);
  if (!closing) throw new LineError('The front matter has no closing line of "---".', 1);
  if (closing.index > MAX_HEADER_CHARS)
    throw new LineError(`The front matter is longer than ${MAX_HEADER_CHARS} characters.`, 1);
  return {
    // Text copied from a web page has no-break spaces, which YAML does not count as spaces.
    header: opening.replace(/[^\n]/g, '') + rest.slice(0, closing.index + 1).replaceAll('\u00A0', ' '),
    body: rest.slice(closing.index + closing[0].length).trim(),
  };
}

/** `maxTurns`, `max-turns` and `Max_Turns` are one key. */
const plainKey = (key: string): string => key.toLowerCase().replace(/[-_\s]/g, '');

export interface Markdown<T> {
  readonly fields: T;
  readonly body: string;
  /** The keys that the schema does not know. */
  readonly otherKeys: readonly string[];
  readonly lineOf: (key: string) => number | undefined;
}

export function parseMarkdown<S extends z.ZodObject>(text: string, schema: S, warn: Warn): Markdown<z.output<S>> {
  const { header, body } = split(text);
  const lines = new LineCounter();
  const entries = header.split(/^(?=[\w-]+:(?:\s|$))/m);
  const document = parseYaml(entries.map((entry) => quoteProse(entry, header)).join(''), lines);
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const fault = faultOf(document);
  if (fault) throw new LineError(`The front matter is not valid YAML: ${fault.message}.`, lineAt(fault.pos[0]));
  if (!isMap(document.contents)) throw new LineError('The front matter must be lines of "key: value".', 2);

  const places = new Map<string, number>();
  for (const { key, value } of document.contents.items) {
    if (!isScalar(key)) continue;
    const line = lineAt(key.range?.[0] ?? 0);
    const name = String(key.value);
    if (places.has(plainKey(name))) throw new LineError(`"${name}" is given twice.`, line);
    places.set(plainKey(name), line);
    if (isScalar(value) && value.type === 'PLAIN' && /^[^\s#]/.test(value.comment ?? ''))
      warn(`YAML reads "#${value.comment}" as a comment. Put the value in quotes to keep it.`, line);
  }
  const lineOf = (key: string): number | undefined => places.get(plainKey(key));

  const known = new Map(Object.keys(schema.shape).map((key) => [plainKey(key), key]));
  // The trip through JSON refuses an alias that holds itself, which could not be stored.
  const given = Object.entries(JSON.parse(JSON.stringify(document.toJS())) as Record<string, unknown>);
  const result = schema.safeParse(
    Object.fromEntries(given.map(([key, value]) => [known.get(plainKey(key)) ?? key, value])),
    { error: ({ input }) => (input === undefined ? 'It is missing.' : undefined) },
  );
  if (!result.success) {
    const { issues } = result.error;
    throw new LineError(describeIssues(issues), lineOf(String(issues[0]?.path[0])) ?? 1);
  }
  const otherKeys = given.map(([key]) => key).filter((key) => !known.has(plainKey(key)));
  return { fields: result.data, body, otherKeys, lineOf };
}

const isBlank = (value: unknown): boolean => value === null || (typeof value === 'string' && /^(|~|null)$/.test(value));

/** A key with no value counts as left out. */
export const optional = <S extends z.ZodType>(schema: S) =>
  z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional());

export const prose = () => z.string().trim().min(1, 'It is empty.');

/** A YAML list, or names between commas or spaces. `Bash(git log:*)` is one name. With no value it is an empty list. */
export const names = () =>
  z.preprocess((value) => {
    if (isBlank(value)) return [];
    return typeof value === 'string' ? (value.match(/(?:\([^()]*\)|[^\s,])+/g) ?? []) : value;
  }, z.array(prose()));

export const displayName = () =>
  prose()
    .max(64)
    .regex(/^\P{Cc}*$/u, 'It must be one line.');
