import type { RunAccess } from '../contracts/program.ts';
import { ActoviqError } from '../errors.ts';
import type { Runnable } from '../kernel/catalog.ts';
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

export function runAccess({ host, info, driver }: Execution): RunAccess {
  const { tenantId, subject, workspace } = info;
  const runs = new Runs(host);
  return {
    get: (runId) => runs.get(runId, { tenantId }),
    list: (filter) => runs.list({ ...filter, tenantId }),
    journal: (runId) => runs.journal(runId, { tenantId }),
    send: (runId, name, value, options) => runs.send(runId, name, value, { ...options, tenantId }),
    cancel: (runId, options) => runs.cancel(runId, { ...options, tenantId }),
    async start(given, input, options) {
      const target = typeof given === 'string' ? host.catalog.agents.get(given) : given;
      if (!target)
        throw new ActoviqError('unknown_agent', `There is no "${given as string}" among the runtime's agents.`);
      const scope = { tenantId, subject, workspace, policy: tighten(info.policy, options.policy) };
      const runId = await submit(host, target, input, { ...options, ...scope });
      driver.relative(runId, { target, context: driver.binding?.context }).driveDetached();
    },
  };
}
