// The process that watches one job, so that its limits hold and its end is recorded while no host is running.
import { existsSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { SandboxJob } from '@actoviq/core';
import { type Launch, runLaunch } from './launch.ts';
import { CappedOutput } from './output.ts';

export interface JobRecord {
  readonly supervisor: number;
  readonly writtenAt: number;
  readonly job: SandboxJob;
}

export const RECORD_FILE = 'job.json';
export const STOP_FILE = 'stop';

const TICK_MS = 100;
const HEARTBEAT_MS = 5000;

/** Not for apps to call. The launch comes on standard input, so that no variable's value reaches the disk. */
export async function supervise(folder: string): Promise<void> {
  const launch = (await json(process.stdin)) as Launch;
  const record = join(folder, RECORD_FILE);
  const draft = join(folder, `${process.pid}.tmp`);
  let last: JobRecord = { supervisor: process.pid, writtenAt: Date.now(), job: { status: 'running', output: '' } };
  const publish = (job: SandboxJob): void => {
    last = { ...last, writtenAt: Date.now(), job };
    writeFileSync(draft, JSON.stringify(last), { flush: true });
    renameSync(draft, record);
  };

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(last), { flush: true });
  try {
    // Of several supervisors for one id, only one can make the link.
    linkSync(draft, record);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return;
    throw error;
  } finally {
    rmSync(draft);
  }

  const output = new CappedOutput(launch.maxOutputChars);
  const stop = new AbortController();
  process.on('SIGTERM', () => stop.abort());
  const ticker = setInterval(() => {
    const text = output.toString();
    try {
      if (existsSync(join(folder, STOP_FILE))) stop.abort();
      if (text !== last.job.output || Date.now() - last.writtenAt > HEARTBEAT_MS) {
        publish({ status: 'running', output: text });
      }
    } catch {
      // With its folder gone or full, nobody could watch the job or stop it.
      stop.abort();
    }
  }, TICK_MS);
  const result = await runLaunch(launch, { signal: stop.signal, output }).catch(
    (error: Error) => ({ status: 'exited', exitCode: 127, output: error.message }) as const,
  );
  clearInterval(ticker);
  publish(result);
}
