/** Collects a streamed text. Plain `+=` would keep every piece alive, at many times the size of the text. */
export class TextBuffer {
  #text = '';
  #pieces: string[] = [];

  append(piece: string): void {
    if (this.#pieces.push(piece) === 1024) this.toString();
  }

  toString(): string {
    this.#text += this.#pieces.join('');
    this.#pieces = [];
    return this.#text;
  }
}

/** Like `slice`, but a bound inside a surrogate pair moves back to the start of the pair. */
export function sliceText(text: string, start: number, end: number): string {
  const whole = (at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  return text.slice(whole(start), whole(end));
}

/** Masks what looks like an API key, a bearer token or the password in a URL. */
export function maskSecrets(text: string): string {
  // Most text is a short name, which can hold none of them.
  if (text.length < 15 && !/[=@]/.test(text)) return text;
  return text.replace(
    /\b(?:sk|rk|gsk|xai|gh[pousr]|xox[abp])[-_][\w*-]{12,}|\bAIza[\w-]{20,}|(?<=\bBearer )[\w.~+/=-]{12,}|(?<=[?&][\w-]{0,16}(?:[kK]ey|[tT]oken|[sS]ecret|[pP]assword)=)[^\s&]+|(?<=:\/\/[^\s:/@]{0,64}:)[^\s/@]{1,256}(?=@)/g,
    '[redacted]',
  );
}
