import type { HookContext, Hooks } from '@actoviq/core';
import type { Settings } from './options.ts';
import { waitHere } from './waiting.ts';

const NETWORK_FAULT = /^(ECONN(RESET|REFUSED|ABORTED)|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(SOCKET|\w+_TIMEOUT))$/;
const MAX_CAUSES = 8;

interface Fault {
  readonly name?: string;
  readonly code?: string;
  readonly status?: number;
  readonly statusCode?: number;
  readonly retryable?: boolean;
  readonly retryAfterMs?: number;
  readonly cause?: unknown;
}

/** Whether an error, or one of its causes, is marked `retryable`, a timeout, a network fault or HTTP 408, 429 or 5xx. */
export function isTransient(error: unknown): boolean {
  for (let depth = 0; error && depth < MAX_CAUSES; depth++) {
    const { name, code = '', statusCode, status = statusCode, retryable, cause } = error as Fault;
    if (retryable !== undefined) return retryable;
    if (name === 'TimeoutError' || NETWORK_FAULT.test(code) || /^(408|429|5\d\d)$/.test(`${status}`)) return true;
    error = cause;
  }
  return false;
}

export function retrySafeTools(settings: Settings['toolRetries']): Hooks['wrapToolCall'] {
  const { maxAttempts, initialDelayMs, maxDelayMs, when = isTransient } = settings;

  async function persist(next: () => Promise<unknown>, ctx: HookContext): Promise<unknown> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await next();
      } catch (error) {
        const { retryAfterMs = Math.min(initialDelayMs * 2 ** (attempt - 1), maxDelayMs) } = Object(error) as Fault;
        if (attempt >= maxAttempts || retryAfterMs > maxDelayMs || ctx.signal.aborted || !when(error)) throw error;
        const { promise, resolve } = Promise.withResolvers<void>();
        await waitHere(ctx, 'tool-retry', promise).finally(ctx.clock.schedule(resolve, retryAfterMs));
      }
    }
  }

  return ({ tool: { effect } }, next, ctx) =>
    effect === 'read' || effect === 'idempotent-write' ? persist(next, ctx) : next();
}
