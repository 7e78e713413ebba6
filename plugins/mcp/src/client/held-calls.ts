// Up to revision 2025-11-25 a server asks in the middle of a call, which must stay open until a person has answered.
import { Question, type Reply, type Send, type Waiter } from './call.ts';
import type { Connection } from './connection.ts';
import { unlessAborted } from './within.ts';

const HOLD_MS = 3_600_000;

/** How far a call has got. */
export type Leg = { readonly result: unknown } | { readonly question: Question; readonly heldId: string };

interface Asked {
  readonly question: Question;
  readonly reply: (reply: Reply) => void;
  readonly withdrawn: AbortSignal | undefined;
}

class Call {
  readonly controller = new AbortController();
  readonly result: Promise<unknown>;
  /** Oldest first. */
  readonly asked: Asked[] = [];
  isOver = false;
  waiter: Waiter | undefined;
  onAsked: (() => void) | undefined;

  constructor(send: Send, params: object) {
    this.result = send(params, { signal: this.controller.signal, progress: (text) => this.waiter?.progress(text) });
    void Promise.allSettled([this.result]).then(() => (this.isOver = true));
  }

  abandon(): void {
    this.controller.abort();
    for (const { reply } of this.asked.splice(0)) reply({ action: 'cancel' });
  }
}

/** A question does not say which call it belongs to, so one call works at a time. One that waits gives up its turn. */
export class HeldCalls {
  readonly #held = new Map<string, { readonly call: Call; readonly expiresAt: number }>();
  #working: Call | undefined;
  #line: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection) {
    connection.onQuestion = (params, withdrawn) => this.#ask(Question.parse(params), withdrawn);
  }

  start(send: Send, params: object, waiter: Waiter): Promise<Leg> {
    return this.#inTurn(waiter, () => new Call(send, params));
  }

  /** Gives nothing if this process does not hold the call. */
  answer(heldId: string, reply: Reply, waiter: Waiter): Promise<Leg> | undefined {
    const call = this.#held.get(heldId)?.call;
    if (!call) return undefined;
    return this.#inTurn(waiter, () => {
      this.#held.delete(heldId);
      call.asked.shift()?.reply(reply);
      return call;
    });
  }

  #ask(question: Question, withdrawn: AbortSignal | undefined): Promise<Reply> {
    const call = this.#working;
    // A call whose server stopped waiting for the answer is at work again, and this question may be its own.
    const isAmbiguous = [...this.#held.values()].some(
      (held) => !held.call.isOver && held.call.asked[0]?.withdrawn?.aborted,
    );
    if (!call || isAmbiguous) return Promise.resolve({ action: 'cancel' });
    return new Promise((reply) => {
      call.asked.push({ question, reply, withdrawn });
      call.onAsked?.();
    });
  }

  #inTurn(waiter: Waiter, take: () => Call): Promise<Leg> {
    const leg = this.#line.then(() => {
      waiter.signal.throwIfAborted();
      return this.#follow(take(), waiter);
    });
    this.#line = Promise.allSettled([leg]).then(() => this.#expire());
    return leg;
  }

  async #follow(call: Call, waiter: Waiter): Promise<Leg> {
    this.#working = call;
    call.waiter = waiter;
    try {
      const asking = new Promise<void>((resolve) => (call.onAsked = resolve));
      if (call.asked.length === 0) await unlessAborted(waiter.signal, Promise.race([call.result, asking]));
      const [next] = call.asked;
      if (!next || call.isOver) return { result: await call.result };
      const heldId = crypto.randomUUID();
      this.#held.set(heldId, { call, expiresAt: Date.now() + HOLD_MS });
      return { question: next.question, heldId };
    } catch (error) {
      call.abandon();
      throw error;
    } finally {
      this.#working = undefined;
    }
  }

  /** Nothing tells us when a parked run is cancelled, so its call would otherwise be held for ever. */
  #expire(): void {
    for (const [heldId, { call, expiresAt }] of this.#held) {
      if (expiresAt > Date.now()) return;
      this.#held.delete(heldId);
      call.abandon();
    }
  }
}
