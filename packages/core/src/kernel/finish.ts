import type { Entry } from '../contracts/event.ts';
import { isResult, type Item } from '../contracts/item.ts';
import type { Command, Envelope } from '../contracts/store.ts';
import type { SerializedError } from '../errors.ts';
import { reportError } from '../steps/program.ts';
import { withEditNotice } from '../util/results.ts';
import { abandonSteps } from './abandon.ts';
import { address } from './commands.ts';
import type { Ending, Execution } from './execution.ts';
import type { Parting } from './journal.ts';
import { outlivingOf, runError, settlementOf } from './result.ts';
import type { RunState } from './run-state.ts';
import { closedTranscriptOf } from './transcript.ts';
import { fingerprintsIn, suspicionOf } from './unknown-effect.ts';

const STATUS = { 'run.completed': 'completed', 'run.failed': 'failed', 'run.cancelled': 'cancelled' } as const;

/** A message came after the program had last looked for one. */
function missedMessage({ polledAt, state }: Execution): boolean {
  for (const [name, messages] of state.unread) {
    if ((messages.toArray().at(-1)?.sequence ?? 0) > (polledAt.get(name) ?? Infinity)) return true;
  }
  return false;
}

/** A run that ends before its turn has come adds nothing, or its input would jump the session's queue. */
async function mayAddToSession({ info, state, driver }: Execution, ending: Ending): Promise<boolean> {
  if (state.started) return true;
  if (ending.type === 'run.failed' && ending.error.code === 'session_busy') return false;
  return !(await driver.store.runs.ahead(info.runId));
}

function sessionItemsOf(state: RunState, error: SerializedError | undefined): Item[] {
  const items = closedTranscriptOf(state).map((item) => (isResult(item) ? withEditNotice(item) : item));
  const carried = new Set(fingerprintsIn(items));
  for (const fingerprint of new Set(state.suspects.values())) {
    if (!carried.has(fingerprint)) items.push(suspicionOf(fingerprint));
  }
  if (error) items.push({ type: 'error', code: error.code, message: error.message });
  return items;
}

/** Ends a run: accounts for what is still open, then writes its last entry and its share of the session together. */
export async function finish(execution: Execution, ending: Ending): Promise<void> {
  const { state, info, driver, journal } = execution;
  const cancelled = ending.type === 'run.cancelled';
  // Were we to die after cancelling only some of its children, a later owner must not carry the run on.
  const committed = cancelled && state.children.size > 0 ? driver.storeCancel(ending.error.message) : undefined;
  if (state.intents.size + state.openWaits.size + state.children.size > 0)
    await abandonSteps(execution, '', cancelled, committed);
  if (cancelled)
    await Promise.all(outlivingOf(state).map((runId) => driver.relative(runId).stop(ending.error.message)));

  const error = ending.type === 'run.completed' ? undefined : execution.serialize(ending.error);
  const data = error ? { error } : { value: 'value' in ending ? ending.value : undefined };
  const addsToSession = info.sessionId !== undefined && (await mayAddToSession(execution, ending));
  const settled = (): Command => ({
    type: 'child-settled',
    id: `settled:${info.runId}`,
    settlement: settlementOf(state, data),
  });
  let toParent: Envelope[] | undefined;
  if (state.spec.detached && info.parentRunId) toParent = await address(driver.store.runs, info.parentRunId, settled());

  const parting = (): Parting => {
    if (!error && missedMessage(execution)) return { release: { status: 'queued' } };
    return {
      entry: execution.draft(ending.type, '', data) as Entry,
      release: { status: STATUS[ending.type] },
      consume: [...execution.cancelCommands],
      sessionItems: addsToSession ? sessionItemsOf(state, error) : undefined,
      send: toParent?.map((envelope, index) => (index === 0 ? { ...envelope, command: settled() } : envelope)),
    };
  };
  while (!(await journal.release(parting)));

  if (!state.end) return;
  for (const [name, { size }] of state.unread) {
    if (size > 0) execution.diagnose('message_unread', `The run ended with ${size} unread "${name}" message(s).`);
  }
  if (error) await reportError(execution, () => runError(state, error, execution.revive(error).cause));
}
