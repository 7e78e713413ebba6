import { realpath } from 'node:fs/promises';
import { ActoviqError, type Sandbox, type SandboxCommand } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { createJobs } from './jobs.ts';
import { type Invocation, type Launch, runLaunch } from './launch.ts';
import type { CommandSettings } from './options.ts';

export interface Driver {
  readonly dialect: Sandbox['dialect'];
  /** What to do if it does not work here. */
  readonly advice: string;
  /** The command's workspace is a real path. */
  readonly invoke: (command: SandboxCommand) => Invocation;
}

const TRIAL_MS = 60_000;
/** Linux takes no longer argument. */
const MAX_SCRIPT_BYTES = 131_071;

export function createSandbox(driver: Driver, settings: CommandSettings): Sandbox {
  let trial: Promise<void> | undefined;

  function launchOf(command: SandboxCommand, limitMs: number): Launch {
    const timeoutMs = Math.min(command.timeoutMs ?? limitMs, limitMs);
    return { ...driver.invoke(command), cwd: command.workspace, timeoutMs, maxOutputChars: settings.maxOutputChars };
  }

  /** Without a trial, a sandbox that cannot start would look like a command that has failed. */
  async function tryOut(workspace: string): Promise<void> {
    try {
      const { exitCode, output } = await runLaunch(launchOf({ script: 'exit 0', workspace }, TRIAL_MS));
      if (exitCode !== 0) throw new Error(output.trim() || 'an empty command failed');
    } catch (error) {
      trial = undefined;
      const message = `The sandbox cannot start, so nothing was run (${messageOf(error)}). ${driver.advice}`;
      throw new ActoviqError('sandbox_unavailable', message, { cause: error });
    }
  }

  async function plan(command: SandboxCommand, limitMs: number): Promise<Launch> {
    if (command.script.includes('\0') || Buffer.byteLength(command.script) > MAX_SCRIPT_BYTES) {
      throw new ActoviqError('invalid_input', 'A command must be under 128 KiB, and hold no NUL character.');
    }
    const workspace = await realpath(command.workspace);
    await (trial ??= Promise.resolve(workspace).then(tryOut));
    return launchOf({ ...command, workspace }, limitMs);
  }

  return {
    dialect: driver.dialect,
    run: async (command, { signal, onOutput } = {}) =>
      runLaunch(await plan(command, settings.timeoutMs), { signal, onOutput }),
    jobs: createJobs(settings.jobsFolder, (command) => plan(command, settings.jobTimeoutMs)),
  };
}
