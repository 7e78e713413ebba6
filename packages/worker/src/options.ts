import type { Clock } from '@actoviq/core';
import type { Diagnostic } from '@actoviq/core/runtime';
import { systemClock } from '@actoviq/core/util';
import { demand, demandKnown } from './checks.ts';
import type { Schedule } from './schedule.ts';

export interface WorkerOptions {
  /** How many runs it drives at once. A parked run does not count. Defaults to 16. */
  readonly concurrency?: number;
  /** The longest that an idle worker waits before it asks the store again. Defaults to 100. */
  readonly pollMs?: number;
  /** How long `stop` lets runs go on, before it hands them back. Defaults to 25,000. */
  readonly drainMs?: number;
  /** A run whose worker dies this many times in a row is set aside for a person. Defaults to 5. */
  readonly maxCrashes?: number;
  /** The process signals that stop it. Defaults to `['SIGTERM']`. */
  readonly signals?: readonly string[];
  readonly schedules?: readonly Schedule[];
  /** Hears of runs that fail or stop, skipped ticks and store faults. Defaults to `console.warn`. */
  readonly onDiagnostic?: (diagnostic: Diagnostic) => void;
  /** Give it the runtime's clock, if that has one. */
  readonly clock?: Clock;
}

export type Settings = Required<WorkerOptions>;

const MAX_TIMER_MS = 2 ** 31 - 1;

const warn = ({ code, message }: Diagnostic): void => console.warn(`Actoviq (${code}): ${message}`);

function demandCount(name: string, value: number, least: number): number {
  const isInRange = Number.isInteger(value) && value >= least && value <= MAX_TIMER_MS;
  demand(isInRange, `${name} must be a whole number from ${least} to ${MAX_TIMER_MS}.`);
  return value;
}

export function settingsOf(options: WorkerOptions): Settings {
  const { signals = ['SIGTERM'], schedules = [], onDiagnostic = warn, clock = systemClock } = options;
  demand(Array.isArray(signals) && Array.isArray(schedules), 'signals and schedules must be arrays.');
  const settings: Settings = {
    concurrency: demandCount('concurrency', options.concurrency ?? 16, 1),
    pollMs: demandCount('pollMs', options.pollMs ?? 100, 1),
    drainMs: demandCount('drainMs', options.drainMs ?? 25_000, 0),
    maxCrashes: demandCount('maxCrashes', options.maxCrashes ?? 5, 1),
    signals,
    schedules,
    clock,
    onDiagnostic(diagnostic) {
      try {
        onDiagnostic(diagnostic);
      } catch {
        // A broken logger must not stop the worker.
        warn(diagnostic);
      }
    },
  };
  demandKnown('worker option', options, Object.keys(settings));
  return settings;
}
