import type { Item } from './contracts/item.ts';
import type { RunUsage, UnknownEffect } from './contracts/run.ts';

/** Plugins add codes of their own. */
export type ErrorCode =
  // What the caller supplied
  | 'invalid_definition'
  | 'invalid_input'
  | 'invalid_value'
  | 'invalid_decision'
  | 'already_decided'
  | 'duplicate_key'
  | 'unknown_model'
  | 'unknown_agent'
  | 'context_missing'
  | 'agent_changed'
  | 'replay_mismatch'
  | 'state_invalid'
  | 'state_expired'
  | 'state_untrusted'
  | 'unsupported_runtime'
  // How a run ends
  | 'cancelled'
  | 'interrupted'
  | 'max_turns'
  | 'run_timeout'
  | 'wait_timeout'
  | 'policy_denied'
  | 'guardrail_blocked'
  | 'hook_failed'
  | 'hook_timeout'
  | 'invalid_output'
  | 'output_limit'
  | 'program_failed'
  | 'stream_reset'
  | 'stream_taken'
  | 'runtime_closed'
  // Tools and operations
  | 'unknown_tool'
  | 'invalid_arguments'
  | 'rejected'
  | 'operation_failed'
  | 'operation_timeout'
  | 'effect_unknown'
  // Models
  | 'missing_api_key'
  | 'auth_failed'
  | 'rate_limited'
  | 'quota_exceeded'
  | 'context_overflow'
  | 'model_overloaded'
  | 'model_unavailable'
  | 'model_timeout'
  | 'model_refused'
  | 'model_failed'
  | 'invalid_request'
  | 'invalid_media'
  | 'request_too_large'
  | 'invalid_response'
  | 'stream_incomplete'
  | 'unsupported_capability'
  // Stores
  | 'run_not_found'
  | 'run_busy'
  | 'run_finished'
  | 'lease_lost'
  | 'journal_conflict'
  | 'session_not_found'
  | 'session_busy'
  | 'session_conflict'
  | 'store_unavailable'
  | 'store_full'
  | 'store_corrupt'
  | 'store_too_new'
  | (string & {});

export interface SerializedError {
  readonly code: ErrorCode;
  readonly message: string;
  readonly retryable?: boolean;
  readonly retryAfterMs?: number;
  readonly status?: number;
}

export interface ErrorDetails {
  readonly cause?: unknown;
  /** Another attempt may succeed. */
  readonly retryable?: boolean;
  readonly retryAfterMs?: number;
  /** The HTTP status behind a model's error. */
  readonly status?: number;
  readonly runId?: string;
  /** What the run had done when it ended. */
  readonly items?: readonly Item[];
  readonly usage?: RunUsage;
  readonly unknownEffects?: readonly UnknownEffect[];
}

/** Recognise it by `code`, or with `isActoviqError`: `instanceof` fails when an app holds two copies of core. */
export class ActoviqError extends Error implements ErrorDetails {
  override readonly name = 'ActoviqError';
  readonly code: ErrorCode;
  declare readonly retryable?: boolean;
  declare readonly retryAfterMs?: number;
  declare readonly status?: number;
  declare readonly runId?: string;
  declare readonly items?: readonly Item[];
  declare readonly usage?: RunUsage;
  declare readonly unknownEffects?: readonly UnknownEffect[];

  constructor(code: ErrorCode, message: string, { cause, ...details }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    Object.assign(this, details);
  }
}

export function isActoviqError(error: unknown, code?: ErrorCode): error is ActoviqError {
  const found = error as ActoviqError | null | undefined;
  return found?.name === 'ActoviqError' && (code === undefined || found.code === code);
}
