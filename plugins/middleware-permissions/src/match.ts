// Whether a rule applies to a call. Doubt counts against the call: it widens what restricts, and narrows what allows.
import type { RunContext, ToolCall } from '@actoviq/core';
import type { Pattern, Selector } from './options.ts';

/** What would let a wildcard reach a second command, a redirection or a parent, in a path or a URL. */
const ESCAPES = /[;&|`<>\n\r]|\$[({]|(?:^|[\s/\\="'])(?:(?:\.|%2e)\t*){2}(?:$|[\s/\\"'?#])/i;

const listOf = <T>(value: T | readonly T[]): readonly T[] => (Array.isArray(value) ? (value as T[]) : [value as T]);

/** Searches from left to right and never goes back, so no text can make it slow. */
export function matchesGlob(glob: string, text: string): boolean {
  if (!glob.includes('*')) return glob === text;
  const [head = '', ...pieces] = glob.split('*');
  const tail = pieces.pop() ?? '';
  let at = head.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return at <= text.length - tail.length && text.startsWith(head) && text.endsWith(tail);
}

function asPlainPath(text: string): string {
  const segments: string[] = [];
  for (const segment of text.split(/[/\\]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return (/^[/\\]/.test(text) ? '/' : '') + segments.join('/');
}

const plainly = (text: string): string => text.normalize().trim().replace(/\s+/g, ' ').toLowerCase();

/** Other case, other spacing, a detour in a path or a place in a chain of commands is no way round. */
function restrictsText(glob: string, text: string): boolean {
  const globs = [glob, asPlainPath(glob) || glob].map(plainly);
  const forms = [text, asPlainPath(text), ...text.split(/[;&|`()\n\r]+/)].map(plainly);
  return matchesGlob(glob, text) || globs.some((plain) => forms.some((form) => matchesGlob(plain, form)));
}

function allowsText(glob: string, text: string): boolean {
  if (glob === '*' || !glob.includes('*')) return matchesGlob(glob, text);
  return matchesGlob(glob, text) && !ESCAPES.test(text);
}

function matchesValue(pattern: Pattern, value: unknown, allows: boolean): boolean {
  if (typeof pattern === 'string') {
    if (typeof value === 'string') return allows ? allowsText(pattern, value) : restrictsText(pattern, value);
    return !allows && value !== undefined && (pattern === '*' || isSpelt(value, pattern));
  }
  if (typeof pattern !== 'object' || pattern === null) return value === pattern || (!allows && isSpelt(pattern, value));
  if (typeof value !== 'number') return !allows && value != null && !isOutside(pattern, Number(value));
  return !isOutside(pattern, value);
}

const isSpelt = (scalar: unknown, text: unknown): boolean =>
  (typeof scalar === 'number' || typeof scalar === 'boolean') && String(scalar) === text;

const isOutside = ({ min = -Infinity, max = Infinity }, value: number): boolean => value < min || value > max;

/** A list on the way gives a value for each element, unless the path names one. What is missing is `undefined`. */
function valuesAt(value: unknown, path: readonly string[], depth = 0): unknown[] {
  const key = path[depth];
  if (Array.isArray(value) && !/^\d+$/.test(key ?? ''))
    return value.flatMap((element) => valuesAt(element, path, depth));
  if (key === undefined) return [value];
  const isThere = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
  return isThere ? valuesAt((value as Record<string, unknown>)[key], path, depth + 1) : [undefined];
}

function matchesInput(conditions: NonNullable<Selector['input']>, input: unknown, allows: boolean): boolean {
  return Object.entries(conditions).every(([path, patterns]) => {
    const values = valuesAt(input, path.split('.'));
    const fits = (value: unknown): boolean => listOf(patterns).some((pattern) => matchesValue(pattern, value, allows));
    return allows ? values.length > 0 && values.every(fits) : values.some(fits);
  });
}

export function selects(selector: Selector, call: ToolCall, context: RunContext, allows: boolean): boolean {
  const { tool, effect, input, when } = selector;
  const { name, aliases, effect: declared = 'side-effect' } = call.tool;
  const isNamed = (glob: string): boolean =>
    matchesGlob(glob, name) || (!allows && !!aliases?.some((alias) => matchesGlob(glob, alias)));
  if (tool !== undefined && !listOf(tool).some(isNamed)) return false;
  if (effect !== undefined && !listOf(effect).includes(declared)) return false;
  // A schema may have turned an argument into something, such as a URL, that no pattern could match.
  const fits =
    !input || matchesInput(input, call.input, allows) || (!allows && matchesInput(input, call.arguments, false));
  if (!fits) return false;
  if (!when) return true;
  const found: unknown = when(call, context);
  // A promise is truthy, and would allow everything.
  if (typeof found !== 'boolean') throw new Error("A rule's `when` must return true or false.");
  return found;
}
