import { join } from 'node:path';
import { baseEnvironment } from './environment.ts';
import type { IsolationSettings } from './options.ts';
import type { Driver } from './sandbox.ts';
import { bashArguments } from './shell.ts';

/** Not all of `/etc`, which holds keys, and none of `/run` or `/var`, whose sockets need no network. */
const SYSTEM = [
  '/usr /bin /sbin /lib /lib32 /lib64 /nix/store',
  '/etc/alternatives /etc/ld.so.cache /etc/localtime /etc/os-release /etc/passwd /etc/group',
  '/etc/hosts /etc/resolv.conf /etc/nsswitch.conf /etc/services /etc/protocols',
  '/etc/ssl/certs /etc/ssl/openssl.cnf /etc/ca-certificates /etc/pki/ca-trust /etc/pki/tls/certs',
].join(' ');

/** The path is absolute by default: a search of `PATH` could find a program that a command had planted. */
export function bubblewrap(settings: IsolationSettings, executable = '/usr/bin/bwrap'): Driver {
  const { memoryMb, network, writableGit } = settings;
  const readOnly = (path: string): string[] => ['--ro-bind-try', path, path];
  const inMemory = (path: string): string[] => ['--size', String(memoryMb * 2 ** 20), '--tmpfs', path];
  return {
    dialect: 'bash',
    advice: 'Install bubblewrap 0.7 or later and allow user namespaces, or use containerSandbox().',
    invoke: ({ script, workspace, readable = [] }) => ({
      file: executable,
      env: { ...baseEnvironment('linux'), HOME: '/tmp', ...settings.env },
      args: [
        ['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
        network ? ['--share-net'] : [],
        ['--proc', '/proc', '--dev', '/dev'],
        inMemory('/dev/shm'),
        inMemory('/tmp'),
        [...SYSTEM.split(' '), ...settings.readable, ...readable].flatMap(readOnly),
        ['--bind', workspace, workspace],
        writableGit ? [] : readOnly(join(workspace, '.git')),
        ['--remount-ro', '/dev', '--remount-ro', '/proc', '--remount-ro', '/'],
        ['--chdir', workspace, '--', '/bin/sh'],
        bashArguments('/bin/bash', script, memoryMb),
      ].flat(),
    }),
  };
}
