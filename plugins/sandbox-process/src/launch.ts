// Runs one process within its limits. A job's supervisor loads this too, so it imports only Node's own modules.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { constants } from 'node:os';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { CommandResult } from '@actoviq/core';
import { CappedOutput } from './output.ts';
import { openPipe, type Pipe } from './pipe.ts';
import { killTree, outputOf, signalProcess } from './tree.ts';

/** How a driver has a command run. It is JSON, so that it can be handed to a supervisor. */
export interface Invocation {
  readonly file: string;
  readonly args: readonly string[];
  readonly env: Record<string, string>;
  /** Arguments for `file` that end what killing it does not, such as a container. */
  readonly stopArgs?: readonly string[];
  /** A folder that is made before the command and removed after it. */
  readonly scratch?: string;
}

export interface Launch extends Invocation {
  readonly cwd: string;
  readonly timeoutMs: number;
  readonly maxOutputChars: number;
}

interface Watcher {
  readonly signal?: AbortSignal;
  readonly onOutput?: (text: string) => void;
  readonly output?: CappedOutput;
}

/** How long a process that has escaped its group may hold the pipes after the shell has exited. */
const DRAIN_MS = 200;

/** A session of its own gives a command a process group to kill, and no terminal to type into. */
const isDetached = (): boolean => process.platform !== 'win32';

function start({ file, args, env, cwd }: Launch, pipe: Pipe | undefined): ChildProcess {
  const out = pipe?.writer ?? 'pipe';
  try {
    return spawn(file, args, { cwd, env, detached: isDetached(), windowsHide: true, stdio: ['ignore', out, out] });
  } finally {
    if (pipe) closeSync(pipe.writer);
  }
}

async function runToEnd(launch: Launch, watcher: Watcher): Promise<CommandResult> {
  const { file, env, stopArgs } = launch;
  const { signal, onOutput, output = new CappedOutput(launch.maxOutputChars) } = watcher;
  const pipe = process.platform === 'linux' ? await openPipe() : undefined;
  if (signal?.aborted) {
    // With no writer, the reader ends and closes.
    if (pipe) closeSync(pipe.writer);
    return { status: 'stopped', output: '' };
  }

  const child = start(launch, pipe);
  const { pid } = child;
  if (pid === undefined) throw ((await once(child, 'error')) as [Error])[0];
  const streams = [pipe?.reader, child.stdout, child.stderr].filter((stream) => !!stream);
  const exited = once(child, 'exit') as Promise<[number, null] | [null, NodeJS.Signals]>;
  const closed = Promise.allSettled(streams.map((stream) => once(stream, 'close')));
  for (const stream of streams) {
    stream.setEncoding('utf8').on('data', (piece: string) => {
      const shown = output.append(piece);
      if (shown) onOutput?.(shown);
    });
  }

  let ending: { readonly status: 'timed-out' | 'stopped'; readonly done: Promise<void> } | undefined;
  const end = (status: 'timed-out' | 'stopped') => (ending ??= { status, done: killTree(pid, exited) });
  const onAbort = (): void => void end('stopped');
  const timer = setTimeout(end, launch.timeoutMs, 'timed-out');
  signal?.addEventListener('abort', onAbort);
  const [code, endedBy] = await exited;
  clearTimeout(timer);
  signal?.removeEventListener('abort', onAbort);

  await ending?.done;
  if (ending && stopArgs) await outputOf(file, stopArgs, env);
  if (isDetached()) signalProcess(-pid, 'SIGKILL');
  // The extra turn reads what a busy event loop has left in the pipes.
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false }).then(() => nextTurn())]);
  for (const stream of streams) stream.destroy();
  if (ending) return { status: ending.status, output: output.toString() };
  return { status: 'exited', exitCode: endedBy ? 128 + constants.signals[endedBy] : code, output: output.toString() };
}

export async function runLaunch(launch: Launch, watcher: Watcher = {}): Promise<CommandResult> {
  const { scratch } = launch;
  if (scratch) await mkdir(scratch, { mode: 0o700 });
  try {
    return await runToEnd(launch, watcher);
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}
