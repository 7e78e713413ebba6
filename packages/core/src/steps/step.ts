import type { Entry, EntryData, EntryType } from '../contracts/event.ts';
import type { Awaitable } from '../contracts/json.ts';
import { ActoviqError } from '../errors.ts';
import type { Execution } from '../kernel/execution.ts';
import type { StepHistory } from '../kernel/run-state.ts';
import type { Task } from '../kernel/task.ts';
import { andThen } from '../util/promises.ts';
import type { Frame } from './frame.ts';

/** The first word of the types of a step's entries. */
type Family = 'operation' | 'model' | 'tool' | 'wait' | 'child' | 'items' | 'custom';

/** A step that has no outcome yet. */
export class Step {
  readonly frame: Frame;
  readonly execution: Execution;
  readonly task: Task;
  readonly key: string;
  readonly history: StepHistory;

  constructor(frame: Frame, task: Task, history: StepHistory) {
    this.frame = frame;
    this.execution = frame.execution;
    this.task = task;
    this.key = history.key;
    this.history = history;
  }

  /** A step that has been aborted writes nothing more: this throws instead. */
  write<T extends EntryType>(type: T, data: EntryData[T]): Entry<T> {
    this.task.throwIfEnded();
    return this.execution.record(type, this.key, data);
  }

  /** Writes an entry after which the hooks of step `owner` will not run again, with the state that they have set. */
  settle<T extends EntryType>(type: T, data: EntryData[T], owner = this.key): Entry<T> {
    this.task.throwIfEnded();
    return this.execution.record(type, this.key, data, this.execution.middlewareState.takeChanges(owner));
  }

  /** A frame for what is nested in this step. */
  inner(scope = '', task = this.task): Frame {
    return this.frame.with({ task, prefix: `${this.key}/${scope}`, owner: this.key });
  }

  /** In a run that is being closed, nothing new may start: the step waits here until the run is cancelled. */
  refrain(): Promise<never> {
    return this.execution.rest(this.task, {}) as Promise<never>;
  }
}

/** Reserves a key, and checks that what the journal holds under it is the same kind of step. */
export function claimKey({ execution, prefix }: Frame, key: string, family: Family, name?: string): StepHistory {
  if (typeof key !== 'string' || key === '') throw new ActoviqError('invalid_input', 'A step needs a key.');
  const path = prefix + key;
  const history = execution.state.step(path);
  if (history.claimedBy === execution) {
    throw new ActoviqError('duplicate_key', `Two steps have the key "${path}". In a loop, put the index in the key.`);
  }
  history.claimedBy = execution;
  const recorded = history.opened ?? history.outcome;
  if (!recorded) return history;
  if (!recorded.type.startsWith(family)) throw haltOnMismatch(execution, path, recorded.type, family);
  const { name: was = (recorded.data as { agentId?: string }).agentId } = recorded.data as { name?: string };
  if (name && was && name !== was) throw haltOnMismatch(execution, path, `"${was}"`, `"${name}"`);
  return history;
}

/** The code has changed under the run. That must not end it: the old code can still resume it. */
export function haltOnMismatch(execution: Execution, key: string, recorded: string, asked: string): ActoviqError {
  const error = new ActoviqError(
    'replay_mismatch',
    `Step "${key}" was recorded as ${recorded}, and is now ${asked}. Restore the code, or give the new step a new key.`,
  );
  execution.halt(error);
  return error;
}

/**
 * The shape of every primitive. `perform` runs only if the journal holds no outcome, and must record one. `read` turns
 * the outcome into the program's value, so a program cannot tell a replayed step from a live one.
 */
export function runStep<E extends Entry, T>(
  frame: Frame,
  key: string,
  family: Family,
  perform: (step: Step) => Awaitable<E>,
  read: (outcome: E, execution: Execution, task: Task) => Awaitable<T>,
  name?: string,
): Promise<T> {
  // A rejection here would let a loop that catches errors spin for ever on a cancelled branch.
  if (frame.task.ended) return new Promise(() => {});
  const { execution } = frame;
  return frame.task.spawn((task) => {
    const history = claimKey(frame, key, family, name);
    const recorded = history.outcome as E | undefined;
    const deliver = (outcome: E): Awaitable<T> => {
      history.task = history.parsedInput = undefined;
      // Waits often end together. Each goes alone, so that the loser of a race is not handed what it would only drop.
      const turn = execution.replay.turnOf(outcome.sequence, outcome === recorded || family === 'wait');
      return turn ? turn.then(() => read(outcome, execution, task)) : read(outcome, execution, task);
    };
    if (recorded) return deliver(recorded);
    const step = new Step(frame, task, history);
    history.task = task;
    if (execution.driver.closing && (!history.opened || family === 'model')) return step.refrain();
    return andThen(perform(step), deliver);
  });
}
