// A model sees text with no byte-order mark and with `\n` between lines. A file keeps its own mark and endings.
import { isUtf8 } from 'node:buffer';
import { ActoviqError, sliceText } from '@actoviq/core';

const MARK = '\uFEFF';

/** The mark stays, so that encoding the text gives the same bytes. */
export function decode(path: string, bytes: Uint8Array): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const message = `"${path}" is not UTF-8 text: it is binary, or in an encoding such as UTF-16 or Windows-1252.`;
  throw new ActoviqError('not_text', `${message} If it is text, convert it first.`);
}

const markOf = (text: string): string => (text.startsWith(MARK) ? MARK : '');

export const plain = (text: string): string => text.slice(markOf(text).length).replace(/\r\n?/g, '\n');

export const clip = (line: string, limit: number): string =>
  line.length > limit ? `${sliceText(line, 0, limit)} [cut: the line has ${line.length} characters]` : line;

/** Gives new content the mark and the line endings of the old, unless it brings endings of its own. */
export function inStyleOf(old: string, content: string): string {
  const ending = content.includes('\r') ? '\n' : (/\r\n?|\n/.exec(old)?.[0] ?? '\n');
  return (markOf(content) ? '' : markOf(old)) + content.replaceAll('\n', ending);
}

function placesOf(text: string, wanted: string, all: boolean): number[] {
  const places: number[] = [];
  // Two matches that overlap are as ambiguous as any others.
  const step = all ? wanted.length : 1;
  for (let at = text.indexOf(wanted); at >= 0 && (all || places.length < 2); at = text.indexOf(wanted, at + step)) {
    places.push(at);
  }
  if (places.length === 0) {
    throw new ActoviqError(
      'edit_no_match',
      'oldText is not in the file. Read it again, and copy the text without line numbers.',
    );
  }
  if (all || places.length === 1) return places;
  throw new ActoviqError('edit_ambiguous', 'oldText occurs more than once. Add text around it, or set replaceAll.');
}

/** How much two texts share at the start, and then at the end. */
function sharedEnds(a: string, b: string): [number, number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

/** Matches whatever the line endings are, and touches only what differs. New lines end as the line they join does. */
export function replaceText(
  text: string,
  oldText: string,
  newText: string,
  all: boolean,
): [text: string, count: number] {
  const [wanted, replacement] = [plain(oldText), plain(newText)];
  if (!wanted || wanted === replacement) {
    throw new ActoviqError('invalid_input', 'oldText must not be empty, and newText must differ from it.');
  }
  const places = placesOf(plain(text), wanted, all);
  const [sameStart, sameEnd] = sharedEnds(wanted, replacement);
  const inserted = replacement.slice(sameStart, replacement.length - sameEnd);

  let [inPlain, inText] = [0, markOf(text).length];
  const advanceTo = (place: number): number => {
    for (; inPlain < place; inPlain++) inText += text[inText] === '\r' && text[inText + 1] === '\n' ? 2 : 1;
    return inText;
  };
  const endings = text.matchAll(/\r\n?|\n/g);
  let [ending, endingAt] = ['\n', -1];
  const endingAfter = (place: number): string => {
    while (endingAt < place) {
      const next = endings.next().value;
      [ending, endingAt] = next ? [next[0], next.index] : [ending, Infinity];
    }
    return ending;
  };

  let [result, copied] = ['', 0];
  for (const place of places) {
    const start = advanceTo(place + sameStart);
    result += text.slice(copied, start) + inserted.replaceAll('\n', endingAfter(start));
    copied = advanceTo(place + wanted.length - sameEnd);
  }
  return [result + text.slice(copied), places.length];
}
