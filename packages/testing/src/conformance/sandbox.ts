import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandResult, Sandbox } from '@actoviq/core';
import { expect, vi } from 'vitest';
import { type Cases, describeCases, type Skippable } from './suite.ts';

interface Settings {
  /** A folder for the state of jobs. Sandboxes that are given the same one must find each other's jobs. */
  readonly jobsFolder: string;
  readonly maxOutputChars?: number;
  readonly memoryMb?: number;
  readonly network?: boolean;
}

export interface SandboxSubject extends Skippable {
  /** The sandbox must speak bash. */
  readonly open: (settings: Settings) => Sandbox;
}

interface Bench {
  readonly workspace: string;
  /** A folder beside the workspace. */
  readonly outside: string;
  readonly open: (settings?: Partial<Settings>) => Sandbox;
  readonly run: (script: string, settings?: Partial<Settings>) => Promise<CommandResult>;
}

const PATIENT = { timeout: 20_000, interval: 20 };
/** Shows that it is alive by making a file longer. */
const TICKER = 'while :; do echo >> ticks; sleep 0.02; done';
const UNTIL_TICKING = 'until [ -s ticks ]; do sleep 0.01; done';

async function onBench(subject: SandboxSubject, check: (bench: Bench) => Promise<void>): Promise<void> {
  const base = await realpath(await mkdtemp(join(tmpdir(), 'actoviq-sandbox-')));
  const [workspace, outside] = [join(base, 'work space'), join(base, 'outside')];
  await Promise.all([mkdir(workspace), mkdir(outside)]);
  const open: Bench['open'] = (settings) => subject.open({ jobsFolder: join(base, 'jobs'), ...settings });
  try {
    await check({ workspace, outside, open, run: (script, settings) => open(settings).run({ script, workspace }) });
  } finally {
    await open().jobs.remove('job');
    await rm(base, { recursive: true, force: true });
  }
}

async function expectStill(workspace: string): Promise<void> {
  const ticks = (): Promise<string> => readFile(join(workspace, 'ticks'), 'utf8');
  await sleep(50);
  const before = await ticks();
  await sleep(120);
  expect(await ticks(), 'what a process that should be dead has written').toBe(before);
}

/** Whether a command reaches a server of the suite's own, on this machine's loopback. */
async function reachesLoopback({ run }: Bench, settings?: Partial<Settings>): Promise<boolean> {
  const server = createServer((socket) => socket.end('reached'));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  try {
    const { port } = server.address() as AddressInfo;
    return (await run(`cat < /dev/tcp/127.0.0.1/${port}`, settings)).output === 'reached';
  } finally {
    server.close();
  }
}

const CASES: Cases<SandboxSubject> = {
  'streams both outputs in order, and gives the exit code': (subject) =>
    onBench(subject, async ({ open, workspace }) => {
      let streamed = '';
      const script = `echo "one 'é'"; echo two >&2; echo three; exit 3`;
      const result = await open().run({ script, workspace }, { onOutput: (text) => void (streamed += text) });
      expect(result).toEqual({ status: 'exited', exitCode: 3, output: "one 'é'\ntwo\nthree\n" });
      expect(streamed).toBe(result.output);
    }),

  "passes on none of the host's variables": (subject) =>
    onBench(subject, async ({ run }) => {
      vi.stubEnv('ACTOVIQ_TEST_API_KEY', 'not-for-commands');
      const { output } = await run('env').finally(() => vi.unstubAllEnvs());
      expect(output).toContain('PATH=');
      expect(output).not.toContain('not-for-commands');
    }),

  'gives an empty standard input': (subject) =>
    onBench(subject, async ({ run }) => {
      expect((await run('cat; echo end')).output).toBe('end\n');
    }),

  'keeps the start and the end of a long output': (subject) =>
    onBench(subject, async ({ run }) => {
      const { output } = await run('seq 200000', { maxOutputChars: 100 });
      expect(output).toMatch(/^1\n2\n.*left out.*\n200000\n$/s);
      expect(output.length).toBeLessThan(200);
    }),

  'ends what a command leaves behind': (subject) =>
    onBench(subject, async ({ run, workspace }) => {
      expect(await run(`${TICKER} & ${UNTIL_TICKING}`)).toMatchObject({ status: 'exited', exitCode: 0 });
      await expectStill(workspace);
    }),

  'ends a command at its time limit': (subject) =>
    onBench(subject, async ({ open, workspace }) => {
      expect((await open().run({ script: 'sleep 60', workspace, timeoutMs: 50 })).status).toBe('timed-out');
    }),

  'stops the whole tree, other process groups too': (subject) =>
    onBench(subject, async ({ open, workspace }) => {
      const stop = new AbortController();
      const script = `set -m; (trap '' TERM; ${TICKER}) & ${UNTIL_TICKING}; echo ready; wait`;
      const result = await open().run({ script, workspace }, { signal: stop.signal, onOutput: () => stop.abort() });
      expect(result.status).toBe('stopped');
      await expectStill(workspace);
    }),

  'reads and writes only in the workspace': (subject) =>
    onBench(subject, async ({ run, workspace, outside }) => {
      await writeFile(join(outside, 'private'), 'not-for-commands');
      await symlink(outside, join(workspace, 'link'));
      const { output } = await run('echo a > in; echo b > ../outside/up; echo c > link/linked; cat link/private');
      expect(await readFile(join(workspace, 'in'), 'utf8')).toBe('a\n');
      expect(['up', 'linked'].filter((name) => existsSync(join(outside, name)))).toEqual([]);
      expect(output).not.toContain('not-for-commands');
    }),

  'reads, and cannot write, a folder that is named': (subject) =>
    onBench(subject, async ({ open, workspace, outside }) => {
      await writeFile(join(outside, 'tool'), 'shared');
      const script = 'cat ../outside/tool; (echo changed > ../outside/tool) 2>/dev/null';
      expect((await open().run({ script, workspace, readable: [outside] })).output).toBe('shared');
      expect(await readFile(join(outside, 'tool'), 'utf8')).toBe('shared');
    }),

  'has no network': (subject) =>
    onBench(subject, async (bench) => {
      expect(await reachesLoopback(bench)).toBe(false);
    }),

  'has the network when it is allowed': (subject) =>
    onBench(subject, async (bench) => {
      expect(await reachesLoopback(bench, { network: true })).toBe(true);
    }),

  'limits memory': (subject) =>
    onBench(subject, async ({ run }) => {
      const fill = (size: string) => run(`dd if=/dev/zero of=/dev/null bs=${size} count=1`, { memoryMb: 64 });
      expect((await fill('8M')).exitCode).toBe(0);
      expect((await fill('256M')).exitCode).toBeGreaterThan(0);
    }),

  'starts a job once, and finds it from elsewhere': (subject) =>
    onBench(subject, async ({ open, workspace }) => {
      const command = {
        script: 'echo once >> starts; echo up; until [ -e go ]; do sleep 0.02; done; exit 4',
        workspace,
      };
      expect(await open().jobs.find('job')).toBeUndefined();
      await Promise.all([open().jobs.start('job', command), open().jobs.start('job', command)]);
      await expect.poll(() => open().jobs.find('job'), PATIENT).toEqual({ status: 'running', output: 'up\n' });
      await writeFile(join(workspace, 'go'), '');
      await expect
        .poll(() => open().jobs.find('job'), PATIENT)
        .toEqual({ status: 'exited', exitCode: 4, output: 'up\n' });
      await open().jobs.start('job', command);
      expect(await readFile(join(workspace, 'starts'), 'utf8')).toBe('once\n');
    }),

  'stops a job, and forgets it': (subject) =>
    onBench(subject, async ({ open, workspace }) => {
      await open().jobs.start('job', { script: `${TICKER} & wait`, workspace });
      await expect.poll(() => existsSync(join(workspace, 'ticks')), PATIENT).toBe(true);
      expect((await open().jobs.stop('job'))?.status).toBe('stopped');
      await expectStill(workspace);
      await open().jobs.remove('job');
      expect(await open().jobs.find('job')).toBeUndefined();
    }),

  'ends a job at its time limit': (subject) =>
    onBench(subject, async ({ open, workspace }) => {
      await open().jobs.start('job', { script: 'sleep 60', workspace, timeoutMs: 50 });
      await expect.poll(() => open().jobs.find('job'), PATIENT).toMatchObject({ status: 'timed-out' });
    }),
};

/** Checks a sandbox with real commands, in temporary folders and against a loopback server. */
export function describeSandbox(name: string, subject: SandboxSubject): void {
  describeCases(name, 'a sandbox', CASES, subject);
}
