// Removes known secrets from what a tool hands back.
const MASK = '[redacted]';
const MAX_DEPTH = 256;
const MAX_CAUSES = 8;
/** An error must keep all that the kernel reads, or an effect that may have happened would pass for a plain failure. */
const FACTS = ['name', 'type', 'code', 'status', 'statusCode', 'retryable', 'retryAfterMs'];
const LINKS = ['cause', 'detail', 'errors'];

/** One character for each byte, so that bytes can be searched as text. */
function toBinary(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

/** The secret as it appears in text, bytes, JSON, a URL, and at each offset in base64 (a Basic header, say). */
function formsOf(secret: string): string[] {
  const binary = toBinary(new TextEncoder().encode(secret));
  const inBase64 = [0, 1, 2].flatMap((offset) => {
    const encoded = btoa('\0'.repeat(offset) + binary);
    // The characters at each end also depend on the bytes next to the secret.
    const inner = encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + binary.length) * 4) / 3));
    return [inner, inner.replaceAll('+', '-').replaceAll('/', '_')];
  });
  const inQuery = new URLSearchParams({ s: secret }).toString().slice(2);
  return [
    ...new Set([secret, binary, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret), inQuery, ...inBase64]),
  ];
}

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return !prototype || !Object.getPrototypeOf(prototype);
}

export class Scrubber {
  readonly #capacity: number;
  /** By secret, the least recently added first. */
  readonly #formsBySecret = new Map<string, readonly string[]>();
  /** Longest first, so that a secret inside another does not leave the rest showing. */
  #forms: readonly string[] = [];

  constructor(capacity = Infinity) {
    this.#capacity = capacity;
  }

  add(secret: string): void {
    const known = this.#formsBySecret.get(secret);
    this.#formsBySecret.delete(secret);
    this.#formsBySecret.set(secret, known ?? formsOf(secret));
    if (known) return;
    const [oldest = ''] = this.#formsBySecret.keys();
    if (this.#formsBySecret.size > this.#capacity) this.#formsBySecret.delete(oldest);
    this.#forms = [...this.#formsBySecret.values()].flat().sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    for (const form of this.#forms) text = text.replaceAll(form, MASK);
    return text;
  }

  bytes(bytes: Uint8Array): Uint8Array {
    const binary = this.#forms.length > 0 ? toBinary(bytes) : '';
    const clean = this.text(binary);
    return clean === binary ? bytes : Uint8Array.from(clean, (byte) => byte.charCodeAt(0));
  }

  /** What is not JSON or bytes is left for the kernel to refuse. */
  value(value: unknown, depth = 0): unknown {
    if (this.#forms.length === 0) return value;
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return this.text(String(value)) === String(value) ? value : MASK;
    if (typeof value !== 'object' || value === null) return value;
    if (depth > MAX_DEPTH) throw new Error(`The output holds a cycle, or more than ${MAX_DEPTH} levels.`);
    if (value instanceof Uint8Array) return this.bytes(value);
    if (Array.isArray(value)) return value.map((element) => this.value(element, depth + 1));
    if (!isPlain(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, field]) => [this.text(key), this.value(field, depth + 1)]),
    );
  }

  /** Keeps only what tells a lost connection from a refusal, and when to retry: a client's errors hold its headers. */
  error(thrown: unknown, depth = 0, seen = new Set<object>()): unknown {
    if (this.#forms.length === 0) return thrown;
    if (typeof thrown !== 'object' || thrown === null) return this.value(thrown);
    if (seen.has(thrown)) return undefined;
    seen.add(thrown);
    if (Array.isArray(thrown)) return thrown.map((one) => this.error(one, depth, seen));
    const fields = thrown as Record<string, unknown>;
    if (depth === 0 && typeof fields.message !== 'string' && isPlain(thrown)) return this.value(thrown);
    const error = new Error(typeof fields.message === 'string' ? this.text(fields.message) : undefined);
    // Some clients name the kind of failure only in their error's class.
    Object.defineProperty(error, 'constructor', { value: thrown.constructor });
    const facts = FACTS.filter((key) => /^(string|number|boolean)$/.test(typeof fields[key]));
    const links = depth < MAX_CAUSES ? LINKS.filter((key) => fields[key] !== undefined) : [];
    return Object.assign(
      error,
      Object.fromEntries(facts.map((key) => [key, this.value(fields[key])])),
      Object.fromEntries(links.map((key) => [key, this.error(fields[key], depth + 1, seen)])),
    );
  }

  /** Resolves and rejects as `work` does, without the secrets. */
  async around<T>(work: () => T): Promise<Awaited<T>> {
    let output;
    try {
      output = await work();
    } catch (error) {
      throw this.error(error);
    }
    return this.value(output) as Awaited<T>;
  }

  /** For a text that comes in pieces: how much of its end could be the start of a secret. */
  openEnd(text: string): number {
    let longest = 0;
    for (const form of this.#forms) {
      for (let length = Math.min(form.length - 1, text.length); length > longest; length--) {
        if (text.endsWith(form.slice(0, length))) longest = length;
      }
    }
    return longest;
  }
}
