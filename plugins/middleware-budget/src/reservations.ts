// Reservations as this process holds them: waiting in line for one, keeping it alive, and settling it once.
import type { Clock } from '@actoviq/core';
import { systemClock } from '@actoviq/core/util';
import type { Account, Payer } from './accounts.ts';
import type { Amounts } from './amounts.ts';
import { type Claim, type Grant, isShortfall, renew, settle, type Shortfall, slotAfter, take } from './ledger.ts';

/** How long others wait for a model call whose process has gone silent. */
export const HOLD_MS = 15_000;
const RENEW_MS = 5000;
const FIRST_POLL_MS = 10;
const LAST_POLL_MS = 500;

export const clockOf = (payer: Payer): Clock => payer.clock ?? systemClock;

export interface Order {
  readonly payer: Payer;
  readonly accounts: readonly Account[];
  readonly claim: Claim;
  readonly holdMs: number;
}

export class Held {
  grant: Grant;
  readonly #order: Order;
  readonly #onSettled: () => void;
  #stopRenewing: (() => void) | undefined;
  #settled: Promise<void> | undefined;

  constructor(order: Order, grant: Grant, onSettled: () => void) {
    this.grant = grant;
    this.#order = order;
    this.#onSettled = onSettled;
  }

  /** Until it is settled, keeps telling others that a refund may come. */
  keepAlive(): void {
    const { payer, accounts, holdMs } = this.#order;
    const clock = clockOf(payer);
    this.#stopRenewing = clock.schedule(() => {
      const before = this.grant;
      this.grant = { ...before, until: slotAfter(clock.now() + holdMs) };
      renew(payer.records, accounts, before, this.grant, clock.now()).catch(() =>
        payer.diagnose?.(
          'budget_unrenewed',
          'The ledger could not be reached, so other calls may not wait for this one.',
        ),
      );
      this.keepAlive();
    }, RENEW_MS);
  }

  /** Only the first call counts. A failed write is not repeated: it may have been applied. */
  settle(spent: Amounts): Promise<void> {
    const { payer, accounts } = this.#order;
    this.#stopRenewing?.();
    return (this.#settled ??= settle(payer.records, accounts, this.grant, spent, clockOf(payer).now()).then(
      this.#onSettled,
    ));
  }
}

export class Reservations {
  /** The last in line at each account that is short. Only the first asks the ledger, so a refund wakes one call. */
  readonly #lines = new Map<string, Promise<unknown>>();
  readonly #sleepers = new Set<() => void>();
  #settlements = 0;

  async tryTake(order: Order): Promise<Held | Shortfall> {
    const { payer, accounts, claim, holdMs } = order;
    const taken = await take(payer.records, accounts, claim, clockOf(payer).now(), holdMs);
    return isShortfall(taken) ? taken : new Held(order, taken, this.#wakeAll);
  }

  /** Resolves once the order is met, or nothing in flight could make room for it. */
  async waitInLine(order: Order, { key }: Shortfall, signal: AbortSignal | undefined): Promise<Held | Shortfall> {
    const line = JSON.stringify([order.payer.tenantId, key]);
    const ahead = this.#lines.get(line);
    const mine = this.#poll(order, ahead, signal);
    const done = Promise.allSettled([ahead, mine]).then(() => {
      if (this.#lines.get(line) === done) this.#lines.delete(line);
    });
    this.#lines.set(line, done);
    return mine;
  }

  async #poll(order: Order, ahead: Promise<unknown> | undefined, signal?: AbortSignal): Promise<Held | Shortfall> {
    if (ahead) await untilWoken(signal, (wake) => void ahead.then(wake));
    for (let pollMs = FIRST_POLL_MS; ; pollMs = Math.min(pollMs * 2, LAST_POLL_MS)) {
      signal?.throwIfAborted();
      const seen = this.#settlements;
      const taken = await this.tryTake(order);
      if (!isShortfall(taken) && signal?.aborted) await taken.settle({});
      else if (!isShortfall(taken) || !taken.mayPass) return taken;
      else if (seen === this.#settlements) await this.#sleep(clockOf(order.payer), pollMs, signal);
    }
  }

  /** A refund in this process ends the sleep. One in another is found by the next poll. */
  #sleep(clock: Clock, ms: number, signal: AbortSignal | undefined): Promise<void> {
    return untilWoken(signal, (wake) => {
      const cancel = clock.schedule(wake, ms);
      this.#sleepers.add(wake);
      return () => {
        cancel();
        this.#sleepers.delete(wake);
      };
    });
  }

  readonly #wakeAll = (): void => {
    this.#settlements++;
    for (const wake of this.#sleepers) wake();
  };
}

/** An abort wakes too. `subscribe` may return its own undoing. */
function untilWoken(
  signal: AbortSignal | undefined,
  subscribe: (wake: () => void) => (() => void) | undefined,
): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const wake = (): void => {
      unsubscribe?.();
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const unsubscribe = subscribe(wake);
    signal?.addEventListener('abort', wake);
  });
}
