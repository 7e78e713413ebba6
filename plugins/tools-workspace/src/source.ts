import { ActoviqError, type Awaitable, type RunContext, type Workspace } from '@actoviq/core';
import { localWorkspace } from './workspace/local.ts';

/** A workspace, the path of a folder, or a function that picks one for a run. */
export type WorkspaceSource<TContext = unknown> =
  | Workspace
  | string
  | ((context: RunContext<TContext>) => Awaitable<Workspace>);

export type Locate = (context: RunContext) => Awaitable<Workspace>;

function folderOfRun({ workspace }: RunContext): Workspace {
  if (workspace) return localWorkspace(workspace);
  throw new ActoviqError('workspace_missing', 'There is no workspace. Give one to the tools, or to the run.');
}

export function locator(source: WorkspaceSource<never> | undefined): Locate {
  if (source === undefined) return folderOfRun;
  if (typeof source === 'function') return source as Locate;
  const workspace = typeof source === 'string' ? localWorkspace(source) : source;
  if (typeof workspace?.resolve === 'function') return () => workspace;
  throw new ActoviqError('invalid_definition', 'A workspace must be a Workspace, the path of a folder, or a function.');
}
