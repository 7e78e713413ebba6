/** Keeps the start and the end of a text of any length: a build names its task first and its error last. */
export class CappedOutput {
  readonly #limit: number;
  #head = '';
  #tail = '';
  #length = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Returns the part of the piece that falls within the limit. */
  append(piece: string): string {
    const shown = piece.slice(0, this.#limit - this.#head.length);
    this.#head += shown;
    this.#tail = (this.#tail + piece).slice(-Math.floor(this.#limit / 2));
    this.#length += piece.length;
    return shown.toWellFormed();
  }

  toString(): string {
    const omitted = this.#length - this.#limit;
    if (omitted <= 0) return this.#head;
    const start = this.#head.slice(0, this.#limit - this.#tail.length);
    return `${start}\n[${omitted} characters left out]\n${this.#tail}`.toWellFormed();
  }
}
