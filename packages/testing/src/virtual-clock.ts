import type { Clock } from '@actoviq/core';

/** A clock that moves only when it is told to. Give it to `createRuntime`, and its `now` to `memoryStore`. */
export interface VirtualClock extends Clock {
  readonly now: () => number;
  /** When the next timer is due, if there is one. */
  readonly nextAt: number | undefined;
  sleep(ms: number): Promise<void>;
  /** Runs the timers that are due, and those that they set, until none is. */
  settle(): Promise<void>;
  /** Lets time pass, and runs each timer at its own moment. */
  advance(ms: number): Promise<void>;
  /** Moves the time at once, as a process that was suspended finds it. Overdue timers run on the next `settle`. */
  skip(ms: number): void;
}

interface Timer {
  readonly at: number;
  readonly callback: () => void;
}

const MAX_TIMERS_AT_ONE_MOMENT = 1_000_000;

/** `setTimeout` would cost a millisecond for each timer. */
const nextTask = (): Promise<void> =>
  new Promise((resolve) => (typeof setImmediate === 'function' ? setImmediate(resolve) : setTimeout(resolve)));

export function virtualClock(start = Date.UTC(2030, 0)): VirtualClock {
  let now = start;
  /** Soonest first. */
  const timers: Timer[] = [];

  const clock: VirtualClock = {
    now: () => now,
    get nextAt() {
      return timers[0]?.at;
    },
    schedule(callback, delayMs) {
      const timer = { at: now + Math.max(delayMs, 0), callback };
      timers.splice(timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
      return () => {
        if (timers.includes(timer)) timers.splice(timers.indexOf(timer), 1);
      };
    },
    sleep: (ms) => new Promise((resolve) => clock.schedule(resolve, ms)),
    async settle() {
      for (let count = 0; count < MAX_TIMERS_AT_ONE_MOMENT; count++) {
        await nextTask();
        if ((clock.nextAt ?? Infinity) > now) return;
        timers.shift()?.callback();
      }
      throw new Error('Timers keep setting others with no delay, so time cannot pass.');
    },
    async advance(ms) {
      const end = now + ms;
      await clock.settle();
      while (now < end) {
        now = Math.min(clock.nextAt ?? end, end);
        await clock.settle();
      }
    },
    skip(ms) {
      now += Math.max(ms, 0);
    },
  };
  return clock;
}
