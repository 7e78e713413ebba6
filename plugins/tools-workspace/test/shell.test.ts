import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isResult } from '@actoviq/core';
import { permissions } from '@actoviq/middleware-permissions';
import { defineJob } from '@actoviq/orchestration';
import { processSandbox, unconfined } from '@actoviq/sandbox-process';
import { describe, expect, it } from 'vitest';
import { shellJob, shellParts, workspaceTools } from '../src/index.ts';
import { agentOf, call, folder, openRuntime, resultsOf } from './support.ts';

const shell = (command, more = {}) => call('shell', { command, ...more });

describe('F37: with git allowed by prefix and rm denied', () => {
  async function judge(command) {
    const ran = [];
    const run = async ({ script }) => (ran.push(script), { status: 'exited', exitCode: 0, output: '' });
    const sandbox = { ...unconfined(), run };
    const rules = [
      { decision: 'allow', tool: 'shell', input: { command: ['git *', 'head *'] } },
      { decision: 'deny', tool: 'shell', input: { command: 'rm *' } },
    ];
    const runtime = openRuntime({ middleware: [permissions({ rules, parts: shellParts(sandbox) })] });
    const result = await runtime.run(
      agentOf(workspaceTools({ workspace: folder(), sandbox }), [shell(command)]),
      'Go.',
    );
    if (ran.length > 0) return 'runs';
    return result.status === 'interrupted' ? 'asks' : result.items.find(isResult).status;
  }

  it.for([
    ['chaining', 'git status && X'],
    ['a new line', 'git status\nX'],
    ['the background', 'git status & X'],
    ['a pipe', 'git status | X'],
    ['command substitution', 'git log "$(X)"'],
    ['backticks', 'git log `X`'],
    ['process substitution', 'git diff <(X)'],
    ['a here-document', 'git apply <<END\n$(X)\nEND'],
    ['a default value', 'git log ${a:-$(X)}'],
    ['a condition', 'if git status; then X; fi'],
    ['a wrapper', 'git status; timeout 5 env A=1 X'],
    ['another shell', 'git status; bash -ec "X"'],
  ])('a second program added by %s is judged apart', async ([, line]) => {
    expect(await judge(line.replace('X', 'touch b'))).toBe('asks');
    // No splitting of the text would find this spelling.
    expect(await judge(line.replace('X', "r''m b"))).toBe('denied');
  });

  it.for([
    'git log "open',
    'git status &&',
    'git log $(',
    '$A status',
    'env eval '.repeat(60),
    `git log ${'$('.repeat(5000)}`,
  ])('a line that cannot be parsed or foreseen is not approved (%#)', async (line) => {
    expect(shellParts({ dialect: 'bash' }).shell({ command: line })).toBeUndefined();
    expect(await judge(line)).toBe('asks');
  });

  it.for(['git log > a', '(git log) >> a', 'PAGER=x git log', 'for PATH in .; do git log; done', 'git log; ((a))'])(
    '%s does more than the rule allows',
    async (line) => expect(await judge(line)).toBe('asks'),
  );

  it.for([
    '/bin/rm a',
    '../../bin/rm a',
    'git ls-files | xargs rm',
    'nice xargs -0 rm',
    '\\rm a',
    "$'\\x72m' a",
    'eval r"m" a',
  ])('%s is denied', async (line) => {
    expect(await judge(line)).toBe('denied');
  });

  it.for(['git status', 'git add . && git commit -m "rm a" 2>&1 | head -n 1', 'git log 2>/dev/null # rm a'])(
    '%s runs',
    async (line) => expect(await judge(line)).toBe('runs'),
  );

  it('PowerShell is never approved by rule', () => {
    expect(shellParts({ dialect: 'powershell' }).shell({ command: 'git status' })).toBeUndefined();
  });
});

describe.for([
  ['in a sandbox', processSandbox],
  ['unconfined', unconfined],
])('F40, %s', ([, open]) => {
  const outputOf = async (turn, workspace = folder()) =>
    (await resultsOf(workspaceTools({ workspace, sandbox: open() }), [turn]))[0].output;

  it('(a) returns when the shell exits, though a child holds the pipe', async () => {
    expect(await outputOf(shell('sleep 100 & echo done'))).toBe('done\n[The command exited with code 0.]');
  });

  it('(a) does so too when the child has left the process group', async () => {
    const command = 'set -m; (while echo -n . >&2; do sleep 0.05; done) & echo done';
    expect(await outputOf(shell(command))).toContain('exited with code 0');
  });

  it('(b) gives end of input', async () => {
    expect(await outputOf(shell('read line || echo ended'))).toBe('ended\n[The command exited with code 0.]');
  });

  it('(c) kills a group that ignores the stop signal, and says that it timed out', async () => {
    const workspace = folder({ ticks: '' });
    const command = "trap '' TERM; while :; do echo >> ticks; sleep 0.02; done & wait";
    expect(await outputOf(shell(command, { timeoutMs: 1000 }), workspace)).toContain('timed out');
    await sleep(50);
    const ticks = readFileSync(join(workspace, 'ticks'), 'utf8');
    expect(ticks).not.toBe('');
    await sleep(120);
    expect(readFileSync(join(workspace, 'ticks'), 'utf8')).toBe(ticks);
  });
});

it('streams output as progress', async () => {
  const tools = workspaceTools({ workspace: folder(), sandbox: processSandbox() });
  let streamed = '';
  for await (const { type, data } of openRuntime().stream(agentOf(tools, [shell('echo one; echo two >&2')]), 'Go.')) {
    if (type === 'tool.progress') streamed += data.text;
  }
  expect(streamed).toBe('one\ntwo\n');
});

it('lets only its own session see and stop a job', async () => {
  const tools = workspaceTools({ workspace: folder(), sandbox: processSandbox({ jobsFolder: folder() }) });
  const [{ output }] = await resultsOf(tools, [shell('sleep 20', { background: true })], { sessionId: 'mine' });
  const job = /job (\w+)/.exec(output)[1];
  const turns = [call('job_output', { job, waitMs: 10 }), call('job_stop', { job })];
  expect((await resultsOf(tools, turns, { sessionId: 'other' })).map(({ status }) => status)).toEqual([
    'error',
    'error',
  ]);
  expect((await resultsOf(tools, turns, { sessionId: 'mine' })).map((result) => result.output)).toEqual([
    '[The command is still running.]',
    '[The command was stopped.]',
  ]);
});

it('fails a job by its exit code, and stops one that is cancelled', async () => {
  const [workspace, sandbox] = [folder(), processSandbox({ jobsFolder: folder() })];
  const job = defineJob({ ...shellJob({ sandbox, workspace }), pollMs: 50 });
  const runtime = openRuntime();
  await expect(runtime.run(job, { command: 'echo why; exit 2' })).rejects.toThrow('code 2.\nwhy');

  const handle = runtime.stream(job, { command: 'touch up; sleep 20' });
  await expect.poll(() => existsSync(join(workspace, 'up')), { timeout: 20_000 }).toBe(true);
  const find = () => sandbox.jobs.find(JSON.stringify(['default', handle.runId]));
  expect(await find()).toMatchObject({ status: 'running' });
  await handle.cancel();
  await expect(handle.result).rejects.toMatchObject({ code: 'cancelled' });
  await expect.poll(find, { timeout: 10_000 }).toBeUndefined();
});
