const CONTEXT_LINES = 3;
const MAX_CHANGED_LINES = 20;

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return `${value}n`;
  if (value instanceof Map || value instanceof Set) return [...value];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonical(value: unknown, indent?: number): string {
  return JSON.stringify(value, sortKeys, indent) ?? 'undefined';
}

/** Line breaks inside strings are unfolded, so that a change to one line of a prompt shows as one line. */
const linesOf = (value: unknown): string[] => canonical(value, 2).split(/\n|(?<=\\n)/);

function marked(mark: string, lines: readonly string[]): string[] {
  const shown = lines.slice(0, MAX_CHANGED_LINES).map((line) => `${mark} ${line}`);
  return lines.length > shown.length ? [...shown, `${mark} … ${lines.length - shown.length} more lines`] : shown;
}

/** The stretch from the first line that differs to the last, with `-` for `before` and `+` for `after`. */
export function diff(before: unknown, after: unknown): string {
  const [old, now] = [linesOf(before), linesOf(after)];
  const shortest = Math.min(old.length, now.length);
  let start = 0;
  let end = 0;
  while (start < shortest && old[start] === now[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === now.at(-1 - end)) end++;
  return [
    ...marked(' ', old.slice(Math.max(start - CONTEXT_LINES, 0), start)),
    ...marked('-', old.slice(start, old.length - end)),
    ...marked('+', now.slice(start, now.length - end)),
    ...marked(' ', old.slice(old.length - end).slice(0, CONTEXT_LINES)),
  ].join('\n');
}

export const indented = (text: string): string => text.replace(/^/gm, '    ');
