import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeSandbox } from '@actoviq/testing/conformance';
import { describe, expect, it, onTestFinished } from 'vitest';
import { containerSandbox, processSandbox, unconfined } from '../src/index.ts';

function folder() {
  const path = mkdtempSync(join(tmpdir(), 'actoviq-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

function pretendPlatform(value) {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
}

/** Stands in for a program that this machine lacks, and prints the arguments that it was given. */
function argumentPrinter() {
  const path = join(folder(), 'print');
  writeFileSync(path, `#!/bin/sh\nprintf '%s\\0' "$@"\n`, { mode: 0o755 });
  return path;
}

describeSandbox('processSandbox', {
  open: processSandbox,
  skip: process.platform === 'darwin' ? { 'limits memory': 'macOS has no such limit.' } : {},
});

describeSandbox('unconfined', {
  open: ({ jobsFolder, maxOutputChars }) => unconfined({ jobsFolder, maxOutputChars }),
  skip: Object.fromEntries(
    [
      'reads and writes only in the workspace',
      'reads, and cannot write, a folder that is named',
      'has no network',
      'limits memory',
    ].map((name) => [name, 'It isolates nothing.']),
  ),
});

const { ACTOVIQ_TEST_IMAGE: image, ACTOVIQ_TEST_ENGINE: engine } = process.env;
describe.runIf(image)('with a container engine', () => {
  describeSandbox('containerSandbox', {
    open: (settings) => containerSandbox({ ...settings, image, engine }),
    skip: { 'has the network when it is allowed': "A container's loopback is its own." },
  });
});

it.for([processSandbox, unconfined])('lets a command write to /dev/stdout and /dev/stderr (%#)', async (open) => {
  const script = 'echo a > /dev/stdout; echo b > /dev/stderr; echo c | tee /dev/stderr';
  expect(await open().run({ script, workspace: folder() })).toMatchObject({ exitCode: 0, output: 'a\nb\nc\nc\n' });
});

describe('without isolation', () => {
  it.for([
    ['is missing', () => processSandbox({ executable: join(folder(), 'bwrap') })],
    ['fails to start', () => processSandbox({ executable: '/bin/false' })],
    ['is a missing engine', () => containerSandbox({ image: 'debian', executable: join(folder(), 'docker') })],
  ])('runs nothing when the sandbox %s', async ([, open]) => {
    const command = { script: 'touch ran', workspace: folder() };
    await expect(open().run(command)).rejects.toMatchObject({ code: 'sandbox_unavailable' });
    await expect(open().jobs.start(command.workspace, command)).rejects.toMatchObject({ code: 'sandbox_unavailable' });
    expect(readdirSync(command.workspace)).toEqual([]);
  });

  it('refuses on Windows, and refuses a memory limit on macOS', () => {
    pretendPlatform('win32');
    expect(() => processSandbox()).toThrow('no process sandbox for win32');
    Object.defineProperty(process, 'platform', { value: 'darwin' });
    expect(() => processSandbox({ memoryMb: 64 })).toThrow('cannot enforce memoryMb');
  });
});

describe('processSandbox', () => {
  it('keeps .git read-only unless told otherwise', async () => {
    const workspace = folder();
    mkdirSync(join(workspace, '.git'));
    await processSandbox().run({ script: 'touch .git/hook; mv .git moved', workspace });
    expect(readdirSync(workspace, { recursive: true })).toEqual(['.git']);
    await processSandbox({ writableGit: true }).run({ script: 'touch .git/hook', workspace });
    expect(existsSync(join(workspace, '.git/hook'))).toBe(true);
  });

  it('runs Node within the default limits, with the variables that it is given', async () => {
    const sandbox = processSandbox({ readable: [process.execPath], env: { NODE: process.execPath } });
    expect((await sandbox.run({ script: '"$NODE" -p 6*7', workspace: folder() })).output).toBe('42\n');
  });

  it('holds a command to its own time limit, whatever the command asks for', async () => {
    const command = { script: 'sleep 60', workspace: folder(), timeoutMs: 60_000 };
    expect((await processSandbox({ timeoutMs: 50 }).run(command)).status).toBe('timed-out');
  });

  it('reports a job whose supervisor was killed as lost', async () => {
    const jobsFolder = folder();
    const { jobs } = processSandbox({ jobsFolder });
    await jobs.start('job', { script: 'echo up; sleep 20', workspace: folder() });
    await expect.poll(() => jobs.find('job'), { timeout: 20_000 }).toMatchObject({ output: 'up\n' });
    const record = readFileSync(join(jobsFolder, readdirSync(jobsFolder)[0], 'job.json'), 'utf8');
    process.kill(JSON.parse(record).supervisor, 'SIGKILL');
    await expect.poll(() => jobs.find('job'), { timeout: 20_000 }).toEqual({ status: 'lost', output: 'up\n' });
  });

  it('names a wrong option or command', async () => {
    expect(() => processSandbox({ memoryMb: -1 })).toThrow('memoryMb');
    expect(() => processSandbox({ readable: ['relative'] })).toThrow('absolute');
    expect(() => unconfined({ network: false })).toThrow('network');
    await expect(unconfined().run({ script: 'a\0', workspace: folder() })).rejects.toThrow('NUL');
  });
});

describe('the arguments for', () => {
  it('a container close the network, and keep values off the command line', async () => {
    const workspace = folder();
    const sandbox = containerSandbox({ image: 'debian', executable: argumentPrinter(), env: { TOKEN: 'private' } });
    const line = (await sandbox.run({ script: 'ls', workspace })).output.replaceAll('\0', ' ');
    for (const part of ['--network none', '--read-only', '--memory 2048m', `"source=${workspace}"`, '--env TOKEN ']) {
      expect(line).toContain(part);
    }
    expect(line).not.toContain('private');
  });

  it('Seatbelt deny by default, and keep paths out of the profile', async () => {
    pretendPlatform('darwin');
    const workspace = folder();
    const { output } = await processSandbox({ executable: argumentPrinter() }).run({ script: 'ls', workspace });
    const [, profile, ...rest] = output.split('\0');
    expect(profile).toContain('(deny default)');
    expect(profile).not.toMatch(/network|actoviq-test/);
    expect(rest).toContain(`WORKSPACE=${workspace}`);
  });
});
