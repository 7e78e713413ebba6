import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { baseEnvironment } from './environment.ts';
import type { IsolationSettings } from './options.ts';
import type { Driver } from './sandbox.ts';
import { bashArguments } from './shell.ts';

const BASE = `(version 1)
(deny default)
(import "system.sb")
(allow process-exec process-fork sysctl-read file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow file-read* (subpath "/usr") (subpath "/bin") (subpath "/sbin") (subpath "/System/Library")
  (subpath "/opt/homebrew") (subpath "/Library/Developer") (subpath "/Applications/Xcode.app")
  (subpath "/private/etc/ssl") (subpath "/private/var/select") (literal "/private/etc/hosts"))
(allow file-read* file-write* (subpath (param "WORKSPACE")) (subpath (param "SCRATCH")) (subpath "/dev/fd"))`;

const NETWORK = `(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip))
(allow system-socket)
(allow mach-lookup (global-name "com.apple.trustd.agent") (global-name "com.apple.SystemConfiguration.configd"))`;

/** Paths reach the profile as parameters, so that none can be read as a rule. */
export function seatbelt(settings: IsolationSettings, executable = '/usr/bin/sandbox-exec'): Driver {
  return {
    dialect: 'bash',
    advice: 'Seatbelt cannot start inside another sandbox. Use containerSandbox() there.',
    invoke({ script, workspace, readable = [] }) {
      const scratch = join(realpathSync(tmpdir()), `actoviq-${randomUUID()}`);
      const folders = [...settings.readable, ...readable].filter(existsSync).map((path) => realpathSync(path));
      const profile = [
        BASE,
        ...folders.map((_path, at) => `(allow file-read* (subpath (param "READ_${at}")))`),
        settings.writableGit ? '' : '(deny file-write* (subpath (param "GIT")))',
        settings.network ? NETWORK : '',
      ].join('\n');
      const parameters = [
        `WORKSPACE=${workspace}`,
        `SCRATCH=${scratch}`,
        `GIT=${join(workspace, '.git')}`,
        ...folders.map((path, at) => `READ_${at}=${path}`),
      ].flatMap((parameter) => ['-D', parameter]);
      return {
        file: executable,
        env: { ...baseEnvironment('darwin'), HOME: scratch, TMPDIR: scratch, ...settings.env },
        args: ['-p', profile, ...parameters, '/bin/sh', ...bashArguments('/bin/bash', script)],
        scratch,
      };
    },
  };
}
