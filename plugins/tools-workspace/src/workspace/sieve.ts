// Turns a glob into one for ripgrep that, at any depth, matches at least all that the first does.

/** A choice of words, a class, a run of stars, or one character. */
const PIECES = /\{[\w.-]+(?:,[\w.-]+)+\}|\[[!^]?[\w.-]+\]|\*+|./gs;
/** ripgrep matches bytes, of which a character beyond ASCII has several. */
const ANY_CHARACTER = '?,[! -~]*';
/** The brackets may be part of the name. */
const BRACKETED = '[[]*';

function isPlainClass(piece: string): boolean {
  const isInOrder = ([range]: RegExpExecArray): boolean => range.charAt(0) <= range.charAt(2);
  return /^\[(?:\w(?:-\w)?)+\]$/.test(piece) && [...piece.matchAll(/\w-\w/g)].every(isInOrder);
}

function widen(piece: string): string | undefined {
  if (piece === '?') return `{${ANY_CHARACTER}}`;
  if (/^\[./.test(piece)) return `{${isPlainClass(piece) ? piece : ANY_CHARACTER},${BRACKETED}}`;
  return /^(?:[\w.*@()+-]|\{.+)$/.test(piece) && !piece.includes('..') ? piece : undefined;
}

function widenName(name: string): string | undefined {
  if (name === '**') return name;
  const pieces = name.match(PIECES)?.map(widen);
  return !pieces || pieces.includes(undefined) || /^\.+$/.test(name) ? undefined : pieces.join('');
}

/** Nothing, if ripgrep might read the glob otherwise than `globMatcher` does. */
export function sieveOf(glob: string): string | undefined {
  const names = glob
    .replace(/^\*\*\//, '')
    .split('/')
    .map(widenName);
  return names.includes(undefined) ? undefined : names.join('/');
}
