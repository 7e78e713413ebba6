import type { RunSpec } from '../contracts/event.ts';
import type { NewRun, RunHeader } from '../contracts/store.ts';

export function headerOf({ info, manifest }: RunSpec, mode: RunHeader['mode']): RunHeader {
  const { runId, rootRunId, parentRunId, sessionId } = info;
  return { runId, programId: manifest.id, rootRunId, parentRunId, sessionId, mode };
}

export function newRun(spec: RunSpec, mode: RunHeader['mode'], time: number): NewRun {
  return { header: headerOf(spec, mode), entries: [{ sequence: 1, time, type: 'run.created', key: '', data: spec }] };
}
