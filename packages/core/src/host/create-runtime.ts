import type { Decision, RunResult } from '../contracts/run.ts';
import type { RunRecord } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import type { Runnable } from '../kernel/catalog.ts';
import { decide } from '../kernel/decisions.ts';
import { Driver } from '../kernel/driver.ts';
import { EventStream } from '../kernel/event-stream.ts';
import { Host } from '../kernel/host.ts';
import { DEFAULT_TENANT, randomId } from '../kernel/ids.ts';
import type { RuntimeOptions } from '../kernel/options.ts';
import { demandCount, demandKnown } from '../kernel/scope.ts';
import { runtimeClosed } from '../kernel/services.ts';
import { memoryStore } from '../memory-store/memory-store.ts';
import { messageOf } from '../util/failure.ts';
import { Handle } from './handle.ts';
import { runAccess, submit } from './run-access.ts';
import { Runs } from './runs.ts';
import { Sessions } from './sessions.ts';
import { demandStateKey, importState } from './snapshot.ts';
import { rootSpec, tenantOf } from './spec.ts';
import type {
  Admit,
  ResumeOptions,
  RunOptions,
  Runtime,
  SerializedRunState,
  SubmitOptions,
  TenantOptions,
} from './types.ts';

const RESUME_OPTIONS = 'tenantId agent context signal acceptChanges trustState'.split(' ');
const RUNTIME_OPTIONS = (
  'providers store agents middleware registry sinks limits resolveContext formatToolError redact onDiagnostic ' +
  'stateKey stateTtlMs leaseMs settleMs maxConcurrentRuns clock'
).split(' ');

function start(
  host: Host,
  target: Runnable,
  input: unknown,
  given: RunOptions | undefined,
  stream?: EventStream,
): Handle {
  const options = given ?? {};
  const traceId = randomId();
  const { runId = `run_${traceId}`, tenantId = DEFAULT_TENANT, context, signal } = options;
  const driver = new Driver(host, tenantId, runId, { target, context, stream });
  const prepare = async (): Promise<void> => {
    const spec = rootSpec(host.catalog.compile(target), input, runId, traceId, options);
    if (stream) stream.capacity = spec.info.limits.streamBuffer;
    await driver.create(spec);
  };
  return new Handle(driver, signal, prepare, () => driver.drive());
}

function resume(
  host: Host,
  run: string | SerializedRunState,
  decisions: readonly Decision[],
  options: ResumeOptions,
): Handle {
  const { tenantId = DEFAULT_TENANT, agent: target, context, acceptChanges, signal } = options;
  const runId = typeof run === 'string' ? run : String(run?.runId);
  const stream = new EventStream();
  const driver = new Driver(host, tenantId, runId, { target, context, stream, acceptChanges });
  const prepare = async (): Promise<void> => {
    demandKnown('resume option', options, RESUME_OPTIONS);
    tenantOf(options);
    if (typeof run !== 'string') await importState(host, tenantId, run, options.trustState === true);
    const state = await driver.load();
    const { info, detached } = state.spec;
    if (info.parentRunId !== undefined && !detached) {
      throw new ActoviqError(
        'invalid_input',
        `Run "${runId}" is driven by its parent. Resume "${info.rootRunId}" instead.`,
      );
    }
    stream.capacity = info.limits.streamBuffer;
    // Before any decision is used up, so that a refusal loses nothing.
    await driver.bind(state);
    driver.reportsLiveOwner = decisions.length === 0;
    if (!driver.reportsLiveOwner) await decide(host, tenantId, runId, decisions);
  };
  return new Handle(driver, signal, prepare, () => driver.drive());
}

async function claim(host: Host, limit: number, admit?: Admit): Promise<Handle[]> {
  demandCount('limit', limit);
  if (host.closed) throw runtimeClosed();
  const connection = await host.connect();
  const leases = await connection.claim({ programIds: [...host.catalog.agents.keys()], limit, leaseMs: host.leaseMs });
  const isAdmitted = async (lease: RunRecord): Promise<boolean> => {
    const admission = (await admit?.(lease)) ?? 'drive';
    if (admission !== 'park') return admission === 'drive';
    const { tenantId, runId, epoch, sequence: after } = lease;
    try {
      const { runs } = connection.tenant(tenantId);
      await runs.commit({ id: randomId(), runId, epoch, after, entries: [], release: { status: 'waiting' } });
    } catch (error) {
      host.diagnose({ code: 'park_failed', message: messageOf(error), runId });
    }
    return false;
  };
  const verdicts = await Promise.all(leases.map(isAdmitted));
  const admitted = leases.filter((_, index) => verdicts[index]);
  return admitted.map((lease: RunRecord) => {
    const driver = new Driver(host, lease.tenantId, lease.runId, { stream: new EventStream() });
    driver.adopt(lease);
    return new Handle(
      driver,
      undefined,
      () => driver.load(),
      () => driver.advance(),
    );
  });
}

function outputOf(result: RunResult): unknown {
  if (result.status === 'completed') return result.output;
  const {
    runId,
    items,
    usage,
    unknownEffects,
    interruptions: [first],
  } = result;
  const message = `Run "${runId}" waits on the ${first?.kind} "${first?.name}". Use run() to get its interruptions, and resume it.`;
  throw new ActoviqError('interrupted', message, { runId, items, usage, unknownEffects });
}

/** Opens nothing and starts nothing until the first run. Throws if the options contradict each other. */
export function createRuntime(options: RuntimeOptions = {}): Runtime {
  demandKnown('runtime option', options, RUNTIME_OPTIONS);
  if (options.store && typeof options.store.open !== 'function') {
    throw new ActoviqError('invalid_input', 'store must be a store, such as the result of calling sqlite({ path }).');
  }
  demandStateKey(options);
  const host: Host = new Host(
    options,
    options.store ?? memoryStore({ now: options.clock && (() => host.clock.now()) }),
    runAccess,
  );
  const runtime = {
    stream: (target: Runnable, input: unknown, given?: RunOptions) =>
      start(host, target, input, given, new EventStream()),
    run: (target: Runnable, input: unknown, given?: RunOptions) => start(host, target, input, given).result,
    generate: (target: Runnable, input: unknown, given?: RunOptions) =>
      start(host, target, input, given).result.then(outputOf),
    resume: (run: string, decisions?: readonly Decision[], given?: ResumeOptions) =>
      resume(host, run, decisions ?? [], given ?? {}),
    submit: (target: Runnable, input: unknown, given?: SubmitOptions) => submit(host, target, input, given),
    claim: (limit: number, admit?: Admit) => claim(host, limit, admit),
    runs: new Runs(host),
    sessions: new Sessions(host),
    records: async (given?: TenantOptions) => (await host.tenant(tenantOf(given))).records,
    describe(target?: Runnable) {
      const { stages } = (target ? host.catalog.compile(target) : host.catalog).pipeline;
      const used = Object.entries(stages).filter(([, middleware]) => middleware.length > 0);
      return Object.fromEntries(used.map(([stage, middleware]) => [stage, middleware.map(({ name }) => name)]));
    },
    close: () => host.close(),
    [Symbol.asyncDispose]: () => host.close(),
  } satisfies Record<keyof Runtime, unknown>;
  return runtime as Runtime;
}
