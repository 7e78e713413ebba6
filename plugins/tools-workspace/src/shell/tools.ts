import { setTimeout as sleep } from 'node:timers/promises';
import { ActoviqError, defineTool, type RunContext, type Sandbox, type SandboxJob, type Tool } from '@actoviq/core';
import { digest } from '@actoviq/core/util';
import * as z from 'zod';
import type { Locate } from '../source.ts';
import { commandOf, describeState, shellFields } from './command.ts';

const DEFAULT_MS = 120_000;
const MAX_MS = 600_000;
/** The sandbox must end a command before the runtime gives up on it, which would leave its effect unknown. */
const TOOL_MS = MAX_MS + 30_000;
const POLL_MS = 100;

/** A model can reach only the jobs of its own session. */
const jobId = ({ tenantId, rootSessionId, rootRunId }: RunContext, name: string): string =>
  JSON.stringify([tenantId, rootSessionId ?? rootRunId, name]);

const started = (name: string): string => `Started job ${name}. Follow it with job_output.`;

function report(job: SandboxJob | undefined): string {
  if (!job) throw new ActoviqError('job_missing', 'This session has no such job on this machine.');
  return `${job.output.trimEnd()}\n[${describeState(job)}]`.replace(/^\n\[/, '[');
}

const shell = (locate: Locate, sandbox: Sandbox): Tool =>
  defineTool({
    name: 'shell',
    description:
      `Run a ${sandbox.dialect} command line at the workspace's root, with no input. Nothing carries over to the next ` +
      'call, and whatever it starts ends with it. Set background for a server or a long task.',
    input: z.object({
      ...shellFields(),
      timeoutMs: shellFields().timeoutMs.describe(
        `In the foreground, defaults to ${DEFAULT_MS} and is at most ${MAX_MS}`,
      ),
      background: z.boolean().optional(),
    }),
    timeoutMs: TOOL_MS,
    async execute(input, context) {
      const command = await commandOf(locate, input, context);
      if (input.background) {
        const name = digest(context.operationId);
        await sandbox.jobs.start(jobId(context, name), command);
        return started(name);
      }
      const timeoutMs = Math.min(input.timeoutMs ?? DEFAULT_MS, MAX_MS);
      const { signal, progress } = context;
      return report(await sandbox.run({ ...command, timeoutMs }, { signal, onOutput: progress }));
    },
    async reconcile({ background }, context) {
      const name = digest(context.operationId);
      const job = background && (await sandbox.jobs.find(jobId(context, name)));
      // Finding no job proves nothing: the run may have moved to another machine.
      return job ? { status: 'committed', output: started(name) } : { status: 'unknown' };
    },
  });

const jobOutput = ({ jobs }: Sandbox): Tool =>
  defineTool({
    name: 'job_output',
    description: "Show a background job's output so far, and whether it has ended.",
    input: z.object({
      job: z.string(),
      waitMs: z.int().min(0).max(MAX_MS).optional().describe('How long to wait for it to end. Defaults to 0'),
    }),
    effect: 'read',
    timeoutMs: TOOL_MS,
    async execute({ job: name, waitMs = 0 }, context) {
      const deadline = performance.now() + waitMs;
      for (;;) {
        const job = await jobs.find(jobId(context, name));
        if (job?.status !== 'running' || performance.now() >= deadline) return report(job);
        await sleep(POLL_MS, undefined, { signal: context.signal });
      }
    },
  });

const jobStop = ({ jobs }: Sandbox): Tool =>
  defineTool({
    name: 'job_stop',
    description: 'Stop a background job, with all that it has started.',
    input: z.object({ job: z.string() }),
    effect: 'idempotent-write',
    execute: async ({ job }, context) => report(await jobs.stop(jobId(context, job))),
  });

export function shellTools(locate: Locate, sandbox: Sandbox): Tool[] {
  return [shell(locate, sandbox), jobOutput(sandbox), jobStop(sandbox)];
}
