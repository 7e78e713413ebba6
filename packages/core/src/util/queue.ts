/** First in, first out. `Array.prototype.shift` costs the length of a long array; this does not. */
export class Queue<T> {
  #items: (T | undefined)[] = [];
  #head = 0;
  #tail = 0;

  get size(): number {
    return this.#tail - this.#head;
  }

  get first(): T | undefined {
    return this.#items[this.#head];
  }

  push(item: T): void {
    this.#items[this.#tail++] = item;
  }

  shift(): T | undefined {
    if (this.size === 0) return undefined;
    const item = this.#items[this.#head];
    this.#items[this.#head++] = undefined;
    if (this.size === 0) this.#head = this.#tail = 0;
    else if (this.#head >= 1024 && this.#head >= this.size) {
      this.#items = this.toArray();
      this.#tail = this.size;
      this.#head = 0;
    }
    return item;
  }

  toArray(): T[] {
    return this.#items.slice(this.#head, this.#tail) as T[];
  }
}
