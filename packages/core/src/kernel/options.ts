import type { Clock } from '../contracts/clock.ts';
import type { EventSink } from '../contracts/event.ts';
import type { Awaitable } from '../contracts/json.ts';
import type { Middleware } from '../contracts/middleware.ts';
import type { ModelProvider } from '../contracts/model.ts';
import type { Limits, RunInfo } from '../contracts/run.ts';
import type { Store } from '../contracts/store.ts';
import type { Tool, Toolset } from '../contracts/tool.ts';
import type { ActoviqError } from '../errors.ts';
import type { Runnable } from './catalog.ts';

export interface Diagnostic {
  readonly code: string;
  readonly message: string;
  readonly runId?: string;
}

export interface RuntimeOptions {
  readonly providers?: readonly ModelProvider[];
  /** Defaults to `memoryStore()`. */
  readonly store?: Store;
  /** The agents and programs whose runs this runtime can resume, wherever they began. */
  readonly agents?: readonly Runnable[];
  /** Applies to every run and all its descendants. */
  readonly middleware?: readonly Middleware<never>[];
  /** What agents may refer to by name. */
  readonly registry?: {
    readonly tools?: readonly (Tool<never> | Toolset<never>)[];
    readonly middleware?: readonly Middleware<never>[];
  };
  readonly sinks?: readonly EventSink[];
  /** An agent's own limits, and then a run's, replace these. */
  readonly limits?: Partial<Limits>;
  /** Rebuilds the context of a run that was given none. */
  readonly resolveContext?: (run: RunInfo) => Awaitable<unknown>;
  /** What the model is told when a tool throws. Defaults to the error's message. The original is its `cause`. */
  readonly formatToolError?: (error: ActoviqError, call: { readonly name: string; readonly callId: string }) => string;
  /** Applied to every string that goes to a sink. Defaults to `maskSecrets`. */
  readonly redact?: (text: string) => string;
  /** Hears of everything that is degraded. By default the first of each code goes to `console.warn`. */
  readonly onDiagnostic?: (diagnostic: Diagnostic) => void;
  /** Signs and verifies snapshots. At least 32 characters. */
  readonly stateKey?: string;
  /** How long a snapshot can be resumed. Defaults to 30 days. */
  readonly stateTtlMs?: number;
  /** How long after its owner's last sign of life a run may be taken over. Defaults to 15,000. */
  readonly leaseMs?: number;
  /** How long past its deadline a request may still land, before `not-started` is believed. Defaults to 5,000. */
  readonly settleMs?: number;
  /** Further runs wait their turn. Defaults to 1,024. */
  readonly maxConcurrentRuns?: number;
  readonly clock?: Clock;
}
