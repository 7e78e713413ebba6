import { ActoviqError, type Clock, type HookContext, type ModelRequest, type ModelResponse } from '@actoviq/core';
import type { Settings } from './options.ts';
import { waitHere } from './waiting.ts';

const MINUTE_MS = 60_000;
const CHARS_PER_TOKEN = 4;

type Limits = Settings['providers'][string];

interface Ticket {
  /** An estimate, until the response says better. */
  tokens: number;
  admittedAt?: number;
  wake?: () => void;
}

/** Media and signatures are under `data`, and their length says little of their cost. */
function estimateTokens({ instructions, items, tools, output }: ModelRequest): number {
  const text = JSON.stringify([instructions, items, tools, output], (key, value: unknown) =>
    key === 'data' ? undefined : value,
  );
  return Math.ceil(text.length / CHARS_PER_TOKEN);
}

/** One provider's limits. Requests go in the order they came, and no sixty seconds hold more than is allowed. */
export class Gate {
  readonly #provider: string;
  readonly #limits: Limits;
  readonly #queue = new Set<Ticket>();
  /** Those admitted in the last minute, oldest first. */
  readonly #recent = new Set<Ticket>();
  #recentTokens = 0;
  #inFlight = 0;
  #cancelTimer: (() => void) | undefined;

  constructor(provider: string, limits: Limits) {
    this.#provider = provider;
    this.#limits = limits;
  }

  async pass(request: ModelRequest, send: () => Promise<ModelResponse>, ctx: HookContext): Promise<ModelResponse> {
    const ticket: Ticket = { tokens: this.#limits.tokensPerMinute < Infinity ? estimateTokens(request) : 0 };
    this.#queue.add(ticket);
    this.#advance(ctx.clock);
    try {
      if (ticket.admittedAt === undefined) await this.#awaitTurn(ticket, ctx);
      const response = await send();
      const used = response.usage.inputTokens + response.usage.outputTokens;
      if (used > 0 && this.#recent.has(ticket)) {
        this.#recentTokens += used - ticket.tokens;
        ticket.tokens = used;
      }
      return response;
    } finally {
      if (!this.#queue.delete(ticket)) this.#inFlight--;
      this.#advance(ctx.clock);
    }
  }

  async #awaitTurn(ticket: Ticket, ctx: HookContext): Promise<void> {
    const { maxWaitMs } = this.#limits;
    const turn = Promise.withResolvers<void>();
    ticket.wake = turn.resolve;
    await waitHere(ctx, 'provider-queue', turn.promise).finally(ctx.clock.schedule(turn.resolve, maxWaitMs));
    if (ticket.admittedAt !== undefined) return;
    throw new ActoviqError(
      'rate_limited',
      `A request queued for ${maxWaitMs} ms at the limits of "${this.#provider}". Raise them, or their maxWaitMs.`,
    );
  }

  #advance(clock: Clock): void {
    const { concurrency, requestsPerMinute, tokensPerMinute } = this.#limits;
    const now = clock.now();
    const expiresAt = this.#expire(now);
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    for (const ticket of this.#queue) {
      if (this.#inFlight >= concurrency) return;
      const { size } = this.#recent;
      // A request that is larger than the whole allowance goes alone.
      if (size >= requestsPerMinute || (size > 0 && this.#recentTokens + ticket.tokens > tokensPerMinute)) {
        this.#cancelTimer = clock.schedule(() => this.#advance(clock), expiresAt - now);
        return;
      }
      this.#queue.delete(ticket);
      this.#recent.add(ticket);
      this.#recentTokens += ticket.tokens;
      this.#inFlight++;
      ticket.admittedAt = now;
      ticket.wake?.();
    }
  }

  /** Forgets the requests that are a minute old, and returns when the next will be. */
  #expire(now: number): number {
    for (const ticket of this.#recent) {
      const expiresAt = (ticket.admittedAt ?? 0) + MINUTE_MS;
      if (expiresAt > now) return expiresAt;
      this.#recent.delete(ticket);
      this.#recentTokens -= ticket.tokens;
    }
    return now + MINUTE_MS;
  }
}
