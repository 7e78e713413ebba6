import type { Intent } from '../contracts/event.ts';
import type { ErrorItem, Item } from '../contracts/item.ts';
import type { Json } from '../contracts/json.ts';
import type { Decision } from '../contracts/run.ts';
import { digest } from '../util/digest.ts';
import type { Execution } from './execution.ts';
import { stepId } from './ids.ts';
import type { RunState } from './run-state.ts';

/**
 * Covers the input both as it was given and as the tool's schema parsed it. Two texts may parse alike, and one text may
 * parse differently each time, as with a generated default.
 */
export function fingerprintOf(name: string, json: Json | undefined, parsed: unknown = json): string {
  try {
    return `${digest([name, json])}:${digest([name, parsed])}`;
  } catch {
    return fingerprintOf(name, json);
  }
}

/** Where the fate of an attempt is recorded. */
export const fateKey = (key: string, { attempt }: Intent): string => `${key}/~unknown-${attempt}`;

/** What has been learned about an attempt that had no outcome. Its `output` is in stored form. */
export function fateOf(state: RunState, key: string, intent: Intent): Decision | undefined {
  const outcome = state.steps.get(fateKey(key, intent))?.outcome;
  return outcome?.type === 'wait.resolved' ? (outcome.data.value as Decision) : undefined;
}

/** Records, once, that a side effect may have happened. */
export function declareUnknown(execution: Execution, key: string, intent: Intent, reason?: string): void {
  const { state, info } = execution;
  const at = fateKey(key, intent);
  if (state.unknownEffects.has(at) || fateOf(state, key, intent)) return;
  const { name, input, callId, operationId } = intent;
  execution.record('effect.unknown', at, {
    id: stepId(info.runId, at),
    kind: 'unknown-effect',
    runId: info.runId,
    agentId: state.manifest.id,
    name,
    input,
    callId,
    operationId,
    reason,
    fingerprint: fingerprintOf(name, input, state.step(key).parsedInput),
  });
}

export const fingerprintsIn = (items: readonly Item[]): string[] =>
  items.flatMap((item) => ('fingerprint' in item && item.fingerprint) || []);

/** Carries a fingerprint in a session that has no result to carry it. */
export function suspicionOf(fingerprint: string): ErrorItem {
  return {
    type: 'error',
    code: 'effect_unknown',
    message: 'A call that is not shown here may have happened.',
    fingerprint,
  };
}

/** Of the record that lists the fingerprints of unknown effects in a session's detached descendants. */
export const sessionSuspectsKey = (sessionId: string): string => `suspects/${encodeURIComponent(sessionId)}`;
