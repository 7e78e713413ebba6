const TOKEN = /"(?:[^"\\]+|\\u[\da-f]{4}|\\[^u])*"?|[{}[\],:]|[^\s"{}[\],:]+/giy;

/** The value that the start of a JSON object or array describes so far, or nothing. Text before it is skipped. */
export function parsePartialJson(text: string): unknown {
  const start = text.search(/[{[]/);
  if (start < 0) return undefined;
  let closers = '';
  let expectsKey = false;
  /** The longest prefix that ends after a whole value or an opening bracket, and what would close it. */
  let whole = { end: start, closers };

  for (let at = start; at < text.length;) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text)?.[0];
    at += token?.length ?? 1;
    if (!token) continue;
    const [first] = token;
    if (first === ',' || first === ':') {
      expectsKey = first === ',' && closers.startsWith('}');
      continue;
    }
    if (first === '{' || first === '[') closers = (first === '{' ? '}' : ']') + closers;
    else if (first === '}' || first === ']') closers = closers.slice(1);
    else if (first === '"' && !isClosed(token)) {
      if (!expectsKey) whole = { end: at, closers: `"${closers}` };
      break;
    } else if (expectsKey || (first !== '"' && at === text.length)) continue;
    expectsKey = first === '{';
    whole = { end: at, closers };
    if (closers === '') break;
  }
  try {
    return JSON.parse(text.slice(start, whole.end) + whole.closers);
  } catch {
    return undefined;
  }
}

function isClosed(quoted: string): boolean {
  let backslashes = 0;
  while (quoted.at(-2 - backslashes) === '\\') backslashes++;
  return quoted.length > 1 && quoted.endsWith('"') && backslashes % 2 === 0;
}
