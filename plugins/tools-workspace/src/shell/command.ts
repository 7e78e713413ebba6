import { ActoviqError, type RunContext, type SandboxCommand, type SandboxJob } from '@actoviq/core';
import * as z from 'zod';
import type { Locate } from '../source.ts';

export interface ShellInput {
  readonly command: string;
  readonly timeoutMs?: number;
}

export const shellFields = () => ({ command: z.string().min(1), timeoutMs: z.int().positive().optional() });

export async function commandOf(locate: Locate, input: ShellInput, context: RunContext): Promise<SandboxCommand> {
  const { root, readable } = await locate(context);
  if (root) return { script: input.command, workspace: root, readable, timeoutMs: input.timeoutMs };
  throw new ActoviqError('unsupported_capability', 'This workspace is not on disk, so no command can run in it.');
}

export function describeState(job: SandboxJob): string {
  switch (job.status) {
    case 'exited':
      return `The command exited with code ${job.exitCode}.`;
    case 'timed-out':
      return 'The command timed out, and was killed with all that it had started.';
    case 'stopped':
      return 'The command was stopped.';
    case 'running':
      return 'The command is still running.';
    case 'lost':
      return 'The command was lost, perhaps in a restart of the machine. It may have done some or all of its work.';
  }
}
