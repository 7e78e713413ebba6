import { ActoviqError } from '@actoviq/core';
import { canonical, diff, indented } from '../harness/diff.ts';
import type { Fact } from './facts.ts';

/** The first place at which today's code does something other than the recording. */
export interface Divergence {
  readonly kind:
    | 'new-step'
    | 'missing-step'
    | 'different-step'
    | 'different-input'
    | 'different-result'
    | 'different-output';
  readonly runId: string;
  /** The step's key. Empty for the run itself. */
  readonly key: string;
  readonly message: string;
}

export class ReplayError extends ActoviqError {
  readonly divergence: Divergence;

  constructor(divergence: Divergence) {
    const { kind, runId, key, message } = divergence;
    const place = `${key && `step "${key}" of `}run "${runId}"`;
    super('replay_diverged', `The replay diverges at ${place}: ${kind}\n${indented(message)}`);
    this.divergence = divergence;
  }
}

const changes = (recorded: unknown, today: unknown): string => `(- recorded, + today)\n${diff(recorded, today)}`;

export function differentInput({ runId, key, what }: Fact, recorded: unknown, today: unknown): Divergence | undefined {
  if (canonical(recorded) === canonical(today)) return undefined;
  return {
    kind: 'different-input',
    runId,
    key,
    message: `What goes into ${what} has changed ${changes(recorded, today)}`,
  };
}

export function missingStep({ runId, key, what }: Fact): Divergence {
  return {
    kind: 'missing-step',
    runId,
    key,
    message: `The recording has ${what} here, and today's code does not get to it.`,
  };
}

export function compare(recorded: Fact | undefined, today: Fact): Divergence | undefined {
  const { runId, key, side, what, value } = today;
  if (!recorded) {
    const message = `Today's code has ${side === 'end' ? 'the outcome of ' : ''}${what} here, and the recording has not: ${canonical(value)}`;
    return { kind: key || side === 'start' ? 'new-step' : 'different-output', runId, key, message };
  }
  if (side === 'start') {
    if (recorded.what === what) return differentInput(today, recorded.value, value);
    return {
      kind: 'different-step',
      runId,
      key,
      message: `The recording has ${recorded.what}, and today's code has ${what}.`,
    };
  }
  if (canonical(recorded.value) === canonical(value)) return undefined;
  const message = `The outcome of ${what} has changed ${changes(recorded.value, value)}`;
  return { kind: key ? 'different-result' : 'different-output', runId, key, message };
}
