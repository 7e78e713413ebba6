import { win32 } from 'node:path';
import type { Sandbox } from '@actoviq/core';
import * as z from 'zod';
import { baseEnvironment, inherit } from './environment.ts';
import { commandFields, type CommandOptions, parseOptions } from './options.ts';
import { createSandbox, type Driver } from './sandbox.ts';
import { bashArguments, powershellArguments } from './shell.ts';

export interface UnconfinedOptions extends CommandOptions {
  /** The path of bash, such as Git for Windows'. Defaults to `/bin/bash`, and on Windows to using PowerShell. */
  readonly bash?: string;
}

function hostShell(variables: Record<string, string>, given: string | undefined): Driver {
  const env = { ...baseEnvironment(process.platform), ...inherit(['HOME', 'USER', 'TMPDIR']), ...variables };
  const advice = 'Name a shell with the option "bash".';
  if (process.platform === 'win32' && !given) {
    const file = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe');
    return {
      dialect: 'powershell',
      advice,
      invoke: ({ script }) => ({ file, env, args: powershellArguments(script) }),
    };
  }
  const file = given ?? '/bin/bash';
  return {
    dialect: 'bash',
    advice,
    invoke: ({ script }) => ({ file, env, args: ['--norc', ...bashArguments(file, script)] }),
  };
}

/**
 * Runs commands with no isolation: they can read, write and reach whatever the host can. Only the clean environment
 * and the limits on time and output hold. It is for a host that is itself disposable, or that approves each command.
 */
export function unconfined(options: UnconfinedOptions = {}): Sandbox {
  const schema = z.strictObject({ ...commandFields(), bash: z.string().min(1).optional() });
  const settings = parseOptions('unconfined', schema, options);
  return createSandbox(hostShell(settings.env, settings.bash), settings);
}
