// The SDK's own stdio transport signals only the process that it started, and leaves the server behind an `npx` alive.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { deserializeMessage, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import spawn from 'cross-spawn';
import type { StdioServer } from '../client/options.ts';
import { within } from '../client/within.ts';
import { stopTree } from './process-tree.ts';

const MAX_MESSAGE_CHARS = 64 * 1024 * 1024;
const DRAIN_MS = 1000;
const STDERR_CHARS = 16_384;

export class ProcessTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The end of what the process has written there. */
  stderr = '';
  readonly #config: StdioServer;
  #child: ChildProcess | undefined;
  #closing: Promise<void> | undefined;
  #drained = Promise.resolve();
  #unfinishedLine = '';

  constructor(config: StdioServer) {
    this.#config = config;
  }

  async start(): Promise<void> {
    const { command, args = [], env, cwd } = this.#config;
    const detached = process.platform !== 'win32';
    const child = spawn(command, args, {
      env: { ...getDefaultEnvironment(), ...env },
      cwd,
      detached,
      windowsHide: true,
    });
    this.#child = child;
    for (const emitter of [child, child.stdin, child.stdout, child.stderr]) {
      emitter?.on('error', (error: Error) => this.onerror?.(error));
    }
    child.stdout?.setEncoding('utf8').on('data', (text: string) => this.#receive(text));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_CHARS);
    });
    // What it leaves behind would hold the pipes open, and so keep its calls waiting.
    child.on('exit', () => void this.close());
    this.#drained = new Promise((resolve) => child.on('close', resolve)).then(() => this.onclose?.());
    await once(child, 'spawn');
  }

  /** A write to a process that has died is lost, and `onclose` then fails the request. */
  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(serializeMessage(message));
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#stop());
  }

  async #stop(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    await stopTree(child);
    await within(DRAIN_MS, this.#drained);
    for (const pipe of child.stdio) pipe?.destroy();
  }

  #receive(text: string): void {
    const lines = text.split('\n');
    lines[0] = this.#unfinishedLine + lines[0];
    this.#unfinishedLine = lines.pop() ?? '';
    for (const line of lines) {
      try {
        this.onmessage?.(deserializeMessage(line));
      } catch (error) {
        // Servers print banners and logs here by mistake.
        this.onerror?.(error as Error);
      }
    }
    if (this.#unfinishedLine.length <= MAX_MESSAGE_CHARS) return;
    this.#unfinishedLine = '';
    this.stderr = `A message was longer than ${MAX_MESSAGE_CHARS} characters.`;
    this.#child?.stdout?.destroy();
    void this.close();
  }
}
