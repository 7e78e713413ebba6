import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import release from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core';
import type { Limit, Limits, Result } from './protocol.ts';

/** Node's types leave it out. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { grow(pages: number): number };
};

const PAGES_PER_MB = 16;
const JOBS_BETWEEN_CHECKS = 64;
const MAX_MESSAGE_CHARS = 2000;

export function compileQuickJs(): object {
  const path = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
  return new WebAssembly.Module(readFileSync(path));
}

/** One realm, in a WebAssembly instance of its own. Nothing in it is ever freed: the instance is dropped whole. */
export class Machine {
  readonly #context: QuickJSContext;
  #leftMs: number;
  #leftChars: number;
  #deadline = Infinity;
  #sent: string[] = [];
  #exceeded: Limit | undefined;

  static async create(wasmModule: object, limits: Limits): Promise<Machine> {
    // QuickJS's own memory limit misses most allocations. This one cannot, and untouched pages cost nothing.
    const pages = limits.memoryMb * PAGES_PER_MB;
    const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    // The package's types describe its CommonJS build, where the default export is nested.
    const variant = newVariant(release as unknown as QuickJSSyncVariant, { wasmModule, wasmMemory });
    const machine = new Machine((await newQuickJSWASMModuleFromVariant(variant)).newContext(), limits);
    // The memory is at its maximum already, so asking for more means that it is used up.
    wasmMemory.grow = () => {
      machine.#exceeded ??= 'memory';
      throw new RangeError('The memory is at its maximum.');
    };
    return machine;
  }

  private constructor(context: QuickJSContext, { stackKb, timeMs, outputChars }: Limits) {
    this.#context = context;
    this.#leftMs = timeMs;
    this.#leftChars = outputChars;
    context.runtime.setMaxStackSize(stackKb * 1024);
    context.runtime.setInterruptHandler(() => this.#mustStop());
    const send = context.newFunction('send', (text) => this.#receive(context.getString(text)));
    context.setProp(context.global, 'send', send);
  }

  /** After any result but `done`, the machine must not be used again. */
  run(pieces: readonly string[]): Result {
    this.#deadline = performance.now() + this.#leftMs;
    let message: string | undefined;
    try {
      for (const piece of pieces) message ??= this.#evaluate(piece);
    } catch (error) {
      // Some recursion inside QuickJS uses up the thread's stack before the one that it watches.
      if (error instanceof RangeError) this.#exceeded ??= 'stack';
      message = String(error);
    }
    if (message && /^\w+Error: stack overflow$/.test(message)) this.#exceeded ??= 'stack';
    this.#mustStop();
    if (this.#exceeded) return { type: 'exceeded', limit: this.#exceeded };
    if (message !== undefined) return { type: 'threw', message: message.slice(0, MAX_MESSAGE_CHARS) };
    this.#leftMs = this.#deadline - performance.now();
    return { type: 'done', sent: this.#sent, leftMs: this.#leftMs };
  }

  /** Returns the text of what was thrown, if anything. */
  #evaluate(piece: string): string | undefined {
    const { runtime } = this.#context;
    this.#sent = [];
    const evaluated = this.#context.evalCode(piece, 'piece', { type: 'global' });
    if (evaluated.error) return this.#describe(evaluated.error);
    evaluated.dispose();
    while (!this.#mustStop() && runtime.hasPendingJob()) {
      const { error } = runtime.executePendingJobs(JOBS_BETWEEN_CHECKS);
      if (error) return this.#describe(error);
    }
    return undefined;
  }

  #describe(thrown: QuickJSHandle): string {
    return this.#exceeded ?? this.#context.getString(thrown);
  }

  #receive(text: string): void {
    // An empty text still takes room on the host.
    this.#leftChars -= Math.max(text.length, 1);
    if (this.#leftChars < 0) this.#exceeded ??= 'output';
    else this.#sent.push(text);
  }

  #mustStop(): boolean {
    if (performance.now() > this.#deadline) this.#exceeded ??= 'time';
    return this.#exceeded !== undefined;
  }
}
