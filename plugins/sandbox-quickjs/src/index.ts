import { ActoviqError, type ScriptSandbox } from '@actoviq/core';
import { Pool, type PoolOptions, RESERVED_MS } from './pool.ts';

export interface QuickJsOptions {
  /** All of one script's memory in MiB, of which QuickJS itself takes about 6. Defaults to 64. */
  readonly memoryMb?: number;
  /** Defaults to 512. */
  readonly stackKb?: number;
  /** A script's own running time, in all. Waiting for its calls does not count. Defaults to 5,000. */
  readonly timeMs?: number;
  /** All that leaves a script: its calls' arguments, its logs and its result. Defaults to 4,000,000. */
  readonly outputChars?: number;
  /** How many scripts can compute at once, in each runtime. Defaults to 8. */
  readonly maxWorkers?: number;
  /** A worker that has had nothing to do for this long is ended. Defaults to 1,000. */
  readonly idleMs?: number;
}

const DAY_MS = 86_400_000;

function inRange(options: QuickJsOptions, name: keyof QuickJsOptions, usual: number, min: number, max: number): number {
  const value = options[name] ?? usual;
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new ActoviqError('invalid_definition', `${name} must be a whole number from ${min} to ${max}, not ${value}.`);
}

/** A sandbox for untrusted scripts: QuickJS compiled to WebAssembly, on worker threads. */
export function quickjs(options: QuickJsOptions = {}): ScriptSandbox {
  const settings: PoolOptions = {
    // The WebAssembly module fixes the bounds of memory and stack.
    memoryMb: inRange(options, 'memoryMb', 64, 16, 1024),
    stackKb: inRange(options, 'stackKb', 512, 64, 4096),
    timeMs: inRange(options, 'timeMs', 5000, 1, DAY_MS),
    outputChars: inRange(options, 'outputChars', 4_000_000, 1, 500_000_000),
    maxWorkers: inRange(options, 'maxWorkers', 8, 1, 1024),
    idleMs: inRange(options, 'idleMs', 1000, RESERVED_MS, DAY_MS),
  };
  return { open: () => new Pool(settings), close: (pool: Pool) => pool.close() };
}
