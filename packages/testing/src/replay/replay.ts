import { ActoviqError, type Entry, type Item } from '@actoviq/core';
import type { Runnable, Runtime, TenantOptions } from '@actoviq/core/runtime';
import { Playback, type ReplayOptions } from './playback.ts';
import { demandRecording, packRequests, type Recording } from './recording.ts';
import { specOf } from './script.ts';

export interface RecordOptions extends ReplayOptions, TenantOptions {
  /** The code that made the run. It is replayed once, to learn what each model call was sent. */
  readonly agent?: Runnable;
}

async function journalsOf(runtime: Runtime, runId: string, tenant: TenantOptions): Promise<(readonly Entry[])[]> {
  const journal = await runtime.runs.journal(runId, tenant);
  const { info, forkedFrom } = specOf(journal);
  if (forkedFrom) {
    throw new ActoviqError(
      'invalid_input',
      `Run "${info.runId}" is a fork, which did not make its own first steps. Record its source.`,
    );
  }
  const journals = [journal];
  for (const { type, data } of journal) {
    if (type === 'child.started') journals.push(...(await journalsOf(runtime, data.runId, tenant)));
  }
  return journals;
}

async function historyOf(runtime: Runtime, journal: readonly Entry[], tenant: TenantOptions): Promise<readonly Item[]> {
  const range = journal.find((entry) => entry.type === 'run.started')?.data.history;
  if (!range) return [];
  const { sessionId, from, to } = range;
  const { start = 0 } = await runtime.sessions.get(sessionId, tenant);
  if (start <= from) return (await runtime.sessions.read(sessionId, tenant)).slice(from - start, to - start);
  throw new ActoviqError(
    'session_conflict',
    `Session "${sessionId}" has been restored since, so the run's history cannot be read.`,
  );
}

/** Copies a stored run and its descendants into JSON for `replay`. It holds all their content, unredacted. */
export async function record(runtime: Runtime, runId: string, options: RecordOptions = {}): Promise<Recording> {
  const { agent, tenantId } = options;
  const journals = await journalsOf(runtime, runId, { tenantId });
  const [journal = []] = journals;
  const { rootRunId } = specOf(journal).info;
  if (rootRunId !== runId) throw new ActoviqError('invalid_input', `Run "${runId}" is a child. Record "${rootRunId}".`);

  let recording: Recording = { format: 1, journals, history: await historyOf(runtime, journal, { tenantId }) };
  if (agent) {
    const playback = new Playback(recording, agent, options);
    await playback.run();
    recording = { ...recording, requests: packRequests(playback.requests) };
  }
  return JSON.parse(JSON.stringify(recording)) as Recording;
}

/**
 * Runs an agent or program against a recording's model responses, outcomes, decisions and messages. No model, tool or
 * operation is really called. Rejects with a `ReplayError` at the first place where the code does something else.
 */
export async function replay(recording: unknown, agent: Runnable, options: ReplayOptions = {}): Promise<void> {
  await new Playback(demandRecording(recording), agent, options).run();
}
