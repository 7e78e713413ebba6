import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isResult } from '@actoviq/core';
import { processSandbox } from '@actoviq/sandbox-process';
import { sqlite } from '@actoviq/store-sqlite';
import { expect, it, onTestFinished, vi } from 'vitest';
import { gitWorktrees, planningTools, workspaceTools } from '../src/index.ts';
import { agentOf, call, folder, openRuntime, resultsOf } from './support.ts';

function createRepository() {
  const repository = join(folder({ 'repo/a.txt': 'base' }), 'repo');
  const git = (...args) => execFileSync('git', args, { cwd: repository, encoding: 'utf8' });
  git('init', '--quiet');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.com');
  git('add', '.');
  git('commit', '--quiet', '--message', 'Start');
  return { repository, git };
}

const read = call('read_file', { path: 'a.txt' });
const rewrite = (content) => [read, call('write_file', { path: 'a.txt', content })];

it('gives parallel runs a worktree each, and loses nothing on removal', async () => {
  const { repository, git } = createRepository();
  const worktrees = gitWorktrees({ repository });
  const tools = workspaceTools({ workspace: worktrees.workspace, sandbox: processSandbox() });
  const status = call('shell', { command: 'git status --short' });
  const runs = await Promise.all(
    ['one', 'two'].map((runId) => resultsOf(tools, [...rewrite(runId), status], { runId })),
  );
  expect(runs[0].at(-1).output).toContain(' M a.txt');
  const paths = [repository, worktrees.of('one').path, worktrees.of('two').path];
  expect(paths.map((path) => readFileSync(join(path, 'a.txt'), 'utf8'))).toEqual(['base', 'one', 'two']);

  const one = worktrees.of('one');
  await expect(worktrees.remove(one)).rejects.toMatchObject({ code: 'git_failed' });
  await worktrees.commit(one, '--A message');
  await worktrees.remove(one);
  expect(git('show', `${one.branch}:a.txt`)).toBe('one');
  expect(await worktrees.list()).toEqual([worktrees.of('two')]);
});

it('returns a resumed run to its own worktree', async () => {
  const { repository } = createRepository();
  const path = join(folder(), 'runs.db');
  const toolsOf = () => [...workspaceTools({ workspace: gitWorktrees({ repository }).workspace }), ...planningTools()];
  const first = openRuntime({ store: sqlite({ path }) });
  const turns = [...rewrite('mine'), call('ask_user', { question: 'Go on?' })];
  const { runId, interruptions } = await first.run(agentOf(toolsOf(), turns), 'Go.');
  await first.close();

  const second = openRuntime({ store: sqlite({ path }), agents: [agentOf(toolsOf(), [read])] });
  const { items } = await second.resume(runId, [{ id: interruptions[0].id, decision: 'answer', value: 'Yes' }]).result;
  expect(items.findLast(isResult).output).toBe('1\tmine');
});

it('makes a worktree that was deleted again from its branch', async () => {
  const worktrees = gitWorktrees(createRepository());
  const tools = workspaceTools({ workspace: worktrees.workspace });
  await resultsOf(tools, rewrite('kept'), { sessionId: 'chat' });
  await worktrees.commit(worktrees.of('chat'), 'Keep');
  rmSync(worktrees.of('chat').path, { recursive: true });
  expect((await resultsOf(tools, [read], { sessionId: 'chat' }))[0].output).toBe('1\tkept');
});

it('leaves the main checkout alone when the host runs within a git hook', async () => {
  const { repository, git } = createRepository();
  vi.stubEnv('GIT_DIR', join(repository, '.git'));
  vi.stubEnv('GIT_INDEX_FILE', join(repository, '.git/index'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const worktrees = gitWorktrees({ repository });
  await resultsOf(workspaceTools({ workspace: worktrees.workspace }), rewrite('mine'), { runId: 'run' });
  await worktrees.commit(worktrees.of('run'), 'Change');
  expect([git('show', 'HEAD:a.txt'), git('status', '--short')]).toEqual(['base', '']);
  expect(git('show', `${worktrees.of('run').branch}:a.txt`)).toBe('mine');
});
