import type { EntryData } from '../contracts/event.ts';
import type { Command } from '../contracts/store.ts';
import { ActoviqError } from '../errors.ts';
import type { Execution } from './execution.ts';

/** Ends an open wait if what it waits for, a message or a child, is on record. */
export function trySettleWait(execution: Execution, key: string, wait: EntryData['wait.opened']): boolean {
  const { unread, settlements } = execution.state;
  const name = wait.interruption?.kind === 'message' ? wait.interruption.name : undefined;
  const message = name === undefined ? undefined : unread.get(name)?.first?.data;
  const child = wait.child === undefined ? undefined : settlements.get(wait.child);
  if (message) execution.record('wait.resolved', key, { value: message.value, took: { name: message.name, count: 1 } });
  else if (child?.error) execution.record('wait.failed', key, { error: child.error });
  else if (child) execution.record('wait.resolved', key, { value: child.value });
  else return false;
  execution.notify(key);
  return true;
}

export function deliverMessage(execution: Execution, from: string, message: EntryData['message.received']): void {
  execution.record('message.received', from, message);
  for (const [key, wait] of execution.state.openWaits) if (trySettleWait(execution, key, wait)) return;
}

function receive(execution: Execution, command: Exclude<Command, { type: 'cancel' }>): void {
  const { openWaits, unknownEffects, children } = execution.state;
  switch (command.type) {
    case 'decision':
      if (openWaits.has(command.key) || unknownEffects.has(command.key)) {
        execution.record('wait.resolved', command.key, { value: command.value });
      } else execution.diagnose('decision_too_late', `A decision came after "${command.key}" had stopped waiting.`);
      return;
    case 'message':
      return deliverMessage(execution, '', { name: command.name, value: command.value, by: command.by });
    case 'comment':
      execution.record('comment.added', '', { text: command.text, by: command.by });
      return;
    case 'wake':
      return execution.childDrivers.get(command.child)?.nudge();
    case 'child-settled': {
      const started = children.get(command.settlement.runId);
      if (!started) return;
      execution.record('child.settled', started.key, command.settlement);
      for (const [key, wait] of openWaits) if (wait.child === started.data.runId) trySettleWait(execution, key, wait);
    }
  }
}

/** Turns commands into journal entries. Each leaves the inbox in the commit that holds its entry. */
export function receiveCommands(execution: Execution, commands: readonly Command[]): void {
  for (const command of commands) {
    if (command.type === 'cancel') {
      execution.cancelCommands.add(command.id);
      // A run that is being closed is cancelled anyway, once it has been reconciled.
      if (execution.driver.closing) continue;
      execution.end({ type: 'run.cancelled', error: new ActoviqError('cancelled', command.reason) });
    } else {
      execution.journal.consume(command.id);
      receive(execution, command);
    }
  }
}
