import type { RunContext, Sandbox, Schema } from '@actoviq/core';
import * as z from 'zod';
import { locator, type WorkspaceSource } from '../source.ts';
import { commandOf, describeState, shellFields, type ShellInput } from './command.ts';

export interface ShellJobOptions<TContext = unknown> {
  readonly sandbox: Sandbox;
  /** Defaults to the folder that the run's `workspace` option names. */
  readonly workspace?: WorkspaceSource<TContext>;
  /** Defaults to `shell`. */
  readonly id?: string;
}

type JobState =
  | { readonly status: 'running' }
  | { readonly status: 'succeeded'; readonly output: string }
  | { readonly status: 'failed'; readonly reason: string };

/** The shape of a `JobRunner` in `@actoviq/orchestration`. */
interface ShellJobRunner<TContext> {
  readonly id: string;
  readonly input: Schema<ShellInput>;
  readonly start: (input: ShellInput, context: RunContext<TContext>) => Promise<string>;
  readonly attach: (input: ShellInput, context: RunContext<TContext>) => Promise<string | undefined>;
  readonly observe: (handle: string) => Promise<JobState>;
  readonly cancel: (handle: string) => Promise<void>;
  readonly finalize: (handle: string) => Promise<void>;
}

const REASON_CHARS = 4000;

const handleOf = ({ tenantId, runId }: RunContext): string => JSON.stringify([tenantId, runId]);

/** A runner for `defineJob` that runs one command line, and finds it again after a crash. Its output is the command's. */
export function shellJob<TContext = unknown>(options: ShellJobOptions<TContext>): ShellJobRunner<TContext> {
  const { jobs } = options.sandbox;
  const locate = locator(options.workspace);
  return {
    id: options.id ?? 'shell',
    input: z.object(shellFields()),
    async start(input, context) {
      await jobs.start(handleOf(context), await commandOf(locate, input, context));
      return handleOf(context);
    },
    attach: async (_input, context) => (await jobs.find(handleOf(context))) && handleOf(context),
    async observe(handle) {
      const job = (await jobs.find(handle)) ?? { status: 'lost', output: '' };
      if (job.status === 'running') return { status: 'running' };
      if (job.status === 'exited' && job.exitCode === 0) return { status: 'succeeded', output: job.output };
      return { status: 'failed', reason: `${describeState(job)}\n${job.output.slice(-REASON_CHARS).toWellFormed()}` };
    },
    async cancel(handle) {
      await jobs.stop(handle);
    },
    finalize: (handle) => jobs.remove(handle),
  };
}
