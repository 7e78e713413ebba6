import type { Entry, RunSpec } from '../contracts/event.ts';
import type { NewRun, RunHeader } from '../contracts/store.ts';
import type { Host } from './host.ts';

export function headerOf({ info, manifest }: RunSpec, mode: RunHeader['mode']): RunHeader {
  const { runId, rootRunId, parentRunId, sessionId } = info;
  return { runId, programId: manifest.id, rootRunId, parentRunId, sessionId, mode };
}

/** Call it in the async context of whoever starts the run, where a sink can see the current span. */
export function newRun(
  host: Host,
  spec: RunSpec,
  mode: RunHeader['mode'],
): NewRun & { entries: [Entry<'run.created'>] } {
  const header = headerOf(spec, mode);
  const traceparent = host.sinks?.traceparent({ ...header, traceId: spec.info.traceId }, (code, message) =>
    host.diagnose({ code, message }),
  );
  const data = traceparent ? { ...spec, info: { ...spec.info, traceparent } } : spec;
  return { header, entries: [{ sequence: 1, time: host.clock.now(), type: 'run.created', key: '', data }] };
}
