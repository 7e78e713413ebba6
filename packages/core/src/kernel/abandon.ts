import type { Execution } from './execution.ts';
import { settlementOf } from './result.ts';
import { declareUnknown } from './unknown-effect.ts';

const REASON = 'It was cancelled, because what started it has ended.';

/**
 * Accounts for the steps under `prefix` that will never go on: a side effect in flight becomes unknown, a wait is
 * withdrawn, and an attached child is cancelled. It reads the fold, so it also finds what an earlier owner left open.
 */
export async function abandonSteps(execution: Execution, prefix: string, detachedToo = false): Promise<void> {
  const { state, driver, childDrivers } = execution;
  for (const [key, intent] of state.intents) {
    if (intent.effect === 'side-effect' && key.startsWith(prefix)) declareUnknown(execution, key, intent);
  }
  for (const key of state.openWaits.keys()) {
    if (key.startsWith(prefix)) execution.record('wait.failed', key, { error: { code: 'cancelled', message: REASON } });
  }
  const children = [...state.children.values()].filter(
    ({ key, data }) => key.startsWith(prefix) && (detachedToo || !data.detached),
  );
  if (children.length === 0) return;

  await execution.journal.flush();
  await Promise.all(
    children.map(async ({ key, data: { runId } }) => {
      const ended = await (childDrivers.get(runId) ?? driver.relative(runId, { stream: driver.stream })).stop(REASON);
      childDrivers.delete(runId);
      if (state.children.has(runId)) execution.record('child.settled', key, settlementOf(ended));
    }),
  );
}
