import type { RunAccess } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import type { Runnable } from '../kernel/catalog.ts';
import { getRun } from '../kernel/commands.ts';
import type { Execution } from '../kernel/execution.ts';
import type { Host } from '../kernel/host.ts';
import { randomId } from '../kernel/ids.ts';
import { newRun } from '../kernel/new-run.ts';
import { tighten } from '../kernel/scope.ts';
import { runtimeClosed } from '../kernel/services.ts';
import { Runs } from './runs.ts';
import { rootSpec } from './spec.ts';
import type { SubmitOptions } from './types.ts';

export async function submit(
  host: Host,
  target: Runnable,
  input: unknown,
  options: SubmitOptions = {},
): Promise<string> {
  if (host.closed) throw runtimeClosed();
  if ('context' in options) {
    throw new ActoviqError('invalid_input', "A context is never stored. Let the worker's resolveContext rebuild it.");
  }
  const traceId = randomId();
  const { runId = `run_${traceId}` } = options;
  const spec = rootSpec(host.catalog.compile(target), input, runId, traceId, options);
  const { runs } = await host.tenant(spec.info.tenantId);
  const stored = (await runs.create(newRun(host, spec, 'background'))) ?? (await runs.get(runId));
  if (stored?.programId === target.id) return runId;
  throw new ActoviqError(
    'invalid_input',
    `The id "${runId}" belongs to a run of "${stored?.programId}". Choose another.`,
  );
}

export function runAccess(execution: Execution): RunAccess {
  const { host, info, driver } = execution;
  const { tenantId, subject, workspace } = info;

  /** The caller may name a child that is not stored yet. */
  async function runs(): Promise<Runs> {
    await execution.journal.flush();
    return new Runs(host);
  }

  /** With no worker, nothing else would drive a background run that a message has woken. */
  async function driveIfIdle(runId: string): Promise<void> {
    const { mode, status, programId, parentRunId } = await getRun(driver.store.runs, runId);
    if (mode === 'attached' && parentRunId) return driveIfIdle(parentRunId);
    if (mode !== 'background' || status !== 'queued' || !host.findProgram(tenantId, runId, programId)) return;
    // Only its own tree may lend a run its context.
    const isKin = runId.startsWith(`${info.rootRunId}:`);
    driver.relative(runId, { context: isKin ? driver.binding?.context : undefined }).driveDetached();
  }

  return {
    get: async (runId) => (await runs()).get(runId, { tenantId }),
    list: async (filter) => (await runs()).list({ ...filter, tenantId }),
    journal: async (runId) => (await runs()).journal(runId, { tenantId }),
    cancel: async (runId, options) => (await runs()).cancel(runId, { ...options, tenantId }),
    async send(runId, name, value, options) {
      await (await runs()).send(runId, name, value, { ...options, tenantId });
      await driveIfIdle(runId);
    },
    async start(given, input, options) {
      const found = typeof given === 'string' ? host.catalog.agents.get(given) : given;
      if (!found)
        throw new ActoviqError('unknown_agent', `There is no "${given as string}" among the runtime's agents.`);
      const target = host.catalog.bind(driver.binding?.pipeline ?? host.catalog.pipeline, found);
      const scope = { tenantId, subject, workspace, policy: tighten(info.policy, options.policy) };
      const runId = await submit(host, target, input, { ...options, ...scope });
      driver.relative(runId, { target, context: driver.binding?.context }).driveDetached();
    },
  };
}
