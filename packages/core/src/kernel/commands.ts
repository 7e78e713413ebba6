import { type Command, type Envelope, isFinished, type RunRecord, type RunStore } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import { runNotFound } from './run-state.ts';

export async function getRun(runs: RunStore, runId: string): Promise<RunRecord> {
  const record = await runs.get(runId);
  if (!record) throw runNotFound(runId);
  return record;
}

export function runFinished(runId: string): ActoviqError {
  return new ActoviqError('run_finished', `Run "${runId}" has finished. Start a new run, or fork this one.`);
}

/** The command, and a wake for each ancestor that must be running for its addressee to run. */
export async function address(runs: RunStore, runId: string, command: Command): Promise<Envelope[]> {
  const envelopes: Envelope[] = [{ runId, command }];
  if (command.type === 'comment') return envelopes;
  let record = await runs.get(runId);
  while (record?.mode === 'attached' && record.parentRunId) {
    const wake: Command = { type: 'wake', id: `wake:${runId}:${command.id}`, child: record.runId };
    record = await runs.get(record.parentRunId);
    if (record && !isFinished(record.status)) envelopes.push({ runId: record.runId, command: wake });
  }
  return envelopes;
}

/** Resolves once the command is stored. Sending the same id again changes nothing. */
export async function sendCommand(runs: RunStore, runId: string, command: Command): Promise<void> {
  if ((await runs.send(await address(runs, runId, command))) !== 'closed') return;
  await getRun(runs, runId);
  throw runFinished(runId);
}
