import type { Manifest } from '../contracts/event.ts';
import { ActoviqError } from '../errors.ts';
import type { RunState } from './run-state.ts';
import { transcriptOf } from './transcript.ts';

/** The tools that the model has called and that have not yet answered. */
function pendingTools(state: RunState): Set<string> {
  const names = new Set<string>();
  transcriptOf(state, (call) => void names.add(call.name));
  return names;
}

/** Refuses a program whose changes could make a stored run do something other than what was begun or approved. */
export function demandCompatible(state: RunState, now: Manifest): void {
  const then = state.manifest;
  if (now.digest === then.digest) return;
  const changes = then.guards.filter((name) => !now.guards.includes(name)).map((name) => `"${name}" is gone`);
  if (now.version !== then.version)
    changes.push(`its version was ${then.version ?? 'unset'} and is ${now.version ?? 'unset'}`);
  if (now.output !== then.output) changes.push('its output schema has changed');
  for (const name of pendingTools(state)) {
    const before = then.tools?.[name];
    if (before && before !== now.tools?.[name]) changes.push(`the pending tool "${name}" has changed or is gone`);
  }
  if (changes.length === 0) return;
  throw new ActoviqError(
    'agent_changed',
    `"${now.id}" is not what this run began with: ${changes.join(', ')}. Restore it, or resume with acceptChanges.`,
  );
}
