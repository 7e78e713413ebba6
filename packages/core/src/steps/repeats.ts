// A call whose outcome is unknown needs approval to be made again, anywhere in its run tree or its session.
import type { Json } from '../contracts/json.ts';
import type { Execution } from '../kernel/execution.ts';
import { fingerprintOf, fingerprintsIn, sessionSuspectsKey } from '../kernel/unknown-effect.ts';

/** The fingerprints that a run knows of from its history, its parent and its parked descendants. */
function learnedBy(execution: Execution): Set<string> {
  const { history, state } = execution;
  return (execution.learnedSuspects ??= new Set([
    ...fingerprintsIn(history),
    ...(state.spec.suspects ?? []),
    ...(state.started?.suspects ?? []),
  ]));
}

/** Gives nothing, and allocates nothing, in the usual case that there are none. */
export function suspectsOf(execution: Execution): string[] | undefined {
  let found: string[] | undefined;
  for (let run: Execution | undefined = execution; run; run = run.driver.options.parent) {
    const learned = learnedBy(run);
    if (run.state.suspects.size + learned.size > 0)
      found = [...(found ?? []), ...run.state.suspects.values(), ...learned];
  }
  return found;
}

export function repeatsUnknown(
  execution: Execution,
  name: string,
  { json, input }: { json: Json; input: unknown },
): boolean {
  const suspects = suspectsOf(execution);
  if (!suspects) return false;
  const forms = fingerprintOf(name, json, input).split(':');
  return suspects.some((suspect) => forms.some((form) => suspect.includes(form)));
}

/** Tells the whole tree of an unknown effect that a child has failed to settle. */
export function spreadSuspect(execution: Execution, fingerprint: string): void {
  const { parent } = execution.driver.options;
  if (parent) spreadSuspect(parent, fingerprint);
  else learnedBy(execution).add(fingerprint);
}

/** A detached child may outlive the run that would have written its unknown effect into the session. */
export async function warnSession(execution: Execution, fingerprint: string): Promise<void> {
  const { info, state, driver } = execution;
  if (driver.options.parent) return warnSession(driver.options.parent, fingerprint);
  if (!state.spec.detached || info.rootSessionId === undefined) return;
  await driver.store.records.update([sessionSuspectsKey(info.rootSessionId)], ([known = []]) => [
    [...new Set([...(known as string[]), fingerprint])],
  ]);
}
