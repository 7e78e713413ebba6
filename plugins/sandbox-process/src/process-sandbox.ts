import { ActoviqError, type Sandbox } from '@actoviq/core';
import * as z from 'zod';
import { bubblewrap } from './bubblewrap.ts';
import { isolationFields, type IsolationOptions, parseOptions } from './options.ts';
import { createSandbox } from './sandbox.ts';
import { seatbelt } from './seatbelt.ts';

export interface ProcessSandboxOptions extends IsolationOptions {
  /** The path of `bwrap` or `sandbox-exec`, if it is not in `/usr/bin`. */
  readonly executable?: string;
}

/** Isolates commands with bubblewrap on Linux and Seatbelt on macOS. Anywhere else it throws. */
export function processSandbox(options: ProcessSandboxOptions = {}): Sandbox {
  const schema = z.strictObject({ ...isolationFields(), executable: z.string().min(1).optional() });
  const settings = parseOptions('processSandbox', schema, options);
  const { platform } = process;
  if (platform === 'linux') return createSandbox(bubblewrap(settings, settings.executable), settings);
  if (platform !== 'darwin') {
    throw new ActoviqError(
      'sandbox_unavailable',
      `There is no process sandbox for ${platform}. Use containerSandbox().`,
    );
  }
  if (options.memoryMb !== undefined) {
    throw new ActoviqError('sandbox_unavailable', 'macOS cannot enforce memoryMb. Use containerSandbox().');
  }
  return createSandbox(seatbelt(settings, settings.executable), settings);
}
