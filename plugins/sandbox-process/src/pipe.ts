// Node gives a child sockets for its output, and Linux cannot open a socket as `/dev/stdout` or `/dev/stderr`.
import { execFile } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface Pipe {
  readonly reader: Socket;
  /** A file descriptor, for the caller to close once a child has it. */
  readonly writer: number;
}

export async function openPipe(): Promise<Pipe> {
  const folder = await mkdtemp(join(tmpdir(), 'actoviq-'));
  try {
    const path = join(folder, 'output');
    await promisify(execFile)('mkfifo', [path], { env: { PATH: '/usr/bin:/bin' } });
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    return { reader: new Socket({ fd, writable: false }), writer };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
