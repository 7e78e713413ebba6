// How a script's failure is put to whoever must mend it.
import { ActoviqError, sliceText } from '@actoviq/core';
import { type Call, describeCall } from './calls.ts';

// Together they stay under the length at which the kernel cuts a message.
const MAX_ERROR_CHARS = 1500;
const MAX_LOG_CHARS = 1000;
const MAX_CALLS_SHOWN = 12;

export const describeFailure = (call: Call): string => `${describeCall(call)}: ${call.error?.message}`;

function list(heading: string, calls: readonly Call[]): string[] {
  if (calls.length === 0) return [];
  const earlier = calls.length > MAX_CALLS_SHOWN ? [`${calls.length - MAX_CALLS_SHOWN} earlier calls, and then`] : [];
  return [[heading, ...earlier, ...calls.slice(-MAX_CALLS_SHOWN).map(describeCall)].join('\n- ')];
}

/** A mended script runs from the top, so its author must know what has been done already. */
export function withProgress(error: ActoviqError, calls: readonly Call[], logs: readonly string[]): ActoviqError {
  const writes = calls.filter((call) => call.writes);
  const done = writes.filter((call) => !call.error);
  const uncertain = writes.filter((call) => /^(effect_unknown|operation_timeout)$/.test(call.error?.code ?? ''));
  const log = logs.join('\n');
  const passages = [
    sliceText(error.message, 0, MAX_ERROR_CHARS),
    ...list('These calls took effect. Do not repeat them:', done),
    ...list('These calls may have taken effect:', uncertain),
    ...(log ? [`Its log ends:\n${sliceText(log, Math.max(0, log.length - MAX_LOG_CHARS), log.length)}`] : []),
  ];
  return new ActoviqError(error.code, passages.join('\n\n'), { cause: error.cause });
}
