import { ActoviqError, type Sandbox, type Tool } from '@actoviq/core';
import { editFile, writeFile } from './files/change.ts';
import { readFile } from './files/read.ts';
import { glob, grep, listFolder } from './files/search.ts';
import { shellTools } from './shell/tools.ts';
import { locator, type WorkspaceSource } from './source.ts';

export interface WorkspaceToolsOptions<TContext = unknown> {
  /** Defaults to the folder that the run's `workspace` option names. */
  readonly workspace?: WorkspaceSource<TContext>;
  /** Runs the shell's commands. Without one there is no shell. */
  readonly sandbox?: Sandbox;
}

/** Tools that read, search and change the files of a workspace and, given a sandbox, run commands in it. */
export function workspaceTools<TContext = unknown>(options: WorkspaceToolsOptions<TContext> = {}): Tool<TContext>[] {
  const { workspace, sandbox, ...rest } = options;
  const [stray] = Object.keys(rest);
  if (stray)
    throw new ActoviqError('invalid_definition', `workspaceTools() takes workspace and sandbox, not "${stray}".`);
  const locate = locator(workspace);
  const files = [readFile, writeFile, editFile, listFolder, glob, grep].map((create) => create(locate));
  return sandbox ? [...files, ...shellTools(locate, sandbox)] : files;
}
