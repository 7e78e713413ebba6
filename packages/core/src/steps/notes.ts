// Steps that only write to the journal.
import type { Entry } from '../contracts/event.ts';
import type { Item } from '../contracts/item.ts';
import type { Json } from '../contracts/json.ts';
import { toItems } from '../util/input.ts';
import { fromJson, toJson } from '../util/json.ts';
import type { Frame } from './frame.ts';
import { claimKey, runStep } from './step.ts';

const NOTHING: readonly never[] = Object.freeze([]);

export function emit(frame: Frame, key: string, name: string, value: Json | undefined): void {
  const { execution, task, prefix } = frame;
  if (task.ended) return;
  const data = { name, value: toJson(value, `The event "${name}"`) };
  if (claimKey(frame, key, 'custom').outcome) return;
  execution.whenActive(() => task.ended || execution.record('custom', prefix + key, data));
}

export function append(
  frame: Frame,
  key: string,
  items: readonly Item[],
  text: string | undefined,
): Promise<readonly Item[]> {
  return runStep(
    frame,
    key,
    'items',
    (step) => step.settle('items.added', { items: toItems(items, `Step "${step.key}"`), text }),
    ({ data }) => data.items,
  );
}

/**
 * Finding nothing is not recorded, so a replay must find nothing in the same places. While it is behind the journal, a
 * program therefore sees only the messages that came before the last outcome it was given.
 */
export function receive(frame: Frame, key: string, name: string): readonly unknown[] {
  const { execution, task, prefix } = frame;
  const { state, replay } = execution;
  if (task.ended || execution.parked) return [];
  execution.polledAt.set(name, state.sequence);

  if (state.unread.size === 0 && execution.replayEnd === 0) return NOTHING;
  const seenUpTo = execution.hasCaughtUp ? Infinity : replay.position;
  const messages =
    state.unread
      .get(name)
      ?.toArray()
      .filter(({ sequence }) => sequence < seenUpTo) ?? [];
  if (messages.length === 0 && !(execution.replayEnd > 0 && state.steps.get(prefix + key)?.outcome)) return [];

  const outcome =
    (claimKey(frame, key, 'wait').outcome as Entry<'wait.resolved'> | undefined) ??
    execution.record('wait.resolved', prefix + key, {
      value: messages.map(({ data }) => data.value ?? null),
      took: { name, count: messages.length },
    });
  replay.position = Math.max(replay.position, outcome.sequence);
  return fromJson(outcome.data.value) as unknown[];
}
