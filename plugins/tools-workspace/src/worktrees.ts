import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { ActoviqError, type RunContext, type Workspace } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { localWorkspace } from './workspace/local.ts';

export interface WorktreeOptions<TContext = unknown> {
  /** The path of a git repository. */
  readonly repository: string;
  /** Where the worktrees go. Defaults to the repository's path with `.worktrees` added. */
  readonly folder?: string;
  /** The commit that a new worktree starts from. Defaults to `HEAD`. */
  readonly base?: string;
  /** Runs with the same owner share a worktree. Defaults to the run's session or, without one, its id. */
  readonly owner?: (context: RunContext<TContext>) => string;
}

export interface Worktree {
  readonly path: string;
  readonly branch: string;
}

export interface Worktrees<TContext = unknown> {
  /** Give this to the tools as their `workspace`. It makes the run's worktree on first use. */
  readonly workspace: (context: RunContext<TContext>) => Promise<Workspace>;
  /** Where an owner's worktree is, or would be. The tenant defaults to `default`. */
  of(owner: string, tenantId?: string): Worktree;
  list(): Promise<Worktree[]>;
  /** Commits all its changes to its branch, if there are any, and resolves to the id of the branch's last commit. */
  commit(worktree: Worktree, message: string): Promise<string>;
  /** Keeps the branch. Refuses to lose changes that are not committed, unless forced. */
  remove(worktree: Worktree, options?: { readonly force?: boolean }): Promise<void>;
}

/** Set within a git hook, these would turn a command on the person's own checkout. */
const NO_LOCATION = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
};

async function git(cwd: string, ...args: string[]): Promise<string> {
  // An agent can edit the hooks of its worktree, and they would run outside any sandbox.
  const safely = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false'];
  const options = { env: { ...process.env, ...NO_LOCATION }, windowsHide: true };
  try {
    return (await promisify(execFile)('git', [...safely, '-C', cwd, ...args], options)).stdout.trim();
  } catch (error) {
    const reason = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    throw new ActoviqError('git_failed', `git ${args[0]} failed in ${cwd}: ${reason}`);
  }
}

/** Gives each run a git worktree and a branch. Their names follow from its id, so a resumed run finds its own. */
export function gitWorktrees<TContext = unknown>(options: WorktreeOptions<TContext>): Worktrees<TContext> {
  if (!options?.repository) throw new ActoviqError('invalid_definition', 'gitWorktrees() needs a repository.');
  const { base = 'HEAD', owner: ownerOf = ({ sessionId, runId }) => sessionId ?? runId } = options;
  const repository = resolve(options.repository);
  const folder = resolve(options.folder ?? `${repository}.worktrees`);
  let gitFolder: string | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  /** git fails, and does not wait, when another of its commands holds a lock. */
  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = queue.then(work, work);
    queue = done;
    return done;
  }

  const named = (name: string): Worktree => ({ path: join(folder, name), branch: `actoviq/${name}` });

  function of(owner: string, tenantId = 'default'): Worktree {
    const hash = createHash('sha256').update(JSON.stringify([tenantId, owner]));
    return named(hash.digest('hex').slice(0, 16));
  }

  /** Checks out beside its place and then moves there, so that a crash leaves no half of a worktree to be used. */
  async function create({ path, branch }: Worktree, context: RunContext): Promise<void> {
    if (existsSync(path)) return;
    const draft = `${path}.new`;
    await mkdir(folder, { recursive: true });
    await rm(draft, { recursive: true, force: true });
    if (await git(repository, 'branch', '--list', branch)) {
      context.diagnose('worktree_restored', `The worktree ${path} was missing, and is made again from ${branch}.`);
    } else await git(repository, 'branch', '--no-track', '--', branch, base);
    // Forced twice, to take over what git still has on record of a worktree that has gone.
    await git(repository, 'worktree', 'add', '--quiet', '--force', '--force', draft, branch);
    await git(repository, 'worktree', 'move', '--force', '--force', draft, path);
  }

  return {
    of,
    async workspace(context) {
      const worktree = of(ownerOf(context), context.tenantId);
      if (!existsSync(worktree.path)) await inTurn(() => create(worktree, context));
      gitFolder ??= await git(repository, 'rev-parse', '--path-format=absolute', '--git-common-dir');
      return { ...localWorkspace(worktree.path), readable: [gitFolder] };
    },
    async list() {
      const names = existsSync(folder) ? await readdir(folder) : [];
      return names.filter((name) => /^[\da-f]{16}$/.test(name)).map(named);
    },
    commit: ({ path }, message) =>
      inTurn(async () => {
        await git(path, 'add', '--all');
        if (await git(path, 'diff', '--cached', '--shortstat'))
          await git(path, 'commit', '--quiet', '--message', message);
        return git(path, 'rev-parse', 'HEAD');
      }),
    async remove({ path }, { force = false } = {}) {
      await inTurn(() => git(repository, 'worktree', 'remove', ...(force ? ['--force'] : []), path));
    },
  };
}
