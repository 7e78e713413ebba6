export type { FailurePolicy, RunChildOptions, Settled, Target } from './failure-policy.ts';
export * from './job.ts';
export type { Join, TaskStatus } from './scheduler.ts';
export * from './workflow/define.ts';
export type * from './workflow/types.ts';
