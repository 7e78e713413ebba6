import { ActoviqError, type Program, type ProgramContext, sliceText } from '@actoviq/core';
import { type CallMessage, encode, tampered } from './guest.ts';
import type { Capabilities } from './options.ts';

export interface Call {
  readonly message: CallMessage;
  /** It may change something outside the run. */
  readonly writes: boolean;
  /** Resolves to the JSON that the script is given. It never rejects. */
  readonly outcome: Promise<string>;
  error?: ActoviqError;
}

const MAX_INPUT_CHARS = 120;

/** Such as `tools.refund({"orderId":"17"})`. */
export function describeCall({ message: { kind, name, input } }: Call): string {
  const text = JSON.stringify(input) ?? '';
  const shown = text.length > MAX_INPUT_CHARS ? `${sliceText(text, 0, MAX_INPUT_CHARS)}…` : text;
  return `${kind === 'sleep' ? kind : `${kind}.${name}`}(${shown})`;
}

/** The calls of one script, each a step of the run. A call is *open* until the script has been given its outcome. */
export class Calls<TContext> {
  readonly all: Call[] = [];
  readonly #ctx: ProgramContext<TContext>;
  readonly #capabilities: Capabilities<TContext>;
  readonly #open = new Set<Call>();
  readonly #settled = new Set<number>();
  #wake: (() => void) | undefined;

  constructor(ctx: ProgramContext<TContext>, capabilities: Capabilities<TContext>) {
    this.#ctx = ctx;
    this.#capabilities = capabilities;
  }

  get hasOpen(): boolean {
    return this.#open.size > 0;
  }

  /** A sleep is not work: a script may end during one. */
  get openWork(): Call[] {
    return [...this.#open].filter(({ message }) => message.kind !== 'sleep');
  }

  /** The open calls that have an outcome, in the order that they got it. */
  get settledIds(): number[] {
    return [...this.#settled];
  }

  start(message: CallMessage): void {
    const { id, kind, name } = message;
    const { tools, maxCalls } = this.#capabilities;
    if (id !== this.all.length) throw tampered();
    if (id >= maxCalls) {
      const text = `The script was stopped at its limit of ${maxCalls} calls (maxCalls). Make fewer.`;
      throw new ActoviqError('script_limit', text);
    }
    const settle = (outcome: object): string => {
      this.#settled.add(id);
      this.#wake?.();
      return encode({ id, ...outcome });
    };
    const call: Call = {
      message,
      writes: kind === 'agents' || (kind === 'tools' && tools.get(name)?.effect !== 'read'),
      outcome: this.#perform(message).then(
        (value) => settle({ value }),
        (error: ActoviqError) => {
          call.error = error;
          return settle({ error: { code: error.code, message: error.message } });
        },
      ),
    };
    this.all.push(call);
    this.#open.add(call);
  }

  async untilSettled(): Promise<void> {
    if (this.#settled.size === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
  }

  outcomesOf(ids: readonly number[]): Promise<string[]> {
    return Promise.all(ids.map((id) => (this.all[id] as Call).outcome));
  }

  close(ids: readonly number[]): void {
    for (const id of ids) {
      this.#open.delete(this.all[id] as Call);
      this.#settled.delete(id);
    }
  }

  #perform({ id, kind, name, input }: CallMessage): Promise<unknown> {
    const key = `call-${id}`;
    if (kind === 'sleep') {
      if (typeof input === 'number') return this.#ctx.wait(key, { ms: input });
      return Promise.reject(new ActoviqError('invalid_input', 'sleep takes a number of milliseconds.'));
    }
    const target = this.#capabilities[kind].get(name);
    if (!target) throw tampered();
    if ('execute' in target) return this.#ctx.callTool(key, target, input);
    // An agent gets only text. Items would let a script write system messages, or name files for a provider to fetch.
    const isData = target.kind !== 'agent' || typeof input === 'string';
    return this.#ctx.child(key, target as Program<TContext>, isData ? input : JSON.stringify(input));
  }
}
