// The script's side: the code that gives it its globals, and the messages that it sends.
import { ActoviqError, type Json } from '@actoviq/core';

export type CallKind = 'tools' | 'agents' | 'sleep';

/** Calls are numbered from 0, in the order that they are sent. */
export interface CallMessage {
  readonly type: 'call';
  readonly id: number;
  readonly kind: CallKind;
  readonly name: string;
  readonly input?: Json;
}

export type Message =
  | CallMessage
  | { readonly type: 'log' | 'throw'; readonly text: string }
  | { readonly type: 'return'; readonly value?: Json }
  /** Whether a call has failed with nothing waiting for it. */
  | { readonly type: 'ignored' | 'heeded'; readonly id: number };

export interface Setup {
  readonly source: string;
  readonly input: unknown;
  readonly seed: number;
  readonly tools: readonly string[];
  readonly agents: readonly string[];
}

/** It shares a realm with the script, so it is a convenience and no defence: the host checks all that it sends. */
const PRELUDE = String.raw`(setup, now) => {
  'use strict';
  let { source, input, seed, tools, agents } = setup;
  const { send } = globalThis;
  const { stringify } = JSON;
  const RealDate = Date;
  for (const name of 'send WeakRef FinalizationRegistry Intl Atomics SharedArrayBuffer WebAssembly'.split(' ')) {
    delete globalThis[name];
  }

  globalThis.Date = function Date(...parts) {
    if (!new.target) return String(new RealDate(now));
    return Reflect.construct(RealDate, parts.length > 0 ? parts : [now], new.target);
  };
  Object.assign(Date, { prototype: RealDate.prototype, parse: RealDate.parse, UTC: RealDate.UTC, now: () => now });
  Date.prototype.constructor = Date;
  Math.random = () => {
    seed = (seed + 0x9e3779b9) | 0;
    let bits = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };

  const onlyJson = (key, value) => {
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    const isJson = kind === 'Number' ? isFinite(value) : /^(String|Boolean|Null|Undefined|Array|Object)$/.test(kind);
    if (isJson) return value;
    const advice = kind === 'Promise' ? 'Await it first.' : 'Convert it to JSON.';
    throw new TypeError('"' + key + '" is ' + (kind === 'Number' ? value : 'of type ' + kind) + '. ' + advice);
  };
  const post = (message) => send(stringify(message));
  const postChecked = (message) => send(stringify(message, onlyJson));
  const showParts = (key, value) => {
    if (value instanceof Error || value instanceof Promise || typeof value === 'bigint') return String(value);
    return value instanceof Map || value instanceof Set ? [...value] : value;
  };
  const show = (value) => {
    if (typeof value !== 'object' || value instanceof Error) return String(value);
    try {
      return stringify(value, showParts);
    } catch {
      return Object.prototype.toString.call(value);
    }
  };

  class Call extends Promise {
    static get [Symbol.species]() {
      return Promise;
    }
    then(...handlers) {
      this.heed?.();
      return super.then(...handlers);
    }
  }
  const open = new Map();
  let count = 0;
  const call = (kind, name, input) => {
    postChecked({ type: 'call', id: count, kind, name, input });
    const id = count++;
    const error = new Error();
    let isHeeded = false;
    const promise = new Call((resolve, reject) => {
      open.set(id, (outcome) => {
        if (!outcome.error) return resolve(outcome.value);
        reject(Object.assign(error, outcome.error));
        if (isHeeded) return;
        post({ type: 'ignored', id });
        promise.heed = () => post({ type: 'heeded', id });
      });
    });
    promise.catch(() => {});
    promise.heed = () => (isHeeded = true);
    return promise;
  };
  const offer = (kind, names) =>
    new Proxy(Object.fromEntries(names.map((name) => [name, (input) => call(kind, name, input)])), {
      get(known, name) {
        if (name in known || typeof name === 'symbol' || name === 'then' || name === 'toJSON') return known[name];
        throw new TypeError('There is no ' + kind + '.' + name + '. There are: ' + (names.join(', ') || 'none') + '.');
      },
    });
  const log = (...values) => post({ type: 'log', text: values.map(show).join(' ') });

  Object.assign(globalThis, {
    input,
    tools: offer('tools', tools),
    agents: offer('agents', agents),
    sleep: (ms) => call('sleep', '', ms),
    console: { log, info: log, warn: log, error: log, debug: log },
  });
  Object.defineProperty(globalThis, '__resume', {
    value(outcomes, time) {
      now = time;
      for (const outcome of outcomes) {
        open.get(outcome.id)(outcome);
        open.delete(outcome.id);
      }
    },
  });

  const main = async () => {
    const value = await (0, eval)('(async () => { "use strict"; ' + source + '\n})')();
    postChecked({ type: 'return', value });
  };
  main().catch((error) => {
    const line = /(?:<input>|, <anonymous>):(\d+)/.exec(error?.stack)?.[1];
    post({ type: 'throw', text: show(error) + (line ? ' (line ' + line + ')' : '') });
  });
}`;

/** Bytes reach a script as base64 text. */
export const encode = (value: unknown): string =>
  JSON.stringify(value, (_key, part: unknown) =>
    part instanceof Uint8Array ? Buffer.from(part).toString('base64') : part,
  );

/** As a literal, a `__proto__` key would set the prototype. */
const parsing = (json: string): string => `JSON.parse(${JSON.stringify(json)})`;

export const startPiece = (setup: Setup, now: number): string => `(${PRELUDE})(${parsing(encode(setup))}, ${now})`;

/** Each outcome is the JSON of `{ id, value }` or `{ id, error }`. */
export const resumePiece = (outcomes: readonly string[], now: number): string =>
  `__resume(${parsing(`[${outcomes.join()}]`)}, ${now})`;

export const tampered = (): ActoviqError =>
  new ActoviqError('script_failed', 'The script sent a message that makes no sense. It must not change built-ins.');

export function parseMessage(json: string): Message {
  let message: Partial<Record<'type' | 'id' | 'kind' | 'name' | 'text', unknown>>;
  try {
    message = Object(JSON.parse(json)) as typeof message;
  } catch {
    throw tampered();
  }
  const { type, id, kind, name, text } = message;
  const isCall = type === 'call' && (kind === 'tools' || kind === 'agents' || kind === 'sleep');
  const isSound =
    type === 'return' ||
    ((type === 'log' || type === 'throw') && typeof text === 'string') ||
    ((type === 'ignored' || type === 'heeded' || (isCall && typeof name === 'string')) && typeof id === 'number');
  if (isSound) return message as Message;
  throw tampered();
}
