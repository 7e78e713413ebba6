export { planningTools, type Todo, todosOf } from './planning.ts';
export { shellJob, type ShellJobOptions } from './shell/job.ts';
export { shellParts } from './shell/parts.ts';
export type { WorkspaceSource } from './source.ts';
export { workspaceTools, type WorkspaceToolsOptions } from './tools.ts';
export { localWorkspace } from './workspace/local.ts';
export { memoryWorkspace } from './workspace/memory.ts';
export { gitWorktrees, type Worktree, type WorktreeOptions, type Worktrees } from './worktrees.ts';
