/** Where the string that opens at `start` ends or, if it is cut off, where its last whole character does. */
function scanString(text: string, start: number): { end: number; isClosed: boolean } {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') {
    const width = text[at] !== '\\' ? 1 : text[at + 1] === 'u' ? 6 : 2;
    if (at + width > text.length) return { end: at, isClosed: false };
    at += width;
  }
  return at < text.length ? { end: at + 1, isClosed: true } : { end: at, isClosed: false };
}

/** The value that the start of a JSON object or array describes so far, or nothing. Text before it is skipped. */
export function parsePartialJson(text: string): unknown {
  const start = text.search(/[{[]/);
  if (start < 0) return undefined;
  let closers = '';
  let expectsKey = false;
  /** The longest prefix that is JSON once `closers` follow it. */
  let whole = { end: start, closers };

  for (let at = start; at < text.length;) {
    const char = text.charAt(at++);
    if (char === '"') {
      const { end, isClosed } = scanString(text, at - 1);
      if (!expectsKey) whole = { end, closers: isClosed ? closers : `"${closers}` };
      at = isClosed ? end : text.length;
    } else if (char === ',' || char === ':') {
      // A number or a literal is known to be whole only when something follows it.
      if (char === ',') whole = { end: at - 1, closers };
      expectsKey = char === ',' && closers.startsWith('}');
    } else if ('{[]}'.includes(char)) {
      closers = char === '{' ? `}${closers}` : char === '[' ? `]${closers}` : closers.slice(1);
      expectsKey = char === '{';
      whole = { end: at, closers };
      if (closers === '') break;
    }
  }
  try {
    return JSON.parse(text.slice(start, whole.end) + whole.closers);
  } catch {
    return undefined;
  }
}
