import type { Execution } from './execution.ts';
import { deliverMessage } from './inbox.ts';
import { settlementOf } from './result.ts';
import { declareUnknown } from './unknown-effect.ts';

const REASON = 'It was cancelled, because what started it has ended.';

/** Puts back the messages that waits took but whose branches ended before they were handed them. */
function returnMessages(execution: Execution, prefix: string): void {
  const { state, replay } = execution;
  const handed = state.takings.findLastIndex(({ sequence }) => sequence <= replay.position);
  for (const { key, data } of state.takings.slice(handed + 1).reverse()) {
    const { opened, setback } = state.step(key);
    if (data.took && opened && !setback && key.startsWith(prefix)) {
      deliverMessage(execution, key, { name: data.took.name, value: data.value });
    }
  }
}

/**
 * Accounts for the steps under `prefix` that will never go on: a side effect in flight becomes unknown, a wait is
 * withdrawn, and an attached child is cancelled. It reads the fold, so it also finds what an earlier owner left open.
 */
export async function abandonSteps(
  execution: Execution,
  prefix: string,
  detachedToo = false,
  beforeChildren?: Promise<void>,
): Promise<void> {
  const { state, driver, childDrivers } = execution;
  // A step that is still going is no nested one, but a neighbour whose key begins alike.
  const isLeft = (key: string): boolean => key.startsWith(prefix) && state.step(key).task?.ended !== false;
  for (const [key, intent] of state.intents) {
    if (intent.effect === 'side-effect' && isLeft(key)) declareUnknown(execution, key, intent);
  }
  for (const key of state.openWaits.keys()) {
    if (isLeft(key)) execution.record('wait.failed', key, { error: { code: 'cancelled', message: REASON } });
  }
  returnMessages(execution, prefix);
  const children = [...state.children.values()].filter(
    ({ key, data }) => isLeft(key) && (detachedToo || !data.detached),
  );
  if (children.length === 0) return;

  await Promise.all([execution.journal.flush(), beforeChildren]);
  await Promise.all(
    children.map(async ({ key, data: { runId } }) => {
      const ended = await (childDrivers.get(runId) ?? driver.relative(runId, { stream: driver.stream })).stop(REASON);
      childDrivers.delete(runId);
      if (state.children.has(runId)) execution.record('child.settled', key, settlementOf(ended));
    }),
  );
}
