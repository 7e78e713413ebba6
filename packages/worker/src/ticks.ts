import { ActoviqError } from '@actoviq/core';
import { CronExpressionParser } from 'cron-parser';
import { messageOf } from '@actoviq/core/util';

/** The moments that a cron expression names, in epoch milliseconds. */
export interface Ticks {
  after(time: number): number;
  /** The last tick up to `now`, given one that is not after it. */
  latest(first: number, now: number): number;
}

export function parseTicks(scheduleId: string, cron: string, timeZone: string): Ticks {
  // The seed makes every worker read an `H` field alike.
  const after = (time: number): number =>
    CronExpressionParser.parse(cron, { currentDate: new Date(time), tz: timeZone, hashSeed: scheduleId })
      .next()
      .getTime();

  /** Looks back over a window that doubles, so a long outage is cheap, and only `after` says what a tick is. */
  function latest(first: number, now: number): number {
    let tick = Infinity;
    for (let windowMs = 1000; tick > now; windowMs *= 2) tick = now - windowMs < first ? first : after(now - windowMs);
    for (let next = after(tick); next <= now; next = after(next)) tick = next;
    return tick;
  }

  try {
    // The parser would fill in missing fields, and fire far more often than was meant.
    if (!/^(@\w+|\S+(\s+\S+){4,5})$/.test(cron.trim())) throw new Error('It needs five or six fields.');
    new Date().toLocaleString('en', { timeZone });
    after(Date.now());
  } catch (cause) {
    const message = `Schedule "${scheduleId}" cannot use the cron "${cron}" in "${timeZone}": ${messageOf(cause)}`;
    throw new ActoviqError('invalid_input', message, { cause });
  }
  return { after, latest };
}
