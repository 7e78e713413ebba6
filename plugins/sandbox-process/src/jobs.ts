import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { ActoviqError, type SandboxCommand, type SandboxJob, type SandboxJobs } from '@actoviq/core';
import { baseEnvironment } from './environment.ts';
import type { Launch } from './launch.ts';
import { type JobRecord, RECORD_FILE, STOP_FILE } from './supervisor.ts';
import { signalProcess } from './tree.ts';

const POLL_MS = 20;
/** After this long with no heartbeat, the supervisor's process id is taken to be another program's. */
const SILENCE_MS = 60_000;

async function readRecord(folder: string): Promise<JobRecord | undefined> {
  const file = join(folder, RECORD_FILE);
  return existsSync(file) ? (JSON.parse(await readFile(file, 'utf8')) as JobRecord) : undefined;
}

async function find(folder: string): Promise<SandboxJob | undefined> {
  const record = await readRecord(folder);
  if (record?.job.status !== 'running') return record?.job;
  if (signalProcess(record.supervisor, 0) && Date.now() - record.writtenAt < SILENCE_MS) return record.job;
  // It may have recorded the end and exited since the first look.
  const job = (await readRecord(folder))?.job;
  return job?.status === 'running' ? { status: 'lost', output: job.output } : job;
}

async function start(folder: string, launch: Launch): Promise<void> {
  const module = pathToFileURL(createRequire(import.meta.url).resolve('@actoviq/sandbox-process/supervisor')).href;
  const program = 'import(process.argv[1]).then(({ supervise }) => supervise(process.argv[2]))';
  const supervisor = spawn(process.execPath, ['--eval', program, module, folder], {
    env: { ...baseEnvironment(process.platform), ELECTRON_RUN_AS_NODE: '1' },
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  let gone = false;
  const onGone = (): void => void (gone = true);
  supervisor.on('exit', onGone).on('error', onGone).unref();
  supervisor.stdin.on('error', onGone).end(JSON.stringify(launch));
  while (!existsSync(join(folder, RECORD_FILE))) {
    if (gone) throw new ActoviqError('job_not_started', `The job did not start. Check that ${folder} can be written.`);
    await sleep(POLL_MS);
  }
}

/** Asks through a file, and never signals a process id that may have been reused. */
async function stop(folder: string): Promise<SandboxJob | undefined> {
  let job = await find(folder);
  if (job?.status === 'running') await writeFile(join(folder, STOP_FILE), '');
  while (job?.status === 'running') job = await sleep(POLL_MS).then(() => find(folder));
  return job;
}

export function createJobs(jobsFolder: string, plan: (command: SandboxCommand) => Promise<Launch>): SandboxJobs {
  const folderOf = (id: string): string => join(jobsFolder, createHash('sha256').update(id).digest('hex'));
  return {
    async start(id, command) {
      if (!(await readRecord(folderOf(id)))) await start(folderOf(id), await plan(command));
    },
    find: (id) => find(folderOf(id)),
    stop: (id) => stop(folderOf(id)),
    async remove(id) {
      await stop(folderOf(id));
      await rm(folderOf(id), { recursive: true, force: true });
    },
  };
}
