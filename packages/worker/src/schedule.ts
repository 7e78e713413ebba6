import type { Runnable, SubmitOptions } from '@actoviq/core/runtime';
import { demand, demandKnown } from './checks.ts';
import { parseTicks, type Ticks } from './ticks.ts';

export interface Schedule {
  /** Names its stored position and its runs. Workers that give the same id share the schedule. */
  readonly id: string;
  /** Five fields, six with seconds first, or a name such as `@daily`. */
  readonly cron: string;
  /** An IANA name. Defaults to `UTC`, never to the machine's zone. */
  readonly timeZone?: string;
  readonly agent: Runnable;
  /** The run's input, or a function from the tick's time to it, which may be called more than once. */
  readonly input?: ((tick: Date) => unknown) | object | string | number | boolean | null;
  /** What a tick does while the run before it is unfinished. Defaults to `skip`. */
  readonly overlap?: 'skip' | 'allow' | 'replace';
  /** Which of the ticks that passed with no worker still fire. Defaults to `latest`. */
  readonly missed?: 'skip' | 'latest' | 'all';
  readonly options?: Omit<SubmitOptions, 'runId'>;
}

/** A schedule that has been checked. */
export interface Plan extends Schedule {
  readonly overlap: NonNullable<Schedule['overlap']>;
  readonly missed: NonNullable<Schedule['missed']>;
  readonly ticks: Ticks;
}

const FIELDS = ['id', 'cron', 'timeZone', 'agent', 'input', 'overlap', 'missed', 'options'];

function planSchedule(schedule: Schedule): Plan {
  demandKnown('schedule field', schedule, FIELDS);
  const { id, cron, timeZone = 'UTC', agent, overlap = 'skip', missed = 'latest' } = schedule;
  demand(
    typeof id === 'string' && /^[\w.-]{1,128}$/.test(id),
    'A schedule needs an id of 1 to 128 letters, digits, dots, dashes or underscores.',
  );
  const name = `Schedule "${id}"`;
  demand(typeof agent?.id === 'string', `${name} needs an agent or a program as its agent.`);
  demand(/^(skip|allow|replace)$/.test(overlap), `${name}: overlap must be 'skip', 'allow' or 'replace'.`);
  demand(/^(skip|latest|all)$/.test(missed), `${name}: missed must be 'skip', 'latest' or 'all'.`);
  demand(
    missed !== 'all' || overlap === 'allow',
    `${name}: missed 'all' fires ticks together, so it needs overlap 'allow'. A sessionId keeps them in line.`,
  );
  return { ...schedule, overlap, missed, ticks: parseTicks(id, cron, timeZone) };
}

export function planSchedules(schedules: readonly Schedule[]): Plan[] {
  const seen = new Set<string>();
  return schedules.map(planSchedule).map((plan) => {
    const key = `${plan.id}/${plan.options?.tenantId ?? 'default'}`;
    demand(!seen.has(key), `Two schedules of one tenant have the id "${plan.id}".`);
    seen.add(key);
    return plan;
  });
}
