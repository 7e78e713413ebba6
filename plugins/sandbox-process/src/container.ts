import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox, SandboxCommand } from '@actoviq/core';
import * as z from 'zod';
import { baseEnvironment, inherit } from './environment.ts';
import type { Invocation } from './launch.ts';
import { isolationFields, type IsolationOptions, parseOptions } from './options.ts';
import { createSandbox } from './sandbox.ts';
import { bashArguments } from './shell.ts';

export interface ContainerOptions extends IsolationOptions {
  /** It must hold bash, and have been pulled. */
  readonly image: string;
  /** Defaults to `docker`. */
  readonly engine?: 'docker' | 'podman';
  /** The path of the engine's client, if it is not in a system folder. */
  readonly executable?: string;
}

const CLIENT_NEEDS = ['HOME', 'XDG_RUNTIME_DIR', 'DOCKER_HOST', 'DOCKER_CONTEXT', 'DOCKER_CONFIG', 'CONTAINER_HOST'];
/** The host's `PATH` may hold a folder of the workspace, where a command could plant a client. */
const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/opt/homebrew/bin';
const MAX_PROCESSES = 1024;

const createSchema = () =>
  z.strictObject({
    ...isolationFields(),
    image: z.string().regex(/^\w/, 'Expected the name of an image'),
    engine: z.enum(['docker', 'podman']).default('docker'),
    executable: z.string().min(1).optional(),
  });

/** `C:\work` becomes `/c/work`. Other paths stay as they are, so that those in a command's output hold on the host. */
const insideOf = (path: string): string =>
  /^[a-z]:\\/i.test(path) ? `/${path.charAt(0).toLowerCase()}${path.slice(2).replaceAll('\\', '/')}` : path;

/** The value of `--mount` is a line of CSV. */
function mount(path: string, ...flags: string[]): string[] {
  const fields = ['type=bind', `source=${path}`, `target=${insideOf(path)}`, ...flags];
  return ['--mount', fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(',')];
}

function invoke(settings: z.output<ReturnType<typeof createSchema>>, command: SandboxCommand): Invocation {
  const { engine, memoryMb } = settings;
  const { script, workspace, readable = [] } = command;
  const name = `actoviq-${randomUUID()}`;
  const client = { ...baseEnvironment(process.platform), ...inherit(CLIENT_NEEDS) };
  const git = settings.writableGit ? [] : [join(workspace, '.git')];
  const user = process.getuid ? ['--user', `${process.getuid()}:${process.getgid?.()}`] : [];
  // A value stays off the command line, where other users could read it, unless the client has that variable too.
  const variables = Object.entries({ HOME: '/tmp', TERM: 'dumb', ...settings.env }).flatMap(([key, value]) => [
    '--env',
    key in client || key === 'HOME' ? `${key}=${value}` : key,
  ]);
  return {
    file: settings.executable ?? engine,
    env: { ...settings.env, ...client, ...(process.platform !== 'win32' && { PATH: SYSTEM_PATH }) },
    stopArgs: ['rm', '--force', name],
    args: [
      ['run', '--rm', '--init', '--pull', 'never', '--name', name],
      ['--read-only', '--tmpfs', '/tmp:exec', '--cap-drop', 'ALL', '--security-opt', 'no-new-privileges'],
      ['--memory', `${memoryMb}m`, '--memory-swap', `${memoryMb}m`, '--pids-limit', String(MAX_PROCESSES)],
      settings.network ? [] : ['--network', 'none'],
      engine === 'podman' ? ['--userns', 'keep-id'] : user,
      mount(workspace),
      [...settings.readable, ...readable, ...git].filter(existsSync).flatMap((path) => mount(path, 'readonly')),
      variables,
      ['--workdir', insideOf(workspace), '--entrypoint', '/bin/sh', settings.image],
      bashArguments('bash', script),
    ].flat(),
  };
}

/** Runs each command in a new Docker or Podman container. */
export function containerSandbox(options: ContainerOptions): Sandbox {
  const settings = parseOptions('containerSandbox', createSchema(), options);
  const advice = `Start ${settings.engine}, and pull the image ${settings.image}.`;
  return createSandbox({ dialect: 'bash', advice, invoke: (command) => invoke(settings, command) }, settings);
}
